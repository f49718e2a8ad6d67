"""Between the states of PyBoy 2.7 and those of the native core.

PyBoy does not document its format. These offsets were found by changing one value at a time.
"""

import struct
from typing import NamedTuple

from pokegym.emulators.native import state as native
from pokegym.emulators.native.state import GbState, view
from pokegym.errors import StateError

VERSION = 15  # a state's first byte

_BOOTING, _KEY1, _DOUBLE_SPEED, _IS_COLOR = 1, 2, 3, 4
_CPU = struct.Struct("<6B3H6B")  # A, F, B to E; HL, SP, PC; IME, halted, stopped, IE, queued, IF
_LCD_CLOCK = struct.Struct("<QQB")  # now, its next event, and the mode that begins then
_TAIL = struct.Struct("<2B3B32x")  # directions and buttons that are not held; SB, SC, transferring
_LCD_PORTS = (0x40, 0x47, 0x48, 0x49, 0x41, 0x44, 0x45, 0x42, 0x43, 0x4A, 0x4B)
_JOYP, _SC, _IF, _IE = 0x00, 0x02, 0x0F, 0xFF
_LCDC, _STAT, _LY, _KEY1_PORT, _VBK = 0x40, 0x41, 0x44, 0x4D, 0x4F
_BANK, _OAM_SIZE, _HIGH_RAM = 0x2000, 0xA0, slice(0x80, 0xFF)
_LCD_ON, _OAM_SCAN, _OAM_SCAN_CYCLES, _FRAME_CYCLES = 0x80, 2, 80, 70224
_VBLANK_LINE = 144


class _Offsets(NamedTuple):
    """Where things lie in a state."""

    size: int
    cpu: int
    vram: int  # followed by the OAM and the LCD's registers
    lcd_clock: int
    wram: int
    ports: int  # followed by high RAM, 0x4C later
    timer: int  # DIV, TIMA, and the divider's low byte
    mapper: int  # the ROM's bank, the RAM's, whether that is enabled, a mode; then the RAM
    save_size: int


_GREY = _Offsets(167_677, 5, 31, 9127, 126_300, 134_588, 134_843, 134_867, 0x8000)
_COLOR = _Offsets(176_016, 15, 41, 9137, 134_639, 167_503, 167_758, 167_782, 0x2000)
_SECOND_VRAM, _VRAM_BANK, _PALETTES = 9154, 17_346, (17_351, 17_419)  # on the Color


def is_convertible(state: bytes) -> bool:
    """Returns whether bytes have the version and the size of a state of a supported cartridge."""
    return len(state) in (_GREY.size, _COLOR.size) and state[0] == VERSION


def to_native(state: bytes, a_frame_later: bytes | None = None) -> bytes:
    """Returns the native state that goes on as a state of PyBoy would.

    Old versions of PyBoy saved in the vertical blank, and 2.7 cuts that frame short. Its state
    `a_frame_later` shows by how much.

    Raises:
        StateError: It is of another version, or PyBoy had not yet started the cartridge.
    """
    if not is_convertible(state):
        raise StateError("The state is cut short, or is not of the native core or PyBoy 2.7.")
    if state[_BOOTING]:
        raise StateError("The state was saved before PyBoy had started the game.")
    gb, at = GbState(), _COLOR if len(state) == _COLOR.size else _GREY
    for memory, offset in _blocks(gb, at):
        memory[:] = state[offset : offset + len(memory)]
    a, f, b, c, d, e, hl, gb.sp, gb.pc, *control = _CPU.unpack_from(state, at.cpu)
    gb.registers[:] = b, c, d, e, hl >> 8, hl & 0xFF, f, a
    gb.interrupts_enabled, gb.halted, _, gb.io[_IE], _, gb.io[_IF] = control
    directions, buttons, _, gb.io[_SC], _ = _TAIL.unpack_from(state, at.size - _TAIL.size)
    gb.buttons = ~(directions << 4 | buttons & 0x0F) & 0xFF
    gb.clock = _LCD_CLOCK.unpack_from(state, at.lcd_clock)[0] % _FRAME_CYCLES
    if a_frame_later and gb.io[_LY] >= _VBLANK_LINE:
        length = (_divider(a_frame_later, at) - _divider(state, at)) & 0xFFFF
        gb.clock = _FRAME_CYCLES + _LCD_CLOCK.unpack_from(a_frame_later, at.lcd_clock)[0] - length
    if at is _COLOR:
        gb.io[_KEY1_PORT], gb.io[_VBK] = state[_KEY1], state[_VRAM_BANK] | 0xFE
        gb.clock <<= bool(state[_DOUBLE_SPEED])
    gb.divider = _divider(state, at) - gb.clock
    gb.rom_bank, gb.sram_bank, gb.sram_enabled = state[at.mapper : at.mapper + 3]
    return native.pack(gb)


