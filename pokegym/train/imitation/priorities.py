"""Prioritised replay for imitation (Schaul et al., 2016)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_FLOOR = 0.02  # added to each error, so that what is learned is still revisited
_CORRECTION = 0.5  # the exponent of the importance weights


class Priorities:
    """Draws rows by their error: one minus the probability that the network last gave the label.

    Most of a game is text and corridors that are learned at once, so uniform batches are mostly
    wasted. A row that has not been seen yet has the largest error.
    """

    def __init__(self, capacity: int) -> None:
        self._errors = np.ones(capacity, np.float32)

    def update(self, rows: ArrayLike, probabilities: NDArray[np.float32]) -> None:
        """Takes the probabilities of some rows' labels."""
        self._errors[np.asarray(rows)] = 1 - probabilities

    def draw(
        self, count: int, shape: tuple[int, int], rng: np.random.Generator
    ) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Returns batches of rows among the first `count`, and weights whose mean is 1."""
        priorities = self._errors[:count] + _FLOOR
        ends = priorities.cumsum(dtype=np.float64)
        rows = ends.searchsorted(rng.random(shape) * ends[-1])
        weights = priorities[rows] ** -_CORRECTION
        return rows, weights / weights.mean()
