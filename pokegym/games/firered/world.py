"""The maps, moves and types of one ROM."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from math import prod
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from pokegym.games.firered import people, tiles
from pokegym.games.firered.cartridge import DEX_SIZE, Cartridge
from pokegym.games.firered.map_names import MAP_NAMES
from pokegym.games.firered.tiles import Attributes, Codes
from pokegym.games.world import Connection, Direction, Grid, Map, MoveData, Position, Tile, Warp

_HEADER = Struct("<II4xI")  # layout, events, connections
_LAYOUT = Struct("<II4xIII")  # width, height, codes, the two tilesets
_TILESET_ATTRIBUTES = 0x14
_EVENTS = Struct("<4B4I")  # the numbers, then the lists, of objects, warps, triggers and signs
_OBJECTS, _WARPS, _TRIGGERS, _SIGNS = range(4)
_WARP = Struct("<hhxBH")  # x, y, the number of the warp that it leads to, that one's map
_LINK_GROUP = 0  # rooms that need a second console
_SIGN = Struct("<HHxB6x")  # x, y, kind
_HIDDEN_ITEM = 7
_CONNECTIONS = Struct("<II")  # their number, the list
_CONNECTION = Struct("<B3xiBB2x")  # edge, offset, map group, map number
_EDGES = {1: Direction.DOWN, 2: Direction.UP, 3: Direction.LEFT, 4: Direction.RIGHT}
_SETS_METATILE = re.compile(rb"\xa2(.)\0(.)\0(.[\0-\3])\0\0", re.DOTALL)  # x, y, metatile
_WILD_HEADER = Struct("<BB2xI12x")  # map group, map number, the table for land
_WILD_HEADER_COUNT = 132


class Layout(NamedTuple):
    """The codes of a map's tiles, and the attributes of its metatiles."""

    codes: Codes
    attributes: Attributes


