"""The format of third-generation map headers, and the ROM's moves and types."""

from collections.abc import Iterator, Mapping
from math import prod
from struct import Struct

from pokegym.games.gen3.cartridge import DEX_SIZE, Cartridge
from pokegym.games.world import Connection, Direction, MoveData, Position

_HEADER = Struct("<II4xI")  # layout, events, connections
_EVENTS = Struct("<4B4I")  # the numbers, then the lists, of objects, warps, triggers and signs
OBJECTS, _WARPS, _TRIGGERS, _SIGNS = range(4)
_WARP = Struct("<hhxBH")  # x, y, the number of the warp that it leads to, that one's map
_SIGN = Struct("<HHxB6x")  # x, y, kind
_HIDDEN_ITEM = 7
_CONNECTIONS = Struct("<II")  # their number, the list
_CONNECTION = Struct("<B3xiBB2x")  # edge, offset, map group, map number
_EDGES = {1: Direction.DOWN, 2: Direction.UP, 3: Direction.LEFT, 4: Direction.RIGHT}
_WILD_HEADER = Struct("<BB2xI12x")  # map group, map number, the table for land


class Gen3World:
    """The shared part of a `World`. A game's subclass adds `map_names` and `map`."""

    def __init__(self, cartridge: Cartridge) -> None:
        self._rom = cartridge

    @property
    def species_names(self) -> Mapping[int, str]:
        species = self._rom.species.values()  # unused ones are numbered past the end
        return {each.dex_number: each.name for each in species if each.dex_number <= DEX_SIZE}

    def move(self, move_id: int) -> MoveData:
        return self._rom.moves[move_id]

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        return prod((self._rom.type_chart.get((attack, kind), 1.0) for kind in defense), start=1.0)

    def _connections(self, map_id: int) -> Iterator[Connection]:
        count, first = self._rom.unpack(_CONNECTIONS, self._header(map_id)[2])
        rows = _CONNECTION.iter_unpack(self._rom.read(first, count * _CONNECTION.size))
        for edge, offset, group, number in rows:
            yield Connection(_EDGES[edge], group << 8 | number, offset)

    def _header(self, map_id: int) -> tuple[int, ...]:
        rom = self._rom
        group = rom.u32(rom.symbols["gMapGroups"] + 4 * (map_id >> 8))
        return rom.unpack(_HEADER, rom.u32(group + 4 * (map_id & 0xFF)))

    def _events(self, map_id: int, kind: int, row: Struct) -> bytes:
        events = self._rom.unpack(_EVENTS, self._header(map_id)[1])
        return self._rom.read(events[4 + kind], events[kind] * row.size)

    def _warp_entries(self, map_id: int) -> list[tuple[int, ...]]:
        return list(_WARP.iter_unpack(self._events(map_id, _WARPS, _WARP)))

    def _sign_entries(self, map_id: int) -> list[Position]:
        rows = _SIGN.iter_unpack(self._events(map_id, _SIGNS, _SIGN))
        return [(x, y) for x, y, kind in rows if kind != _HIDDEN_ITEM]

    def _maps_with_land_encounters(self, headers: int) -> frozenset[int]:
        table = self._rom.read(self._rom.symbols["gWildMonHeaders"], _WILD_HEADER.size * headers)
        rows = _WILD_HEADER.iter_unpack(table)
        return frozenset(group << 8 | number for group, number, land in rows if land)
