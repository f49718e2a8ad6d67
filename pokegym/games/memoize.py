"""Caching what is decoded from raw bytes, for no longer than its game is open."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

_MAX_CACHED = 512  # results of one decoder

Decoder = TypeVar("Decoder", bound=Callable[..., Any])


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
