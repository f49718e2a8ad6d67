"""Between the states of mGBA and those of the native core.

The native core has no BIOS code. So a game that waits within mGBA's BIOS is taken back out of it,
to the instruction after its call.
"""

import struct

from pokegym.emulators.gba import ROM
from pokegym.emulators.mgba import state_format
from pokegym.emulators.native import state as native
from pokegym.emulators.native.state import GbaState, view
from pokegym.errors import StateError

# Offsets in mGBA's state
_CPU_AT, _CPU = 0x20, struct.Struct("<18I")  # the registers, the CPSR and the SPSR
_BANKS_AT, _BANK, _SPSRS_AT = 0x70, struct.Struct("<2I20x"), 0x118  # a bank begins with SP and LR
_TIMERS_AT, _TIMER_SIZE, _FETCHED_AT, _HALTED_AT = 0x200, 20, 0x2F8, 0x31C
_MEMORY = {
    "io": 0x400,
    "palette": 0x800,
    "oam": 0xC00,
    "vram": 0x1000,
    "iwram": 0x19000,
    "ewram": 0x21000,
}
_SIZES = {"vram": 0x18000, "iwram": 0x8000}  # where the native core keeps more

_SP, _LR, _PC = 13, 14, 15
_MODE, _THUMB, _CONTROL = 0x1F, 0x20, 0xDF
_IRQ, _SUPERVISOR, _SYSTEM = 0x12, 0x13, 0x1F
_BANKS = {_SYSTEM: (0, 0), _IRQ: (1, 2), _SUPERVISOR: (2, 3)}  # by mode: ours, and mGBA's
_VECTORS_END, _BIOS_END, _AFTER_A_CALL = 0x20, 0x4000, 0xE3A02004
_HALT, _VBLANK_INTR_WAIT, _VBLANK = 2, 5, 1
_DISPSTAT, _VCOUNT, _IF, _VBLANK_LINE = 0x004, 0x006, 0x202, 160
_DMA_CONTROLS, _TIMER_CONTROLS = range(0xBA, 0xE0, 12), range(0x102, 0x110, 4)
_SOUND = slice(0x60, 0xB0)


class BusyError(StateError):
    """The state was saved while the BIOS was at work. One from a frame later may convert."""


def to_native(state: bytes, rom: bytes, header: bytes) -> bytes:
    """Returns the native state for one of mGBA, which was saved at the end of a frame.

    Args:
        state: A state in any of mGBA's forms.
        rom: The ROM as it runs, with its patches.
        header: What `state_format.header_for` gives for the ROM without them.
    """
    machine, save = state_format.split(state, header)
    gba = GbaState(bios_word=_AFTER_A_CALL)
    view(gba.save)[:] = save
    for memory, offset in _blocks(gba):
        memory[:] = machine[offset : offset + len(memory)]
    for timer in range(len(gba.timer_reloads)):
        (gba.timer_reloads[timer],) = struct.unpack_from(
            "<H", machine, _TIMERS_AT + timer * _TIMER_SIZE
        )
    *registers, cpsr, gba.spsr = _CPU.unpack_from(machine, _CPU_AT)
    gba.r[:] = registers
    for ours, theirs in _BANKS.values():
        spsr = struct.unpack_from("<I", machine, _SPSRS_AT + 4 * theirs)
        gba.banks[ours][:] = _BANK.unpack_from(machine, _BANKS_AT + theirs * _BANK.size) + spsr
    gba.control = cpsr & _CONTROL
    gba.r[_PC] -= 2 if cpsr & _THUMB else 4  # it had fetched ahead
    if gba.r[_PC] < _VECTORS_END and cpsr & _MODE == _IRQ:  # the frame's interrupt had just begun
        gba.r[_PC], cpsr = gba.r[_LR] - 4, gba.spsr
        _switch_mode(gba, cpsr)
    if gba.r[_PC] < _BIOS_END:
        cpsr = _leave_bios(gba, rom)
    gba.r[_PC] |= bool(cpsr & _THUMB)
    gba.flags[:] = [cpsr >> bit & 1 for bit in (31, 30, 29, 28)]
    return native.pack(gba)


