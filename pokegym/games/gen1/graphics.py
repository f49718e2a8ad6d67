"""Drawing a map with the ROM's own patterns."""

from types import ModuleType

import numpy as np

from pokegym.emulators import Pixels
from pokegym.games.gen1.map_headers import TILESET_SIZE, MapHeader
from pokegym.games.gen1.tables import follow

_SHADES = np.array([255, 170, 85, 0], np.uint8)
_PATTERNS, _PATTERN_BYTES = 256, 16  # eight rows, each a byte of low bits and one of high bits


def draw_map(rom: bytes, at: ModuleType, layout: MapHeader) -> Pixels:
    """Returns the map in four greys."""
    header = at.TILESETS + layout.tileset.number * TILESET_SIZE
    start, size = follow(rom, header + 3, rom[header]), _PATTERNS * _PATTERN_BYTES
    data = np.frombuffer(rom[start : start + size].ljust(size, b"\0"), np.uint8)
    bits = np.unpackbits(data).reshape(_PATTERNS, 8, 2, 8)
    cells = _SHADES[bits[:, :, 0] | bits[:, :, 1] << 1][layout.tileset.draw(layout.blocks)]
    grey = cells.swapaxes(1, 2).reshape(8 * cells.shape[0], -1)
    return np.repeat(grey[:, :, None], 3, axis=2)
