"""Maps as the ROM stores them."""

from collections.abc import Iterator
from struct import Struct
from typing import NamedTuple

from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.tables import Encounter
from pokegym.games.world import Connection, Direction

# Id, sprite, whether it only mirrors one of another map, x, y, habit, trainer type, script, flag
TEMPLATE = Struct("<BBBxhhxB2xH2xIH2x")

_HEADER = Struct("<IIII4xBBxBBB")
_EVENTS = Struct("<4B4I")  # the numbers, then the lists, of objects, warps, triggers and signs
_WARP = Struct("<hhxBH")  # x, y, the number of the warp that it leads to, that one's map
_TRIGGER = Struct("<HH2xHH6x")  # x, y, a variable, the value at which it fires
_SIGN = Struct("<HHxB2xI")  # x, y, kind, script
_HIDDEN_ITEM = 7
_CONNECTIONS = Struct("<II")  # their number, the list
_CONNECTION = Struct("<B3xiBB2x")  # edge, offset, map group, map number
_EDGES = {1: Direction.DOWN, 2: Direction.UP, 3: Direction.LEFT, 4: Direction.RIGHT}
_OUTDOORS = (1, 2, 3, 6)  # types of map
_WILD_HEADER = Struct("<BB2x4I")  # map group, map number, the tables for land, water, rocks, rods
_WILD_END, _MOST_WILD_HEADERS = 0xFF, 256
_WILD_SLOT = Struct("<BBH")  # levels, species
_FEW = (60, 30, 5, 4, 1)
_SLOT_PERCENTS: tuple[dict[str, tuple[int, ...]], ...] = (
    {"grass": (20, 20, 10, 10, 10, 10, 5, 5, 4, 4, 1, 1)},
    {"water": _FEW},
    {"rock": _FEW},
    {"old-rod": (70, 30), "good-rod": (60, 20, 20), "super-rod": (40, 40, 15, 4, 1)},
)


class MapEntry(NamedTuple):
    """A map's header, with its lists. `layout` and `scripts` are addresses."""

    layout: int
    scripts: int
    templates: bytes
    warps: tuple[tuple[int, ...], ...]
    triggers: tuple[tuple[int, ...], ...]
    signs: dict[tuple[int, int], int]  # the script of each
    connections: tuple[Connection, ...]
    section: int  # of the town map
    is_outdoors: bool
    allows_bicycle: bool
    allows_dig: bool


def read_map_entry(rom: Cartridge, map_id: int) -> MapEntry:
    """Returns a map's entry."""
    group = rom.u32(rom.symbols["gMapGroups"] + 4 * (map_id >> 8))
    header = rom.unpack(_HEADER, rom.u32(group + 4 * (map_id & 0xFF)))
    layout, events, scripts, connections, section, _, kind, bicycle, allows = header
    numbers = rom.unpack(_EVENTS, events)
    templates, warps, triggers, signs = (
        rom.read(numbers[4 + n], numbers[n] * row.size)
        for n, row in enumerate((TEMPLATE, _WARP, _TRIGGER, _SIGN))
    )
    count, first = rom.unpack(_CONNECTIONS, connections)
    links = _CONNECTION.iter_unpack(rom.read(first, count * _CONNECTION.size))
    return MapEntry(
        layout,
        scripts,
        templates,
        tuple(_WARP.iter_unpack(warps)),
        tuple(_TRIGGER.iter_unpack(triggers)),
        {(x, y): run for x, y, sign, run in _SIGN.iter_unpack(signs) if sign != _HIDDEN_ITEM},
        tuple(Connection(_EDGES[edge], to << 8 | n, offset) for edge, offset, to, n in links),
        section,
        kind in _OUTDOORS,
        bool(bicycle),
        bool(allows & 1),
    )


def encounters(rom: Cartridge, map_id: int) -> Iterator[Encounter]:
    """Yields `Map.encounters`."""
    start = rom.symbols["gWildMonHeaders"]
    for address in range(start, start + _MOST_WILD_HEADERS * _WILD_HEADER.size, _WILD_HEADER.size):
        group, number, *tables = rom.unpack(_WILD_HEADER, address)
        if group == _WILD_END:
            return
        if group << 8 | number == map_id:
            break
    for table, methods in zip(tables, _SLOT_PERCENTS, strict=True):
        slots = [(method, percent) for method, each in methods.items() for percent in each]
        for index, (method, percent) in enumerate(slots if table else ()):
            low, high, species = rom.unpack(
                _WILD_SLOT, rom.u32(table + 4) + index * _WILD_SLOT.size
            )
            yield Encounter(method, rom.species[species].dex_number, low, high, percent / 100)
