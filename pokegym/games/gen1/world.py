"""The world of a first-generation game, read from the ROM."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from math import prod
from types import ModuleType
from typing import NamedTuple

import numpy as np

from pokegym.emulators import Button, Pixels
from pokegym.games import kanto
from pokegym.games.damage import Damage, matchups
from pokegym.games.fixtures import Fixture, FixtureKind, has_item
from pokegym.games.gen1 import flags as world_flags
from pokegym.games.gen1 import scripts
from pokegym.games.gen1.collision import CAVERN, OVERWORLD, PLATEAU, classify, footing
from pokegym.games.gen1.damage import damage
from pokegym.games.gen1.fixtures import fixtures, spinners
from pokegym.games.gen1.graphics import draw_map
from pokegym.games.gen1.map_headers import MapHeader, WarpEntry, byte_list, read_map_header
from pokegym.games.gen1.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen1.people import people, shops, trainers
from pokegym.games.gen1.species import encounters, read_species
from pokegym.games.gen1.tables import read_tables, read_type_chart, rows
from pokegym.games.gen1.warps import working_warps
from pokegym.games.parts import Pokemon, Stats
from pokegym.games.tables import ItemData, MoveData, SpeciesData
from pokegym.games.world import Grid, Map, Place, Position, Tile, Warp

_CAVE_STAIRS = 0x15  # a pattern
_NO_DIGGING = MAP_IDS["Agatha's Room"]
# The ROM leaves this lift's destination void, so it is listed at the lobby: a map and a warp.
_USUAL_EXITS = {MAP_IDS["Silph Co. Elevator"]: (MAP_IDS["Silph Co. 1F"], 3)}
_HAS_CARD_KEY = has_item("CARD KEY")
_NO_STATS = Stats(0, 0, 0, 0, 0)


class _Variant(NamedTuple):
    """All that the flags change of a map."""

    doors: tuple[int, ...] = ()  # the block of each
    hidden: tuple[int, ...] = ()  # people
    currents: scripts.Currents = scripts.Currents()
    lift_exits: tuple[tuple[int, int], ...] | None = None  # one or none; `None` keeps the ROM's


class Gen1World:
    """The `World` of one ROM.

    Attributes:
        tables: Its species, moves, items and types.
    """

    map_names: Mapping[int, str] = MAP_NAMES
    field_moves: Mapping[str, str | None] = kanto.FIELD_MOVES
    reorders_party = True
    enter = staticmethod(scripts.enter)

    def __init__(self, rom: bytes, at: ModuleType, routines: ModuleType, bag_size: int) -> None:
        self._rom, self._at = rom, at
        self.mock_ups: Mapping[int, Place] = {}
        self.pocket_sizes = (bag_size,)
        self.tables = read_tables(rom, at, routines)
        self._chart = read_type_chart(rom, at, self.tables.types)
        self._matchups = matchups(self._chart)
        self._layout = cache(lambda map_id: read_map_header(rom, at, map_id))
        self._species = cache(lambda number: read_species(rom, self.tables, number))
        self._map = cache(self._read_map)
        self._map_with = lru_cache(1024)(lambda n, flags: self._map(n, self._variant(n, flags)))

    @property
    def species_names(self) -> Mapping[int, str]:
        return {each.dex_number: each.name for each in self.tables.species.values()}

    def map(self, map_id: int) -> Map:
        return self._map(map_id)

    def map_with(self, map_id: int, flags: int) -> Map:
        return self._map_with(map_id, flags)

    def picture(self, map_id: int) -> Pixels:
        return draw_map(self._rom, self._at, self.layout(map_id))

    def species(self, dex_number: int) -> SpeciesData:
        return self._species(dex_number)

    def item(self, item_id: int) -> ItemData:
        return self.tables.item(item_id)

    def move(self, move_id: int) -> MoveData:
        return self.tables.moves[move_id]

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        return prod((self._chart.get((attack, kind), 1.0) for kind in set(defense)), start=1.0)

    def damage(
        self,
        attacker: Pokemon,
        defender: Pokemon,
        move_id: int,
        *,
        attacker_badges: tuple[str, ...] = (),
        defender_badges: tuple[str, ...] = (),
    ) -> Damage:
        move, badges = self.tables.move(move_id), (attacker_badges, defender_badges)
        base = self._base_stats.get(attacker.dex_number, _NO_STATS)
        return damage(self._matchups, attacker, defender, move, base, badges)

    def speed(self, pokemon: Pokemon, badges: tuple[str, ...] = ()) -> int:
        return pokemon.stats.speed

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

    @cached_property
    def _base_stats(self) -> dict[int, Stats]:
        return {number: self.species(number).base_stats for number in self.species_names}

    @cached_property
    def _hideable(self) -> list[bytes]:
        """The map and the id of the person whom each flag hides."""
        return rows(self._rom, self._at.HIDEABLE, 3)

    def _variant(self, map_id: int, flags: int) -> _Variant:
        hiding = enumerate(self._hideable, world_flags.HIDDEN)
        lift_exit = world_flags.lift_exit(flags)
        lift_exits = (lift_exit,) if lift_exit and lift_exit[0] in MAP_NAMES else ()
        return _Variant(
            tuple(door.block(flags) for door in scripts.DOORS.get(map_id, ())),
            tuple(row[1] for flag, row in hiding if row[0] == map_id and flags >> flag & 1),
            scripts.currents(map_id, flags),
            lift_exits if map_id in world_flags.LIFTS else None,
        )

    def _read_map(self, map_id: int, variant: _Variant = _Variant()) -> Map:  # noqa: B008
        rom, at, name = self._rom, self._at, MAP_NAMES[map_id]
        layout, currents = self._varied(map_id, variant), variant.currents
        tiles, blocked_steps = classify(rom, at, layout, layout.blocks)
        warps = tuple(working_warps(rom, at, layout, self.layout))
        for warp in warps:
            tiles[warp.y, warp.x] = Tile.DOOR
        if currents.fast_shore:
            blocked_steps[currents.fast_shore[::-1]] |= np.uint8(Button.DOWN)
        tiles.flags.writeable = blocked_steps.flags.writeable = False
        tileset, gates = layout.tileset.number, frozenset(self._gates(map_id))
        stairs = np.argwhere(footing(layout, layout.blocks) == _CAVE_STAIRS).tolist()
        slides = spinners(rom, at, layout) | dict(currents.slides)
        locks = sorted(gates) if map_id in scripts.CARD_KEY_DOORS else ()
        return Map(
            id=map_id,
            name=name,
            tiles=tiles,
            blocked_steps=blocked_steps,
            warps=(*warps, *(Warp(*tile, *place) for tile, place in currents.drains)),
            connections=layout.connections,
            signs=layout.signs,
            people=tuple(p for p in people(rom, layout, self.tables) if p.id not in variant.hidden),
            fixtures=(
                *(each for each in fixtures(rom, at, layout) if not _is_unseen_pc(each, tiles)),
                *(
                    Fixture(FixtureKind.LOCK, "a locked door", x, y, None, _HAS_CARD_KEY)
                    for x, y in locks
                ),
            ),
            roadblocks=scripts.ROADBLOCKS.get(map_id, ()),
            slides={start: (end,) for start, end in slides.items()},
            arrivals=dict(currents.arrivals),
            gates=gates,
            stairs=frozenset((x, y) for y, x in stairs if tileset == CAVERN),
            allows_bicycle=tileset in (PLATEAU, *byte_list(rom, at.BICYCLE_TILESETS)),
            allows_fly=tileset in (OVERWORLD, PLATEAU),
            allows_dig=tileset in byte_list(rom, at.DIG_TILESETS) and map_id != _NO_DIGGING,
            encounters=tuple(encounters(rom, self.tables, map_id, has_water=Tile.WATER in tiles)),
            shops=shops(rom, layout, self.tables),
            trainers=trainers(rom, layout, self.tables),
        )

    def _varied(self, map_id: int, variant: _Variant) -> MapHeader:
        layout, exits = self.layout(map_id), variant.lift_exits
        blocks = layout.blocks.copy()
        for door, block in zip(scripts.DOORS.get(map_id, ()), variant.doors, strict=False):
            blocks[door.y, door.x] = block
        if exits is None and map_id in _USUAL_EXITS:
            exits = (_USUAL_EXITS[map_id],)
        if exits is not None:
            known = [to for to in exits if to[1] < len(self.layout(to[0]).warps)]
            warps = tuple(WarpEntry(each.x, each.y, *to) for each in layout.warps for to in known)
            layout = replace(layout, warps=warps)
        return replace(layout, blocks=blocks)

    def _gates(self, map_id: int) -> Iterator[Position]:
        layout = self.layout(map_id)
        for door in scripts.DOORS.get(map_id, ()):
            shut, opened = (
                np.isin(footing(layout, np.full((1, 1), block, np.uint8)), layout.tileset.passable)
                for block in (door.shut, door.open)
            )
            for y, x in np.argwhere(opened & ~shut).tolist():
                yield 2 * door.x + x, 2 * door.y + y


def _is_unseen_pc(fixture: Fixture, tiles: Grid) -> bool:
    """Some houses have the code of a PC on bare floor, or beyond their walls."""
    spot = tiles[fixture.y : fixture.y + 1, fixture.x : fixture.x + 1]
    return fixture.kind is FixtureKind.PC and bool((spot == Tile.FLOOR).all())
