"""A session on the native core: its step in one call, and its state from the engine's cache."""

import ctypes
from collections.abc import Callable, Hashable
from ctypes import c_uint32
from enum import IntEnum
from functools import partial
from typing import Any, ClassVar, Self
from weakref import WeakValueDictionary

from pokegym.emulators import Button, Memory
from pokegym.emulators.native.emulator import NativeEmulator
from pokegym.emulators.native.library import engine
from pokegym.emulators.native.memo import Memo, Reader, ReaderStruct
from pokegym.games.game import Game
from pokegym.games.state import GameState, lazy


class StepStatus(IntEnum):
    """`Status` in engine/env/step.h."""

    DONE = 0
    NEEDS_QUERY = 1
    NEEDS_PYTHON = 2
    FAULTED = 3


class _QueriedAttribute:
    """An attribute of a state that is the result of a query."""

    def __init__(self, name: str, query: int) -> None:
        self._name, self._query = name, query

    def __get__(self, state: GameState, owner: object = None) -> Any:
        attributes = state.__dict__
        value = attributes[self._name] = attributes["_use"](self._query)
        return value


class StateQueries:
    """Functions of a game's state as queries. Each lazy attribute of the state is one too.

    So a function is keyed by the values of the attributes that it uses, and not by their bytes.
    """

    _by_game: ClassVar["WeakValueDictionary[Game, Any]"] = WeakValueDictionary()

    def __init__(self, game: Game, memory: Memory) -> None:
        self.game, self.memo = game, Memo()
        kind = type(game.decode(memory))
        attributes = {
            name: _QueriedAttribute(name, self.of(name, found.decode))
            for name in dir(kind)
            if isinstance(found := getattr(kind, name), lazy) and name != "story"  # type: ignore[arg-type]
        }
        self._state_class = type(f"Queried{kind.__name__}", (kind,), attributes)

    @classmethod
    def shared(cls, game: Game, memory: Memory) -> Self:
        """Returns those of a game, which last as long as any session of it."""
        queries: Self = cls._by_game.get(game) or cls._by_game.setdefault(game, cls(game, memory))
        return queries

    def of(
        self,
        key: Hashable,
        function: Callable[[Any], Any],
        pack: Callable[[Any], bytes] | None = None,
    ) -> int:
        """Returns the query for a function of the state. The arguments are as for `Memo.query`."""
        return self.memo.query(key, partial(self._evaluate, function), pack)

    def state(self, memory: Memory, use: Callable[[int], Any]) -> GameState:
        """Returns a state of live memory, which asks `use` for its attributes."""
        state = self.game.decode(memory)
        object.__setattr__(state, "__class__", self._state_class)
        state.__dict__["_use"] = use
        return state

    def _evaluate(self, function: Callable[[Any], Any], memory: Memory, use: Any) -> Any:
        return function(self.state(memory, use))


class _StepStruct(ctypes.Structure):
    """`Step` in engine/env/step.h."""

    _fields_ = (
        ("reader", ReaderStruct),
        *((name, c_uint32) for name in ("takes_input", "press_rule", "usual_hold", "least_frames")),
        *((name, c_uint32) for name in ("most_frames", "poll_frames", "seen_frames")),
        *((name, c_uint32) for name in ("waits", "draws", "buttons", "frames", "hold", "held")),
    )


class NativeStepper:
    """Takes `Session.step` in the engine.

    Args:
        game: The game.
        emulator: Its machine.
        **timing: The fields of `Step` that count frames.
    """

    def __init__(self, game: Game, emulator: NativeEmulator, **timing: int) -> None:
        self.emulator, self.queries = emulator, StateQueries.shared(game, emulator.memory)
        takes_input = self.queries.memo.query(
            "Game.takes_input", lambda memory, _: game.takes_input(memory), lambda it: bytes([it])
        )
        press_rule = self.queries.memo.query(
            "Game.press_rule", lambda memory, _: game.press_rule(memory), bytes
        )
        self.struct = _StepStruct(takes_input=takes_input, press_rule=press_rule, **timing)
        self.reader = Reader(self.queries.memo, emulator, self.struct.reader)
        self.pointer, self._advance = ctypes.addressof(self.struct), engine().step_advance

    def step(self, buttons: int, waits: bool, draws: bool) -> tuple[int, int, Button]:
        """Takes a step, and returns the `hold`, `frames` and `held` of its press."""
        self.emulator.pointer  # noqa: B018  # refuses a closed emulator
        step = self.struct
        step.buttons, step.waits, step.draws, step.frames = buttons, waits, draws, 0
        if self.reader.cache is not self.reader.memo.cache:
            self.reader.renew()
        while status := self._advance(self.pointer):
            self.attend(status)
        return step.hold, step.frames, Button(step.held) if step.held else Button.NONE

    def attend(self, status: int) -> None:
        """Gives the engine the result that it lacks, or raises the machine's fault."""
        if status == StepStatus.FAULTED:
            raise self.emulator.fault()
        self.reader.supply()

    def state(self) -> GameState:
        """Returns the state, from the cache. It is only valid until the game moves."""
        return self.queries.state(self.emulator.memory, self.reader.get)
