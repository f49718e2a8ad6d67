"""The native core's save states: a header, and then the engine's own struct."""

import ctypes
import struct
from ctypes import c_int32, c_uint8, c_uint16, c_uint32
from typing import TypeVar

from pokegym.errors import StateError

VERSION = 1  # of the layout, and of the behaviour that a recorded run depends on

_MAGIC = b"pokegym native\n\0"
_HEADER = struct.Struct("<16sI")  # the magic and the version
HEADER = _HEADER.pack(_MAGIC, VERSION)


class GbState(ctypes.LittleEndianStructure):
    """`GbState` in engine/gb/gb.h."""

    _fields_ = (
        *((name, c_int32) for name in ("clock", "frame_start", "serial_end")),
        *((name, c_uint16) for name in ("divider", "pc", "sp")),
        ("registers", c_uint8 * 8),
        *((name, c_uint8) for name in ("interrupts_enabled", "halted", "boot_frames", "buttons")),
        *((name, c_uint8) for name in ("rom_bank", "sram_bank", "sram_enabled")),
        ("reserved", c_uint8 * 3),
        ("io", c_uint8 * 0x100),
        ("oam", c_uint8 * 0x100),
        ("colors", c_uint8 * 0x80),
        ("wram", c_uint8 * 0x2000),
        ("vram", c_uint8 * 0x4000),
        ("save", c_uint8 * 0x8000),
    )


class GbaState(ctypes.LittleEndianStructure):
    """`GbaState` in engine/gba/gba.h. A bank is its SP, LR and SPSR."""

    _fields_ = (
        ("r", c_uint32 * 16),
        ("flags", c_uint8 * 4),
        *((name, c_uint32) for name in ("control", "spsr")),
        ("banks", c_uint32 * 3 * 3),
        *((name, c_uint32) for name in ("interrupted_flags", "halted", "awaited_interrupts")),
        *((name, c_uint32) for name in ("bios_word", "flash_command", "flash_bank")),
        *((name, c_uint32) for name in ("flash_shows_id", "long_frames")),
        ("timer_reloads", c_uint16 * 4),
        ("reserved", c_uint32 * 10),
        ("io", c_uint8 * 0x400),
        ("palette", c_uint8 * 0x400),
        ("oam", c_uint8 * 0x400),
        ("iwram", c_uint8 * 0x8400),
        ("ewram", c_uint8 * 0x40000),
        ("vram", c_uint8 * 0x20000),
        ("save", c_uint8 * 0x20000),
    )


State = TypeVar("State", GbState, GbaState)


def is_native(data: bytes) -> bool:
    """Returns whether bytes claim to be a state of the native core."""
    return data.startswith(_MAGIC)


def check(data: bytes, kind: type[ctypes.Structure]) -> None:
    """Refuses a native state that is not of this version, or not of this console's size."""
    if len(data) >= len(HEADER) and not data.startswith(HEADER):
        raise StateError("The state is from a newer pokegym; upgrade to open it.")
    if len(data) != len(HEADER) + ctypes.sizeof(kind):
        raise StateError("The state is cut short, or is of another console.")


def unpack(data: bytes, kind: type[State]) -> State:
    """Returns the struct in a native state."""
    check(data, kind)
    return kind.from_buffer_copy(data, len(HEADER))


def pack(state: GbState | GbaState) -> bytes:
    """Returns a native state."""
    return HEADER + bytes(state)


def view(array: ctypes.Array[c_uint8]) -> memoryview:
    """Returns a field's bytes, for reading and writing."""
    return memoryview(array).cast("B")
