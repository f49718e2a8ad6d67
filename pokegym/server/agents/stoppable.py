"""A launched policy on a thread of its own, so that a stop never waits for it."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import gymnasium as gym

from pokegym.envs.episode import Info
from pokegym.policies import Journal, Note, Policy
from pokegym.server.playthroughs.game_thread import GameThread

_Value = TypeVar("_Value")
_GRACE_SECONDS = 0.1  # that a script has to answer after a stop, so that its memory is kept


class Interrupted(BaseException):
    """A pause or a stop ends the turn. It is no `Exception`, which a policy might catch."""


class Signals:
    """The flags of one launch. `changed` is notified when they are set."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.paused = self.stopped = False
        self.wanted = False  # a person's wish for the game ends a turn as a stop does

    def set(self, *, paused: bool = False, stopped: bool = False) -> None:
        """Pauses, resumes or stops. A stop is final."""
        with self.changed:
            self.paused, self.stopped = paused, stopped or self.stopped
            self.changed.notify_all()

    def set_wanted(self, is_wanted: bool) -> None:
        """Says whether a person wants the game."""
        with self.changed:
            self.wanted = is_wanted
            self.changed.notify_all()


class StoppablePolicy(Policy):
    """Makes a policy and calls all its methods on one thread, while the caller waits.

    At a stop, or when a person wants the game, the caller is interrupted. A policy that is still
    busy is left behind: it can no longer use its journal, and its action is dropped.
    """

    def __init__(self, make: Callable[[], Policy], signals: Signals) -> None:
        self._signals, self._thread = signals, GameThread("policy")
        self._is_acting = self.is_abandoned = False
        self.acting_since: float | None = None  # by `time.monotonic`
        self._state: Any = None
        self._recording = threading.Lock()
        try:
            self._until_stopped(partial(self._make, make))
        except BaseException:
            self.close()
            raise
        self.profile = self.policy.profile

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        self.policy.env = self._thread.submit(partial(self.policy.wrap, env)).result()
        self.profile = self.policy.profile
        return self.policy.env

    def reset(self, seed: int) -> None:
        self.policy.journal = cast(Journal, _Journal(self))
        self._call(self.policy.reset, seed)

    def act(self, observation: Any, info: Info) -> Any:
        self._is_acting, self.acting_since = True, time.monotonic()
        try:
            return self._until_stopped(partial(self.policy.act, observation, info))
        finally:
            with self._recording:  # waits for an entry that is being written
                self._is_acting, self.acting_since = self.is_abandoned, None

    def observe(self, observation: Any, reward: float, done: bool, info: Info) -> None:
        if type(self.policy).observe is not Policy.observe:
            self._call(self.policy.observe, observation, reward, done, info)

    def tell(self, note: Note) -> None:
        self._call(self.policy.tell, note)

    def get_state(self) -> Any:
        if not self.is_abandoned:
            self._state = self._call(self.policy.get_state)
        return self._state

    def set_state(self, state: Any) -> None:
        self._call(self.policy.set_state, state)
        self._state = state

    def close(self, then: Callable[[], object] = bool) -> None:
        """Closes the policy and calls `then`, as soon as the policy is no longer busy."""

        def close() -> None:
            try:
                if hasattr(self, "policy"):
                    self.policy.close()
            finally:
                then()

        self._thread.close(close, wait=not self.is_abandoned)

    def _make(self, make: Callable[[], Policy]) -> None:
        self.policy = make()
        if not self._signals.stopped:
            self.policy.check()

    def _call(self, method: Callable[..., _Value], *arguments: Any) -> _Value | None:
        if self.is_abandoned:
            return None
        return self._thread.submit(partial(method, *arguments)).result()

    def _until_stopped(self, job: Callable[[], _Value]) -> _Value:
        signals, future = self._signals, self._thread.submit(job)

        def notify(_: object) -> None:
            with signals.changed:
                signals.changed.notify_all()

        future.add_done_callback(notify)
        with signals.changed:
            signals.changed.wait_for(lambda: future.done() or signals.stopped or signals.wanted)
            if not signals.changed.wait_for(future.done, _GRACE_SECONDS):
                self.is_abandoned = True
                raise Interrupted
        return future.result()


class _Journal:
    """The run's journal, which a policy that was stopped while it chose can no longer use."""

    def __init__(self, owner: StoppablePolicy) -> None:
        self._owner = owner

    def wait(self, seconds: float) -> None:
        """Sleeps, unless a pause or a stop ends the turn."""
        signals = self._owner._signals
        with signals.changed:
            if signals.changed.wait_for(
                lambda: signals.paused or signals.stopped or signals.wanted, seconds
            ):
                raise Interrupted

    def __getattr__(self, name: str) -> Any:
        found = self._unless_stopped(getattr, self._owner.journal, name)
        return partial(self._unless_stopped, found) if callable(found) else found

    def _unless_stopped(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        owner = self._owner
        with owner._recording:
            if owner._is_acting and (owner._signals.stopped or owner.is_abandoned):
                raise Interrupted
            return function(*args, **keywords)
