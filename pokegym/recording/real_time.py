"""Running a game at the console's speed, for the viewer and the server."""

import time
from collections.abc import Callable
from typing import Any

from pokegym.emulators import Button, Emulator

CONSOLE_RATE = 4_194_304 / 70_224  # frames a second, on either console
_MAX_LAG_SECONDS = 0.1  # the most that is caught up by running faster


class FrameClock:
    """Holds a loop to a multiple of the console's speed."""

    _due = 0.0

    def wait(self, frames: int, pace: float) -> bool:
        """Sleeps until so many more frames are due, and returns whether that took any time."""
        now = time.monotonic()
        self._due = max(self._due, now - _MAX_LAG_SECONDS) + frames / CONSOLE_RATE / pace
        time.sleep(max(self._due - now, 0))
        return self._due > now


class HookedEmulator:
    """An emulator whose frames go through a function."""

    def __init__(self, emulator: Emulator, run: Callable[..., None]) -> None:
        self._emulator, self._run = emulator, run

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        self._run(self._emulator, frames, buttons, draw)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._emulator, name)
