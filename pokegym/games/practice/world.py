"""The maps, moves and types, read from the cartridge."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from pokegym.games.damage import NO_DAMAGE, Damage, rolled
from pokegym.games.parts import ItemKind, Pokemon, Stats
from pokegym.games.practice.layout import WORLD_SIGNATURE, MapId, Tables, text
from pokegym.games.tables import ItemData, ItemEffect, MoveData, SpeciesData
from pokegym.games.terrain import with_neighbours
from pokegym.games.world import Connection, Direction, Grid, Job, Map, Person, Place, Tile, Warp

# By the cartridge's numbers.
DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_PRESSES = (*DIRECTIONS, None)
_GROUNDS = (Tile.WALL, Tile.FLOOR, Tile.GRASS, Tile.WATER, Tile.LEDGE_DOWN, Tile.COUNTER)
_BAG_SIZE = 3  # stacks, which is more than there are items
_JOBS = dict(enumerate((Job.TALK, Job.TRAINER, Job.HEALER, Job.CLERK, Job.STARTER), start=1))


class PracticeWorld:
    """The `World` of either cartridge. It is small enough to parse at once.

    Attributes:
        tables: The cartridge's own tables.
        types: The names of the types, by number.
        terrains: `GameState.terrain` for each map.
    """

    reorders_party = False
    pocket_sizes = (_BAG_SIZE,)

    def __init__(self, rom: bytes) -> None:
        self.mock_ups: Mapping[int, Place] = {}
        self.field_moves: Mapping[str, str | None] = {}
        self.tables = Tables.from_buffer_copy(rom, rom.index(WORLD_SIGNATURE))
        self.types = [text(name.value).lower() for name in self.tables.types]
        self._moves = {
            number: MoveData(
                number, text(m.name), self.types[m.type], m.power, m.accuracy / 100, m.pp
            )
            for number, m in enumerate(self.tables.moves)
            if m.name
        }
        self._maps = {number.value: self._read_map(number.value) for number in MapId}
        self._variants: dict[tuple[int, int], Map] = {}
        self.map_names = {number: each.name for number, each in self._maps.items()}
        self.species_names = {n: text(s.name) for n, s in enumerate(self.tables.species) if s.name}
        self.terrains = {n: with_neighbours(self, m, m.tiles) for n, m in self._maps.items()}

    def map(self, map_id: int) -> Map:
        return self._maps[map_id]

    def map_with(self, map_id: int, flags: int) -> Map:
        if (map_id, flags) not in self._variants:
            area, raw = self._maps[map_id], self.tables.maps[map_id].people
            present = tuple(each for each in area.people if not raw[each.id].gone_after & flags)
            self._variants[map_id, flags] = replace(area, people=present)
        return self._variants[map_id, flags]

    def picture(self, map_id: int) -> None:
        return None

    def enter(self, map_id: int, flags: int) -> int:
        return flags

    def species(self, dex_number: int) -> SpeciesData:
        name, raw = self.species_names[dex_number], self.tables.species[dex_number]
        stats = Stats(raw.attack, raw.defense, raw.speed, raw.attack, raw.defense)
        learnset = tuple(each for each in zip(raw.learnt_at, raw.moves, strict=True) if each[1])
        return SpeciesData(name, dex_number, (self.types[raw.type],), raw.hp, stats, 0, learnset)

    def item(self, item_id: int) -> ItemData:
        if not 0 < item_id < len(self.tables.items):
            return ItemData("?")
        raw = self.tables.items[item_id]
        if raw.heals:
            return ItemData(text(raw.name), ItemKind.POTION, raw.price, ItemEffect.HEAL, raw.heals)
        return ItemData(text(raw.name), ItemKind.BALL, raw.price, ItemEffect.CATCH)

    def move(self, move_id: int) -> MoveData:
        return self._moves[move_id]

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        halves = self.tables.chart[self.types.index(attack)]
        return float(prod(halves[self.types.index(each)] / 2 for each in defense))

    def damage(
        self,
        attacker: Pokemon,
        defender: Pokemon,
        move_id: int,
        *,
        attacker_badges: tuple[str, ...] = (),
        defender_badges: tuple[str, ...] = (),
    ) -> Damage:
        """The state does not show how far moves have lowered an attack, so that is left out."""
        move = self._moves.get(move_id)
        if move is None or not move.power:
            return NO_DAMAGE
        strength = move.power * attacker.stats.attack // max(defender.stats.defense, 1)
        points = strength * (attacker.level + 5) // 150 + 2
        if move.type != "plain" and move.type in attacker.types:
            points += points // 2
        points = int(points * self.effectiveness(move.type, defender.types))
        return rolled(move, move.accuracy, tuple(points - points * n // 16 for n in (3, 2, 1, 0)))

    def speed(self, pokemon: Pokemon, badges: tuple[str, ...] = ()) -> int:
        return pokemon.stats.speed

    def _read_map(self, map_id: int) -> Map:
        raw = self.tables.maps[map_id]
        grounds = {tile.letter: _GROUNDS[tile.ground] for tile in self.tables.tiles}
        tiles = np.array([[grounds[c] for c in r.value] for r in raw.rows[: raw.height]], np.uint8)
        warps = tuple(
            Warp(w.x, w.y, w.to_map, w.to_x, w.to_y, _PRESSES[w.press])
            for w in raw.warps
            if w.to_map
        )
        for warp in warps:
            tiles[warp.y, warp.x] = Tile.DOOR
        edges = {Direction.UP: raw.north, Direction.DOWN: raw.south}
        return Map(
            id=map_id,
            name=text(raw.name),
            tiles=_read_only(tiles),
            blocked_steps=_read_only(np.zeros_like(tiles)),
            warps=warps,
            connections=tuple(Connection(edge, to, 0) for edge, to in edges.items() if to),
            signs=tuple((sign.x, sign.y) for sign in raw.signs if sign.script),
            people=tuple(self._people(raw)),
        )

    def _people(self, raw_map: Any) -> Iterator[Person]:
        for index, p in enumerate(raw_map.people):
            if p.job:
                name = text(self.tables.species[p.species].name or p.name)
                yield Person(index, p.x, p.y, DIRECTIONS[p.facing], _JOBS[p.job], name, p.range > 0)


def _read_only(grid: Grid) -> Grid:
    grid.flags.writeable = False
    return grid
