"""The current map as it is now: the ROM's, with what RAM says has moved or changed."""

from functools import lru_cache
from types import ModuleType

import numpy as np

from pokegym.games.gen1.map_headers import FACINGS, HEADER_KEY_SIZE, SPRITE_MARGIN
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.tables import rows
from pokegym.games.gen1.world import Gen1World
from pokegym.games.terrain import NOWHERE, with_neighbours
from pokegym.games.world import Grid, Person

_BLOCK_MARGIN = 3  # blocks around the map in RAM
_SPRITE_SIZE = 16  # bytes
_HIDEABLE_SIZE = 34  # bytes


class LiveMap:
    """Decodes terrain and people. Terrain is kept by the bytes that it came from."""

    def __init__(self, world: Gen1World, at: ModuleType) -> None:
        self._world, self._at = world, at
        self._terrain = lru_cache(64)(self._decode_terrain)

    def terrain(self, ram: bytes, *, live: bool) -> Grid:
        """Returns `GameState.terrain`; without `live`, the blocks in RAM are not trusted."""
        map_id = ram[self._at.MAP]
        if map_id not in MAP_NAMES:
            return NOWHERE
        if not (live and self._is_loaded(ram)):
            return self._terrain(map_id, None)
        height, width = ram[self._at.MAP_HEADER + 1], ram[self._at.MAP_HEADER + 2]
        stride = width + 2 * _BLOCK_MARGIN
        start = self._at.MAP_BLOCKS + _BLOCK_MARGIN * stride
        return self._terrain(map_id, ram[start : start + height * stride])

    def people_slots(self, ram: bytes) -> int:
        """Returns how many people can appear on the map, which is none until it is loaded."""
        is_loaded = ram[self._at.MAP] in MAP_NAMES and self._is_loaded(ram)
        return len(self._world.map(ram[self._at.MAP]).people) if is_loaded else 0

    def person(self, ram: bytes, slot: int) -> Person | None:
        """Returns one of them, unless hidden."""
        who, offset = self._world.map(ram[self._at.MAP]).people[slot], slot * _SPRITE_SIZE
        hideable = rows(
            ram[self._at.HIDEABLE_PEOPLE : self._at.HIDEABLE_PEOPLE + _HIDEABLE_SIZE], 0, 2
        )
        for number, flag in hideable:
            if number == who.id and ram[self._at.HIDDEN_FLAGS + flag // 8] >> flag % 8 & 1:
                return None
        x, y = (
            ram[start + offset] - SPRITE_MARGIN for start in (self._at.PEOPLE_X, self._at.PEOPLE_Y)
        )
        facing = FACINGS[ram[self._at.PEOPLE_FACING + offset] >> 2 & 3]
        return (
            Person(who.id, x, y, facing, who.job, who.name, who.wanders) if min(x, y) >= 0 else None
        )

    def _is_loaded(self, ram: bytes) -> bool:
        """In a warp, the map's number changes well before anything else does."""
        header = ram[self._at.MAP_HEADER : self._at.MAP_HEADER + HEADER_KEY_SIZE]
        return header == self._world.layout(ram[self._at.MAP]).header

    def _decode_terrain(self, map_id: int, rows_in_ram: bytes | None) -> Grid:
        here = self._world.map(map_id)
        tiles = here.tiles
        if rows_in_ram is not None:
            blocks = np.frombuffer(rows_in_ram, np.uint8).reshape(here.height // 2, -1)
            blocks = blocks[:, _BLOCK_MARGIN:-_BLOCK_MARGIN]
            if not np.array_equal(blocks, self._world.layout(map_id).blocks):
                tiles = self._world.tiles(map_id, blocks)
        return with_neighbours(self._world, here, tiles)
