"""Which milestones each score counts. It needs no ROM."""

import math
import pkgutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from pokegym.games.catalog import RELEASES
from pokegym.games.game import Milestone

COURSE, GAME, STANDARD = "milestones", "game_milestones", "standard_milestones"
SCORES = COURSE, GAME, STANDARD  # as keys and tags spell them


@dataclass(frozen=True)
class Scale:
    """The milestones that one score counts. None of them is behind the start.

    Attributes:
        key: One of `SCORES`.
        title: Its heading.
        names: The milestones.
        is_exact: False if some may be behind the start after all, which a report of 1.0 leaves
            open. The score is still right, since an episode lists only what it gained.
    """

    key: str
    title: str
    names: frozenset[str]
    is_exact: bool = True

    @property
    def most(self) -> int | None:
        """The highest score, if it is known."""
        return len(self.names) if self.is_exact else None

    def count(self, reached: Iterable[str]) -> int:
        """Returns the score of these milestones."""
        return len(self.names.intersection(reached))


@dataclass(frozen=True)
class Scoring:
    """The scores of one track.

    Attributes:
        scales: By key. `COURSE`, from the start to the goal, is always there. `GAME` is unless the
            start has finished the game, and `STANDARD` unless the start is past its end.
        is_open: Whether an episode may go on past the end of the standard score.
        missed: The optional milestones that the start has passed without reaching them.
    """

    scales: Mapping[str, Scale]
    is_open: bool
    missed: frozenset[str]

    @classmethod
    def of(cls, game: str, counted: Mapping[str, bool], behind: Collection[str] | None) -> Self:
        """Returns the scores of a track.

        Args:
            game: The game's title.
            counted: The milestones from start to goal, and whether each counts.
            behind: Those that the start has reached, or `None` if they were not recorded.
        """
        story, course = story_of(game), frozenset(name for name in counted if counted[name])
        names = [milestone.name for milestone in story]
        end = max((i + 1 for i, milestone in enumerate(story) if milestone.scored), default=0)
        has_end = bool(story) and names[end - 1] in counted
        is_exact = behind is not None or has_end or not course or set(names[-1:]) <= course
        if behind is None:
            goal = max((names.index(name) for name in course if name in names), default=0)
            behind = set(names[:goal] if course else names) - set(counted)
        ahead = [each for each in story if each.name not in behind]
        whole = frozenset(each.name for each in ahead if not each.optional)
        standard = frozenset(each.name for each in ahead if each.scored)
        if not (standard and is_exact and names[end - 1] in standard):
            standard = frozenset()
        is_open = bool(story) and not course <= set(names[:end])
        title = "Whole game" if is_open and standard and course == whole else "Milestones"
        others = Scale(GAME, "Whole game", whole, is_exact), Scale(STANDARD, "Standard", standard)
        scales = Scale(COURSE, title, course), *(scale for scale in others if scale.names)
        last = max((i for i, m in enumerate(story) if m.in_order and m.name in behind), default=0)
        missed = frozenset(m.name for m in story[:last] if m.optional and m.name not in behind)
        return cls({scale.key: scale for scale in scales}, is_open, missed)

    @property
    def shown(self) -> list[Scale]:
        """The scores to print: the course's, then on an open track those that differ from it."""
        distinct: dict[frozenset[str], Scale] = {}
        for scale in self.scales.values() if self.is_open else [self.scales[COURSE]]:
            distinct.setdefault(scale.names, scale)
        return list(distinct.values())

    def count(self, key: str, reached: Iterable[str]) -> int:
        """Returns a score of these milestones; 0 if the track does not have that score."""
        return self.scales[key].count(reached) if key in self.scales else 0

    def standing(self, success: float, score: float, game: float) -> tuple[float, ...]:
        """Returns a key that is greater for better play, given the means of some episodes.

        Late milestones can be skipped, and reached on a detour. Neither tells against play that
        always reaches the goal, nor for it.
        """
        if not self.is_open:
            return round(score, 9), 0
        return (math.inf, 0) if success == 1 else (round(score, 9), round(game, 9))


@cache
def story_of(game: str) -> Sequence[Milestone]:
    """Returns the milestones of a title; none if it is unknown, as a newer report's may be."""
    found = next((release for release in RELEASES if release.title == game), None)
    return pkgutil.resolve_name(found.game_class).milestones if found else ()
