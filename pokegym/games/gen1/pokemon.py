"""Pokémon: in the party, in the PC and on the field of a battle."""

from struct import Struct

from pokegym.games.decoding import memoized, status_of
from pokegym.games.gen1 import text
from pokegym.games.gen1.tables import Tables
from pokegym.games.parts import Move, Pokemon, Stats, StoredPokemon
from pokegym.games.tables import Species

PARTY_SIZE = 6

# Species, HP, status, types, moves, experience, PP, level, then maximum HP and the four stats.
MEMBER = Struct(">BHxB2sx4s2x3s12x4sB5H")
# Species, HP, status, types, moves, level, maximum HP and the four stats, then PP.
FIGHTER = Struct(">BHxB2sx4s2xB5H4s")
_STORED = Struct(">B2xB4x4s21x")  # species, level, moves
_BOX_SIZE = 20
_BOX_NUMBER = 0x7F  # in BOX_NUMBER
_UNKNOWN = Species("?", 0)


def party(tables: Tables, ram: bytes) -> tuple[Pokemon, ...]:
    """Returns `GameState.party`."""
    at = tables.addresses
    return _party(tables, ram[at.PARTY_COUNT : at.PARTY_END])


def boxed(tables: Tables, ram: bytes) -> tuple[StoredPokemon, ...]:
    """Returns `GameState.boxes`. The boxes other than the current one are not in work RAM."""
    at = tables.addresses
    return _boxed(tables, ram[at.BOX_COUNT : at.BOX_END], ram[at.BOX_NUMBER] & _BOX_NUMBER)


@memoized
def _boxed(tables: Tables, data: bytes, box: int) -> tuple[StoredPokemon, ...]:
    at, found = tables.addresses, []
    for slot in range(min(data[0], _BOX_SIZE)):
        start = at.BOX - at.BOX_COUNT + slot * _STORED.size
        number, level, numbers = _STORED.unpack_from(data, start)
        name, dex_number, *_ = tables.species.get(number, _UNKNOWN)
        nickname = text.name_at(data, at.BOX_NICKNAMES - at.BOX_COUNT + slot * text.NAME_SIZE)
        moves = tuple(tables.move(move).name for move in numbers.partition(b"\0")[0])
        found.append(StoredPokemon(box, slot, name, dex_number, nickname, level, moves))
    return tuple(found)


@memoized
def _party(tables: Tables, data: bytes) -> tuple[Pokemon, ...]:
    at, members = tables.addresses, []
    for i in range(min(data[0], PARTY_SIZE)):
        start = at.PARTY - at.PARTY_COUNT + i * MEMBER.size
        species, hp, status, types, moves, experience, pp, level, *stats = MEMBER.unpack_from(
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
def fighter(tables: Tables, data: bytes, name: bytes, disabled: int) -> Pokemon | None:
    """Returns a Pokémon on the field, without its experience, stages and conditions."""
    species, hp, status, types, moves, level, *stats, pp = FIGHTER.unpack(data)
    if not species or not stats[0]:
        return None
    known = _moves(tables, moves, pp, disabled)
    nickname = text.decode(name)
    return _pokemon(tables, species, nickname, level, hp, status, types, known, stats, 0)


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
