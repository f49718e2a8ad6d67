"""The world of a third-generation game, read from the ROM."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import product
from math import prod
from struct import Struct
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokegym.emulators import Pixels
from pokegym.games.damage import NO_DAMAGE, Damage, Matchups, matchups
from pokegym.games.gen3.cartridge import DEX_SIZE, Cartridge
from pokegym.games.gen3.damage import damage, speed
from pokegym.games.gen3.graphics import draw_metatiles
from pokegym.games.gen3.map_headers import TEMPLATE, MapEntry, encounters, read_map_entry
from pokegym.games.gen3.scripts import LIFT_BITS, LIFT_EXIT, MapSetup
from pokegym.games.parts import Pokemon
from pokegym.games.tables import ItemData, MoveData, SpeciesData
from pokegym.games.world import Grid, Map, Person, Place, Position, Tile, Warp

Codes = NDArray[np.uint16]
Attributes = NDArray[np.uint32]

MARGIN = 7  # tiles of the neighbours around a loaded map, which objects count in their place
WARP_DATA = Struct("<BBbxhh")  # map group, map number, a warp's number or -1, x, y

_LAYOUT = Struct("<II4xIII")  # width, height, codes, the two tilesets
_HEIGHT = 0xF000  # bits of a code
_LIFT = 0x7F7F  # as a warp's map: wherever a script has sent the lift
_LINK_GROUP = 0  # rooms that need a second console
_SETS_METATILE = re.compile(rb"\xa2(.)\0(.)\0(.[\0-\3])\0\0", re.DOTALL)  # x, y, metatile


class TileLayer(NamedTuple):
    """The codes of a map's tiles, and the attributes of its metatiles."""

    codes: Codes
    attributes: Attributes


class _Setting(NamedTuple):
    """All that the flags change of a map."""

    layout: int
    codes: tuple[tuple[Position, int], ...]
    templates: bytes  # of those who are present, as they are placed
    lift_exit: Place | None
    scenes: int  # the flags that `Gen3World._finished` reads


