"""Whether a battery save is of the English Red or Blue.

Yellow and the European releases have the same layout and checksum. But a save holds the addresses
in ROM of its map and tileset, which the game goes on with, and theirs are not ours.
"""

from pokegym.games.gen1.map_headers import TILESET_SIZE
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.world import Gen1World
from pokegym.games.saves.identify import is_gba_save

_SIZE = 0x8000  # bytes
_SUMMED = slice(0x2598, 0x3524)  # the game's data, then the byte that brings its sum to 0xFF
_SAVED_WORK = 0x25A3  # where the save's copy of work RAM begins
_TILESET_ADDRESSES = 7  # bytes: a bank, and the blocks, patterns and collisions


def mismatch(save: bytes, world: Gen1World, rom: bytes) -> str | None:
    """Returns `Game.battery_mismatch`."""
    at = world.tables.addresses
    work = _SAVED_WORK - at.SAVED_WORK  # turns an offset in work RAM into one in the save
    if is_gba_save(save):
        return "the battery save of a GBA game"
    if len(save) < _SIZE or sum(save[_SUMMED]) & 0xFF != 0xFF:
        return (
            "a battery save that is blank, damaged, or of a game that is not supported, such as "
            "Gold, Silver, Crystal or a Japanese one"
        )
    if (map_id := save[work + at.MAP]) in MAP_NAMES:
        layout = world.layout(map_id)
        tileset = rom[at.TILESETS + layout.tileset.number * TILESET_SIZE :][:_TILESET_ADDRESSES]
        has_map = save.startswith(layout.header[1:], work + at.MAP_HEADER + 1)
        if has_map and save.startswith(tileset, work + at.TILESET):
            return None
    return "a battery save of Yellow, another language or an altered game, not supported here"
