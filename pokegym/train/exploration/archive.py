"""The archive of cells: the best state that exploration has reached in each."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.train.exploration.readings import Fact

_CELL_TILES = 3  # on each side
_HP_BINS = 6  # of a foe
_MILESTONE_MERIT = 10  # in facts
_NOVELTY = 2  # the power of its visits by which a cell's weight falls


class Cell(NamedTuple):
    """States that count as the same."""

    map_id: int
    x: int
    y: int
    is_healthy: bool
    foe: tuple[int, int] | None  # the Pokémon that are left, and the present one's HP

    @classmethod
    def of(cls, state: GameState) -> "Cell":
        """Returns a state's cell."""
        battle, party, foe = state.battle, state.party, None
        if battle and battle.enemy:
            foe = battle.enemies_left, -(-_HP_BINS * battle.enemy.hp // max(battle.enemy.max_hp, 1))
        is_healthy = not party or 2 * party[0].hp > party[0].max_hp
        return cls(state.map_id, state.x // _CELL_TILES, state.y // _CELL_TILES, is_healthy, foe)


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
class Entry:
    """A cell's best state."""

    rank: Rank
    snapshot: Snapshot
    actions: bytes  # that lead to it from the start
    facts: frozenset[Fact]
    tried: Counter[object] = field(default_factory=Counter)  # buttons on its tiles
    visits: int = 0  # by runs, since the cell's `Rank.stage` last rose


class Archive:
    """Keeps an entry for each cell, and picks where to go on from."""

    def __init__(self) -> None:
        self.entries: dict[Cell, Entry] = {}
        self._visits: Counter[Cell] = Counter()  # by all runs
        self._found_at: dict[tuple[int, ...], int] = {}  # milestones, when a place was first seen

    def add(self, cell: Cell, entry: Entry) -> None:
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
        weights, cells = np.exp(scores - scores.max()), list(self.entries)
        return [cells[i] for i in rng.choice(len(cells), count, p=weights / weights.sum())]