class Gen3World:
    """The shared part of a `World`.

    A release's subclass gives the class attributes, `people` and `_finished`.

    Attributes:
        tiles: The module that knows the release's metatile behaviours.
        puzzle_bits: The flags that entering a map may reset.
        terrains: For `terrain.current`: each map's codes when last seen, and their terrain.
    """

    map_names: Mapping[int, str]
    field_moves: Mapping[str, str | None]
    mock_ups: Mapping[int, Place]
    pocket_sizes: tuple[int, ...]
    tiles: ModuleType
    puzzle_bits: int
    reorders_party = True

    def __init__(self, cartridge: Cartridge) -> None:
        self._rom = cartridge
        self.terrains: dict[int, tuple[bytes, Grid]] = {}
        self.entry = cache(self._read_entry)
        self._encounters = cache(lambda map_id: tuple(encounters(cartridge, map_id)))
        self._species = cache(cartridge.species_data)
        self._map, self._varied = cache(self._with_doors_open), cache(self._vary)
        self._metatiles = lru_cache(16)(
            lambda first, second: draw_metatiles(
                cartridge, first, second, self.tiles.PRIMARY_METATILES
            )
        )
        self._setup = lru_cache(1024)(self._set_up)

    @property
    def species_names(self) -> Mapping[int, str]:
        species = self._rom.species.values()  # unused ones are numbered past the end
        return {each.dex_number: each.name for each in species if each.dex_number <= DEX_SIZE}

    def map(self, map_id: int) -> Map:
        return self._map(map_id)

    def map_with(self, map_id: int, flags: int) -> Map:
        return self._setup(map_id, flags)[0]

    def picture(self, map_id: int) -> Pixels:
        width, height, _, *tilesets = self._rom.unpack(_LAYOUT, self.entry(map_id).layout)
        cells = self._metatiles(*tilesets)[self.layer(map_id).codes % self.tiles.METATILES]
        picture: Pixels = cells.swapaxes(1, 2).reshape(16 * height, 16 * width, 3)
        return picture

    def enter(self, map_id: int, flags: int) -> int:
        return self._setup(map_id, flags & ~LIFT_BITS)[1]

    def species(self, dex_number: int) -> SpeciesData:
        return self._species(dex_number)

    def item(self, item_id: int) -> ItemData:
        return self._rom.items.get(item_id) or ItemData("?")

    def move(self, move_id: int) -> MoveData:
        return self._rom.moves[move_id]

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        return prod((self._rom.type_chart.get((attack, kind), 1.0) for kind in defense), start=1.0)

    def damage(
        self,
        attacker: Pokemon,
        defender: Pokemon,
        move_id: int,
        *,
        attacker_badges: tuple[str, ...] = (),
        defender_badges: tuple[str, ...] = (),
    ) -> Damage:
        if (move := self._rom.moves.get(move_id)) is None:
            return NO_DAMAGE
        badges = attacker_badges, defender_badges
        return damage(self._matchups, self._abilities, attacker, defender, move, badges)

    def speed(self, pokemon: Pokemon, badges: tuple[str, ...] = ()) -> int:
        return speed(pokemon, badges)

    def people(self, map_id: int, templates: bytes) -> tuple[tuple[Person, int], ...]:
        """Returns everyone whom some templates place, each with the flag that hides them."""
        raise NotImplementedError

    def _scene_bits(self, map_id: int) -> int:
        """Returns the flags that `_finished` reads for a map."""
        raise NotImplementedError

    def _finished(self, area: Map, layer: TileLayer, templates: bytes, flags: int) -> Map:
        """Returns a map with the release's fixtures, roadblocks, arrivals and shops."""
        raise NotImplementedError

    def classify(self, map_id: int, codes: Codes) -> Grid:
        """Returns a `Tile` for each of a map's codes, which scripts may have changed."""
        attributes, tiles = self.layer(map_id).attributes, self.tiles
        wild = any(each.method == "grass" for each in self._encounters(map_id))
        grid: Grid = tiles.classify(codes, attributes, wild=wild)
        behaviour = tiles.behaviours(codes, attributes)
        for x, y, _, _ in self.entry(map_id).warps:
            if _inside(grid, x, y) and tiles.works_as_warp(int(behaviour[y, x]), grid[y, x]):
                grid[y, x] = Tile.DOOR
        return grid

    def layer(self, map_id: int, replacement: int = 0) -> TileLayer:
        """Returns a map's tiles as the ROM stores them, or those of a numbered layout."""
        rom, tiles, address = self._rom, self.tiles, self.entry(map_id).layout
        if replacement:
            address = rom.u32(rom.symbols["gMapLayouts"] + 4 * (replacement - 1))
        width, height, codes, *tilesets = rom.unpack(_LAYOUT, address)
        counts = (tiles.PRIMARY_METATILES, tiles.METATILES - tiles.PRIMARY_METATILES)
        attributes = b"".join(
            rom.read(rom.u32(tileset + tiles.TILESET_ATTRIBUTES), 4 * count)
            for tileset, count in zip(tilesets, counts, strict=True)
        )
        return TileLayer(
            np.frombuffer(rom.read(codes, 2 * width * height), "<u2").reshape(height, width),
            np.frombuffer(attributes, "<u4"),
        )

    @cached_property
    def _matchups(self) -> Matchups:
        return matchups(self._rom.type_chart)

    @cached_property
    def _abilities(self) -> dict[int, tuple[str, ...]]:
        return {each.dex_number: each.abilities for each in self._rom.species.values()}

    def _read_entry(self, map_id: int) -> MapEntry:
        if map_id not in self.map_names:
            raise KeyError(map_id)
        return read_map_entry(self._rom, map_id)

    def _set_up(self, map_id: int, flags: int) -> tuple[Map, int]:
        entry = self.entry(map_id)
        setup, templates = MapSetup(self._rom, entry.scripts, flags), b""
        for number, sprite, mirror, x, y, habit, *rest, flag in TEMPLATE.iter_unpack(
            entry.templates
        ):
            if not (flag and setup.flags >> flag & 1):
                place, habit = setup.places.get(number, (x, y)), setup.habits.get(number, habit)
                templates += TEMPLATE.pack(number, sprite, mirror, *place, habit, *rest, flag)
        codes, scenes = tuple(setup.codes.items()), setup.flags & self._scene_bits(map_id)
        setting = _Setting(setup.layout, codes, templates, self._lift_exit(flags), scenes)
        return self._varied(
            map_id, setting
        ), flags & ~self.puzzle_bits | setup.flags & self.puzzle_bits

    def _lift_exit(self, flags: int) -> Place | None:
        group, number, warp, x, y = WARP_DATA.unpack((flags >> LIFT_EXIT).to_bytes(8, "little"))
        if group == _LINK_GROUP or (map_id := group << 8 | number) not in self.map_names:
            return None
        warps = self.entry(map_id).warps
        return Place(map_id, *(warps[warp][:2] if 0 <= warp < len(warps) else (x, y)))

    def _vary(self, map_id: int, setting: _Setting) -> Map:
        layer = self._edited(self.layer(map_id, setting.layout), dict(setting.codes))
        area = self._build(map_id, layer, setting.templates, setting.lift_exit)
        return self._finished(area, layer, setting.templates, setting.scenes)

    def _with_doors_open(self, map_id: int) -> Map:
        layer, templates = self._with_scripted_warps(map_id), self.entry(map_id).templates
        return self._finished(self._build(map_id, layer, templates, None), layer, templates, 0)

    def _build(
        self, map_id: int, layer: TileLayer, templates: bytes, lift_exit: Place | None
    ) -> Map:
        entry, tiles = self.entry(map_id), self.tiles
        grid, blocked_steps = self.classify(map_id, layer.codes), tiles.blocked_steps(*layer)
        grid.flags.writeable = blocked_steps.flags.writeable = False
        behaviour = tiles.behaviours(*layer)
        built_in = [(x, y) for y, x in np.argwhere(np.isin(behaviour, tiles.READABLE)).tolist()]
        return Map(
            id=map_id,
            name=self.map_names[map_id],
            tiles=grid,
            blocked_steps=blocked_steps,
            warps=tuple(self._warps(entry, grid, behaviour, lift_exit)),
            connections=entry.connections,
            signs=tuple(
                at for at in dict.fromkeys([*entry.signs, *built_in]) if _inside(grid, *at)
            ),
            people=tuple(p for p, _ in self.people(map_id, templates) if _inside(grid, p.x, p.y)),
            slides=tiles.slides(behaviour, grid, blocked_steps),
            gates=self._gates(map_id),
            allows_bicycle=entry.allows_bicycle,
            allows_fly=entry.is_outdoors,
            allows_dig=entry.allows_dig,
            encounters=self._encounters(map_id),
        )

    def _gates(self, map_id: int) -> frozenset[Position]:
        """Compares the map as stored with the map under no flag and under every flag."""
        layer, scripts = self.layer(map_id), self.entry(map_id).scripts
        edits = (MapSetup(self._rom, scripts, flags).codes for flags in (0, (1 << LIFT_EXIT) - 1))
        first, *others = (
            self.classify(map_id, self._edited(layer, codes).codes)
            for codes in ({}, *filter(None, edits))
        )
        differs = np.zeros(first.shape, bool)
        for grid, tile in product(others, (Tile.WALL, Tile.DOOR)):
            differs |= (grid == tile) != (first == tile)
        return frozenset((x, y) for y, x in np.argwhere(differs).tolist())

    @staticmethod
    def _edited(layer: TileLayer, edits: Mapping[Position, int]) -> TileLayer:
        codes = layer.codes.copy()
        for (x, y), code in edits.items():
            if _inside(codes, x, y):
                codes[y, x] = codes[y, x] & _HEIGHT | code
        return layer._replace(codes=codes)

    def _warps(
        self, entry: MapEntry, grid: Grid, behaviour: Attributes, lift_exit: Place | None
    ) -> Iterator[Warp]:
        seen, tiles = set(), self.tiles
        for x, y, number, to_map in entry.warps:
            if (x, y) in seen or not _inside(grid, x, y) or grid[y, x] != Tile.DOOR:
                continue
            seen.add((x, y))
            to = lift_exit if to_map == _LIFT else None
            if to_map in self.map_names and to_map >> 8 != _LINK_GROUP:
                arrivals = self.entry(to_map).warps
                to = Place(to_map, *arrivals[number][:2]) if number < len(arrivals) else None
            if to:
                codes, attributes = self._with_scripted_warps(to.map_id)
                landing = tiles.behaviours(codes[to.y : to.y + 1, to.x : to.x + 1], attributes)
                if way := tiles.STEPS_OUT.get(int(landing.sum())):
                    to = to._replace(x=to.x + way.dx, y=to.y + way.dy)
                yield Warp(x, y, *to, tiles.PRESS_WARPS.get(int(behaviour[y, x])))

    def _with_scripted_warps(self, map_id: int) -> TileLayer:
        """Returns a layout with the doors that scripts add, such as those of the Elite Four."""
        (codes, attributes), tiles = self.layer(map_id), self.tiles
        codes, behaviour = codes.copy(), tiles.behaviours(codes, attributes)
        for x, y, _, _ in self.entry(map_id).warps:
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


def _inside(grid: np.ndarray[Any, Any], x: int, y: int) -> bool:
    return bool(0 <= y < grid.shape[0] and 0 <= x < grid.shape[1])
