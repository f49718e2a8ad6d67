"""The dataset of imitation: observations, each labelled with an action."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokegym.envs.env import ACTIONS
from pokegym.errors import StateError, UsageError
from pokegym.files import read_file, write_file
from pokegym.games.zips import read_arrays
from pokegym.train.imitation.packing import Packing

_HEADER_BYTES = 64 << 10  # of a file, at most
_MISSED_SHARE = 0.25  # of a batch

Batch = dict[str, NDArray[Any]]


class Dataset:
    """An append-only dataset in memory. The learner's mistakes are drawn more often.

    Args:
        space: That of the observations.
        capacity: The most rows.
        actions: The number of actions.
        ordered: Whether each row keeps the one before it in its episode, for a network with memory.
        packed: Whether to store flags as bits, and fractions rounded to a byte.
        gib: The most memory that it may take.
    """

    def __init__(
        self,
        space: gym.spaces.Dict,
        capacity: int,
        actions: int = len(ACTIONS),
        ordered: bool = False,
        packed: bool = False,
        gib: float = 2,
    ) -> None:
        self._parts = parts = {name: Packing(part, packed) for name, part in space.items()}
        observation = np.dtype([(name, *part.layout) for name, part in parts.items()], align=True)
        fields = [("observation", observation), ("action", "u1"), ("missed", "?")]
        row = np.dtype(fields + [("previous", "i4")] * ordered, align=True)
        if capacity > (most := int(gib * (1 << 30)) // row.itemsize):
            raise UsageError(
                f"Imitation would keep {capacity:,} steps, and {most:,} fit in its {gib:g} GiB. "
                "Ask for fewer, or for obs_type=ram, imitation.packed or imitation.dataset_gib."
            )
        self._actions, self._ordered = actions, ordered
        self._rows = np.zeros(capacity, row)
        self._missed = np.zeros(0, np.intp)
        self._count = self._saved = 0

    def __len__(self) -> int:
        return self._count

    @property
    def capacity(self) -> int:
        """The most rows."""
        return len(self._rows)

    def add(
        self,
        observations: Mapping[str, Any],
        actions: ArrayLike,
        missed: ArrayLike,
        previous: ArrayLike = -1,
    ) -> NDArray[np.intp]:
        """Adds a batch, but for its rows whose action is -1. Returns each stream's latest row.

        `previous` has the row before each in its episode, or -1.
        """
        rows = np.zeros(np.size(actions), self._rows.dtype)
        for name, part in self._parts.items():
            rows["observation"][name] = part.pack(observations[name])
        labelled = np.atleast_1d(actions) >= 0
        rows["action"], rows["missed"] = np.maximum(actions, 0), missed
        if self._ordered:
            rows["previous"] = previous
        latest = np.where(labelled, self._count + labelled.cumsum() - 1, previous)
        self._append(rows[labelled])
        return latest

    def draw(self, size: int, rng: np.random.Generator) -> NDArray[np.int64]:
        """Returns some rows' numbers, drawn with replacement."""
        picks = rng.integers(self._count, size=size)
        again = min(int(size * _MISSED_SHARE), len(self._missed))
        picks[:again] = rng.choice(self._missed, again)
        return picks

    def take(self, picks: NDArray[np.int64]) -> tuple[Batch, NDArray[np.int64]]:
        """Returns the observations and the actions of some rows."""
        rows = self._rows.take(picks)
        stored = rows["observation"]
        observations = {name: part.unpack(stored[name]) for name, part in self._parts.items()}
        return observations, rows["action"].astype(np.int64)

    def leading_to(self, row: int, length: int) -> list[int]:
        """Returns a row after at most `length` rows before it, of which the first may be -1."""
        rows, previous = [row], self._rows["previous"]
        while len(rows) <= length and rows[-1] >= 0:
            rows.append(previous.item(rows[-1]))
        return rows[::-1]

    def save(self, folder: Path) -> None:
        """Writes those that are new since the last time, as one more file."""
        if self._saved < self._count:
            file = io.BytesIO()
            np.savez_compressed(file, rows=self._rows[self._saved : self._count])
            write_file(self._next_file(folder), file.getvalue())
            self._saved = self._count

    def load(self, folder: Path, count: int) -> None:
        """Reads back the first `count`. Files past them are of a training that was killed."""
        while self._count < count:
            path, room = self._next_file(folder), self._rows[self._count : count]
            limit = room.nbytes + _HEADER_BYTES
            try:
                rows = read_arrays(read_file(path, limit, StateError), limit)["rows"]
                fits = rows.dtype == room.dtype and rows.ndim == 1 and 0 < len(rows) <= len(room)
            except (StateError, ValueError, KeyError):
                fits = False
            if not fits or rows["action"].max() >= self._actions or not self._is_in_order(rows):
                raise StateError(f"{path} is missing or damaged; resuming needs it.")
            self._append(rows)
            self._saved = self._count

    def _is_in_order(self, rows: NDArray[Any]) -> bool:
        own = self._count + np.arange(len(rows))
        return not self._ordered or bool(
            ((rows["previous"] >= -1) & (rows["previous"] < own)).all()
        )

    def _next_file(self, folder: Path) -> Path:
        return folder / f"from-{self._saved}.npz"

    def _append(self, rows: NDArray[Any]) -> None:
        first, end = self._count, self._count + len(rows)
        self._rows[first:end], self._count = rows, end
        if rows["missed"].any():
            self._missed = np.append(self._missed, first + np.flatnonzero(rows["missed"]))
