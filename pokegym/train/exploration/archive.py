"""The archive of cells: the best state that exploration has reached in each."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.train.exploration.readings import Fact, Place

_CELL_TILES = 3  # on each side
_HP_BINS = 6  # of a foe
_MILESTONE_MERIT = 10  # in facts
_NOVELTY = 2  # the power of its visits by which a cell's weight falls


class Cell(NamedTuple):
    """States that count as the same."""

    map_id: int
    x: int
    y: int
    is_rested: bool  # whether the leader has enough HP and PP
    foe: tuple[bool, int, int] | None  # whether a trainer's, how many are left, and this one's HP

    @classmethod
    def of(cls, state: GameState) -> "Cell":
        """Returns a state's cell."""
        battle, foe = state.battle, None
        if battle and (enemy := battle.enemy):
            hp = math.ceil(_HP_BINS * enemy.hp / max(enemy.max_hp, 1))
            foe = battle.trainer, battle.enemies_left, hp
        is_rested = all(
            2 * leader.hp > leader.max_hp
            and all(4 * move.pp > move.max_pp for move in leader.moves)
            for leader in state.party[:1]
        )
        return cls(state.map_id, state.x // _CELL_TILES, state.y // _CELL_TILES, is_rested, foe)


class Rank(NamedTuple):
    """How good a state is, in order of importance."""

    milestones: int
    facts: int
    level: int
    experience: int
    hp: int
    minus_steps: int

    @property
    def merit(self) -> int:
        """The logarithm of what it multiplies its cell's weight by."""
        return _MILESTONE_MERIT * self.milestones + self.facts

    @property
    def stage(self) -> tuple[int, int, int]:
        """The part whose gain makes a cell worth exploring again."""
        return self.milestones, self.facts, self.level


@dataclass
class CellEntry:
    """A cell's best state."""

    rank: Rank
    place: Place
    snapshot: Snapshot
    actions: bytes  # that lead to it from the start
    facts: frozenset[Fact]
    tried: Counter[object] = field(default_factory=Counter)  # buttons on its tiles
    visits: int = 0  # by runs, since the cell's `Rank.stage` last rose


class CellArchive:
    """Keeps an entry for each cell, and picks where to go on from."""

    def __init__(self) -> None:
        self.entries: dict[Cell, CellEntry] = {}
        self._visits: Counter[Cell] = Counter()  # by all runs
        self._found_at: dict[tuple[int, ...], int] = {}  # milestones, when a place was first seen

    def add(self, cell: Cell, entry: CellEntry) -> None:
        """Replaces a cell's entry."""
        if (old := self.entries.get(cell)) and old.rank.stage == entry.rank.stage:
            entry.visits, entry.tried = old.visits, old.tried
        self.entries[cell] = entry
        self._found_at.setdefault((cell.map_id, cell.x, cell.y), entry.rank.milestones)

    def visit(self, cell: Cell) -> None:
        """Counts a run through a cell."""
        self._visits[cell] += 1
        self.entries[cell].visits += 1

    def pick(self, rng: np.random.Generator, count: int) -> list[Cell]:
        """Draws cells. The likeliest are seldom visited, far in the story, and found late."""
        rows = [
            (entry.rank.merit + self._found_at[cell[:3]], entry.visits, self._visits[cell])
            for cell, entry in self.entries.items()
        ]
        merit, recent, total = np.transpose(rows)
        scores = merit - _NOVELTY * (np.log1p(recent) + np.log1p(total))
        return _draw(list(self.entries), scores, rng, count)

    def pick_trip(self, rng: np.random.Generator) -> tuple[Cell, Place] | None:
        """Draws one of the best rested states, and a place that no state as good has reached."""
        free = {cell: entry for cell, entry in self.entries.items() if cell.foe is None}
        if not (rested := [cell for cell in free if cell.is_rested]):
            return None
        ranks = [free[cell].rank for cell in rested]
        (source,) = _draw(rested, [2 * rank.merit + rank.level for rank in ranks], rng)
        stage = free[source].rank.stage
        done = {cell[:3] for cell in rested if free[cell].rank.stage >= stage}
        if not (targets := [cell for cell in free if cell[:3] not in done]):
            return None
        scores = [self._found_at[cell[:3]] - math.log1p(self._visits[cell]) for cell in targets]
        return source, free[_draw(targets, scores, rng)[0]].place


def _draw(
    cells: Sequence[Cell], scores: ArrayLike, rng: np.random.Generator, count: int = 1
) -> list[Cell]:
    return [cells[i] for i in rng.choice(len(cells), count, p=softmax(scores))]
