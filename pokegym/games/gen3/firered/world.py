"""The maps of FireRed and LeafGreen: their tiles, warps and people."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.gen3.firered import people, tiles
from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.gen3.firered.tiles import Attributes, Codes
from pokegym.games.gen3.world import OBJECTS, Gen3World
from pokegym.games.world import Grid, Map, Position, Tile, Warp

_LAYOUT = Struct("<II4xIII")  # width, height, codes, the two tilesets
_TILESET_ATTRIBUTES = 0x14
_LINK_GROUP = 0  # rooms that need a second console
_SETS_METATILE = re.compile(rb"\xa2(.)\0(.)\0(.[\0-\3])\0\0", re.DOTALL)  # x, y, metatile
_WILD_HEADER_COUNT = 132


class TileLayer(NamedTuple):
    """The codes of a map's tiles, and the attributes of its metatiles."""

    codes: Codes
    attributes: Attributes


class FireRedWorld(Gen3World):
    """The `World` of one ROM.

    Attributes:
        terrains: For `terrain.current`: each map's codes when last seen, and their terrain.
    """

    def __init__(self, cartridge: Cartridge) -> None:
        super().__init__(cartridge)
        self._maps: dict[int, Map] = {}
        self._template_bytes: dict[int, int] = {}
        self.terrains: dict[int, tuple[bytes, Grid]] = {}

    @property
    def map_names(self) -> Mapping[int, str]:
        return MAP_NAMES

    def map(self, map_id: int) -> Map:
        if map_id not in self._maps:
            self._maps[map_id] = self._parse(map_id, MAP_NAMES[map_id])
        return self._maps[map_id]

    def template_bytes(self, map_id: int) -> int:
        """Returns the size of a map's list of people."""
        if map_id not in self._template_bytes:
            self._template_bytes[map_id] = len(self._events(map_id, OBJECTS, people.TEMPLATE))
        return self._template_bytes[map_id]

    def classify(self, map_id: int, codes: Codes) -> Grid:
        """Returns a `Tile` for each of a map's codes, which scripts may have changed."""
        attributes = self._layout(map_id).attributes
        grid = tiles.classify(codes, attributes, wild=map_id in self._wild_maps)
        behaviour = tiles.behaviours(codes, attributes)
        for x, y, _, _ in self._warp_entries(map_id):
            if _inside(grid, x, y) and tiles.works_as_warp(int(behaviour[y, x]), grid[y, x]):
                grid[y, x] = Tile.DOOR
        return grid

    def _parse(self, map_id: int, name: str) -> Map:
        layout = self._with_doors_open(map_id)
        grid, blocked_steps = self.classify(map_id, layout.codes), tiles.blocked_steps(*layout)
        grid.flags.writeable = blocked_steps.flags.writeable = False
        behaviour = tiles.behaviours(*layout)
        everyone = people.from_templates(
            self._rom, map_id, self._events(map_id, OBJECTS, people.TEMPLATE)
        )
        return Map(
            id=map_id,
            name=name,
            tiles=grid,
            blocked_steps=blocked_steps,
            warps=tuple(self._warps(map_id, grid, behaviour)),
            connections=tuple(self._connections(map_id)),
            signs=self._signs(map_id, behaviour),
            people=tuple(person for person, _ in everyone if _inside(grid, person.x, person.y)),
        )

    def _warps(self, map_id: int, grid: Grid, behaviour: Attributes) -> Iterator[Warp]:
        seen = set()
        for x, y, number, to_map in self._warp_entries(map_id):
            if (x, y) in seen or not _inside(grid, x, y) or grid[y, x] != Tile.DOOR:
                continue
            seen.add((x, y))
            # A lift's door leads to wherever a script has sent the lift, which is no map's number.
            usable = to_map in MAP_NAMES and to_map >> 8 != _LINK_GROUP
            arrivals = self._warp_entries(to_map) if usable else []
            if number < len(arrivals):
                to_x, to_y = arrivals[number][:2]
                codes, attributes = self._with_doors_open(to_map)
                landing = tiles.behaviours(codes[to_y : to_y + 1, to_x : to_x + 1], attributes)
                if way := tiles.STEPS_OUT.get(int(landing.sum())):
                    to_x, to_y = to_x + way.dx, to_y + way.dy
                yield Warp(x, y, to_map, to_x, to_y, tiles.PRESS_WARPS.get(int(behaviour[y, x])))

    def _signs(self, map_id: int, behaviour: Attributes) -> tuple[Position, ...]:
        listed = self._sign_entries(map_id)
        built_in = [(x, y) for y, x in np.argwhere(np.isin(behaviour, tiles.READABLE)).tolist()]
        return tuple(tile for tile in dict.fromkeys(listed + built_in) if _inside(behaviour, *tile))

    def _layout(self, map_id: int) -> TileLayer:
        rom = self._rom
        width, height, codes, *tilesets = rom.unpack(_LAYOUT, self._header(map_id)[0])
        counts = (tiles.PRIMARY_METATILES, tiles.METATILES - tiles.PRIMARY_METATILES)
        attributes = b"".join(
            rom.read(rom.u32(tileset + _TILESET_ATTRIBUTES), 4 * count)
            for tileset, count in zip(tilesets, counts, strict=True)
        )
        return TileLayer(
            np.frombuffer(rom.read(codes, 2 * width * height), "<u2").reshape(height, width),
            np.frombuffer(attributes, "<u4"),
        )

    def _with_doors_open(self, map_id: int) -> TileLayer:
        """Returns a layout with the doors that scripts add, such as those of the Elite Four."""
        codes, attributes = self._layout(map_id)
        codes, behaviour = codes.copy(), tiles.behaviours(codes, attributes)
        for x, y, _, _ in self._warp_entries(map_id):
            if not _inside(codes, x, y) or tiles.is_warp(int(behaviour[y, x])):
                continue
            for metatile in self._scripted_metatiles.get((x, y), ()):
                if tiles.is_warp(int(tiles.behaviours(np.array([metatile]), attributes)[0])):
                    codes[y, x] = metatile
        return TileLayer(codes, attributes)

    @cached_property
    def _scripted_metatiles(self) -> dict[Position, list[int]]:
        """The passable metatiles that any map's scripts put on each tile."""
        start, end = (self._rom.symbols[name] for name in ("gScriptCmdTable", "gBattleAnims_Moves"))
        found = defaultdict(list)
        for x, y, metatile in _SETS_METATILE.findall(self._rom.read(start, end - start)):
            found[x[0], y[0]].append(int.from_bytes(metatile, "little"))
        return found

    @cached_property
    def _wild_maps(self) -> frozenset[int]:
        return self._maps_with_land_encounters(_WILD_HEADER_COUNT)


def _inside(grid: np.ndarray[Any, Any], x: int, y: int) -> bool:
    return bool(0 <= y < grid.shape[0] and 0 <= x < grid.shape[1])