def from_native(data: bytes, template: bytes) -> bytes:
    """Returns a state of PyBoy, given any other of the same cartridge to fill the gaps from."""
    gb, state = native.unpack(data, GbState), bytearray(template)
    at, is_on = _COLOR if template[_IS_COLOR] else _GREY, gb.io[_LCDC] & _LCD_ON
    gb.io[_LY], gb.io[_STAT] = 0, gb.io[_STAT] & 0x78 | 0x80 | (_OAM_SCAN if is_on else 0)
    for memory, offset in _blocks(gb, at):
        state[offset : offset + len(memory)] = memory
    b, c, d, e, h, low, f, a = gb.registers
    control = bool(gb.interrupts_enabled), bool(gb.halted), 0, gb.io[_IE], 0, gb.io[_IF]
    _CPU.pack_into(state, at.cpu, a, f, b, c, d, e, h << 8 | low, gb.sp, gb.pc, *control)
    state[_BOOTING], speed = False, gb.io[_KEY1_PORT] >> 7 if at is _COLOR else 0
    if at is _COLOR:
        state[_KEY1], state[_DOUBLE_SPEED] = gb.io[_KEY1_PORT], speed
        state[at.lcd_clock - 12], state[_VRAM_BANK] = speed, gb.io[_VBK] & 1  # the LCD's own copy
    event = (_OAM_SCAN_CYCLES, 3) if is_on else (_FRAME_CYCLES, 1)
    _LCD_CLOCK.pack_into(state, at.lcd_clock, (gb.clock >> speed) % _OAM_SCAN_CYCLES, *event)
    state[at.timer], state[at.timer + 2] = divmod((gb.divider + gb.clock) & 0xFFFF, 0x100)
    state[at.mapper : at.mapper + 3] = gb.rom_bank & 0x3F, gb.sram_bank & 3, bool(gb.sram_enabled)
    return bytes(state)


def _divider(state: bytes, at: _Offsets) -> int:
    return state[at.timer] << 8 | state[at.timer + 2]


def _blocks(gb: GbState, at: _Offsets) -> list[tuple[memoryview, int]]:
    """Returns the parts of a native state that PyBoy keeps as they are, each with its offset."""
    io, vram, colors, oam = view(gb.io), view(gb.vram), view(gb.colors), at.vram + _BANK
    blocks = [
        (vram[:_BANK], at.vram),
        (view(gb.oam)[:_OAM_SIZE], oam),
        *((io[port : port + 1], oam + _OAM_SIZE + i) for i, port in enumerate(_LCD_PORTS)),
        (view(gb.wram), at.wram),
        (io[_JOYP : _JOYP + 1], at.ports),
        (io[_HIGH_RAM], at.ports + 0x4C),
        (view(gb.save)[: at.save_size], at.mapper + 4),
    ]
    if at is _COLOR:
        blocks += [
            (vram[_BANK:], _SECOND_VRAM),
            *zip((colors[:64], colors[64:]), _PALETTES, strict=True),
        ]
    return blocks
