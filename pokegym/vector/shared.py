"""Arrays that the parent and the workers both see."""

import math
import mmap
import os
import tempfile
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pokegym.errors import UsageError

ARRAY_SPACES = (spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary)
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

    def __init__(self, space: Space, arrays: Iterator[NDArray[Any]]) -> None:
        self._tree = _grow(space, arrays)

    def put(self, index: int, value: Any) -> None:
        """Writes one env's value."""
        _put(self._tree, index, value)

    def take(self, index: int | slice | NDArray[np.intp]) -> Any:
        """Returns a copy of one env's value, or a batch of those of several."""
        return _take(self._tree, index)


class Buffers:
    """All the arrays of a vector env. Every process lays them out alike, from the spaces.

    Attributes:
        observations: The latest of each env.
        finals: The last of the episode before, under same-step autoreset.
        actions: The next of each env; `None` where an action is not an array.
        begun: Whether each env has had an episode, which its worker's failure would cut short.
    """

    def __init__(self, descriptor: int, observation: Space, action: Space, count: int) -> None:
        own = [spaces.MultiBinary(1), *([action] if isinstance(action, ARRAY_SPACES) else [])]
        leaves = [*_leaves(observation), *_leaves(observation), *own]
        shapes = [((count, *(leaf.shape or ())), np.dtype(leaf.dtype)) for leaf in leaves]
        offsets = [0]
        for shape, dtype in shapes:
            size = math.prod(shape) * dtype.itemsize
            offsets.append(offsets[-1] + size + -size % _ALIGNMENT)
        memory = map_file(descriptor, offsets[-1])
        arrays: Iterator[NDArray[Any]] = (
            np.ndarray(shape, dtype, memory, offset)
            for (shape, dtype), offset in zip(shapes, offsets, strict=False)
        )
        self.observations, self.finals = Batch(observation, arrays), Batch(observation, arrays)
        self.begun = next(arrays)[:, 0]
        self.actions = next(arrays, None)


def _leaves(space: Space) -> Iterator[Space]:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        for part in space.values() if isinstance(space, spaces.Dict) else space:
            yield from _leaves(part)
    elif isinstance(space, ARRAY_SPACES):
        yield space
    else:
        raise UsageError(
            f"Shared memory cannot hold an observation of {type(space).__name__}. Put it in "
            '`info`, or use vectorization_mode="sync".'
        )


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
    return tree[index] if type(index) is np.ndarray else tree[index].copy()
