"""The two sides of a battle."""

from dataclasses import replace

from pokegym.games.decoding import conditions_of, unidentified
from pokegym.games.gen1 import text
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.pokemon import FIGHTER, MEMBER, PARTY_SIZE, fighter
from pokegym.games.gen1.tables import Tables
from pokegym.games.parts import Battle, BattleKind, Condition, Pokemon, Stages
from pokegym.games.state import GameState

WILD_BATTLE, TRAINER_BATTLE = 1, 2  # values of IN_BATTLE
OLD_MAN, SAFARI = 1, 2  # values of BATTLE_TYPE

_NOT_SENT_OUT = 0xFF
_NEUTRAL_STAGE = 7
_COPIED_PP = 5
_TOWER = range(MAP_IDS["Pokémon Tower 1F"], MAP_IDS["Pokémon Tower 7F"] + 1)
_CONDITIONS = {  # in a side's three bytes
    Condition.CONFUSED: 0x80,
    Condition.MIST: 0x200,
    Condition.FOCUSED: 0x400,
    Condition.SUBSTITUTE: 0x1000,
    Condition.RECHARGING: 0x2000,
    Condition.SEEDED: 0x8000,
    Condition.BADLY_POISONED: 0x10000,
    Condition.LIGHT_SCREEN: 0x20000,
    Condition.REFLECT: 0x40000,
    Condition.TRANSFORMED: 0x80000,
}


def battle(tables: Tables, ram: bytes, state: GameState) -> Battle:
    """Returns `GameState.battle`, during one."""
    at, party = tables.addresses, state.party
    trainer = ram[at.IN_BATTLE] == TRAINER_BATTLE
    kind = BattleKind.TRAINER if trainer else BattleKind.WILD
    slot = min(ram[at.FIGHTER_SLOT], max(len(party) - 1, 0))
    player = enemy = None
    if ram[at.BATTLE_TYPE] == SAFARI and not trainer:
        kind = BattleKind.SAFARI
    else:
        ours = at.FIGHTER, at.FIGHTER_NICKNAME, at.FIGHTER_DISABLED
        player = _side(tables, ram, *ours, at.FIGHTER_STAGES, at.FIGHTER_CONDITIONS)
        if player and party:
            player = replace(player, experience=party[slot].experience)
            player = _as_itself(player, party[slot].species, party[slot].dex_number)
    if not trainer or ram[at.ENEMY_SLOT] != _NOT_SENT_OUT:
        theirs = at.ENEMY, at.ENEMY_NICKNAME, at.ENEMY_DISABLED
        enemy = _side(tables, ram, *theirs, at.ENEMY_STAGES, at.ENEMY_CONDITIONS)
    if enemy and (species := tables.species.get(ram[at.ENEMY_SPECIES])):
        enemy = _as_itself(enemy, species.name, species.dex_number)
    if not trainer and state.map_id in _TOWER:
        if all(item.name != "SILPH SCOPE" for item in state.bag):
            kind = BattleKind.GHOST
        if enemy and (kind is BattleKind.GHOST or enemy.nickname == "GHOST"):
            enemy = unidentified(enemy)
    left = int(enemy is not None and enemy.hp > 0)
    if trainer:
        # The party's copy of the one on the field lags behind.
        for i in range(min(ram[at.ENEMY_PARTY_COUNT], PARTY_SIZE)):
            hp = at.ENEMY_PARTY_HP + i * MEMBER.size
            left += (enemy is None or i != ram[at.ENEMY_SLOT]) and any(ram[hp : hp + 2])
    return Battle(trainer, player, enemy, slot, min(left, PARTY_SIZE), kind)


def _side(
    tables: Tables, ram: bytes, data: int, name: int, disabled: int, stages: int, conditions: int
) -> Pokemon | None:
    raw, nickname = ram[data : data + FIGHTER.size], ram[name : name + text.NAME_SIZE]
    if (pokemon := fighter(tables, raw, nickname, ram[disabled] >> 4)) is None:
        return None
    attack, defense, speed, special, accuracy, evasion = (
        min(stage - _NEUTRAL_STAGE, 6) if stage else 0 for stage in ram[stages : stages + 6]
    )
    flags = int.from_bytes(ram[conditions : conditions + 3], "little")
    return replace(
        pokemon,
        stages=Stages(attack, defense, speed, special, special, accuracy, evasion),
        conditions=conditions_of(flags, _CONDITIONS),
    )


def _as_itself(pokemon: Pokemon, species: str, dex_number: int) -> Pokemon:
    """Returns a side with its own species, which Transform overwrites."""
    if Condition.TRANSFORMED not in pokemon.conditions:
        return pokemon
    moves = tuple(replace(move, max_pp=max(move.pp, _COPIED_PP)) for move in pokemon.moves)
    return replace(pokemon, species=species, dex_number=dex_number, moves=moves)
