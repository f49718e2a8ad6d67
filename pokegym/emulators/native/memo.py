"""Functions of RAM that are written in Python, and that the engine answers from a cache.

A query's function may read RAM and use other queries, and must depend on nothing else. It runs
only when the engine meets RAM that differs, in what it reads, from all that it has run on.
engine/env/memo.h has the engine's side.
"""

import ctypes
import struct
import threading
import weakref
from collections.abc import Callable, Hashable
from ctypes import c_uint32, c_void_p
from typing import Any, NamedTuple

import numpy as np

from pokegym.emulators.memory import Memory
from pokegym.emulators.native.emulator import NativeEmulator
from pokegym.emulators.native.library import allocated, engine
from pokegym.emulators.native.tracing import READ_QUERY, Read, Trace, TracedMemory

MISSING = 0  # as a result's number
MOST_QUERIES = 256

_READ = struct.Struct("<HHIII")

# Is given the RAM, and a function that returns the result of another query.
Function = Callable[[Memory, Callable[[int], Any]], Any]


class _Query(NamedTuple):
    function: Function
    pack: Callable[[Any], bytes] | None


class _Cache:
    """The engine's decision trees, and the Python value of each result in them."""

    def __init__(self) -> None:
        self.pointer = allocated(engine().memo_create())
        weakref.finalize(self, engine().engine_free, self.pointer).atexit = False
        self.values: dict[int, Any] = {}
        self.numbers: dict[Hashable, int] = {}

    def add(self, data: bytes) -> int:
        return allocated(engine().memo_add_value(self.pointer, data, len(data)))

    def pack(self, read: Read) -> bytes:
        words = read[-1]
        if isinstance(words, int):
            return _READ.pack(*read)
        if words not in self.numbers:
            self.numbers[words] = self.add(sum(1 << w for w in words).to_bytes(1 << 13, "little"))
        return _READ.pack(*read[:-1], self.numbers[words])


class Memo:
    """The queries of one game, and their cache. All of its machines in a process share it.

    Attributes:
        cache: The present cache. An empty one replaces it when it is full.
        misses: How often a query's function has run.
    """

    def __init__(self) -> None:
        self.cache, self.misses = _Cache(), 0
        self.queries: list[_Query] = []
        self.lock = threading.RLock()
        self._by_key: dict[Hashable, int] = {}

    def query(
        self, key: Hashable, function: Function, pack: Callable[[Any], bytes] | None = None
    ) -> int:
        """Returns a query's number. The first call with a key defines it.

        Args:
            key: What identifies it.
            function: Works its result out. That must be hashable or an array, and never change.
            pack: Turns a result into the bytes that the engine needs of it.
        """
        with self.lock:
            if key not in self._by_key:
                assert len(self.queries) < MOST_QUERIES
                self._by_key[key] = len(self.queries)
                self.queries.append(_Query(function, pack))
            return self._by_key[key]


class ReaderStruct(ctypes.Structure):
    """`Reader` in engine/env/memo.h."""

    _fields_ = (
        *(("memo", c_void_p), ("machine", c_void_p)),
        *(("missing", c_uint32), ("results", c_uint32 * MOST_QUERIES)),
    )


class Reader:
    """The results of queries on one machine's live RAM.

    Attributes:
        cache: The cache that it reads.
    """

    def __init__(self, memo: Memo, emulator: NativeEmulator, struct: ReaderStruct) -> None:
        self.memo, self._memory, self._struct = memo, emulator.memory, struct
        self._engine, self._pointer = engine(), ctypes.addressof(struct)
        self._look_up = self._engine.memo_look_up
        struct.machine = emulator.pointer
        self.renew()

    def renew(self) -> None:
        """Forgets its results, as it must after RAM has changed, and takes the present cache."""
        self.cache = self.memo.cache
        self._struct.memo = self.cache.pointer
        self._engine.memo_forget(self._pointer)

    def get(self, query: int) -> Any:
        """Returns a query's result."""
        return self.cache.values[self.number(query)]

    def number(self, query: int) -> int:
        """Returns the number of a query's result, which only an equal result has."""
        number: int
        while (number := self._look_up(self._pointer, query)) == MISSING:
            self.supply()
        return number

    def supply(self) -> None:
        """Works out the result that the last lookup lacked, and adds it to the cache."""
        query, memo, cache = self._struct.missing, self.memo, self.cache
        trace: Trace = {}

        def use(other: int) -> Any:
            trace[READ_QUERY, 0, other, 0, 0] = None
            return self.get(other)

        function, pack = memo.queries[query]
        value = function(TracedMemory(self._memory, trace), use)
        is_array = isinstance(value, np.ndarray)
        key = query, (value.shape, value.tobytes()) if is_array else value
        with memo.lock:
            reads = b"".join(map(cache.pack, trace))
            memo.misses += 1
            if (number := cache.numbers.get(key)) is None:
                number = cache.add(pack(value) if pack else b"")
                cache.values[number], cache.numbers[key] = value, number
            if not self._engine.memo_add_path(self._pointer, query, reads, len(trace), number):
                raise RuntimeError(f"{function} does not depend on RAM alone.")
            if cache is memo.cache and self._engine.memo_is_full(cache.pointer):
                memo.cache = _Cache()
