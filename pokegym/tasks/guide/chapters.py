"""The shape of a walkthrough."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pokegym.games.fixtures import Requirement, never
from pokegym.tasks.guide.subgoals import GetStarter, Subgoal


class Chapter:
    """The subgoals that lead to a milestone. The guide works on the first that it can.

    Args:
        milestone: What shows the chapter done. The game must keep a record of it.
        *subgoals: Its steps, in order. `None` stands for one that only the other family has.
        level: Below this level, the guide fights the wild Pokémon and the trainers on its way.
        supplies: How many of each item to carry. It buys them in the towns on its way.
        stalls: When to heal turn after turn, until a foe's strongest move is out of PP.
    """

    def __init__(
        self,
        milestone: str,
        *subgoals: Subgoal | None,
        level: int = 0,
        supplies: Mapping[str, int] | None = None,
        stalls: Requirement = never,
    ) -> None:
        self.milestone, self.level, self.supplies = milestone, level, supplies or {}
        self.subgoals, self.stalls = tuple(filter(None, subgoals)), stalls


class Detour(NamedTuple):
    """Subgoals that take the place of any chapter's while a condition holds.

    On the map `agrees_on`, the guide says yes to whoever stops it.
    """

    applies: Requirement = never
    subgoals: tuple[Subgoal, ...] = ()
    agrees_on: str = ""


@dataclass(frozen=True, slots=True)
class Walkthrough:
    """The guide's plan for one game.

    Attributes:
        first_pokemon: How to get one, which comes before any chapter.
        chapters: The guide plays the first that is not done.
        reserved: The names of ordinary items that the story needs.
        safari_gate: The map that asks whether to enter or leave the Safari Zone.
        detour: The way back from a side story.
        fallbacks: What may open a way, when no subgoal of the chapter has one.
    """

    first_pokemon: GetStarter
    chapters: tuple[Chapter, ...]
    reserved: frozenset[str] = frozenset()
    safari_gate: str = ""
    detour: Detour = field(default_factory=Detour)
    fallbacks: tuple[Subgoal, ...] = ()
