"""The world of Red and Blue, read from the ROM."""

from collections.abc import Mapping
from functools import cache
from math import prod

from pokegym.games.red.collision import classify
from pokegym.games.red.layouts import Layout, read_layout
from pokegym.games.red.map_names import MAP_NAMES
from pokegym.games.red.people import people
from pokegym.games.red.tables import read_tables, read_type_chart
from pokegym.games.red.warps import working_warps
from pokegym.games.world import Grid, Map, MoveData, Tile


class RedWorld:
    """The `World` of one ROM.

    Attributes:
        tables: Its species, moves, items and types.
    """

    def __init__(self, rom: bytes) -> None:
        self._rom = rom
        self.tables = read_tables(rom)
        self._chart = read_type_chart(rom, self.tables.types)
        self._layout = cache(lambda map_id: read_layout(rom, map_id))
        self._map = cache(self._read_map)

    @property
    def map_names(self) -> Mapping[int, str]:
        return MAP_NAMES

    @property
    def species_names(self) -> Mapping[int, str]:
        return {each.dex_number: each.name for each in self.tables.species.values()}

    def map(self, map_id: int) -> Map:
        return self._map(map_id)

    def move(self, move_id: int) -> MoveData:
        return self.tables.moves[move_id]

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        return prod((self._chart.get((attack, kind), 1.0) for kind in set(defense)), start=1.0)

    def layout(self, map_id: int) -> Layout:
        """Returns a known map as the ROM stores it."""
        return self._layout(map_id)

    def tiles(self, map_id: int, blocks: Grid) -> Grid:
        """Returns a map's `tiles` once scripts have changed its blocks to these."""
        tiles, _ = classify(self._rom, self.layout(map_id), blocks)
        for warp in self.map(map_id).warps:
            if tiles[warp.y, warp.x] != Tile.WALL:
                tiles[warp.y, warp.x] = Tile.DOOR
        return tiles

    def _read_map(self, map_id: int) -> Map:
        name = MAP_NAMES[map_id]
        layout = self.layout(map_id)
        tiles, fences = classify(self._rom, layout, layout.blocks)
        warps = tuple(working_warps(self._rom, layout, self.layout))
        for warp in warps:
            tiles[warp.y, warp.x] = Tile.DOOR
        tiles.flags.writeable = fences.flags.writeable = False
        everyone = people(self._rom, layout, self.tables)
        return Map(map_id, name, tiles, fences, warps, layout.connections, layout.signs, everyone)
