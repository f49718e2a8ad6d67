"""A console's RAM, addressed as the game addresses it."""

import hashlib
from collections.abc import Mapping
from functools import singledispatch
from struct import Struct, unpack_from
from typing import Any

Block = bytes | memoryview

_U16 = Struct("<H")
_U32 = Struct("<I")


class Memory:
    """Blocks of RAM by their first address: a live view, or a frozen copy of one.

    The Game Boy has work RAM (0xC000, 8 KiB) and high RAM (0xFF80, 127 bytes); the GBA has
    external (0x02000000, 256 KiB) and internal (0x03000000, 32 KiB) work RAM. Anything else reads
    as zero, so that following a null or torn pointer is harmless.

    Attributes:
        blocks: The blocks. A hot loop can index one directly.
    """

    __slots__ = ("_spans", "blocks")

    def __init__(self, blocks: Mapping[int, Block]) -> None:
        self.blocks = blocks
        self._spans = [(start, start + len(data), data) for start, data in blocks.items()]

    def frozen(self) -> "Memory":
        """Returns a copy that no longer follows the game."""
        return Memory({start: bytes(data) for start, data in self.blocks.items()})

    def digest(self) -> str:
        """Returns a short hash of the RAM. Equal runs give equal RAM, but not equal states."""
        hasher = hashlib.sha256()
        for start in sorted(self.blocks):
            hasher.update(self.blocks[start])
        return hasher.hexdigest()[:16]

    def read(self, address: int, length: int) -> bytes:
        """Returns exactly `length` bytes."""
        for start, end, data in self._spans:
            if start <= address < end:
                offset = address - start
                return bytes(data[offset : offset + length]).ljust(length, b"\0")
        return bytes(length)

    def u8(self, address: int) -> int:
        """Returns one byte."""
        for start, end, data in self._spans:
            if start <= address < end:
                return data[address - start]
        return 0

    def u16(self, address: int) -> int:
        """Returns a little-endian 16-bit number."""
        value: int = self.unpack(_U16, address)[0]
        return value

    def u32(self, address: int) -> int:
        """Returns a little-endian 32-bit number."""
        value: int = self.unpack(_U32, address)[0]
        return value

    def unpack(self, layout: Struct, address: int) -> tuple[Any, ...]:
        """Returns the fields of the structure at `address`."""
        for start, end, data in self._spans:
            if start <= address <= end - layout.size:
                return self.unpack_in(data, layout, address - start)
        return layout.unpack(self.read(address, layout.size))

    def unpack_in(self, block: Block, layout: Struct, offset: int) -> tuple[Any, ...]:
        """Returns the fields of the structure at an offset in one of the blocks."""
        return layout.unpack_from(block, offset)


@singledispatch
def find_last_word(block: Block, offset: int, count: int, among: frozenset[int]) -> int:
    """Returns the index of the last of `count` 16-bit words that is in a set, or else -1.

    Unlike a loop over the words, this is cached by the native core whatever the other words are.
    """
    words = unpack_from(f"<{count}H", block, offset)
    return next((index for index in reversed(range(count)) if words[index] in among), -1)
