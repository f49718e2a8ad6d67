"""The two sides of a battle, and the order that a battle gives to the party."""

from pokegym.games.gen3 import pokemon
from pokegym.games.gen3.firered.bus import Bus
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.pokemon import FIGHTER, MEMBER, PARTY_BYTES, PARTY_SIZE
from pokegym.games.parts import Battle, Pokemon

# Battlers
PLAYER, ENEMY, PARTNER, SECOND_ENEMY = range(4)
# Bits of gBattleTypeFlags
DOUBLE = 1
TRAINER = 8
FIRST_BATTLE = 0x10
OLD_MAN = 0x200
POKEDUDE = 0x10000

_PARTY_ORDER = 0x60  # offset in gBattleStruct
_DISABLED_MOVE = 4  # offset in a battler's entry of gDisableStructs
_DISABLE_SIZE = 28
_SUMMARY_MODE = 0x3208  # offset in sMonSummaryScreen
_FIELD_ORDER = tuple(range(PARTY_SIZE))
_CHOOSING = ("HandleInputChooseAction (player)", "HandleInputChooseMove", "HandleInputChooseTarget")


def party(bus: Bus) -> tuple[Pokemon, ...]:
    """Returns the party in the order of its menu, which in a battle has the one in play first.

    The game keeps the order of the field in memory, except while that menu is open.
    """
    raw = bus.read(Ram.gPlayerParty, PARTY_BYTES)
    if bus.in_battle and not _in_party_menu(bus):
        size = MEMBER.size
        raw = b"".join([raw[slot * size : (slot + 1) * size] for slot in _menu_order(bus)])
    return pokemon.party(bus.cartridge, raw)


def battle(bus: Bus, party_size: int) -> Battle:
    """Returns both sides. In a double battle, ours is the one whose action is being chosen."""
    kind = bus.u32(Ram.gBattleTypeFlags)
    ours, theirs = PLAYER, ENEMY
    if kind & DOUBLE:
        absent = bus.u8(Ram.gAbsentBattlerFlags)
        if absent >> PLAYER & 1 or controller(bus, PARTNER) in _CHOOSING:
            ours = PARTNER
        if absent >> ENEMY & 1:
            theirs = SECOND_ENEMY

    # Until the intro has sent a side out, its structure is that of the last battle.
    stage, at = bus.u32(Ram.gBattleMainFunc) & ~1, bus.cartridge.symbols
    opening = stage >= at["BeginBattleIntroDummy"]
    no_enemy = opening and stage <= at["BattleIntroOpponentSendsOutMonAnimation"]
    no_player = opening and stage <= at["BattleIntroPlayerSendsOutMonAnimation"]

    foes = pokemon.party(bus.cartridge, bus.read(Ram.gEnemyParty, PARTY_BYTES))
    index, order = bus.u16(Ram.gBattlerPartyIndexes + 2 * ours), _menu_order(bus)
    return Battle(
        trainer=bool(kind & TRAINER),
        player=None if no_player else fighter(bus, ours),
        enemy=None if no_enemy else fighter(bus, theirs),
        slot=order.index(index) if index in order[:party_size] and not no_player else 0,
        enemies_left=sum(foe.hp > 0 for foe in foes),
    )


def fighter(bus: Bus, battler: int) -> Pokemon | None:
    """Returns the Pokémon in one of the four places of the field."""
    raw = bus.read(Ram.gBattleMons + battler * FIGHTER.size, FIGHTER.size)
    disabled = bus.u16(Ram.gDisableStructs + battler * _DISABLE_SIZE + _DISABLED_MOVE)
    return pokemon.fighter(bus.cartridge, raw, disabled)


def controller(bus: Bus, battler: int) -> str:
    """Returns the name of the routine that drives a battler."""
    return bus.routine(Ram.gBattlerControllerFuncs + 4 * battler)


def _in_party_menu(bus: Bus) -> bool:
    if bus.main in ("CB2_RunPokemonSummaryScreen", "CB2_SetUpPSS"):
        return not bus.u8(bus.u32(Ram.sMonSummaryScreen) + _SUMMARY_MODE)  # else: to forget a move
    return bus.main in ("CB2_InitPartyMenu", "CB2_UpdatePartyMenu")


def _menu_order(bus: Bus) -> tuple[int, ...]:
    address = (
        Ram.gBattlePartyCurrentOrder
        if _in_party_menu(bus)
        else bus.u32(Ram.gBattleStruct) + _PARTY_ORDER
    )
    a, b, c = bus.read(address, PARTY_SIZE // 2)
    order = (a >> 4, a & 15, b >> 4, b & 15, c >> 4, c & 15)
    return order if tuple(sorted(order)) == _FIELD_ORDER else _FIELD_ORDER
