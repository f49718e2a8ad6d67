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
from pokegym.policies.network.files import read_arrays

MAX_BYTES = 2 << 30  # in memory

_HEADER_BYTES = 64 << 10  # of a file, at most
_MISSED_SHARE = 0.25  # of a batch

Batch = dict[str, NDArray[Any]]


class Dataset:
    """An append-only dataset of up to `MAX_BYTES`. The learner's mistakes are drawn more often."""

    def __init__(self, space: gym.spaces.Dict, capacity: int) -> None:
        parts = {name: (part.dtype, part.shape) for name, part in space.items()}
        observation = np.dtype([(name, *layout) for name, layout in parts.items()], align=True)
        row = np.dtype([("observation", observation), ("action", "u1"), ("missed", "?")], True)
        if capacity * row.itemsize > MAX_BYTES:
            raise UsageError(
                f"Imitation would keep {capacity:,} steps, and {MAX_BYTES // row.itemsize:,} fit "
                f"in its {MAX_BYTES >> 30} GiB. Ask for fewer, or for obs_type=ram."
            )
        self._names = list(parts)
        self._rows = np.zeros(capacity, row)
        self._missed = np.zeros(0, np.intp)
        self._count = self._saved = 0

    def __len__(self) -> int:
        return self._count

    def add(self, observations: Mapping[str, Any], actions: ArrayLike, missed: ArrayLike) -> None:
        """Adds a batch."""
        rows = np.zeros(np.size(actions), self._rows.dtype)
        for name in self._names:
            rows["observation"][name] = observations[name]
        rows["action"], rows["missed"] = actions, missed
        self._append(rows)

    def draw(self, size: int, rng: np.random.Generator) -> tuple[Batch, NDArray[np.int64]]:
        """Returns observations and their actions, drawn with replacement."""
        picks = rng.integers(self._count, size=size)
        again = min(int(size * _MISSED_SHARE), len(self._missed))
        picks[:again] = rng.choice(self._missed, again)
        rows = self._rows.take(picks)
        observations = {name: rows["observation"][name].copy() for name in self._names}
        return observations, rows["action"].astype(np.int64)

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
            if not fits or rows["action"].max() >= len(ACTIONS):
                raise StateError(f"{path} is missing or damaged; resuming needs it.")
            self._append(rows)
            self._saved = self._count

    def _next_file(self, folder: Path) -> Path:
        return folder / f"from-{self._saved}.npz"

    def _append(self, rows: NDArray[Any]) -> None:
        first, end = self._count, self._count + len(rows)
        self._rows[first:end], self._count = rows, end
        if rows["missed"].any():
            self._missed = np.append(self._missed, first + np.flatnonzero(rows["missed"]))