class FireRedWorld:
    """The `World` of one ROM.

    Attributes:
        terrains: For `terrain.current`: each map's codes when last seen, and their terrain.
    """

    def __init__(self, cartridge: Cartridge) -> None:
        self._rom = cartridge
        self._maps: dict[int, Map] = {}
        self._template_bytes: dict[int, int] = {}
        self.terrains: dict[int, tuple[bytes, Grid]] = {}

    @property
    def map_names(self) -> Mapping[int, str]:
        return MAP_NAMES

    @property
    def species_names(self) -> Mapping[int, str]:
        species = self._rom.species.values()  # unused ones are numbered past the end
        return {each.dex_number: each.name for each in species if each.dex_number <= DEX_SIZE}

    def map(self, map_id: int) -> Map:
        if map_id not in self._maps:
            self._maps[map_id] = self._parse(map_id, MAP_NAMES[map_id])
        return self._maps[map_id]

    def move(self, move_id: int) -> MoveData:
        return self._rom.moves[move_id]

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        return prod((self._rom.type_chart.get((attack, kind), 1.0) for kind in defense), start=1.0)

    def template_bytes(self, map_id: int) -> int:
        """Returns the size of a map's list of people."""
        if map_id not in self._template_bytes:
            self._template_bytes[map_id] = len(self._events(map_id, _OBJECTS, people.TEMPLATE))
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
        grid, fences = self.classify(map_id, layout.codes), tiles.fences(*layout)
        grid.flags.writeable = fences.flags.writeable = False
        behaviour = tiles.behaviours(*layout)
        cast = people.cast(self._rom, map_id, self._events(map_id, _OBJECTS, people.TEMPLATE))
        return Map(
            id=map_id,
            name=name,
            tiles=grid,
            fences=fences,
            warps=tuple(self._warps(map_id, grid, behaviour)),
            connections=tuple(self._connections(map_id)),
            signs=self._signs(map_id, behaviour),
            people=tuple(person for person, _ in cast if _inside(grid, person.x, person.y)),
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

    def _connections(self, map_id: int) -> Iterator[Connection]:
        count, first = self._rom.unpack(_CONNECTIONS, self._header(map_id)[2])
        rows = _CONNECTION.iter_unpack(self._rom.read(first, count * _CONNECTION.size))
        for edge, offset, group, number in rows:
            yield Connection(_EDGES[edge], group << 8 | number, offset)

    def _signs(self, map_id: int, behaviour: Attributes) -> tuple[Position, ...]:
        rows = _SIGN.iter_unpack(self._events(map_id, _SIGNS, _SIGN))
        listed = [(x, y) for x, y, kind in rows if kind != _HIDDEN_ITEM]
        built_in = [(x, y) for y, x in np.argwhere(np.isin(behaviour, tiles.READABLE)).tolist()]
        return tuple(tile for tile in dict.fromkeys(listed + built_in) if _inside(behaviour, *tile))

    def _header(self, map_id: int) -> tuple[int, ...]:
        rom = self._rom
        group = rom.u32(rom.symbols["gMapGroups"] + 4 * (map_id >> 8))
        return rom.unpack(_HEADER, rom.u32(group + 4 * (map_id & 0xFF)))

    def _layout(self, map_id: int) -> Layout:
        rom = self._rom
        width, height, codes, *tilesets = rom.unpack(_LAYOUT, self._header(map_id)[0])
        counts = (tiles.PRIMARY_METATILES, tiles.METATILES - tiles.PRIMARY_METATILES)
        attributes = b"".join(
            rom.read(rom.u32(tileset + _TILESET_ATTRIBUTES), 4 * count)
            for tileset, count in zip(tilesets, counts, strict=True)
        )
        return Layout(
            np.frombuffer(rom.read(codes, 2 * width * height), "<u2").reshape(height, width),
            np.frombuffer(attributes, "<u4"),
        )

    def _with_doors_open(self, map_id: int) -> Layout:
        """Returns a layout with the doors that scripts add, such as those of the Elite Four."""
        codes, attributes = self._layout(map_id)
        codes, behaviour = codes.copy(), tiles.behaviours(codes, attributes)
        for x, y, _, _ in self._warp_entries(map_id):
            if not _inside(codes, x, y) or tiles.is_warp(int(behaviour[y, x])):
                continue
            for metatile in self._scripted_metatiles.get((x, y), ()):
                if tiles.is_warp(int(tiles.behaviours(np.array([metatile]), attributes)[0])):
                    codes[y, x] = metatile
        return Layout(codes, attributes)

    @cached_property
    def _scripted_metatiles(self) -> dict[Position, list[int]]:
        """The passable metatiles that any map's scripts put on each tile."""
        start, end = (self._rom.symbols[name] for name in ("gScriptCmdTable", "gBattleAnims_Moves"))
        found = defaultdict(list)
        for x, y, metatile in _SETS_METATILE.findall(self._rom.read(start, end - start)):
            found[x[0], y[0]].append(int.from_bytes(metatile, "little"))
        return found

    def _events(self, map_id: int, kind: int, row: Struct) -> bytes:
        events = self._rom.unpack(_EVENTS, self._header(map_id)[1])
        return self._rom.read(events[4 + kind], events[kind] * row.size)

    def _warp_entries(self, map_id: int) -> list[tuple[int, ...]]:
        return list(_WARP.iter_unpack(self._events(map_id, _WARPS, _WARP)))

    @cached_property
    def _wild_maps(self) -> frozenset[int]:
        size = _WILD_HEADER.size * _WILD_HEADER_COUNT
        rows = _WILD_HEADER.iter_unpack(self._rom.read(self._rom.symbols["gWildMonHeaders"], size))
        return frozenset(group << 8 | number for group, number, land in rows if land)


def _inside(grid: np.ndarray[Any, Any], x: int, y: int) -> bool:
    return bool(0 <= y < grid.shape[0] and 0 <= x < grid.shape[1])
