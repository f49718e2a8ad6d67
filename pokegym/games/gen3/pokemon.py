"""Pokémon, from the encrypted structures of a party and the plain ones of a battle."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from struct import Struct

from pokegym.games.decoding import memoized, status_of
from pokegym.games.gen3 import text
from pokegym.games.gen3.cartridge import Cartridge, type_names
from pokegym.games.parts import Move, Pokemon, Stats, Status
from pokegym.games.world import Species

# Personality, trainer id, nickname, flags, checksum, encrypted data, status, level, HP, stats
MEMBER = Struct("<II10sxB8xH2x48sIBx7H")
# Species, stats, moves, types, PP, HP, level, most HP, nickname, PP Ups, experience, status
FIGHTER = Struct("<H5H4H13x2Bx4BHBxH2x11sB8xI4xI8x")
PARTY_SIZE = 6
PARTY_BYTES = PARTY_SIZE * MEMBER.size

_WORDS = Struct("<12I")
_HALF_WORDS = Struct("<24H")
_GROWTH = Struct("<H2xIB")  # species, experience, PP Ups
_ATTACKS = Struct("<4H4B")
_SECTION_SIZE = 12
_SECTION_ORDERS = tuple(permutations(range(4)))  # by personality; 0 is growth, 1 is attacks
_HAS_SPECIES = 2
_IS_EGG = 4
_MAX_LEVEL = 100


@memoized
def party(cartridge: Cartridge, raw: bytes) -> tuple[Pokemon, ...]:
    """Returns the members of a party that are completely written."""
    slots = (raw[start : start + MEMBER.size] for start in range(0, PARTY_BYTES, MEMBER.size))
    return tuple(found for slot in slots if (found := member(cartridge, slot)))


@memoized
def member(cartridge: Cartridge, raw: bytes) -> Pokemon | None:
    """Returns the Pokémon in a party's slot. An egg has no HP and no moves."""
    personality, trainer, nickname, flags, checksum, secret, status, level, hp, max_hp, *stats = (
        MEMBER.unpack(raw)
    )
    if not flags & _HAS_SPECIES or not _is_possible(level, hp, max_hp):
        return None
    for data in _decryptions(_WORDS.unpack(secret), personality, trainer):
        if sum(_HALF_WORDS.unpack(data)) & 0xFFFF == checksum:
            break
    else:
        return None
    if flags & _IS_EGG:
        return Pokemon("EGG", 0, "EGG", level, 0, max_hp, Status.OK, (), (), Stats(*stats), 0)
    order = _SECTION_ORDERS[personality % len(_SECTION_ORDERS)]
    number, experience, pp_ups = _GROWTH.unpack_from(data, order.index(0) * _SECTION_SIZE)
    attacks = _ATTACKS.unpack_from(data, order.index(1) * _SECTION_SIZE)
    species = cartridge.species.get(number)
    if species is None:
        return None
    moves = _moves(cartridge, attacks[:4], attacks[4:], pp_ups)
    return _pokemon(species, nickname, level, hp, max_hp, status, moves, stats, experience)


@memoized
def fighter(cartridge: Cartridge, raw: bytes, disabled_move: int) -> Pokemon | None:
    """Returns a Pokémon on the field of a battle."""
    fields = FIGHTER.unpack(raw)
    stats, moves, types, pp = fields[1:6], fields[6:10], fields[10:12], fields[12:16]
    hp, level, max_hp, nickname, pp_ups, experience, status = fields[16:]
    species = cartridge.species.get(fields[0])
    if species is None or not _is_possible(level, hp, max_hp):
        return None
    species = species._replace(types=type_names(*types))  # a battle can change them
    known = _moves(cartridge, moves, pp, pp_ups, disabled_move)
    return _pokemon(species, nickname, level, hp, max_hp, status, known, stats, experience)


def _pokemon(
    species: Species,
    nickname: bytes,
    level: int,
    hp: int,
    max_hp: int,
    status: int,
    moves: tuple[Move, ...],
    stats: Sequence[int],
    experience: int,
) -> Pokemon:
    return Pokemon(
        species=species.name,
        dex_number=species.dex_number,
        nickname=text.decode(nickname),
        level=level,
        hp=hp,
        max_hp=max_hp,
        status=status_of(hp, status),
        types=species.types,
        moves=moves,
        stats=Stats(*stats),
        experience=experience,
    )


def _decryptions(words: Sequence[int], personality: int, trainer: int) -> Iterator[bytes]:
    """Yields the usual decryption, then those for data that the game is working on.

    The game decrypts and encrypts in place, a word at a time, and a frame can end anywhere in that.
    """
    key, count = personality ^ trainer, len(words)
    masks = [[key] * count, [0] * count]
    yield from (_xor(words, mask) for mask in masks)
    for before, after in ((0, key), (key, 0)):
        for index in range(count):
            for current in (after, personality, trainer):
                yield _xor(words, [before] * index + [current] + [after] * (count - index - 1))


def _xor(words: Sequence[int], masks: Sequence[int]) -> bytes:
    return _WORDS.pack(*(word ^ mask for word, mask in zip(words, masks, strict=True)))


def _is_possible(level: int, hp: int, max_hp: int) -> bool:
    return 0 < level <= _MAX_LEVEL and hp <= max_hp and max_hp > 0


def _moves(
    cartridge: Cartridge, ids: Sequence[int], pp: Sequence[int], pp_ups: int, disabled: int = 0
) -> tuple[Move, ...]:
    moves = []
    for slot, move_id in enumerate(ids):
        if data := cartridge.moves.get(move_id):
            most = data.pp + data.pp * (pp_ups >> 2 * slot & 3) // 5  # a PP Up adds a fifth
            moves.append(Move(move_id, data.name, min(pp[slot], most), most, move_id == disabled))
    return tuple(moves)
