"""ROM patches on a core that has a ROM of its own to write to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from pokegym.emulators.protocol import RomPatches


class PatchedInPlace(ABC):
    """Implements `Emulator.set_unseen` by writing each patch, or the bytes that it replaced."""

    def apply_patches(self, rom: bytes, patches: RomPatches) -> None:
        """Writes the patches that always hold, and keeps the others."""
        self._write_all(patches.always)
        self._unseen = patches.unseen
        seen = bytearray(rom[: max((at + len(code) for at, code in patches.unseen), default=0)])
        for offset, code in patches.always:
            seen[offset : offset + len(code)] = code[: max(len(seen) - offset, 0)]
        self._seen = [(at, bytes(seen[at : at + len(code)])) for at, code in patches.unseen]

    def set_unseen(self, unseen: bool) -> None:
        self._write_all(self._unseen if unseen else self._seen)

    def _write_all(self, patches: Iterable[tuple[int, bytes]]) -> None:
        for offset, code in patches:
            self.patch_rom(offset, code)

    @abstractmethod
    def patch_rom(self, offset: int, data: bytes) -> None:
        """Overwrites this emulator's copy of the ROM. The patch survives `load_state`."""
