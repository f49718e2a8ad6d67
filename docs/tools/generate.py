"""Rewrites the manual's generated sections:  python -m docs.tools.generate."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from enum import EnumType
from pathlib import Path
from typing import Any, get_args, get_type_hints

import typer

from pokegym import IDS, GameState, Task
from pokegym.cli import app
from pokegym.games.kanto import GOALS
from pokegym.tasks.rewards import STANDARD_TERMS
from pokegym.tasks.table import GAMES, KANTO_TASKS

REFERENCE = Path(__file__).parents[1] / "reference"
PAGES = REFERENCE / "envs.md", REFERENCE / "observations-and-rewards.md", REFERENCE / "cli.md"
PAGES += (REFERENCE / "game-state.md",)
SECTION = re.compile(r"(?<=<!-- generated: )(\w+) -->\n.*?(?=<!-- end -->)", re.DOTALL)

# An id that is not here is described by its goal.
DESCRIPTIONS = {
    "Pokemon<Game>-RivalBattle-v1": "Beat the rival in Cerulean City, and walk on to Route 24.",
    "Pokemon<Game>-MtMoon-v0": "Find the way through Mt. Moon to Cerulean City.",
    "Pokemon<Game>-EliteFour-v0": "Beat the Elite Four and the Champion in a row, with no healer.",
    "Pokemon<Game>-v0": "Play from the bedroom to the first badge. This is each game's main task.",
    "Pokemon<Game>-LeaveHouse-v0": "Walk downstairs and out of the house.",
    "Pokemon<Game>-Starter-v0": "Leave the house, meet the professor and take a first Pokémon.",
    "Pokemon<Game>-RivalBattle-v0": "Win the first battle against the rival. Losing it ends the "
    "episode as a `blackout`, although the game sends nobody home.",
    "Pokemon<Game>-Route1-v0": "Cross Route 1 to Viridian City, through grass with wild Pokémon.",
    "Pokemon<Game>-Route1-v1": "Cross Route 1, with a starter and from a tile that vary by seed.",
    "Pokemon<Game>-Forest-v0": "Find the way through Viridian Forest to Pewter City.",
    "Pokemon<Game>-Brock-v0": "Beat the first gym leader, starting inside his gym.",
    "Pokemon<Game>-Champion-v0": "Play the whole game.",
    "Pokemon<Game>-Champion-v1": "Play the whole game, with the late-game spaces and parts.",
    "PokegymPractice-v0": "Win the [practice game](games/practice.md)'s badge. It needs no ROM.",
    "PokegymPracticeGBA-v0": "Win the [practice game](games/practice.md)'s badge on the GBA. It "
    "needs no ROM.",
}


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Returns a Markdown table."""
    header = list(header)
    lines = header, ["---"] * len(header), *rows
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def tasks() -> Iterator[str]:
    """Yields a table of all tasks, then a section for each."""
    named = {
        env_id.replace(title, "<Game>") if GAMES[title][1] is KANTO_TASKS else env_id: task
        for env_id, (title, task) in IDS.items()
    }
    header = "Id", "Start", "Goal", "`max_steps`", "`stall_steps`", "`start_menu`"
    yield table((*header, "`ends_on_blackout`"), (_summary(*each) for each in named.items()))
    for name, task in named.items():
        yield f"### `{name}`\n\n{DESCRIPTIONS.get(name) or GOALS[str(task.goal)]}\n"
        yield "".join(f"- **{heading}:** {text}\n" for heading, text in _details(task).items())


def _summary(name: str, task: Task) -> list[str]:
    return [
        *(f"`{word}`" for word in (name, task.start, task.goal)),
        *(f"{limit:,}" for limit in (task.max_steps, task.stall_steps)),
        *("yes" if on else "no" for on in (task.start_menu, task.ends_on_blackout)),
    ]


