"""A map's fixtures and spinners, from the ROM's tables."""

from collections.abc import Iterator
from struct import pack
from types import ModuleType

import numpy as np

from pokegym.games.decoding import bits
from pokegym.games.fixtures import Fixture, FixtureKind, FlagChange, always, has_item
from pokegym.games.gen1 import flags, scripts
from pokegym.games.gen1.collision import GYM, OVERWORLD, footing
from pokegym.games.gen1.map_headers import MapHeader, byte_list
from pokegym.games.gen1.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen1.tables import follow, rows
from pokegym.games.world import Direction, Position

_TREES = {OVERWORLD: 0x3D, GYM: 0x50}  # patterns, by tileset
_TREE_BLOCKS = (0x0B, 0x32, 0x33, 0x34, 0x35, 0x3C, 0x3D, 0x3F, 0x60)
_HIDEOUT_LIFT = MAP_IDS["Rocket Hideout Elevator"]
_FLOOR_COUNTS = {"HIDEOUT_FLOORS": 3, "SILPH_FLOORS": 11, "STORE_FLOORS": 5}
_SPINNER_MAPS = [MAP_IDS[n] for n in ("Rocket Hideout B2F", "Rocket Hideout B3F", "Viridian Gym")]
_PAD = {0x10: Direction.RIGHT, 0x20: Direction.LEFT, 0x40: Direction.UP, 0x80: Direction.DOWN}


def fixtures(rom: bytes, at: ModuleType, layout: MapHeader) -> Iterator[Fixture]:
    """Yields a map's fixtures, except its locks."""
    yield from scripts.FIXTURES.get(layout.id, ())
    yield from _operated_by_routines(rom, at, layout.id)
    if layout.tileset.number in _TREES:
        trees = footing(layout, layout.blocks) == _TREES[layout.tileset.number]
        for y, x in np.argwhere(trees).tolist():
            if layout.blocks[y // 2, x // 2] in _TREE_BLOCKS:
                yield Fixture(FixtureKind.TREE, "a small tree", x, y)
    if table := flags.LIFTS.get(layout.id):
        needs = has_item("LIFT KEY") if layout.id == _HIDEOUT_LIFT else always
        for warp, map_id in rows(rom, getattr(at, table), 2)[: _FLOOR_COUNTS[table]]:
            change = FlagChange(flags.LIFT_BITS, flags.to_floor(warp, map_id))
            (x, y), floor = layout.signs[0], MAP_NAMES[map_id].split()[-1]
            yield Fixture(FixtureKind.LIFT, "a lift's panel", x, y, None, needs, change, floor)


def _operated_by_routines(rom: bytes, at: ModuleType, map_id: int) -> Iterator[Fixture]:
    if map_id not in (maps := byte_list(rom, at.FIXTURE_MAPS)):
        return
    up, toggle = Direction.UP, FlagChange(flips=bits(scripts.MANSION_SWITCH))
    statues = at.STATUE_1F, at.STATUE_2F, at.STATUE_3F, at.STATUE_B1F
    for row in rows(rom, follow(rom, at.FIXTURES + 2 * maps.index(map_id)), 6):
        y, x, routine = row[0], row[1], follow(row, 4, row[3])
        if routine in statues:
            yield Fixture(FixtureKind.SWITCH, "a statue", x, y, up, change=toggle)
        elif routine == at.PC:
            yield Fixture(FixtureKind.PC, "a PC", x, y, up)
        elif routine == at.TRASH_CAN:
            yield Fixture(FixtureKind.OTHER, "a trash can", x, y)
        elif name := {at.BILLS_COMPUTER: "a computer", at.QUIZ: "a quiz machine"}.get(routine):
            yield Fixture(FixtureKind.OTHER, name, x, y, up)


def spinners(rom: bytes, at: ModuleType, layout: MapHeader) -> dict[Position, Position]:
    """Returns where each spinner lets the player go."""
    if layout.id not in _SPINNER_MAPS:
        return {}
    # The map's script loads the player's tile, and then the address of its table.
    loads = pack("<BHBBHBB", 0xFA, at.WORK_RAM + at.Y, 0x47, 0xFA, at.WORK_RAM + at.X, 0x4F, 0x21)
    table = follow(rom, rom.index(loads, layout.script) + len(loads))
    ends = {}
    for index, (y, x, _, _) in enumerate(rows(rom, table, 4)):
        moves = [
            (_PAD[key], count) for key, count in rows(rom, follow(rom, table + 4 * index + 2), 2)
        ]
        ends[x, y] = (
            x + sum(way.dx * n for way, n in moves),
            y + sum(way.dy * n for way, n in moves),
        )
    for start in ends:
        while ends[start] in ends:
            ends[start] = ends[ends[start]]
    return ends
