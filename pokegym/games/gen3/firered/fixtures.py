"""The switches, locks, lifts and the like of FireRed and LeafGreen."""

import re
from collections.abc import Iterator

import numpy as np

from pokegym.games.decoding import bits
from pokegym.games.fixtures import Fixture, FixtureKind, FlagChange, always, has_flag
from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.gen3.firered import people, tiles
from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.gen3.map_headers import TEMPLATE, MapEntry
from pokegym.games.gen3.scripts import LIFT_BITS, LIFT_EXIT, variable_bits
from pokegym.games.gen3.world import Attributes
from pokegym.games.world import Direction, Map

_MANSION_SWITCH, _HAS_CARD_KEY, _HAS_LIFT_KEY = 0x26C, 0x192, 0x2A5  # flags
_PLATE_WAITS, _PLATE_IS_DOWN = 99, 100  # values of a floor switch's variable
# The boulders of the Seafoam Islands and Victory Road, the currents, and the floor switches
PUZZLE_BITS = bits(*range(0x40, 0x4E), 0x58, 0x59, 0x2D2, 0x2D3) | sum(
    map(variable_bits, range(0x4064, 0x4068))
)

_UP = Direction.UP
_STATUES = {"1F": [(5, 5)], "2F": [(2, 16)], "3F": [(12, 5)], "B1F": [(24, 29), (27, 5)]}
_QUIZZES = (22, 10), (15, 2), (13, 10), (13, 17), (1, 18), (1, 10)
_CANS = [(x, y) for x in range(1, 10, 2) for y in (10, 12, 14)]
_TOGGLE = FlagChange(flips=bits(_MANSION_SWITCH))
_LISTED = {
    "Sea Cottage": [Fixture(FixtureKind.OTHER, "a computer", 4, 5, _UP)],
    "Vermilion Gym": [Fixture(FixtureKind.OTHER, "a trash can", *at) for at in _CANS],
    "Celadon Game Corner": [Fixture(FixtureKind.OTHER, "a poster", 11, 1)],
    "Celadon Dept. Store Roof": [Fixture(FixtureKind.OTHER, "a vending machine", 10, 3)],
    "Cinnabar Gym": [Fixture(FixtureKind.OTHER, "a quiz machine", *at, _UP) for at in _QUIZZES],
    **{
        f"Pokémon Mansion {floor}": [
            Fixture(FixtureKind.SWITCH, "a statue", *at, _UP, change=_TOGGLE) for at in places
        ]
        for floor, places in _STATUES.items()
    },
}
LIFTS = {n: name.removesuffix("Elevator") for n, name in MAP_NAMES.items() if "Elevator" in name}
_PANEL = 0, 2
_PANEL_SCRIPT_BYTES = 0x400
_SETS_EXIT = re.compile(rb"\x3f(..)\xff(.\0.\0)", re.DOTALL)  # a map, no warp, x and y


def fixtures(
    rom: Cartridge, area: Map, entry: MapEntry, behaviour: Attributes, templates: bytes
) -> Iterator[Fixture]:
    """Yields `Map.fixtures`."""
    yield from _LISTED.get(area.name, ())
    for y, x in np.argwhere(behaviour == tiles.PC).tolist():
        yield Fixture(FixtureKind.PC, "a PC", x, y, _UP)
    if area.name.startswith("Silph Co."):
        for x, y in sorted(area.gates & entry.signs.keys()):
            yield Fixture(FixtureKind.LOCK, "a locked door", x, y, needs=has_flag(_HAS_CARD_KEY))
    for x, y, number, value in entry.triggers:
        if value == _PLATE_WAITS:
            change = FlagChange(variable_bits(number), variable_bits(number, _PLATE_IS_DOWN))
            yield Fixture(FixtureKind.PLATE, "a floor switch", x, y, change=change)
    # A boulder's trainer type is the flag that hides its double on the floor below.
    for number, sprite, *_, double, _, flag in TEMPLATE.iter_unpack(templates):
        if sprite == people.BOULDER and double:
            for y, x in np.argwhere(behaviour == tiles.HOLE).tolist():
                change = FlagChange(bits(double), bits(flag))
                yield Fixture(FixtureKind.HOLE, "a hole", x, y, change=change, boulder=number)
    if area.id in LIFTS and _PANEL in entry.signs:
        yield from _floors(rom, LIFTS[area.id], entry.signs[_PANEL])


def _floors(rom: Cartridge, building: str, script: int) -> Iterator[Fixture]:
    needs = has_flag(_HAS_LIFT_KEY) if building.startswith("Rocket") else always
    for to, place in _SETS_EXIT.findall(rom.read(script, _PANEL_SCRIPT_BYTES)):
        if (name := MAP_NAMES.get(int.from_bytes(to), "")).startswith(building):
            change = FlagChange(
                LIFT_BITS, int.from_bytes(to + b"\xff\0" + place, "little") << LIFT_EXIT
            )
            floor = name.removeprefix(building)
            yield Fixture(FixtureKind.LIFT, "a lift's panel", *_PANEL, None, needs, change, floor)
