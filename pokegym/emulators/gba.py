"""The GBA's address space, which both mGBA adapters reach through views of the core's arrays."""

from collections.abc import Mapping

from pokegym.emulators.memory import Memory
from pokegym.errors import UsageError

EXTERNAL_RAM = 0x02000000
INTERNAL_RAM = 0x03000000
IO_REGISTERS = 0x04000000
PALETTE = 0x05000000
VIDEO_RAM = 0x06000000
OAM = 0x07000000
ROM = 0x08000000

REGION_SIZES = {  # bytes; a ROM's is its own
    EXTERNAL_RAM: 0x40000,
    INTERNAL_RAM: 0x8000,
    IO_REGISTERS: 0x400,
    PALETTE: 0x400,
    VIDEO_RAM: 0x18000,
    OAM: 0x400,
}
NEVER = 1 << 30  # frames to skip before the next drawn one, so as to draw none


class AddressSpace:
    """Writable views of a core's regions, by their first address."""

    def __init__(self, regions: Mapping[int, memoryview]) -> None:
        self._regions = regions
        self._readable = {at: regions[at].toreadonly() for at in (EXTERNAL_RAM, INTERNAL_RAM)}
        self.memory = Memory(self._readable)
        self.rom = regions[ROM]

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
