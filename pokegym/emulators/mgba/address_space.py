"""The GBA's address space, which both mGBA adapters reach through views of the core's arrays."""

import ctypes
from collections.abc import Mapping

from pokegym.emulators.gba import EXTERNAL_RAM, INTERNAL_RAM, IO_REGISTERS, ROM
from pokegym.emulators.memory import Memory
from pokegym.errors import UsageError


class AddressSpace:
    """Writable views of a core's regions, by their first address."""

    def __init__(self, regions: Mapping[int, memoryview]) -> None:
        self._regions = regions
        self._readable = {at: regions[at].toreadonly() for at in (EXTERNAL_RAM, INTERNAL_RAM)}
        self.memory = Memory(self._readable)
        # In `struct GBAMemory` the pointer to the ROM comes right before the registers.
        registers = ctypes.addressof(ctypes.c_char.from_buffer(regions[IO_REGISTERS]))
        self._rom_pointer = ctypes.c_size_t.from_address(registers - ctypes.sizeof(ctypes.c_size_t))
        self._first_rom = ctypes.addressof(ctypes.c_char.from_buffer(regions[ROM]))

    def patch_rom(self, offset: int, data: bytes) -> None:
        """Writes to the ROM, which the core moves once a game writes to its debugging port."""
        self._regions[ROM][offset : offset + len(data)] = data
        if self._rom_pointer.value != self._first_rom:
            ctypes.memmove(self._rom_pointer.value + offset, data, len(data))

    def span(self, address: int, length: int) -> memoryview:
        """Returns a view of a range that lies within one region."""
        for start, view in self._regions.items():
            if start <= address <= address + length <= start + len(view):
                return view[address - start : address - start + length]
        raise UsageError(f"{length} bytes at {address:#x} are outside the GBA's memory.")

    def release(self) -> None:
        """Makes later use of the views an error, before the core frees what they show."""
        for view in (*self._readable.values(), *self._regions.values()):
            view.release()
