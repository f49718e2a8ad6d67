"""Arguments that several commands share."""

import json
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from pokegym.errors import UsageError

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
EnvArgs = Annotated[
    list[str] | None,
    typer.Option(
        "--env-arg",
        metavar="K=V",
        help="A keyword of the env, such as goal=route-1 or rewards.tiles=0.02. Repeatable.",
    ),
]
PolicyArgs = Annotated[
    list[str] | None,
    typer.Option("--policy-arg", metavar="K=V", help="An argument of the policy. Repeatable."),
]
RunFolder = Annotated[Path, typer.Argument(help="A run's folder, or an evaluation's.")]
RunSeed = Annotated[
    int | None, typer.Option(help="Which episode of an evaluation; by default its best.")
]
Seed = Annotated[int, typer.Option(min=0, help="The episode's seed.")]
BudgetFlag = Annotated[
    str | None,
    typer.Option(metavar="USD|unlimited", help="Dollars that the policy may spend."),
]
Rom = Annotated[Path | None, typer.Option(help="The ROM, if it is not imported.")]
Sound = Annotated[bool, typer.Option("--sound", help="Play the sound; needs fidelity=exact.")]
Pace = Annotated[float, typer.Option(min=0.1, max=1000, help="Times the console's speed.")]

_WORDS = {"true": True, "false": False, "none": None, "null": None}


def parse_pairs(pairs: Iterable[str] | None, flag: str = "--env-arg") -> dict[str, Any]:
    """Returns the mapping in a flag's pairs. `a.b=1` sets the key `b` of the mapping `a`."""
    values: dict[str, Any] = {}
    for pair in pairs or ():
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not key or not equals:
            raise UsageError(f"{flag} takes KEY=VALUE, not {pair!r}.")
        name, dot, inner = key.partition(".")
        name = name.replace("-", "_")
        if not dot:  # "none" is one of a model's efforts
            values[name] = text if (name, text) == ("effort", "none") else _value(text)
        elif isinstance(mapping := values.setdefault(name, {}), dict):
            if name == "env_args" and "." in inner:  # as deep as --env-arg goes
                keyword, _, inner = inner.partition(".")
                mapping = mapping.setdefault(keyword, {})
            mapping[inner] = _value(text)
        else:
            raise UsageError(f"{flag} sets both {name} and {key}; give one of them.")
    return values


def new_folder(*names: str) -> Path:
    """Returns a folder under `runs` that does not exist, named after these and the time."""
    from pokegym.evaluation.evaluate import slug

    stem = "-".join([*filter(None, map(slug, names)), time.strftime("%Y%m%d-%H%M%S")])
    folders = (Path("runs", f"{stem}-{n}" if n > 1 else stem) for n in range(1, 1000))
    return next(folder for folder in folders if not folder.exists())


def _value(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    for read in (int, json.loads, float):
        try:
            return read(text)
        except (ValueError, RecursionError):
            continue
    if text.startswith(("{", "[")):
        from pokegym.config.yaml_files import parse_yaml

        return parse_yaml(text, repr(text))
    return text
