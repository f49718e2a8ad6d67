"""Drawing a map with the ROM's own tilesets."""

from struct import Struct

import numpy as np

from pokegym.emulators import Pixels
from pokegym.games.gen3.cartridge import Cartridge

_TILESET = Struct("<?3xIII")  # whether compressed; its patterns, palettes and metatiles
_TOTAL = 1024  # patterns, and metatiles, of a map's two tilesets
_PALETTES, _PRIMARY_PALETTES = 16, 7
_PATTERN_BYTES, _METATILE_BYTES, _PALETTE_BYTES = 32, 16, 32
_NUMBER, _MIRRORED, _FLIPPED, _PALETTE_SHIFT = 0x3FF, 0x400, 0x800, 12  # of a metatile's entry


def draw_metatiles(rom: Cartridge, primary: int, secondary: int, primary_count: int) -> Pixels:
    """Returns the 16 x 16 picture of each metatile of two tilesets, given their addresses."""
    patterns = palettes = metatiles = b""
    for address, count in ((primary, primary_count), (secondary, _TOTAL - primary_count)):
        is_compressed, pixels, colours, entries = rom.unpack(_TILESET, address)
        size = count * _PATTERN_BYTES
        data = _decompressed(rom, pixels) if is_compressed else rom.read(pixels, size)
        patterns += data[:size].ljust(size, b"\0")
        metatiles += rom.read(entries, count * _METATILE_BYTES)
        own = rom.read(colours, _PALETTES * _PALETTE_BYTES)
        palettes += own[len(palettes) :] if palettes else own[: _PRIMARY_PALETTES * _PALETTE_BYTES]
    pairs = np.frombuffer(patterns, np.uint8)
    indexes = np.stack([pairs & 15, pairs >> 4], axis=1).reshape(_TOTAL, 8, 8)
    words = np.frombuffer(palettes, "<u2").reshape(_PALETTES, 16, 1)
    rgb = ((words >> np.array([0, 5, 10]) & 31) * 255 // 31).astype(np.uint8)
    cells = np.frombuffer(metatiles, "<u2").reshape(_TOTAL, 2, 2, 2, 1, 1)  # layer, row, column
    drawn = indexes[cells[..., 0, 0] & _NUMBER]
    drawn = np.where(cells & _MIRRORED, drawn[..., ::-1], drawn)
    drawn = np.where(cells & _FLIPPED, drawn[..., ::-1, :], drawn)
    layers = rgb[cells >> _PALETTE_SHIFT, drawn] * (drawn > 0)[..., None]
    both: Pixels = np.where(drawn[:, 1, ..., None] > 0, layers[:, 1], layers[:, 0])
    return both.swapaxes(2, 3).reshape(_TOTAL, 16, 16, 3)


def _decompressed(rom: Cartridge, address: int) -> bytes:
    """Undoes the LZ77 of the console's BIOS."""
    size = rom.u32(address) >> 8
    source, out = iter(rom.read(address + 4, size + size // 8 + 1)), bytearray()
    while len(out) < size:
        flags = next(source)
        for bit in range(7, -1, -1):
            if len(out) >= size:
                break
            if flags >> bit & 1:
                high, low = next(source), next(source)
                for _ in range((high >> 4) + 3):
                    out.append(out[-((high & 15) << 8 | low) - 1])
            else:
                out.append(next(source))
    return bytes(out)
