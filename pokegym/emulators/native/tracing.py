"""Memory that notes which of its bytes are read."""

import re
import struct
from functools import cache
from typing import Any, cast, overload

from pokegym.emulators.memory import Block, Memory, find_last_word

# A `Read` in engine/env/memo.h: its kind, its block, its start, its count and its stride.
# A search has its set of words in place of a stride.
Read = tuple[int, int, int, int, int | frozenset[int]]
READ_RAM, READ_QUERY, READ_SEARCH = 0, 1, 2
_LONGEST_STRIDED = 256  # bytes

# The reads so far, in order and each once.
Trace = dict[Read, None]


class TracedBlock:
    """A block of RAM that can only be indexed and sliced, so that no read goes unnoted."""

    __slots__ = ("_data", "_number", "_trace")
    __iter__ = None

    def __init__(self, data: Block, number: int, trace: Trace) -> None:
        self._data, self._number, self._trace = data, number, trace

    def __len__(self) -> int:
        return len(self._data)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> bytes: ...
    def __getitem__(self, index: int | slice) -> int | bytes:
        if not isinstance(index, slice):
            byte = self._data[index]
            self._trace[READ_RAM, self._number, index % len(self._data), 1, 1] = None
            return byte
        start, _, stride = index.indices(len(self._data))
        if data := bytes(self._data[index]):
            span = (len(data) - 1) * stride + 1
            count, stride = (len(data), stride) if len(data) <= _LONGEST_STRIDED else (span, 1)
            self._trace[READ_RAM, self._number, start, count, stride] = None
        return data

    def unpack(self, layout: struct.Struct, offset: int) -> tuple[Any, ...]:
        """Returns a structure's fields. Its padding is not noted."""
        fields = layout.unpack_from(self._data, offset)
        for start, size in _fields(layout.format):
            self._trace[READ_RAM, self._number, offset + start, size, 1] = None
        return fields

    def find_last_word(self, offset: int, count: int, among: frozenset[int]) -> int:
        """Searches some words. Only the result is noted."""
        index = find_last_word(self._data, offset, count, among)
        self._trace[READ_SEARCH, self._number, offset, count, among] = None
        return index


find_last_word.register(TracedBlock, TracedBlock.find_last_word)


class TracedMemory(Memory):
    """A view of live RAM that adds each read to a trace."""

    __slots__ = ()

    def __init__(self, memory: Memory, trace: Trace) -> None:
        blocks = enumerate(memory.blocks.items())
        super().__init__({at: cast(Block, TracedBlock(data, i, trace)) for i, (at, data) in blocks})

    def frozen(self) -> Memory:
        """Returns itself, since the game stands still while a trace is taken."""
        return self

    def unpack_in(self, block: Block, layout: struct.Struct, offset: int) -> tuple[Any, ...]:
        if isinstance(block, bytes):  # the ROM
            return layout.unpack_from(block, offset)
        return cast(TracedBlock, block).unpack(layout, offset)


@cache
def _fields(layout: str) -> list[tuple[int, int]]:
    """Returns the start and the size of each run of bytes that is not padding."""
    runs, position = [], 0
    for index, part in enumerate(re.split(r"((?:\d*x)+)", layout.lstrip("<>"))):
        size = struct.calcsize(f"<{part}")
        if size and index % 2 == 0:
            runs.append((position, size))
        position += size
    return runs
