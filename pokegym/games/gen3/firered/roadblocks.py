"""The scripts of FireRed and LeafGreen that turn the player back, or carry them on."""

from collections.abc import Iterator
from functools import cache

from pokegym.games.decoding import bits
from pokegym.games.fixtures import (
    Requirement,
    Roadblock,
    has_badge,
    has_flag,
    has_item,
    has_money,
    never,
)
from pokegym.games.gen3.firered.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen3.map_headers import MapEntry
from pokegym.games.gen3.scripts import variable, variable_bits
from pokegym.games.kanto import BADGES
from pokegym.games.state import GameState
from pokegym.games.world import Place, Position

_TEMPORARY, _BADGE_CHECKS, _SHIP = 0x4001, 0x405F, 0x407E  # variables
_SHIP_HAS_LEFT = 3
_GOT_TEA, _GOT_TICKET, _B3F_IS_CALM, _B4F_IS_CALM = 0x2A6, 0x234, 0x2D2, 0x2D3  # flags


def _may_board(state: GameState) -> bool:
    if variable(state.world_flags, _SHIP) == _SHIP_HAS_LEFT:
        return has_item("TRI-PASS", "RAINBOW PASS")(state)
    return state.flag(_GOT_TICKET)


_GATES = ("Route 5 South Gate", "Route 6 North Gate", "Route 7 East Gate", "Route 8 West Gate")
# For each map, the triggers that block while their variable is 0.
_TRIGGERS: dict[str, dict[int, tuple[str, Requirement]]] = {
    "Viridian City": {0x4051: ("an old man", never), 0x405A: ("a locked door", never)},
    "Pewter City": {0x406C: ("a boy", never)},
    "Pewter Museum 1F": {0x4061: ("a ticket seller", has_money(50))},
    "Vermilion City": {0x4053: ("a sailor", _may_board)},
    "Cinnabar Island": {_TEMPORARY: ("a locked door", never)},
    "Route 16 North Gate 1F": {_TEMPORARY: ("a guard", never)},
    "Route 18 East Gate 1F": {_TEMPORARY: ("a guard", never)},
    "Safari Zone Entrance": {_TEMPORARY: ("a ticket seller", has_money(500))},
    "Pokémon Tower 6F": {0x4059: ("a ghost", has_item("SILPH SCOPE"))},
    "Seafoam Islands B4F": {0x4063: ("a strong current", never)},
    **{gate: {0x4062: ("a guard", has_flag(_GOT_TEA))} for gate in _GATES},
}
_B3F, _B4F = MAP_IDS["Seafoam Islands B3F"], MAP_IDS["Seafoam Islands B4F"]
_ROOMS = [MAP_IDS[f"{name}'s Room"] for name in ("Lorelei", "Bruno", "Agatha")]
_LANCE = MAP_IDS["Lance's Room"]
_WALKS_IN = {room: {(6, 12): Place(room, 6, 7)} for room in _ROOMS} | {
    _LANCE: {(23, 13): Place(_LANCE, 6, 10)}
}


@cache
def scene_bits(map_id: int) -> int:
    """Returns the flags on which a map's roadblocks and arrivals depend."""
    calm = {_B3F: bits(_B3F_IS_CALM), _B4F: bits(_B4F_IS_CALM)}.get(map_id, 0)
    return calm | sum(map(variable_bits, _TRIGGERS.get(MAP_NAMES[map_id], ())))


def roadblocks(map_id: int, entry: MapEntry, flags: int) -> Iterator[Roadblock]:
    """Yields `Map.roadblocks`."""

    def tiles(number: int, value: int) -> tuple[Position, ...]:
        return tuple((x, y) for x, y, *trigger in entry.triggers if trigger == [number, value])

    for number, (name, needs) in _TRIGGERS.get(MAP_NAMES[map_id], {}).items():
        if not variable(flags, number):
            yield Roadblock(name, tiles(number, 0), needs)
    for index, badge in enumerate(BADGES):
        if checked := tiles(_BADGE_CHECKS, index):
            yield Roadblock("a guard", checked, has_badge(badge))


def arrivals(map_id: int, flags: int) -> dict[Position, Place]:
    """Returns `Map.arrivals`."""
    if map_id == _B3F and not flags & bits(_B3F_IS_CALM):
        return dict.fromkeys(((23, 9), (24, 9)), Place(_B4F, 27, 18))
    if map_id == _B4F and not flags & bits(_B4F_IS_CALM):
        return dict.fromkeys(((8, 17), (9, 17)), Place(_B4F, 12, 12))
    return _WALKS_IN.get(map_id, {})
