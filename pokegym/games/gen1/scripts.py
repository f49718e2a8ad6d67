"""What the maps' scripts do to doors, boulders and currents. They are code, so it is listed here.

Numbers are bits of `GameState.world_flags`. Doors are blocks, of 2 x 2 tiles.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from pokegym.games.decoding import bits
from pokegym.games.fixtures import (
    Fixture,
    FixtureKind,
    FlagChange,
    Roadblock,
    either,
    has_badge,
    has_flag,
    has_item,
    has_money,
)
from pokegym.games.gen1.flags import GAVE_DRINK, HIDDEN, IN_SAFARI_ZONE, LIFT_BITS
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.kanto import BADGES
from pokegym.games.state import GameState
from pokegym.games.world import Place, Position

_Value = TypeVar("_Value")

MANSION_SWITCH = 632

_SHIP_HAS_LEFT = 1506
_PLATE_1F, _PLATES_2F, _PLATE_3F, _DROPPED_3F = 2327, (1336, 1343), 1632, 1638
_BOULDER_2F, _BOULDER_3F = HIDDEN + 0x60, HIDDEN + 0x7A
_SEAFOAM_BOULDERS = HIDDEN + 0xD7  # in pairs: 1F, B1F, B2F, B3F's own, B3F's fallen, B4F
_FLOOR = 0x0E  # a block


def _by_id(table: Mapping[str, _Value]) -> dict[int, _Value]:
    return {MAP_IDS[name]: value for name, value in table.items()}


class Door(NamedTuple):
    """A block that is `open` while all `flags` are set, or, if `inverted`, while they are not."""

    x: int
    y: int
    shut: int
    flags: int
    open: int = _FLOOR
    inverted: bool = False

    def block(self, flags: int) -> int:
        """Returns its block."""
        return self.open if (flags & self.flags == self.flags) != self.inverted else self.shut


def _doors(first_flag: int, *doors: tuple[int, int, int]) -> tuple[Door, ...]:
    return tuple(Door(*door, bits(flag)) for flag, door in enumerate(doors, first_flag))


def _mansion(shut_if_on: int, *doors: tuple[int, int, int]) -> tuple[Door, ...]:
    """The switch shuts the first so many doors, and opens the others."""
    switch = bits(MANSION_SWITCH)
    return tuple(Door(*door, switch, inverted=n < shut_if_on) for n, door in enumerate(doors))


CARD_KEY_DOORS = _by_id(
    {
        "Silph Co. 2F": _doors(1789, (2, 2, 0x54), (2, 5, 0x54)),
        "Silph Co. 3F": _doors(1800, (4, 4, 0x5F), (8, 4, 0x5F)),
        "Silph Co. 4F": _doors(1816, (2, 6, 0x54), (6, 4, 0x54)),
        "Silph Co. 5F": _doors(1832, (3, 2, 0x5F), (3, 6, 0x5F), (7, 5, 0x5F)),
        "Silph Co. 6F": _doors(1855, (2, 6, 0x5F)),
        "Silph Co. 7F": _doors(1868, (5, 3, 0x54), (10, 2, 0x54), (10, 6, 0x54)),
        "Silph Co. 8F": _doors(1880, (3, 4, 0x5F)),
        "Silph Co. 9F": _doors(1896, (1, 4, 0x5F), (9, 2, 0x54), (9, 5, 0x54), (5, 6, 0x5F)),
        "Silph Co. 10F": _doors(1912, (5, 4, 0x54)),
        "Silph Co. 11F": (Door(3, 6, 0x20, bits(1928), 0x03),),
    }
)
DOORS = CARD_KEY_DOORS | _by_id(
    {
        "Vermilion Gym": (Door(2, 2, 0x24, bits(352), 0x05),),
        "Game Corner": (Door(8, 2, 0x2A, bits(441), 0x43),),
        "Rocket Hideout B1F": (Door(12, 8, 0x54, bits(1653)),),
        "Rocket Hideout B4F": (Door(12, 5, 0x2D, bits(1698, 1699)),),
        "Pokémon Mansion 1F": _mansion(
            1, (12, 6, 0x2D), (8, 3, 0x2D), (10, 8, 0x2D), (13, 13, 0x2D)
        ),
        "Pokémon Mansion 2F": _mansion(1, (4, 2, 0x5F), (9, 4, 0x54), (3, 11, 0x5F)),
        "Pokémon Mansion 3F": _mansion(1, (7, 2, 0x5F), (7, 5, 0x5F)),
        "Pokémon Mansion B1F": _mansion(
            2, (13, 8, 0x2D), (6, 11, 0x5F), (4, 3, 0x5F), (8, 8, 0x54)
        ),
        "Cinnabar Gym": _doors(
            681, (9, 3, 0x54), (6, 3, 0x54), (6, 6, 0x54), (3, 8, 0x5F), (2, 6, 0x54), (2, 3, 0x54)
        ),
        "Victory Road 1F": (Door(4, 6, 0x25, bits(_PLATE_1F), 0x1D),),
        "Victory Road 2F": (
            Door(3, 4, 0x37, bits(_PLATES_2F[0]), 0x15),
            Door(11, 7, 0x25, bits(_PLATES_2F[1]), 0x1D),
        ),
        "Victory Road 3F": (Door(3, 5, 0x25, bits(_PLATE_3F), 0x1D),),
        "Lorelei's Room": (Door(2, 0, 0x24, bits(2273), 0x05),),
        "Bruno's Room": (Door(2, 0, 0x24, bits(2281), 0x05),),
        "Agatha's Room": (Door(2, 0, 0x3B, bits(2289)),),
        "Lance's Room": (
            Door(2, 6, 0x72, bits(2303), 0x31, inverted=True),
            Door(3, 6, 0x73, bits(2303), 0x32, inverted=True),
        ),
    }
)


def _plate(x: int, y: int, flag: int) -> Fixture:
    return Fixture(FixtureKind.PLATE, "a floor switch", x, y, change=FlagChange(sets=bits(flag)))


def _hole(x: int, y: int, boulder: int, flag: int, hides: int, shows: int) -> Fixture:
    change = FlagChange(bits(shows), bits(flag, hides))
    return Fixture(FixtureKind.HOLE, "a hole", x, y, change=change, boulder=boulder)


def _seafoam(
    pair: int, falls_to: int, flag: int, *holes: tuple[int, int, int]
) -> tuple[Fixture, ...]:
    hides, shows = (_SEAFOAM_BOULDERS + 2 * each for each in (pair, falls_to))
    return tuple(_hole(*hole, flag + n, hides + n, shows + n) for n, hole in enumerate(holes))


def _vending_machine(x: int, y: int) -> Fixture:
    return Fixture(FixtureKind.OTHER, "a vending machine", x, y)


FIXTURES = _by_id(
    {
        "Game Corner": (Fixture(FixtureKind.OTHER, "a poster", 9, 4),),
        "Celadon Dept. Store Roof": (_vending_machine(10, 1),),
        "Victory Road 1F": (_plate(17, 13, _PLATE_1F),),
        "Victory Road 2F": (_plate(1, 16, _PLATES_2F[0]), _plate(9, 16, _PLATES_2F[1])),
        "Victory Road 3F": (
            _plate(3, 5, _PLATE_3F),
            _hole(23, 15, 10, _DROPPED_3F, _BOULDER_3F, _BOULDER_2F),
        ),
        "Seafoam Islands 1F": _seafoam(0, 1, 1294, (17, 6, 1), (24, 6, 2)),
        "Seafoam Islands B1F": _seafoam(1, 2, 2496, (18, 6, 1), (23, 6, 2)),
        "Seafoam Islands B2F": _seafoam(2, 4, 2504, (19, 6, 1), (22, 6, 2)),
        "Seafoam Islands B3F": _seafoam(3, 5, 2512, (3, 16, 2), (6, 16, 3)),
    }
)


def _guard(tiles: tuple[Position, ...], *items: str, flag: int | None = None) -> tuple[Roadblock]:
    needs = has_item(*items) if flag is None else either(has_flag(flag), has_item(*items))
    return (Roadblock("a guard", tiles, needs),)


def _thirsty(*tiles: Position) -> tuple[Roadblock]:
    return _guard(tiles, "FRESH WATER", "SODA POP", "LEMONADE", flag=GAVE_DRINK)


def _may_board(state: GameState) -> bool:
    return has_item("S.S.TICKET")(state) and not state.flag(_SHIP_HAS_LEFT)


def _gym_is_open(state: GameState) -> bool:
    return set(BADGES[:-1]) <= set(state.badges)


_LEAGUE_ROOMS = ("Lorelei's Room", "Bruno's Room", "Agatha's Room")
ROADBLOCKS = _by_id(
    {
        "Viridian City": (
            Roadblock("an old man", ((19, 9),), has_flag(37)),
            Roadblock("a locked door", ((32, 8),), either(has_flag(40), _gym_is_open)),
        ),
        "Pewter City": (
            Roadblock("a boy", ((35, 17), (36, 17), (37, 18), (37, 19)), has_flag(119)),
        ),
        "Pewter Museum 1F": (
            Roadblock("a ticket seller", ((9, 4), (10, 4)), either(has_flag(104), has_money(50))),
        ),
        "Vermilion City": (Roadblock("a sailor", ((18, 30),), _may_board),),
        "Cinnabar Island": (Roadblock("a locked door", ((18, 4),), has_item("SECRET KEY")),),
        "Route 5 Gate": _thirsty((3, 3), (4, 3)),
        "Route 6 Gate": _thirsty((3, 2), (4, 2)),
        "Route 7 Gate": _thirsty((3, 3), (3, 4)),
        "Route 8 Gate": _thirsty((2, 3), (2, 4)),
        "Route 16 Gate 1F": _guard(tuple((4, y) for y in range(7, 11)), "BICYCLE"),
        "Route 18 Gate 1F": _guard(tuple((4, y) for y in range(3, 7)), "BICYCLE"),
        "Route 22 Gate": (Roadblock("a guard", ((4, 2), (5, 2)), has_badge("Boulder")),),
        "Route 23": tuple(
            Roadblock(
                "a guard", tuple((x, y) for x in range(14 if y == 35 else 20)), has_badge(name)
            )
            for y, name in zip((136, 119, 105, 96, 85, 56, 35), BADGES[1:], strict=True)
        ),
        "Safari Zone Gate": (
            Roadblock(
                "a ticket seller",
                ((3, 2), (4, 2)),
                either(has_flag(IN_SAFARI_ZONE), has_money(500)),
            ),
        ),
        "Pokémon Tower 6F": (
            Roadblock("a ghost", ((10, 16),), either(has_flag(271), has_item("SILPH SCOPE"))),
        ),
        **dict.fromkeys(_LEAGUE_ROOMS, (Roadblock("a voice", ((4, 10), (5, 10))),)),
    }
)

_B3F, _B4F, _ROUTE_20 = (
    MAP_IDS[n] for n in ("Seafoam Islands B3F", "Seafoam Islands B4F", "Route 20")
)
_B3F_IS_CALM, _B4F_IS_CALM = bits(2504, 2505), bits(2512, 2513)
_WASHED_DOWN, _WASHED_ASHORE = Place(_B4F, 20, 15), Place(_B4F, 7, 10)
_WALKS_IN = {
    **{MAP_IDS[n]: {(x, 11): Place(MAP_IDS[n], x, 5) for x in (4, 5)} for n in _LEAGUE_ROOMS},
    MAP_IDS["Lance's Room"]: {(24, 16): Place(MAP_IDS["Lance's Room"], 6, 11)},
}


class Currents(NamedTuple):
    """The scripted moves of a map, apart from its spinners.

    Attributes:
        arrivals: As in `Map`.
        drains: Tiles from which a current leads to another map.
        slides: As in `Map`, by their ends.
        fast_shore: A tile from which the water is too fast to surf.
    """

    arrivals: tuple[tuple[Position, Place], ...] = ()
    drains: tuple[tuple[Position, Place], ...] = ()
    slides: tuple[tuple[Position, Position], ...] = ()
    fast_shore: Position | None = None


def currents(map_id: int, flags: int) -> Currents:
    """Returns those that run with these flags."""
    upper, lower = (flags & calm != calm for calm in (_B3F_IS_CALM, _B4F_IS_CALM))
    if map_id == _B3F and upper:
        holes = ((18, 7), _WASHED_DOWN), ((19, 7), _WASHED_DOWN)
        return Currents(holes, (((15, 8), _WASHED_DOWN),))
    if map_id == _B4F:
        return Currents(
            arrivals=(((4, 14), _WASHED_ASHORE), ((5, 14), _WASHED_ASHORE)) * lower,
            slides=(((20, 16), (20, 15)), ((21, 16), (21, 15))) * upper,
            fast_shore=(7, 11) if lower else None,
        )
    return Currents(tuple(_WALKS_IN.get(map_id, {}).items()))


_RESETS = _by_id(
    {
        "Route 23": FlagChange(
            bits(*_PLATES_2F, _PLATE_3F, _DROPPED_3F, _BOULDER_3F), bits(_BOULDER_2F)
        ),
        "Victory Road 2F": FlagChange(bits(_PLATE_1F)),
        "Indigo Plateau Lobby": FlagChange(bits(_PLATE_1F)),
    }
)


def enter(map_id: int, flags: int) -> int:
    """Returns `World.enter`."""
    flags &= ~LIFT_BITS
    if map_id == _ROUTE_20:  # boulders that have not stopped their current go back to the top
        pairs = [3 << _SEAFOAM_BOULDERS + 2 * pair for pair in range(6)]
        if flags & _B3F_IS_CALM != _B3F_IS_CALM:
            flags = FlagChange(pairs[0], pairs[1] | pairs[2] | pairs[4]).apply(flags)
        if flags & _B4F_IS_CALM != _B4F_IS_CALM:
            flags = FlagChange(pairs[3], pairs[5]).apply(flags)
    return _RESETS[map_id].apply(flags) if map_id in _RESETS else flags
