"""Pokémon, from the encrypted structures of a party or a box and the plain ones of a battle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from struct import Struct
from typing import NamedTuple

from pokegym.games.decoding import memoized, status_of
from pokegym.games.gen3 import text
from pokegym.games.gen3.cartridge import Cartridge, type_names
from pokegym.games.parts import Move, Pokemon, Stages, Stats, Status, StoredPokemon
from pokegym.games.tables import Species

_STORED = Struct("<II10sxB8xH2x48s")  # personality, trainer id, nickname, flags, checksum, secret
MEMBER = Struct("<80sIBx7H")  # that, status, level, HP, stats
# Species, stats, moves, stages, ability, types, PP, HP, level, most HP, item, nickname, PP Ups,
# experience, personality, status
FIGHTER = Struct("<H5H4H5x7sB2Bx4BHBxHH11sB8xIII8x")
BOX_SIZE, BOX_COUNT = 30, 14
BOX_BYTES = BOX_SIZE * _STORED.size
PARTY_SIZE = 6
PARTY_BYTES = PARTY_SIZE * MEMBER.size

_WORDS = Struct("<12I")
_HALF_WORDS = Struct("<24H")
_GROWTH = Struct("<HHIB")  # species, item, experience, PP Ups
_SECOND_ABILITY = 7  # the offset in the last section of the byte whose top bit tells
_NEUTRAL_STAGE = 6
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


class _Secret(NamedTuple):
    """What a party's slot and a box's have in common. An egg has the species `None`."""

    species: Species | None
    nickname: bytes
    personality: int
    item: int = 0
    experience: int = 0
    moves: tuple[Move, ...] = ()
    ability: str | None = None


def _secret(cartridge: Cartridge, raw: bytes) -> _Secret | None:
    personality, trainer, nickname, flags, checksum, secret = _STORED.unpack(raw)
    if not flags & _HAS_SPECIES:
        return None
    for data in _decryptions(_WORDS.unpack(secret), personality, trainer):
        if sum(_HALF_WORDS.unpack(data)) & 0xFFFF == checksum:
            break
    else:
        return None
    if flags & _IS_EGG:
        return _Secret(None, nickname, personality)
    order = _SECTION_ORDERS[personality % len(_SECTION_ORDERS)]
    number, item, experience, pp_ups = _GROWTH.unpack_from(data, order.index(0) * _SECTION_SIZE)
    attacks = _ATTACKS.unpack_from(data, order.index(1) * _SECTION_SIZE)
    if (species := cartridge.species.get(number)) is None:
        return None
    moves = _moves(cartridge, attacks[:4], attacks[4:], pp_ups)
    second = data[order.index(3) * _SECTION_SIZE + _SECOND_ABILITY] >> 7
    ability = species.abilities[-second] if species.abilities else None
    return _Secret(species, nickname, personality, item, experience, moves, ability)


@memoized
def member(cartridge: Cartridge, raw: bytes) -> Pokemon | None:
    """Returns the Pokémon in a party's slot. An egg has no HP and no moves."""
    stored, status, level, hp, max_hp, *stats = MEMBER.unpack(raw)
    if not _is_possible(level, hp, max_hp) or (it := _secret(cartridge, stored)) is None:
        return None
    if it.species is None:
        return Pokemon("EGG", 0, "EGG", level, 0, max_hp, Status.OK, (), (), Stats(*stats), 0)
    plain = _pokemon(
        it.species, it.nickname, level, hp, max_hp, status, it.moves, stats, it.experience
    )
    return _with_secrets(cartridge, plain, it.item, it.ability, it.personality)


@memoized
def box(cartridge: Cartridge, raw: bytes, number: int) -> tuple[StoredPokemon, ...]:
    """Returns the Pokémon in a box."""
    found = []
    for slot in range(BOX_SIZE):
        it = _secret(cartridge, raw[slot * _STORED.size :][: _STORED.size])
        if it and it.species:
            names = it.species.name, it.species.dex_number, text.decode(it.nickname)
            level, moves = cartridge.level(it.species, it.experience), (m.name for m in it.moves)
            found.append(StoredPokemon(number, slot, *names, level, tuple(moves)))
        elif it:
            found.append(StoredPokemon(number, slot, "EGG", 0, "EGG", 0, ()))
    return tuple(found)


@memoized
def fighter(cartridge: Cartridge, raw: bytes, is_ours: bool) -> Pokemon | None:
    """Returns a Pokémon on the field of a battle, without its conditions."""
    fields = FIGHTER.unpack(raw)
    stats, moves, stages, ability = fields[1:6], fields[6:10], fields[10], fields[11]
    types, pp = fields[12:14], fields[14:18]
    hp, level, max_hp, item, nickname, pp_ups, experience, personality, status = fields[18:]
    species = cartridge.species.get(fields[0])
    if species is None or not _is_possible(level, hp, max_hp):
        return None
    species = species._replace(types=type_names(*types))  # a battle can change them
    known = _moves(cartridge, moves, pp, pp_ups)
    plain = _pokemon(species, nickname, level, hp, max_hp, status, known, stats, experience)
    plain = replace(plain, stages=Stages(*(min(stage - _NEUTRAL_STAGE, 6) for stage in stages)))
    if not is_ours:
        return plain
    return _with_secrets(cartridge, plain, item, cartridge.ability(ability), personality)


def _with_secrets(
    cartridge: Cartridge, pokemon: Pokemon, item: int, ability: str | None, personality: int
) -> Pokemon:
    """Adds what only its trainer knows."""
    held = cartridge.items[item].name if item in cartridge.items else None
    return replace(
        pokemon, item=held, ability=ability or None, nature=cartridge.nature(personality) or None
    )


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
    cartridge: Cartridge, ids: Sequence[int], pp: Sequence[int], pp_ups: int
) -> tuple[Move, ...]:
    moves = []
    for slot, move_id in enumerate(ids):
        if data := cartridge.moves.get(move_id):
            most = data.pp + data.pp * (pp_ups >> 2 * slot & 3) // 5  # a PP Up adds a fifth
            moves.append(Move(move_id, data.name, min(pp[slot], most), most))
    return tuple(moves)
