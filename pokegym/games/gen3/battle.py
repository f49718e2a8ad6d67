"""The two sides of a battle, and the order that a battle gives to the party."""

from collections.abc import Iterator
from dataclasses import replace
from struct import Struct

from pokegym.games.decoding import conditions_of, unidentified
from pokegym.games.gen3 import pokemon
from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.pokemon import FIGHTER, MEMBER, PARTY_BYTES, PARTY_SIZE
from pokegym.games.parts import Battle, BattleKind, Condition, Pokemon

# Battlers
PLAYER, ENEMY, PARTNER, SECOND_ENEMY = range(4)
# Bits of gBattleTypeFlags
DOUBLE = 1
TRAINER = 8
FIRST_BATTLE = 0x10
OLD_MAN = 0x200
POKEDUDE = 0x10000
_SAFARI, _UNVEILED, _GHOST = 0x80, 0x2000, 0x8000

_REPLACEMENTS, _PARTY_ORDER = 0x5C, 0x60  # offsets in gBattleStruct
_LIMITS = Struct("<4xHH11xB8x")  # in gDisableStructs: the disabled and the encored move, a taunt
_MOVES, _STATUSES = Struct("<12x4H"), Struct("<76xII4x")  # in gBattleMons
_TORMENTED, _IMPRISONS = 1 << 31, 1 << 13  # in a battler's second status, and in its third
_CONDITIONS = {  # in the second status, the third, that of the side, and the first
    Condition.CONFUSED: 7,
    Condition.INFATUATED: 15 << 16,
    Condition.FOCUSED: 1 << 20,
    Condition.TRANSFORMED: 1 << 21,
    Condition.RECHARGING: 1 << 22,
    Condition.SUBSTITUTE: 1 << 24,
    Condition.CURSED: 1 << 28,
    Condition.TRAPPED: 7 << 13 | 1 << 26 | 1 << 32 + 10,
    Condition.SEEDED: 1 << 32 + 2,
    Condition.PERISH_SONG: 1 << 32 + 5,
    Condition.DROWSY: 3 << 32 + 11,
    Condition.REFLECT: 1 << 64,
    Condition.LIGHT_SCREEN: 1 << 64 + 1,
    Condition.SAFEGUARD: 1 << 64 + 5,
    Condition.MIST: 1 << 64 + 8,
    Condition.BADLY_POISONED: 1 << 80 + 7,
}
_SIDE_TIMERS_SIZE, _MIST_TIMER = 12, 4  # bytes; an offset
_COPIED_PP = 5
_SUMMARY_MODE = 0x3208  # offset in sMonSummaryScreen
_FIELD_ORDER = tuple(range(PARTY_SIZE))
_CHOOSING = ("HandleInputChooseAction (player)", "HandleInputChooseMove", "HandleInputChooseTarget")


def party(bus: Bus) -> tuple[Pokemon, ...]:
    """Returns the party in the order of its menu, which in a battle has the one in play first.

    The game keeps the order of the field in memory, except while that menu is open.
    """
    raw = bus.read(bus.ram.gPlayerParty, PARTY_BYTES)
    if bus.in_battle and not _in_party_menu(bus):
        size = MEMBER.size
        raw = b"".join([raw[slot * size : (slot + 1) * size] for slot in _menu_order(bus)])
    return pokemon.party(bus.cartridge, raw)


def battle(bus: Bus, party_size: int) -> Battle:
    """Returns both sides. In a double battle, ours is the one whose action is being chosen."""
    flags = bus.u32(bus.ram.gBattleTypeFlags)
    kind = _kind(flags)
    ours, theirs = [PLAYER], [ENEMY]
    if kind is BattleKind.DOUBLE:
        ours = on_field(bus, PLAYER, PARTNER) or ours
        theirs = on_field(bus, ENEMY, SECOND_ENEMY) or theirs
        in_menu = bus.main != "BattleMainCB2" and bus.u8(bus.ram.gBattlerInMenuId) == PARTNER
        if in_menu or controller(bus, PARTNER) in _CHOOSING:
            ours.reverse()

    # Until the intro has sent a side out, its structure is that of the last battle.
    stage, at = bus.u32(bus.ram.gBattleMainFunc) & ~1, bus.cartridge.symbols
    opening = stage >= at["BeginBattleIntroDummy"]
    if opening and stage <= at["BattleIntroOpponentSendsOutMonAnimation"]:
        theirs = []
    if kind is BattleKind.SAFARI or (
        opening and stage <= at["BattleIntroPlayerSendsOutMonAnimation"]
    ):
        ours = []

    order = _menu_order(bus)[:party_size]
    indexes = (bus.u16(bus.ram.gBattlerPartyIndexes + 2 * battler) for battler in ours)
    slots = [order.index(index) if index in order else 0 for index in indexes]
    player, partner, *_ = *(fighter(bus, battler) for battler in ours), None, None
    enemy, second_enemy, *_ = *(fighter(bus, battler) for battler in theirs), None, None
    foes = pokemon.party(bus.cartridge, bus.read(bus.ram.gEnemyParty, PARTY_BYTES))
    if enemy and foes and flags & _GHOST:  # the Silph Scope renames it in its party alone
        enemy = replace(enemy, nickname=foes[0].nickname)
        if kind is BattleKind.GHOST or enemy.nickname == "GHOST":
            enemy = unidentified(enemy)
    chosen = bus.u8(bus.u32(bus.ram.gBattleStruct) + _REPLACEMENTS)
    return Battle(
        trainer=bool(flags & TRAINER),
        player=player,
        enemy=enemy,
        slot=slots[0] if slots else 0,
        enemies_left=sum(foe.hp > 0 for foe in foes),
        kind=kind,
        partner=partner,
        partner_slot=slots[1] if partner else None,
        second_enemy=second_enemy,
        chosen_slot=order.index(chosen) if ours == [PARTNER, PLAYER] and chosen in order else None,
    )


