"""A patched ROM as the engine runs it. All machines of a process share one."""

import ctypes
import weakref
from collections.abc import Iterable
from ctypes import c_char_p, c_uint32

from pokegym.emulators.native.library import allocated, engine
from pokegym.emulators.protocol import Console, RomPatches
from pokegym.errors import RomError

_BANK = 0x4000  # bytes
_LARGEST = {Console.GAME_BOY: 2 << 20, Console.GBA: 16 << 20}
_MAPPER, _MAPPERS = 0x147, (0x00, 0x11, 0x12, 0x13)  # none, and the MBC3 without a clock


class _Rom(ctypes.Structure):
    """`Rom` in engine/machine.h."""

    _fields_ = (
        *(("data", c_char_p), ("unseen_data", c_char_p)),
        *(("size", c_uint32), ("unseen_size", c_uint32)),
    )


class Program:
    """A ROM with its patches, and its compiled code.

    Attributes:
        seen: The ROM with the patches that always hold.
        unseen: Its beginning, with those for unseen frames too.
    """

    def __init__(self, console: Console, rom: bytes, patches: RomPatches) -> None:
        fits = 2 * _BANK <= len(rom) <= _LARGEST[console]
        if not fits or (console is Console.GAME_BOY and rom[_MAPPER] not in _MAPPERS):
            raise RomError("The native core does not run this cartridge; choose another core.")
        self.seen = _patched(rom, patches.always).ljust(1 << (len(rom) - 1).bit_length(), b"\xff")
        end = max((offset + len(code) for offset, code in patches.unseen), default=0)
        self.unseen = _patched(self.seen[: end + -end % _BANK], patches.unseen)
        self.console, self._prefix = console, "gba" if console is Console.GBA else "gb"
        cartridge = _Rom(self.seen, self.unseen, len(self.seen), len(self.unseen))
        self._pointer = allocated(self._call("create_program", ctypes.addressof(cartridge)))
        weakref.finalize(self, engine().engine_free, self._pointer).atexit = False

    def power_on(self) -> int:
        """Returns a new machine, which the caller frees before this."""
        return allocated(self._call("create", self._pointer))

    def install(self, library: ctypes.CDLL) -> None:
        """Makes the machines run a library's code. It is never unloaded."""
        functions = ctypes.c_char.in_dll(library, "functions")
        self._call("install_functions", self._pointer, ctypes.addressof(functions))

    def _call(self, function: str, *arguments: int) -> int | None:
        result: int | None = getattr(engine(), f"{self._prefix}_{function}")(*arguments)
        return result


def _patched(rom: bytes, patches: Iterable[tuple[int, bytes]]) -> bytes:
    data = bytearray(rom)
    for offset, code in patches:
        data[offset : offset + len(code)] = code
    return bytes(data)
