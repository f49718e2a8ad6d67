"""Finding the blocks of a Game Boy ROM's code from its bytes alone.

A wrong guess costs only time. Code that is not found is interpreted, and data that is taken for
code is never run.
"""

from collections.abc import Iterator
from typing import NamedTuple

BANK = 0x4000  # bytes

_VECTORS = (0x40, 0x48, 0x50, 0x58, 0x60, 0x100)  # the interrupts' and power-on's
_LONGEST_BLOCK = 48  # instructions
_BANK_REGISTER, _HIGH_RAM = range(0x2000, 0x4000), 0x80

_JR, _JP, _CALL, _HALT, _STOP, _EI = 0x18, 0xC3, 0xCD, 0x76, 0x10, 0xFB
_LD_A, _LD_B, _LD_HL, _STORE_A, _STORE_A_HIGH = 0x3E, 0x06, 0x21, 0xEA, 0xE0
_RELATIVE = {_JR, 0x20, 0x28, 0x30, 0x38}
_CALLS = {_CALL, 0xC4, 0xCC, 0xD4, 0xDC}
_ABSOLUTE = {_JP, 0xC2, 0xCA, 0xD2, 0xDA, *_CALLS}
_RETURNS = {0xC9, 0xD9, 0xC0, 0xC8, 0xD0, 0xD8}
_RESTARTS, _JP_HL = set(range(0xC7, 0x100, 8)), 0xE9
_INVALID = {0xD3, 0xDB, 0xDD, 0xE3, 0xE4, 0xEB, 0xEC, 0xED, 0xF4, 0xFC, 0xFD}
_NEVER_NEXT = {_JR, _JP, _JP_HL, 0xC9, 0xD9, *_RESTARTS, *_INVALID}
_SIZES = {
    **dict.fromkeys((*range(0x06, 0x40, 8), *range(0xC6, 0x100, 8), *_RELATIVE), 2),
    **dict.fromkeys((_STOP, 0xCB, 0xE0, 0xE8, 0xF0, 0xF8), 2),
    **dict.fromkeys((*range(0x01, 0x40, 0x10), 0x08, 0xEA, 0xFA, *_ABSOLUTE), 3),
}


class Sm83Instruction(NamedTuple):
    """An instruction at an offset in the ROM, with the one or two bytes after its opcode."""

    offset: int
    opcode: int
    operand: int

    @property
    def end(self) -> int:
        """The offset after it."""
        return self.offset + _SIZES.get(self.opcode, 1)

    @property
    def may_jump(self) -> bool:
        """Whether it is a jump, a call or a return."""
        return self.opcode in _RELATIVE | _ABSOLUTE | _RETURNS | _NEVER_NEXT

    @property
    def target(self) -> int | None:
        """The offset that it may jump to, if that does not depend on which bank is mapped."""
        if self.opcode in _RELATIVE:
            address = address_of(self.offset) + 2 + (self.operand ^ 0x80) - 0x80
        elif self.opcode in _ABSOLUTE:
            address = self.operand
        else:
            return None
        return _offset_of(self.offset // BANK, address)

    @property
    def ends_block(self) -> bool:
        """Whether the next instruction never follows it directly."""
        if self.opcode == _STORE_A:
            return self.operand in _BANK_REGISTER
        if self.opcode == _STORE_A_HIGH:
            return self.operand < _HIGH_RAM
        return self.opcode in (_CALL, _HALT, _STOP, _EI) or self.opcode in _NEVER_NEXT


def address_of(offset: int) -> int:
    """Returns where the CPU finds a byte of the ROM."""
    return offset if offset < BANK else BANK + offset % BANK


def block_at(rom: bytes, offset: int) -> list[Sm83Instruction]:
    """Returns the instructions that can follow one another from an offset, within its bank."""
    block: list[Sm83Instruction] = []
    end = offset - offset % BANK + BANK - 3
    while offset < end and len(block) < _LONGEST_BLOCK and not (block and block[-1].ends_block):
        operand = rom[offset + 1 : offset + _SIZES.get(rom[offset], 1)]
        block.append(Sm83Instruction(offset, rom[offset], int.from_bytes(operand, "little")))
        offset = block[-1].end
    return block


def find_blocks(*images: bytes) -> list[int]:
    """Returns the offsets of the blocks that the vectors lead to, in any image of a ROM."""
    found: set[int] = set()
    pending = [(offset, 0) for offset in _VECTORS]  # each with the bank that is likely mapped
    while pending:
        offset, bank = pending.pop()
        if offset not in found and offset < len(images[0]) and block_at(images[0], offset):
            found.add(offset)
            for rom in images:
                pending += _successors(block_at(rom, offset), offset // BANK or bank, len(rom))
    return sorted(found)


def _successors(block: list[Sm83Instruction], bank: int, size: int) -> Iterator[tuple[int, int]]:
    bank = 1 if size == 2 * BANK else bank
    constants: dict[int, int] = {}  # what each kind of load last loaded
    for each in block:
        constants[each.opcode] = each.operand
        if each.opcode == _STORE_A and each.operand in _BANK_REGISTER:
            bank = constants.get(_LD_A, 0)
        if (target := each.target) is not None:
            yield target, bank if each.opcode not in _CALLS else 0
        elif each.opcode in _ABSOLUTE and (target := _offset_of(bank, each.operand)):
            yield target, bank
        # A far call takes its bank in B and its address in HL.
        is_far = each.opcode in _ABSOLUTE and _LD_B in constants and _LD_HL in constants
        if is_far and (target := _offset_of(constants[_LD_B], constants[_LD_HL], banked=True)):
            yield target, 0
    if block[-1].opcode not in _NEVER_NEXT:
        yield block[-1].end, bank
    if block[-1].opcode == _JP_HL:  # the game pushes a return address first
        yield block[-1].end, bank


def _offset_of(bank: int, address: int, *, banked: bool = False) -> int | None:
    if 0 <= address < BANK and not banked:
        return address
    return bank * BANK + address - BANK if bank and BANK <= address < 2 * BANK else None
