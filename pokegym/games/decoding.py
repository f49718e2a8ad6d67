"""Helpers that the decoders of all generations use."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

from pokegym.games.parts import Condition, Pokemon, Stats, Status

_MAX_CACHED = 512  # results of one decoder
_STATUS_BITS = (
    (0x07, Status.ASLEEP),
    (0x88, Status.POISONED),
    (0x10, Status.BURNED),
    (0x20, Status.FROZEN),
    (0x40, Status.PARALYZED),
)

Decoder = TypeVar("Decoder", bound=Callable[..., Any])


def status_of(hp: int, byte: int) -> Status:
    """Returns a Pokémon's status, given its HP and its status byte."""
    ailments = (ailment for mask, ailment in _STATUS_BITS if byte & mask)
    return next(ailments, Status.OK) if hp else Status.FAINTED


def conditions_of(flags: int, masks: Mapping[Condition, int]) -> tuple[Condition, ...]:
    """Returns the conditions that have a bit set."""
    return tuple(condition for condition, mask in masks.items() if flags & mask)


def unidentified(foe: Pokemon) -> Pokemon:
    """Returns what can be seen of a ghost without the Silph Scope: its level and its health."""
    name, stats = "GHOST", Stats(0, 0, 0, 0, 0)
    return Pokemon(name, 0, name, foe.level, foe.hp, foe.max_hp, foe.status, (), (), stats, 0)


def bits(*positions: int) -> int:
    """Returns the number that has these bits set."""
    return sum(1 << position for position in set(positions))


def set_bits(number: int) -> tuple[int, ...]:
    """Returns the positions of the bits that are set."""
    return tuple(n for n in range(number.bit_length()) if number >> n & 1)


def memoized(decoder: Decoder) -> Decoder:
    """Caches a pure function of a game's tables and raw bytes.

    The cache lies in the tables' `results`, a `defaultdict(dict)`. `functools.lru_cache` would
    keep the tables of closed games alive.
    """

    @wraps(decoder)
    def cached(tables: Any, *arguments: object) -> Any:
        results = tables.results[decoder]
        try:
            return results[arguments]
        except KeyError:
            if len(results) >= _MAX_CACHED:
                results.clear()
            result = results[arguments] = decoder(tables, *arguments)
            return result

    return cast(Decoder, cached)
