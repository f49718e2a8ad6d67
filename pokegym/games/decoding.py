"""Helpers that the decoders of all generations use."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from pokegym.games.parts import Status

_MAX_CACHED = 512  # results of one decoder
_STATUS_BITS = (
    (0x07, Status.ASLEEP),
    (0x88, Status.POISONED),
    (0x10, Status.BURNED),
    (0x20, Status.FROZEN),
    (0x40, Status.PARALYZED),
)

Decoder = TypeVar("Decoder", bound=Callable[..., Any])


def status_of(hp: int, bits: int) -> Status:
    """Returns a Pokémon's status, given its HP and its status byte."""
    ailments = (ailment for mask, ailment in _STATUS_BITS if bits & mask)
    return next(ailments, Status.OK) if hp else Status.FAINTED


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