def from_native(data: bytes, template: bytes) -> bytes:
    """Returns a state of mGBA, given a machine of the same ROM to fill the gaps from."""
    gba, machine = native.unpack(data, GbaState), bytearray(template)
    io = view(gba.io)
    io[_SOUND] = machine[_MEMORY["io"] :][_SOUND]
    for control in (*_DMA_CONTROLS, *_TIMER_CONTROLS):  # the game starts these again
        io[control : control + 2] = bytes(2)
    io[_VCOUNT], io[_IF] = _VBLANK_LINE, io[_IF] | io[_DISPSTAT] >> 3 & _VBLANK
    for memory, offset in _blocks(gba):
        machine[offset : offset + len(memory)] = memory
    for timer in range(len(gba.timer_reloads)):
        start = _TIMERS_AT + timer * _TIMER_SIZE
        machine[start : start + _TIMER_SIZE] = bytes(_TIMER_SIZE)
    _switch_mode(gba, gba.control)
    for ours, theirs in _BANKS.values():
        *registers, spsr = gba.banks[ours]
        _BANK.pack_into(machine, _BANKS_AT + theirs * _BANK.size, *registers)
        struct.pack_into("<I", machine, _SPSRS_AT + 4 * theirs, spsr)
    is_thumb = gba.r[_PC] & 1
    size = 2 if is_thumb else 4
    gba.r[_PC] += (0 if gba.awaited_interrupts else size) - is_thumb  # IntrWait is called again
    flags = sum((flag & 1) << 31 - i for i, flag in enumerate(gba.flags))
    _CPU.pack_into(machine, _CPU_AT, *gba.r, flags | gba.control | is_thumb * _THUMB, gba.spsr)
    machine[_FETCHED_AT : _FETCHED_AT + 8] = bytes(8)  # mGBA then fetches its own
    machine[_HALTED_AT] &= ~1
    return state_format.join(bytes(machine), bytes(gba.save))


def _blocks(gba: GbaState) -> list[tuple[memoryview, int]]:
    return [(view(getattr(gba, name))[: _SIZES.get(name)], at) for name, at in _MEMORY.items()]


def _switch_mode(gba: GbaState, psr: int) -> None:
    old, new = (gba.banks[_BANKS.get(each & _MODE, (0,))[0]] for each in (gba.control, psr))
    old[:] = gba.r[_SP], gba.r[_LR], gba.spsr
    gba.r[_SP], gba.r[_LR], gba.spsr = new
    gba.control = psr & _CONTROL


def _leave_bios(gba: GbaState, rom: bytes) -> int:
    """Undoes what a call of Halt or VBlankIntrWait has pushed, and returns its caller's CPSR."""

    def words(address: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"<{count}I", gba.iwram, address & 0x7FFC)

    supervisor = gba.banks[_BANKS[_SUPERVISOR][0]]
    cpsr, gba.r[11], gba.r[12], gba.r[_PC] = words(supervisor[0], 4)
    supervisor[0] += 16
    in_rom = range(ROM + 2, ROM + len(rom))
    number = rom[gba.r[_PC] - ROM - 2] if gba.r[_PC] in in_rom and cpsr & _THUMB else None
    # The last word is the caller's LR. Before it, all but the oldest BIOS push r2.
    for count in {_HALT: (2,), _VBLANK_INTR_WAIT: (5, 4)}.get(number or 0, ()):
        if gba.control & _MODE == _SYSTEM and (pushed := words(gba.r[_SP], count))[-1] in in_rom:
            gba.r[2], gba.r[_LR], gba.r[_SP] = pushed[0], pushed[-1], gba.r[_SP] + 4 * count
            gba.halted, gba.awaited_interrupts = True, _VBLANK * (number == _VBLANK_INTR_WAIT)
            _switch_mode(gba, cpsr)
            return cpsr
    raise BusyError("The state was saved while the BIOS was at work.")
