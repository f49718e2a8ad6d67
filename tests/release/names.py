"""Every public name, with its arguments.  python -m tests.release.names  pins the new ones."""

import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import get_args

import typer
import yaml
from pydantic import BaseModel

from docs.tools.public_names import documented
from pokegym import IDS
from pokegym.cli import app
from pokegym.evaluation.config import Evaluation
from pokegym.policies.llm import ProviderError
from pokegym.policies.llm.settings import Settings
from pokegym.server.agents.config import CommandAgent, PolicyAgent
from pokegym.train.config import Training
from pokegym.vector import PokemonVectorEnv
from pokegym.wrappers import Head
from pokegym.wrappers.make import KEYWORDS

PINNED = Path(__file__).with_suffix(".yaml")
# pokegym makes these, so their constructors are its own.
MADE_FOR_YOU = {"Emulator", "GameState", "Head", "Journal", "Memory", "Option", "Outcome"}
MADE_FOR_YOU |= {"Progress", "Report", "Request", "ScreenGrid", "SkillSpec", "Snapshot"}
MADE_FOR_YOU |= {"Checkpoint", "EpisodeResult", "Game", "Map", "PokemonEnv", "PokemonVectorEnv"}
MADE_FOR_YOU |= {"Rom", "Transition", "TrainedPolicy", "Verdict", "World"}
CONFIGS = {
    "a training's config": Training,
    "an evaluation's config": Evaluation,
    "a model's arguments": Settings,
    "a policy in agents.yaml": PolicyAgent,
    "a command in agents.yaml": CommandAgent,
}


def arguments(function):
    """Returns words such as `a`, `b=`, `*c=`: required, optional, optional and by keyword only."""
    return [
        {each.VAR_POSITIONAL: "*...", each.VAR_KEYWORD: "**..."}.get(each.kind)
        or "*" * (each.kind is each.KEYWORD_ONLY) + name + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def python_names():
    for module, names in documented().items():
        for name, members in names.items():
            found = getattr(import_module(module), name)
            if isinstance(found, type) and issubclass(found, Enum):
                yield f"{module}.{name}", [f"*{key}=" for key in found.__members__]
            else:
                is_error = isinstance(found, type) and issubclass(found, Exception)
                is_plain_error = is_error and found is not ProviderError
                takes = callable(found) and not is_plain_error and name not in MADE_FOR_YOU
                yield f"{module}.{name}", arguments(found) if takes else []
            for member in members:
                yield f"{module}.{name}.{member}", member_arguments(found, member)


def member_arguments(kind, name):
    if callable(found := getattr(kind, name, None)):
        return arguments(found)
    sources = [inspect.getsource(c) for c in kind.__mro__ if c.__module__.startswith("pokegym")]
    is_attribute = re.search(
        rf"^    {name}:|self\.{name}\b[^\n]* = ", "".join(sources), re.MULTILINE
    )
    assert hasattr(kind, name) or is_attribute, f"{kind.__name__} has no {name}"
    return []


def commands(name, command):
    yield (
        name,
        [
            word
            for each in command.params
            for word in (
                [f"*{flag}=" for flag in (*each.opts, *each.secondary_opts)]
                if each.param_type_name == "option"
                else ["ARGUMENT" + "=" * (not each.required)]
            )
        ],
    )
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", inner)


def keys(annotation):
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return [key for inner in get_args(annotation) for key in keys(inner)]
    return [
        key
        for name, field in annotation.model_fields.items()
        for key in (name, *(f"{name}.{inner}" for inner in keys(field.annotation)))
    ]


def current():
    found = dict(python_names()) | dict(commands("pokegym", typer.main.get_command(app)))
    lists = {
        "ids": IDS,
        "keywords": KEYWORDS,
        "the vector env's keywords": inspect.getfullargspec(PokemonVectorEnv.__init__).kwonlyargs,
        "every head's keywords": inspect.getfullargspec(Head.__init__).kwonlyargs,
        **{name: keys(config) for name, config in CONFIGS.items()},
    }
    lists["a training's config"].append("grid")  # it is taken out before the rest is checked
    return found | {name: [f"*{word}=" for word in words] for name, words in lists.items()}


def pinned():
    return {name: words.split() for name, words in yaml.safe_load(PINNED.read_text()).items()}


def breaks(old, new):
    """Returns whether a call that gives the arguments `old` can fail against `new`."""
    before, now = ([word for word in words if word[0] != "*"] for words in (old, new))
    in_order = [word.rstrip("=") for word in now[: len(before)]]
    return (
        in_order != [word.rstrip("=") for word in before]
        or any(word not in new and f"{word}=" not in new for word in old)
        or any(word not in old and not word.endswith(("=", "...")) for word in new)
    )


def broken(old, new):
    return [name for name in old if name not in new or breaks(old[name], new[name])]


if __name__ == "__main__":
    names = current()
    if PINNED.exists() and (lost := broken(pinned(), names)):
        raise SystemExit(f"Programs that use these would break: {', '.join(lost)}")
    heading = "# A word that ends in = is optional. One that begins with * has no position.\n"
    lines = {name: " ".join(words) for name, words in names.items()}
    PINNED.write_text(heading + yaml.safe_dump(lines, sort_keys=False, width=100))