def _kind(flags: int) -> BattleKind:
    if flags & TRAINER:
        return BattleKind.DOUBLE if flags & DOUBLE else BattleKind.TRAINER
    if flags & _SAFARI:
        return BattleKind.SAFARI
    return BattleKind.GHOST if flags & (_GHOST | _UNVEILED) == _GHOST else BattleKind.WILD


def on_field(bus: Bus, *battlers: int) -> list[int]:
    """Returns those of some places in a double battle that are not empty."""
    absent = bus.u8(bus.ram.gAbsentBattlerFlags)
    return [battler for battler in battlers if not absent >> battler & 1]


def fighter(bus: Bus, battler: int) -> Pokemon | None:
    """Returns the Pokémon in one of the four places of the field."""
    raw, side = bus.read(bus.ram.gBattleMons + battler * FIGHTER.size, FIGHTER.size), battler & 1
    if (found := pokemon.fighter(bus.cartridge, raw, side == PLAYER)) is None:
        return None
    status, passing = _STATUSES.unpack(raw)
    third = bus.u32(bus.ram.gStatuses3 + 4 * battler)
    shared = bus.u16(bus.ram.gSideStatuses + 2 * side)
    if bus.u8(bus.ram.gSideTimers + _SIDE_TIMERS_SIZE * side + _MIST_TIMER):
        shared |= _CONDITIONS[Condition.MIST] >> 64  # a Guard Spec. sets the timer alone
    conditions = conditions_of(passing | third << 32 | shared << 64 | status << 80, _CONDITIONS)
    disabled, encored, taunt = bus.unpack(_LIMITS, bus.ram.gDisableStructs + battler * _LIMITS.size)
    barred = {disabled, *_imprisoned(bus, side)}
    if passing & _TORMENTED:
        barred.add(bus.u16(bus.ram.gLastMoves + 2 * battler))
    moves = tuple(
        replace(move, disabled=True)
        if move.id in barred
        or (encored and move.id != encored)
        or (taunt & 15 and not bus.cartridge.moves[move.id].power)
        else move
        for move in found.moves
    )
    if Condition.TRANSFORMED in conditions:  # that overwrites its species, and gives 5 PP a move
        index = bus.u16(bus.ram.gBattlerPartyIndexes + 2 * battler) % PARTY_SIZE
        if side == PLAYER and _in_party_menu(bus):
            index = _menu_order(bus).index(index)
        start = (bus.ram.gEnemyParty if side else bus.ram.gPlayerParty) + index * MEMBER.size
        itself = pokemon.member(bus.cartridge, bus.read(start, MEMBER.size)) or found
        found = replace(found, species=itself.species, dex_number=itself.dex_number)
        moves = tuple(replace(move, max_pp=max(move.pp, _COPIED_PP)) for move in moves)
    return replace(found, moves=moves, conditions=conditions)


def _imprisoned(bus: Bus, side: int) -> Iterator[int]:
    """Yields the moves that the other side has sealed."""
    for foe in side ^ 1, side ^ 3:
        if bus.u32(bus.ram.gStatuses3 + 4 * foe) & _IMPRISONS:
            yield from bus.unpack(_MOVES, bus.ram.gBattleMons + foe * FIGHTER.size)


def controller(bus: Bus, battler: int) -> str:
    """Returns the name of the routine that drives a battler."""
    return bus.routine(bus.ram.gBattlerControllerFuncs + 4 * battler)


def _in_party_menu(bus: Bus) -> bool:
    if bus.main in ("CB2_RunPokemonSummaryScreen", "CB2_SetUpPSS"):
        forgets_a_move = bus.u8(bus.u32(bus.ram.sMonSummaryScreen) + _SUMMARY_MODE)
        return not forgets_a_move
    return bus.main in ("CB2_InitPartyMenu", "CB2_UpdatePartyMenu")


def _menu_order(bus: Bus) -> tuple[int, ...]:
    address = (
        bus.ram.gBattlePartyCurrentOrder
        if _in_party_menu(bus)
        else bus.u32(bus.ram.gBattleStruct) + _PARTY_ORDER
    )
    a, b, c = bus.read(address, PARTY_SIZE // 2)
    order = (a >> 4, a & 15, b >> 4, b & 15, c >> 4, c & 15)
    return order if tuple(sorted(order)) == _FIELD_ORDER else _FIELD_ORDER