def _details(task: Task) -> dict[str, str]:
    weights = {term.name: term.weight for term in STANDARD_TERMS} | task.rewards
    rewards = ", ".join(f"`{name}` {weight:g}" for name, weight in weights.items())
    maps = f" New tiles pay only on: {', '.join(task.tile_maps)}." if task.tile_maps else ""
    menu = "" if task.start_menu else " START and SELECT are NOOPs."
    blackout = ", or on a blackout" if task.ends_on_blackout else ""
    observation = "[The standard `Dict`](observations-and-rewards.md#the-observation)"
    if task.spaces:
        observation += f" with [`spaces={task.spaces}`](#versions-of-the-spaces)"
    if task.observations:
        parts = ", ".join(f"`{name}`" for name in task.observations)
        observation += f", and [the parts](observations-and-rewards.md#late-game-parts) {parts}"
    varied = ", [varied by the seed](#varied-starts)" if task.varied_start else ""
    return {
        "Action space": f"[`Discrete(9)`](#buttons).{menu}",
        "Observation space": f"{observation}.",
        "Starting state": f"`{task.start}`{varied}.",
        "Rewards": f"{rewards}.{maps}",
        "Termination": f"On reaching `{task.goal}`{blackout}.",
        "Truncation": f"After {task.max_steps:,} steps, or {task.stall_steps:,} without progress.",
    }


def weights() -> Iterator[str]:
    """Yields a table of the tasks that have reward settings of their own."""
    rows = (
        (
            f"`{task.key}`",
            ", ".join(f"`{name}` {value:g}" for name, value in task.rewards.items()) or "Standard",
            ", ".join(task.tile_maps),
        )
        for task in KANTO_TASKS
        if task.rewards or task.tile_maps
    )
    yield table(("Task", "Weights", "`tiles` pays only on (`tile_maps`)"), rows)


def values() -> Iterator[str]:
    """Yields a table of the dataclasses within a `GameState`, with the type of each field."""
    kinds = list(get_type_hints(GameState).values())
    for kind in kinds:
        inner = get_type_hints(kind).values() if is_dataclass(kind) else get_args(kind)
        kinds += [each for each in inner if each not in kinds]
    rows = (
        (
            f"`{kind.__name__}`",
            ", ".join(f"`{k}: {_type(v)}`" for k, v in get_type_hints(kind).items()),
        )
        for kind in dict.fromkeys(filter(is_dataclass, kinds))
    )
    yield table(("Type", "Fields"), sorted(rows))


def _type(hint: Any) -> str:
    text = hint.__name__ if type(hint) in (type, EnumType) else str(hint)
    return re.sub(r"(\w+\.)+(?=\w)", "", text).replace(" |", " or")


def commands(name: str = "pokegym", command: Any = None) -> Iterator[str]:
    """Yields a section for each command."""
    command = command or typer.main.get_command(app)
    if subcommands := getattr(command, "commands", None):
        for word, inner in sorted(subcommands.items()):
            yield from commands(f"{name} {word}", inner)
    else:
        yield f"## `{name}`\n\n{command.help}\n"
        yield table(("Argument", "Default", "Meaning"), map(_parameter, command.params))


def _parameter(parameter: Any) -> list[str]:
    if parameter.param_type_name == "option":
        words = ", ".join((*parameter.opts, *parameter.secondary_opts))
        words += f" {parameter.metavar}" if parameter.metavar else ""
    else:
        words = parameter.metavar or parameter.name.upper()
    meaning, _, stated = (parameter.help or "").partition("  [default: ")
    default = parameter.default
    if default is None or isinstance(default, bool):
        default = "on" if default else stated.removesuffix("]")
    words, meaning = words.replace("|", " / "), meaning.replace("|", "\\|")
    return [f"`{words}`", "required" if parameter.required else str(default), meaning]


def generated(page: Path) -> str:
    """Returns a page with its generated sections up to date."""
    makers = {"tasks": tasks, "weights": weights, "commands": commands, "values": values}

    def section(match: re.Match[str]) -> str:
        return "\n".join((f"{match[1]} -->\n", *makers[match[1]](), ""))

    return SECTION.sub(section, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(generated(path), encoding="utf-8")
