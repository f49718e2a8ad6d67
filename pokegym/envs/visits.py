"""Counting, for each tile, the episodes in which the player stood on it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from pokegym.games.terrain import without_margins
from pokegym.games.world import Grid

Visits = dict[int, NDArray[np.int64]]  # by map id, indexed [y, x], with no margins


def visited_tiles(visits: Mapping[int, Grid]) -> Visits:
    """Returns 1 for each tile of one episode, given its `Progress.visits`."""
    return {key: (without_margins(grid) > 0).astype(np.int64) for key, grid in visits.items()}


def add_visits(total: Visits, more: Visits) -> None:
    """Adds some counts to others."""
    total.update({map_id: total.get(map_id, 0) + counts for map_id, counts in more.items()})


class VisitCounter:
    """Follows one env's episodes, and hands out each visit once."""

    def __init__(self) -> None:
        self._current: Mapping[int, Grid] = {}
        self._counted: Visits = {}  # of the current episode
        self._new: Visits = {}

    def follow(self, visits: Mapping[int, Grid]) -> None:
        """Counts the rest of the last episode, and turns to the `Progress.visits` of the next."""
        self._count()
        self._current, self._counted = visits, {}

    def take(self) -> Visits:
        """Returns the visits since the last call."""
        self._count()
        new, self._new = self._new, {}
        return new

    def _count(self) -> None:
        now, before = visited_tiles(self._current), self._counted
        add_visits(self._new, {key: tiles - before.get(key, 0) for key, tiles in now.items()})
        self._counted = now
