"""How FireRed and LeafGreen show each milestone, and which of their flags mark progress."""

from pokegym.games import kanto
from pokegym.games.decoding import bits
from pokegym.games.gen3 import battle
from pokegym.games.gen3.bus import BusState
from pokegym.games.gen3.firered.map_names import MAP_IDS
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.state import GameState

_WON = 1  # gBattleOutcome

# Flags
_FOUGHT_RIVAL = 0x258
_GOT_POKEMON = 0x828
_GOT_POKEDEX = 0x829
_IN_HALL_OF_FAME = 0x82C
_BEAT_BROCK = 0x4B0
_BEAT_LORELEI, _BEAT_BRUNO, _BEAT_AGATHA, _BEAT_LANCE, _BEAT_CHAMPION = range(0x4B8, 0x4BD)
_GOT_TICKET = 0x234
_GOT_HM01 = 0x237
_GOT_FLUTE = 0x23D
_BEAT_GIOVANNI_IN_HIDEOUT = 0x65C
_BEAT_GIOVANNI_AT_SILPH = 0x65D
_SAW_PALLET, _SAW_VIRIDIAN, _SAW_PEWTER, _SAW_CERULEAN, _SAW_LAVENDER = range(0x890, 0x895)
_SAW_INDIGO_PLATEAU = 0x899
_SAW_FOREST = 0x8A4
_SAW_MT_MOON = 0x8A5


STORY_FLAGS = bits(
    *range(0x154, 0x1FF),  # items picked up
    *range(0x230, 0x300),  # gifts and events
    *range(_BEAT_BROCK, _BEAT_LORELEI),  # gym leaders; the Elite Four's are reset at each attempt
    *range(0x500, 0x800),  # trainers
    *range(0x820, 0x828),  # badges
    *(_GOT_POKEMON, _GOT_POKEDEX, _IN_HALL_OF_FAME, 0x82F, 0x834, 0x840),  # shoes, Bill, full dex
    *range(0x890, 0x8C3),  # places seen
) & ~bits(
    0x266,  # an egg waits at the day care
    0x26C,  # the switches of the Pokémon Mansion
    *(0x2D7, 0x2DB, 0x2FE),  # there was no room for a gift
    *(0x2F5, 0x2F6, 0x2F7),  # a legendary Pokémon has flown off
    0x2FF,  # Oak rates the Pokédex through a PC
)


def _flag(*flags: int) -> kanto.Test:
    mask = bits(*flags)
    return lambda state: state.event_flags & mask != 0


def _place(name: str, later_flag: int) -> kanto.Test:
    """Returns the test for a place of which the game keeps no record, but of one beyond it."""
    map_id, mask = MAP_IDS[name], bits(later_flag)
    return lambda state: state.map_id == map_id or state.event_flags & mask != 0


def _got_starter(state: GameState) -> bool:
    return state.flag(_GOT_POKEMON) and bool(state.party)


def _beat_rival(state: GameState) -> bool:
    """Holds until the next battle only: the game sets the same flags after a loss."""
    return (
        state.flag(_FOUGHT_RIVAL)
        and isinstance(state, BusState)
        and state.bus.u8(Ram.gBattleOutcome) == _WON
        and bool(state.bus.u8(Ram.gBattleTypeFlags) & battle.FIRST_BATTLE)
    )


MILESTONES = kanto.milestones(
    {
        "leave-bedroom": _place("Player's House 1F", _SAW_PALLET),
        "exit-house": _flag(_SAW_PALLET),
        "get-starter": _got_starter,
        "beat-rival": _beat_rival,
        "route-1": _place("Route 1", _SAW_VIRIDIAN),
        "viridian-city": _flag(_SAW_VIRIDIAN),
        "deliver-parcel": _flag(_GOT_POKEDEX),
        "route-2": _place("Route 2", _SAW_FOREST),
        "viridian-forest": _flag(_SAW_FOREST),
        "pewter-city": _flag(_SAW_PEWTER),
        "pewter-gym": _place("Pewter Gym", _BEAT_BROCK),
        "mt-moon": _flag(_SAW_MT_MOON),
        "cerulean-city": _flag(_SAW_CERULEAN),
        "help-bill": _flag(_GOT_TICKET),
        "ss-anne": _flag(_GOT_HM01),
        "rock-tunnel": _flag(_SAW_LAVENDER),
        "rocket-hideout": _flag(_BEAT_GIOVANNI_IN_HIDEOUT),
        "poke-flute": _flag(_GOT_FLUTE),
        "silph-co": _flag(_BEAT_GIOVANNI_AT_SILPH),
        "victory-road": _flag(_SAW_INDIGO_PLATEAU),
        "beat-lorelei": _flag(_BEAT_LORELEI, _IN_HALL_OF_FAME),
        "beat-bruno": _flag(_BEAT_BRUNO, _IN_HALL_OF_FAME),
        "beat-agatha": _flag(_BEAT_AGATHA, _IN_HALL_OF_FAME),
        "beat-lance": _flag(_BEAT_LANCE, _IN_HALL_OF_FAME),
        "champion": _flag(_BEAT_CHAMPION, _IN_HALL_OF_FAME),
    }
)
