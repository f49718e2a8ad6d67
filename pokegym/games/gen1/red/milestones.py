"""The milestones and story flags of Red and Blue."""

from collections.abc import Callable
from typing import cast

from pokegym.games import kanto
from pokegym.games.gen1.flags import EVENT_BYTES
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen1.state import Gen1State

Test = Callable[[Gen1State], bool]

# Event flags
_FOUGHT_RIVAL = 35
_DELIVERED_PARCEL = 56
_GOT_FLUTE = 296
_GOT_TICKET = 1372
_GOT_CUT = 1504
_CLEARED_HIDEOUT = 1703
_CLEARED_SILPH = 1935
_BEAT_LORELEI, _BEAT_BRUNO, _BEAT_AGATHA, _BEAT_LANCE, _BEAT_RIVAL = 2273, 2281, 2289, 2302, 2305

# Flags that the game clears again: switches, tickets, and the notes that scenes leave themselves.
# The Elite Four's are cleared too after a defeat, but they mark progress.
_PASSING_FLAGS = (
    *(3, 104, 238, 263, 342, 343, 353, 440, 447, 590, 591, 632, 679, 736, 737, 738, 1166, 1224),
    *(1280, 1312, 1313, 1319, 1336, 1343, 1353, 1374, 1632, 1638, 1663, 2303, 2327),
)
STORY_FLAGS = (1 << 8 * EVENT_BYTES) - 1 - sum(1 << flag for flag in _PASSING_FLAGS)

_RIVAL_LEAVING = (13, 14)  # values of LAB_SCENE
_WON = 0  # value of BATTLE_RESULT


# Every step asks every test that has not held yet, so each is one closure over one or two bytes.
def _bit(address: int, number: int) -> Test:
    offset, mask = address + number // 8, 1 << number % 8
    return lambda state: state.ram[offset] & mask != 0


def _flag(number: int) -> Test:
    return _bit(at.EVENT_FLAGS, number)


def _visited(town: str) -> Test:
    return _bit(at.TOWNS_VISITED, MAP_IDS[town])


def _entered(place: str, town_beyond: str) -> Test:
    """The game records towns only, so a place is known by the town that it leads to."""
    map_id, mask = MAP_IDS[place], 1 << MAP_IDS[town_beyond]
    return lambda state: state.ram[at.MAP] == map_id or state.ram[at.TOWNS_VISITED] & mask != 0


def _league(number: int) -> Test:
    """Entering the Hall of Fame clears the league's flags."""
    offset, mask = at.EVENT_FLAGS + number // 8, 1 << number % 8
    return lambda state: state.ram[offset] & mask != 0 or state.ram[at.HALL_OF_FAME_TEAMS] != 0


def _beat_rival(state: Gen1State) -> bool:
    """The game keeps no record of who won, so this holds only while the rival leaves the lab."""
    ram = state.ram
    leaving = ram[at.LAB_SCENE] in _RIVAL_LEAVING
    return leaving and ram[at.BATTLE_RESULT] == _WON and state.flag(_FOUGHT_RIVAL)


def _in_pewter_gym(state: Gen1State, gym: int = MAP_IDS["Pewter Gym"]) -> bool:
    return state.ram[at.MAP] == gym or "Boulder" in state.badges


_TESTS: dict[str, Test] = {
    "leave-bedroom": _entered("Red's House 1F", "Pallet Town"),
    "exit-house": _visited("Pallet Town"),
    "get-starter": lambda state: bool(state.party),
    "beat-rival": _beat_rival,
    "route-1": _entered("Route 1", "Viridian City"),
    "viridian-city": _visited("Viridian City"),
    "deliver-parcel": _flag(_DELIVERED_PARCEL),
    "route-2": _entered("Route 2", "Pewter City"),
    "viridian-forest": _entered("Viridian Forest", "Pewter City"),
    "pewter-city": _visited("Pewter City"),
    "pewter-gym": _in_pewter_gym,
    "mt-moon": _entered("Mt. Moon 1F", "Cerulean City"),
    "cerulean-city": _visited("Cerulean City"),
    "help-bill": _flag(_GOT_TICKET),
    "ss-anne": _flag(_GOT_CUT),
    "rock-tunnel": _visited("Lavender Town"),
    "rocket-hideout": _flag(_CLEARED_HIDEOUT),
    "poke-flute": _flag(_GOT_FLUTE),
    "silph-co": _flag(_CLEARED_SILPH),
    "victory-road": _visited("Indigo Plateau"),
    "beat-lorelei": _league(_BEAT_LORELEI),
    "beat-bruno": _league(_BEAT_BRUNO),
    "beat-agatha": _league(_BEAT_AGATHA),
    "beat-lance": _league(_BEAT_LANCE),
    "champion": _league(_BEAT_RIVAL),
}
MILESTONES = kanto.milestones(cast("dict[str, kanto.Test]", _TESTS))
