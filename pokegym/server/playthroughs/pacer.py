"""Slowing a game down for people to watch."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from pokegym.emulators import Button, Emulator, Pixels
from pokegym.games.session import STEP_FRAMES, Press, Session
from pokegym.recording.real_time import CONSOLE_RATE, FrameClock, HookedEmulator

FRAME_RATE = 30  # pictures a second that a viewer gets at most

_SLACK_SECONDS = 1
_MAX_PACED_SECONDS = 20  # of one action; the rest runs at full speed


class Pacer:
    """Slows actions down, and keeps the picture that viewers get.

    The unmodified game is shown within each press. The fast path draws only the end of one.
    `pace` takes whether a person chose the action, and returns the speed factor; 0 for no limit.
    """

    picture: Pixels  # the newest, which may be from the middle of a press

    def __init__(self, pace: Callable[[bool], float]) -> None:
        self._pace, self._manual = pace, False
        self._clock = FrameClock()
        self._until = self._slept_at = 0.0
        self._is_muted: Callable[[], bool] = bool

    @property
    def has_slack(self) -> bool:
        """Whether the game has lately had time to spare."""
        return time.monotonic() - self._slept_at < _SLACK_SECONDS

    @contextmanager
    def action(
        self, session: Session, is_muted: Callable[[], bool], manual: bool
    ) -> Iterator[None]:
        """Paces the presses of a block, but for those that replay steps that are logged already."""
        emulator, self._is_muted = session.emulator, is_muted
        self._until, self._manual = 0.0, manual
        if session.fidelity == "exact" and self._pace(self._manual):
            session.emulator = cast(Emulator, HookedEmulator(emulator, self._run))
        try:
            yield
        finally:
            session.emulator = emulator

    def pressed(self, session: Session, press: Press) -> None:
        """Waits out a press that was not shown as it went."""
        if not isinstance(session.emulator, HookedEmulator) or not press.frames:
            self._wait(min(press.frames, STEP_FRAMES) or STEP_FRAMES)

    def _present_pace(self) -> float:
        # The clock starts at the first press, since a model may think for long before it.
        self._until = self._until or time.monotonic() + _MAX_PACED_SECONDS
        return 0 if self._is_muted() or time.monotonic() > self._until else self._pace(self._manual)

    def _run(self, emulator: Emulator, frames: int, buttons: Button, draw: bool) -> None:
        while frames > 0 and (pace := self._present_pace()):
            part = min(max(round(pace * CONSOLE_RATE / FRAME_RATE), 1), frames)
            emulator.run(part, buttons, draw=True)
            self.picture, frames = emulator.screen(), frames - part
            self._wait(part)
        emulator.run(frames, buttons, draw=draw)

    def _wait(self, frames: int) -> None:
        if (pace := self._present_pace()) and self._clock.wait(frames, pace):
            self._slept_at = time.monotonic()
