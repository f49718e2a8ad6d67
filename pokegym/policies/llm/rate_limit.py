"""Spacing the calls of all processes on this machine to one model's server."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from pokegym.files import home

_LONGEST_QUEUE = 3600  # seconds; a later time is a damaged file's, or from before a clock's change


class RateLimit:
    """Keeps the time at which the next call may begin, in a file that processes share."""

    def __init__(self, name: str) -> None:
        self._path: Path = home() / "rate-limits" / hashlib.sha256(name.encode()).hexdigest()[:16]
        self._own = 0.0  # serves alone if the data folder is read-only

    def take(self, seconds: float) -> float:
        """Books a call that uses up so many seconds of the limit. Returns the wait until it."""
        return self._move(by=seconds, to=0)

    @contextmanager
    def paused(self, seconds: float) -> Iterator[None]:
        """Holds back every call while one waits as the server asked, unless that is interrupted."""
        self._move(by=0, to=seconds)
        try:
            yield
        except BaseException:  # a pause or a stop; the user's resume tries again at once
            self._move(by=-seconds, to=0)
            raise

    def _move(self, by: float, to: float) -> float:
        if by or to or self._path.exists():
            with suppress(OSError), FileLock(self._path.with_suffix(".lock")):
                with suppress(FileNotFoundError, ValueError):
                    self._own = float(self._path.read_text())
                wait = self._advance(by, to)
                self._path.write_text(str(self._own))
                return wait
        return self._advance(by, to)

    def _advance(self, by: float, to: float) -> float:
        now = time.time()
        wait = self._own - now if 0 < self._own - now < _LONGEST_QUEUE else 0.0
        self._own = now + max(wait + by, to)
        return wait
