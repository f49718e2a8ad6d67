"""Validation of the env's arguments."""

import numbers
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum
from typing import Any, Literal, cast

from pokegym.emulators import Button
from pokegym.errors import UsageError
from pokegym.games.session import Press
from pokegym.games.world import World
from pokegym.tasks.goals import GoalSpec
from pokegym.tasks.versions import VERSIONS, SpaceTables


class Default(Enum):
    """Marks an argument that takes the task's default, where `None` means something else."""

    OF_TASK = "the task's"


Limit = int | None | Literal[Default.OF_TASK]
Goal = GoalSpec | None | Literal[Default.OF_TASK]


def limit(name: str, value: Any, default: int | None) -> int | None:
    """Returns a number of steps, or `None` for no limit. A float such as `1e6` will do."""
    if value is Default.OF_TASK:
        return default
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value < 1 or value % 1:
        raise UsageError(f"{name} must be a whole number from 1 up, or None; not {value!r}.")
    return int(cast(int, value))


def switch(name: str, value: object, default: bool) -> bool:
    """Returns a bool, or the default if the value is `None`."""
    if value not in (None, True, False):
        raise UsageError(f"{name} must be True or False, not {value!r}.")
    return default if value is None else bool(value)


def spaces(value: object, default: int) -> SpaceTables:
    """Returns a version's tables. The id's withheld options stay, as they are part of its task."""
    version = default if value is None else integer("spaces", value)
    if version not in VERSIONS:
        raise UsageError(f"spaces must be one of {list(VERSIONS)}, not {value!r}.")
    return replace(VERSIONS[version], withheld=VERSIONS[default].withheld)


def integer(name: str, value: object) -> int:
    """Returns a built-in `int` for any integer type."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise UsageError(f"{name} must be an integer, not {value!r}.")
    return int(value)


def timed_press(press: object) -> Press:
    """Returns a `Press` after checking the types of its fields."""
    if not isinstance(press, Press) or not all(
        isinstance(each, Button) for each in (press.buttons, press.held)
    ):
        raise UsageError(
            "press() takes pokegym.Button flags, such as Button.A | Button.B, or a Press of them; "
            f"not {press!r}. An action's number goes to step()."
        )
    hold, frames = integer("hold", press.hold), integer("frames", press.frames)
    return Press(press.buttons, hold, frames, press.held)


def reset_options(options: object) -> tuple[Any, Goal]:
    """Returns the start that the options of a reset name, if any, and their goal."""
    if options is None:
        return None, Default.OF_TASK
    if not isinstance(options, Mapping):
        raise UsageError(f"options is a dict, such as {{'start': ...}}; not {options!r}.")
    if unknown := set(options) - {"start", "goal"}:
        raise UsageError.unknown("reset option", unknown.pop(), ["start", "goal"])
    return options.get("start"), options.get("goal", Default.OF_TASK)


def map_ids(world: World, names: Iterable[str]) -> frozenset[int]:
    """Returns the ids of the maps that `tile_maps` names."""
    if not isinstance(names, Iterable):
        raise UsageError(f"tile_maps must be a list of map names, not {names!r}.")
    wanted, known = [names] if isinstance(names, str) else list(names), world.map_names
    if unknown := [name for name in wanted if name not in known.values()]:
        raise UsageError.unknown("map", unknown[0], known.values())
    return frozenset(map_id for map_id, name in known.items() if name in wanted)
