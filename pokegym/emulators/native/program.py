"""A patched ROM as the engine runs it. All machines of a process share one."""

import ctypes
import weakref
from collections.abc import Iterable
from ctypes import c_char_p, c_uint32

from pokegym.emulators.native.library import allocated, engine
from pokegym.emulators.protocol import Console, RomPatches
from pokegym.errors import RomError

_BANK = 0x4000  # bytes
_SIZES = range(2 * _BANK, (16 << 20) + 1)
_MAPPER, _MAPPERS = 0x147, (0x00, 0x11, 0x12, 0x13)  # none, and the MBC3 without a clock


class _Rom(ctypes.Structure):
    """`Rom` in engine/machine.h."""

    _fields_ = (
        *(("data", c_char_p), ("unseen_data", c_char_p)),
        *(("size", c_uint32), ("unseen_size", c_uint32)),
    )


class Program:
    """A ROM with its patches, and on the GBA its compiled functions.

    Attributes:
        seen: The ROM with the patches that always hold.
        unseen: Its beginning, with those for unseen frames too.
        pointer: What the engine makes a machine from.
    """

    def __init__(self, console: Console, rom: bytes, patches: RomPatches) -> None:
        if len(rom) not in _SIZES or (console is Console.GAME_BOY and rom[_MAPPER] not in _MAPPERS):
            raise RomError("The native core does not run this cartridge; choose another core.")
        self.seen = _patched(rom, patches.always).ljust(1 << (len(rom) - 1).bit_length(), b"\xff")
        end = max((offset + len(code) for offset, code in patches.unseen), default=0)
        self.unseen = _patched(self.seen[: end + -end % _BANK], patches.unseen)
        self._rom = _Rom(self.seen, self.unseen, len(self.seen), len(self.unseen))
        self.pointer = ctypes.addressof(self._rom)
        if console is Console.GBA:
            self.pointer = allocated(engine().gba_create_program(self.pointer))
            weakref.finalize(self, engine().engine_free, self.pointer).atexit = False

    def install(self, library: ctypes.CDLL) -> None:
        """Makes the machines run a library's functions. It is never unloaded."""
        functions = ctypes.c_char.in_dll(library, "functions")
        engine().gba_install_functions(self.pointer, ctypes.addressof(functions))


def _patched(rom: bytes, patches: Iterable[tuple[int, bytes]]) -> bytes:
    data = bytearray(rom)
    for offset, code in patches:
        data[offset : offset + len(code)] = code
    return bytes(data)
