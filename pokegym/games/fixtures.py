"""The things on a map that open or close a way, or that the player can operate."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pokegym.games.state import GameState
    from pokegym.games.world import Direction, Position

Requirement = Callable[["GameState"], bool]


def always(_: "GameState") -> bool:
    """The requirement that everyone meets."""
    return True


def never(_: "GameState") -> bool:
    """The requirement that nobody meets."""
    return False


def has_item(*names: str) -> Requirement:
    """Returns the requirement of carrying one of some items."""
    return lambda state: any(item.name in names for item in state.bag)


def has_badge(name: str) -> Requirement:
    """Returns the requirement of a badge."""
    return lambda state: name in state.badges


def has_flag(number: int) -> Requirement:
    """Returns the requirement that a bit of `GameState.world_flags` is set."""
    return lambda state: bool(state.world_flags >> number & 1)


def has_money(amount: int) -> Requirement:
    """Returns the requirement of being able to pay."""
    return lambda state: state.money >= amount


def either(*requirements: Requirement) -> Requirement:
    """Returns the requirement of meeting one of several."""
    return lambda state: any(is_met(state) for is_met in requirements)


class FlagChange(NamedTuple):
    """The bits of `GameState.world_flags` that something clears, then sets, then flips."""

    clears: int = 0
    sets: int = 0
    flips: int = 0

    def apply(self, flags: int) -> int:
        """Returns the flags after the change."""
        return (flags & ~self.clears | self.sets) ^ self.flips


class FixtureKind(StrEnum):
    """How a fixture is operated."""

    TREE = "tree"  # blocks its tile until it is cut
    LOCK = "lock"  # blocks its tile until A is pressed on it
    SWITCH = "switch"  # asks a question on A, and YES makes its change
    LIFT = "lift"  # shows a menu on A, in which choosing `floor` makes its change
    PLATE = "plate"  # a boulder that is pushed onto it makes its change
    HOLE = "hole"  # likewise, and the boulder is gone
    PC = "pc"
    OTHER = "other"  # answers to A


@dataclass(frozen=True, slots=True)
class Fixture:
    """A part of a map that can be operated. A lift's panel is one fixture for each floor.

    Attributes:
        kind: How it is operated.
        name: Words for it, such as "a statue".
        x: Its column.
        y: Its row.
        facing: The way that the player must look at it, if that matters.
        needs: Returns whether the player can operate it.
        change: What operating it does to the maps.
        floor: The lift's menu entry.
        boulder: The id of the boulder that makes the change, if that matters.
    """

    kind: FixtureKind
    name: str
    x: int
    y: int
    facing: "Direction | None" = None
    needs: Requirement = always
    change: FlagChange | None = None
    floor: str = ""
    boulder: int | None = None


class Roadblock(NamedTuple):
    """Tiles on which a script turns the player back, unless they meet a requirement."""

    name: str
    tiles: "tuple[Position, ...]"
    needs: Requirement = never
