"""Blocks as C, in the terms of `engine/gb/compiled.h`.

A block names its opcodes and operands, and the C compiler specialises the interpreter's own code
for each. So the two cannot differ in what an instruction does or in how long it takes.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from pokegym.emulators.native.recompiler.gb.discovery import (
    Sm83Instruction,
    address_of,
    block_at,
    find_blocks,
)

_MOST_CYCLES = 24  # of one instruction
_LIBRARY_SIZE = 600  # blocks, which take a few seconds to compile


def libraries(seen: bytes, unseen: bytes) -> list[Callable[[], str]]:
    """Returns what makes the source of each library of a ROM, the most useful first."""
    unseen += seen[len(unseen) :]
    blocks = find_blocks(seen, unseen)
    parts = (
        blocks[start : start + _LIBRARY_SIZE] for start in range(0, len(blocks), _LIBRARY_SIZE)
    )
    return [partial(translate, seen, unseen, part) for part in parts]


def translate(seen: bytes, unseen: bytes, offsets: list[int]) -> str:
    """Returns the source of a library that exports the blocks at some offsets of a ROM."""
    lines, local = ['#include "gb/compiled.h"'], set(offsets)
    lines += (f"HANDLER(b{offset:x});" for offset in offsets)
    for offset in offsets:
        usual, patched = block_at(seen, offset), block_at(unseen, offset)
        lines.append(f"HANDLER(b{offset:x}) {{")
        if patched != usual:
            lines += "if (gb->machine.unseen) {", *_statements(patched, local), "}"
        lines += *_statements(usual, local), "}"
    lines.append("EXPORT const CompiledBlock functions[] = {")
    lines += (f"{{b{offset:x}, {offset}}}," for offset in offsets)
    return "\n".join([*lines, "{0}};", ""])


def _statements(block: list[Sm83Instruction], local: Collection[int]) -> Iterator[str]:
    def go(offset: int | None) -> str:
        return f"GO_TO(b{offset:x});" if offset is not None and offset in local else "GO_ON;"

    yield f"BEGIN_BLOCK({address_of(block[0].offset):#x}, {_MOST_CYCLES * (len(block) - 1)});"
    for each in block:
        yield f"RUN({each.opcode:#x}, {each.operand:#x});"
        if each.may_jump:
            yield f"if (cpu.has_jumped) {go(each.target)}"
    yield "GO_ON;" if block[-1].ends_block else go(block[-1].end)
