"""The party, and the two sides of a battle."""

from struct import Struct

from pokegym.games.decoding import memoized, status_of
from pokegym.games.gen1 import text
from pokegym.games.gen1.tables import Tables
from pokegym.games.parts import Battle, Move, Pokemon, Stats
from pokegym.games.world import Species

WILD_BATTLE, TRAINER_BATTLE = 1, 2  # values of `IN_BATTLE`
PARTY_SIZE = 6

# Species, HP, status, types, moves, experience, PP, level, then maximum HP and the four stats.
_MEMBER = Struct(">BHxB2sx4s2x3s12x4sB5H")
# Species, HP, status, types, moves, level, maximum HP and the four stats, then PP.
_FIGHTER = Struct(">BHxB2sx4s2xB5H4s")
_NOT_SENT_OUT = 0xFF
_UNKNOWN = Species("?", 0)


def party(tables: Tables, ram: bytes) -> tuple[Pokemon, ...]:
    """Returns `GameState.party`."""
    at = tables.addresses
    return _party(tables, ram[at.PARTY_COUNT : at.PARTY_END])


def battle(tables: Tables, ram: bytes, members: tuple[Pokemon, ...]) -> Battle:
    """Returns `GameState.battle`, during one."""
    at = tables.addresses
    trainer = ram[at.IN_BATTLE] == TRAINER_BATTLE
    slot = min(ram[at.FIGHTER_SLOT], max(len(members) - 1, 0))
    player = _fighter(
        tables,
        ram[at.FIGHTER : at.FIGHTER + _FIGHTER.size],
        ram[at.FIGHTER_NICKNAME : at.FIGHTER_NICKNAME + text.NAME_SIZE],
        ram[at.FIGHTER_DISABLED] >> 4,
        members[slot].experience if members else 0,
    )
    enemy = None
    if not trainer or ram[at.ENEMY_SLOT] != _NOT_SENT_OUT:
        enemy = _fighter(
            tables,
            ram[at.ENEMY : at.ENEMY + _FIGHTER.size],
            ram[at.ENEMY_NICKNAME : at.ENEMY_NICKNAME + text.NAME_SIZE],
            ram[at.ENEMY_DISABLED] >> 4,
            0,
        )
    left = int(enemy is not None and enemy.hp > 0)
    if trainer:
        # The party's copy of the one on the field lags behind.
        for i in range(min(ram[at.ENEMY_PARTY_COUNT], PARTY_SIZE)):
            hp = at.ENEMY_PARTY_HP + i * _MEMBER.size
            left += (enemy is None or i != ram[at.ENEMY_SLOT]) and any(ram[hp : hp + 2])
    return Battle(trainer, player, enemy, slot, min(left, PARTY_SIZE))


@memoized
def _party(tables: Tables, data: bytes) -> tuple[Pokemon, ...]:
    at, members = tables.addresses, []
    for i in range(min(data[0], PARTY_SIZE)):
        start = at.PARTY - at.PARTY_COUNT + i * _MEMBER.size
        species, hp, status, types, moves, experience, pp, level, *stats = _MEMBER.unpack_from(
            data, start
        )
        # The count rises before the nickname prompt, and the stats are the last to be written.
        if species != data[at.PARTY_SPECIES - at.PARTY_COUNT + i] or not all(stats):
            break
        nickname = text.name_at(data, at.PARTY_NICKNAMES - at.PARTY_COUNT + i * text.NAME_SIZE)
        known = _moves(tables, moves, pp, 0)
        points = int.from_bytes(experience)
        members.append(
            _pokemon(tables, species, nickname, level, hp, status, types, known, stats, points)
        )
    return tuple(members)


@memoized
def _fighter(
    tables: Tables, data: bytes, name: bytes, disabled: int, experience: int
) -> Pokemon | None:
    species, hp, status, types, moves, level, *stats, pp = _FIGHTER.unpack(data)
    if not species or not stats[0]:
        return None
    known = _moves(tables, moves, pp, disabled)
    nickname = text.decode(name)
    return _pokemon(tables, species, nickname, level, hp, status, types, known, stats, experience)


def _moves(tables: Tables, numbers: bytes, pp: bytes, disabled: int) -> tuple[Move, ...]:
    """`disabled` counts slots from 1. The top two bits of a PP byte count the PP Ups used."""
    moves = []
    for slot, number in enumerate(numbers.partition(b"\0")[0]):
        data = tables.move(number)
        left, ups = pp[slot] & 0x3F, pp[slot] >> 6
        most = data.pp + ups * min(data.pp // 5, 7)
        # A move copied by Mimic keeps the PP of its slot.
        moves.append(Move(number, data.name, left, max(most, left), slot + 1 == disabled))
    return tuple(moves)


def _pokemon(
    tables: Tables,
    number: int,
    nickname: str,
    level: int,
    hp: int,
    status: int,
    types: bytes,
    moves: tuple[Move, ...],
    stats: list[int],
    experience: int,
) -> Pokemon:
    species = tables.species.get(number, _UNKNOWN)
    max_hp, attack, defense, speed, special = stats
    return Pokemon(
        species=species.name,
        dex_number=species.dex_number,
        nickname=nickname,
        level=level,
        hp=min(hp, max_hp),
        max_hp=max_hp,
        status=status_of(hp, status & 0x7F),  # the top bit is poison only in later generations
        types=tuple(dict.fromkeys(tables.types.get(kind, "normal") for kind in types)),
        moves=moves,
        stats=Stats(attack, defense, speed, special, special),
        experience=experience,
    )
