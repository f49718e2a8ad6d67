"""The arrays of a vector env, which its threads or worker processes write to."""

import math
import mmap
import os
import tempfile
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pokegym.envs.checked import ARRAY_SPACES
from pokegym.errors import UsageError

_ALIGNMENT = 64  # bytes

Space = spaces.Space[Any]


def nameless_file() -> IO[bytes]:
    """Returns a file to map. It is outside /dev/shm, and goes when its last holder does."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("pokegym"), "r+b", 0)
    return tempfile.TemporaryFile(buffering=0)


def map_file(descriptor: int, size: int) -> mmap.mmap:
    """Maps a file, which grows to `size` bytes if it is smaller."""
    if os.fstat(descriptor).st_size < size:
        os.ftruncate(descriptor, size)
    return mmap.mmap(descriptor, size)


class Batch:
    """A value of a space for each env, as one array for each of the space's leaves."""

    def __init__(self, space: Space, arrays: Iterator[NDArray[Any]], count: int) -> None:
        self._tree, self._all = _grow(space, arrays), list(range(count))

    def put(self, index: int, value: Any) -> None:
        """Writes one env's value."""
        _put(self._tree, index, value)

    def take(self, index: int | list[int]) -> Any:
        """Returns a copy of one env's value, or a batch of those of several."""
        if isinstance(index, list):
            return _take(
                self._tree, slice(None) if index == self._all else np.array(index, np.intp)
            )
        return _take(self._tree, index)

    def row(self, index: int) -> dict[str, NDArray[Any]]:
        """Returns views of one env's value of a flat `Dict` space."""
        return {key: array[index] for key, array in self._tree.items()}


class Buffers:
    """All the arrays of a vector env. Every process lays them out alike in the file `descriptor`.

    Attributes:
        observations: The latest of each env.
        finals: The last of the episode before, under same-step autoreset.
        actions: The next of each env; `None` where an action is not an array.
        begun: Whether each env has had an episode, which its worker's failure would cut short.
    """

    def __init__(
        self, observation: Space, action: Space, count: int, descriptor: int | None = None
    ) -> None:
        own = [spaces.MultiBinary(1), *([action] if isinstance(action, ARRAY_SPACES) else [])]
        leaves = [*_leaves(observation), *_leaves(observation), *own]
        shapes = [((count, *(leaf.shape or ())), _dtype(leaf)) for leaf in leaves]
        offsets = [0]
        for shape, dtype in shapes:
            size = math.prod(shape) * dtype.itemsize
            offsets.append(offsets[-1] + size + -size % _ALIGNMENT)
        memory = bytearray(offsets[-1]) if descriptor is None else map_file(descriptor, offsets[-1])
        arrays: Iterator[NDArray[Any]] = (
            np.ndarray(shape, dtype, memory, offset)
            for (shape, dtype), offset in zip(shapes, offsets, strict=False)
        )
        self.observations, self.finals = (Batch(observation, arrays, count) for _ in range(2))
        self.begun = next(arrays)[:, 0]
        self.actions = next(arrays, None)


def _leaves(space: Space) -> Iterator[Space]:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        for part in space.values() if isinstance(space, spaces.Dict) else space:
            yield from _leaves(part)
    elif isinstance(space, (*ARRAY_SPACES, spaces.Text)):
        yield space
    else:
        raise UsageError(
            f"Shared memory cannot hold an observation of {type(space).__name__}. Put it in "
            '`info`, or use vectorization_mode="sync".'
        )


def _dtype(leaf: Space) -> np.dtype[Any]:
    return np.dtype(f"U{leaf.max_length}" if isinstance(leaf, spaces.Text) else leaf.dtype)


def _grow(space: Space, arrays: Iterator[NDArray[Any]]) -> Any:
    if isinstance(space, spaces.Dict):
        return {key: _grow(part, arrays) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(_grow(part, arrays) for part in space)
    return next(arrays)


def _put(tree: Any, index: int, value: Any) -> None:
    if type(tree) is np.ndarray:
        tree[index] = value
        return
    for key, branch in tree.items() if type(tree) is dict else enumerate(tree):
        if type(branch) is np.ndarray:  # saves a call for each key of each step
            branch[index] = value[key]
        else:
            _put(branch, index, value[key])


def _take(tree: Any, index: int | slice | NDArray[np.intp]) -> Any:
    if type(tree) is dict:
        return {key: _take(branch, index) for key, branch in tree.items()}
    if type(tree) is tuple:
        return tuple(_take(branch, index) for branch in tree)
    if tree.dtype.kind == "U":  # Gymnasium's batch of texts is a tuple
        texts = tree[index].tolist()
        return texts if isinstance(texts, str) else tuple(texts)
    return tree[index] if type(index) is np.ndarray else tree[index].copy()
