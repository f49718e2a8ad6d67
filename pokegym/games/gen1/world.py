"""The world of a first-generation game, read from the ROM."""

from collections.abc import Callable, Mapping
from functools import cache
from math import prod
from types import ModuleType

from pokegym.games.gen1.collision import classify
from pokegym.games.gen1.map_headers import MapHeader, read_map_header
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.tables import Tables, read_tables, read_type_chart
from pokegym.games.gen1.warps import working_warps
from pokegym.games.world import Grid, Map, MoveData, Person, Tile

ReadPeople = Callable[[bytes, MapHeader, Tables], tuple[Person, ...]]


class Gen1World:
    """The `World` of one ROM.

    Attributes:
        tables: Its species, moves, items and types.
    """

    def __init__(self, rom: bytes, at: ModuleType, people: ReadPeople) -> None:
        self._rom, self._at, self._people = rom, at, people
        self.tables = read_tables(rom, at)
        self._chart = read_type_chart(rom, at, self.tables.types)
        self._layout = cache(lambda map_id: read_map_header(rom, at, map_id))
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

    def layout(self, map_id: int) -> MapHeader:
        """Returns a known map as the ROM stores it."""
        return self._layout(map_id)

    def tiles(self, map_id: int, blocks: Grid) -> Grid:
        """Returns a map's `tiles` once scripts have changed its blocks to these."""
        tiles, _ = classify(self._rom, self._at, self.layout(map_id), blocks)
        for warp in self.map(map_id).warps:
            if tiles[warp.y, warp.x] != Tile.WALL:
                tiles[warp.y, warp.x] = Tile.DOOR
        return tiles

    def _read_map(self, map_id: int) -> Map:
        name = MAP_NAMES[map_id]
        layout = self.layout(map_id)
        tiles, blocked_steps = classify(self._rom, self._at, layout, layout.blocks)
        warps = tuple(working_warps(self._rom, self._at, layout, self.layout))
        for warp in warps:
            tiles[warp.y, warp.x] = Tile.DOOR
        tiles.flags.writeable = blocked_steps.flags.writeable = False
        everyone = self._people(self._rom, layout, self.tables)
        return Map(
            map_id, name, tiles, blocked_steps, warps, layout.connections, layout.signs, everyone
        )
