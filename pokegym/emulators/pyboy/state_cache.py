"""A compiled PyBoy's machine as raw memory, which is far quicker to put back than a state.

PyBoy reads a state through Python, a byte at a time. Its machine is a tree of C structures that
keep their places and their pointers for life, so a copy of their bytes can simply be written back.
"""

import ctypes
import gc
from collections.abc import Iterator
from typing import Any

_KNOWN_VERSION = "2.7.0"
_REMEMBERED = 8  # states, at about a third of a megabyte each
_WORD = ctypes.sizeof(ctypes.c_void_p)
_VIEW_WORDS = 26  # of a Cython memory view: owner, data, and eight each of shape, stride, offset
# The views of memory that a state changes, by their word in a part, as its .pxd declares them.
_VIEWS = {
    "RAM": (3,),  # work RAM
    "BaseMBC": (4 + _VIEW_WORDS,),  # save memory
    "Renderer": (3, 3 + _VIEW_WORDS),  # which tiles are cached
}


class LoadedStates:
    """Copies of a machine as the last few states left it, but for its ROM and its last picture.

    Args:
        motherboard: The machine.
        version: PyBoy's. Nothing is remembered on one whose structures are not known.
    """

    def __init__(self, motherboard: object, version: str) -> None:
        self._parts = list(_parts(motherboard, set())) if version == _KNOWN_VERSION else []
        self._blocks = [block for part in self._parts for block in _blocks(part)]
        self._copies: dict[bytes, list[bytes]] = {}

    def remember(self, state: bytes) -> None:
        """Copies the machine, which has just loaded this state."""
        if self._blocks:
            self._copies[state] = [bytes(block) for block in self._blocks]
            if len(self._copies) > _REMEMBERED:
                del self._copies[next(iter(self._copies))]

    def put_back(self, state: bytes) -> bool:
        """Loads a state if it is remembered, and returns whether it was."""
        if (copy := self._copies.get(state)) is None:
            return False
        for block, data in zip(self._blocks, copy, strict=True):
            block[:] = data
        return True


def _parts(part: object, seen: set[int]) -> Iterator[object]:
    if type(part).__module__.startswith("pyboy.core.") and id(part) not in seen:
        seen.add(id(part))
        yield part
        for inner in gc.get_referents(part):
            yield from _parts(inner, seen)


def _blocks(part: object) -> Iterator[memoryview]:
    header = object.__basicsize__
    fields = (ctypes.c_ubyte * (type(part).__basicsize__ - header)).from_address(id(part) + header)
    yield memoryview(fields).cast("B")
    for kind in type(part).__mro__:
        for word in _VIEWS.get(kind.__name__, ()):
            owner: Any = ctypes.py_object.from_address(id(part) + word * _WORD).value
            yield memoryview(owner).cast("B")
