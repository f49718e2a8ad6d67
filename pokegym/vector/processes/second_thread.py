"""A worker's second thread, which puts the core of a worker that has finished back to use.

Steps differ in length, so in lock step one worker finishes well before another. An env cannot move
to the idle process, but the emulators release the GIL, so the idle core can come to the env.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable


class SecondThread:
    """Runs jobs on the calling thread, and on a second one from when the parent rings the bell."""

    def __init__(self, bell: int) -> None:
        self._waiting: deque[int] = deque()
        self._job: Callable[[int], None]
        self._helping = threading.Lock()
        self._error: BaseException | None = None
        threading.Thread(target=self._help, args=(bell,), daemon=True).start()

    def run(self, job: Callable[[int], None], envs: Iterable[int]) -> None:
        """Returns when the job is done for every env."""
        self._job = job
        self._waiting.extend(envs)
        self._work()
        with self._helping:
            if self._error is not None:
                raise self._error

    def _help(self, bell: int) -> None:
        while os.read(bell, 1):
            with self._helping:
                self._work()

    def _work(self) -> None:
        while self._error is None:
            try:
                index = self._waiting.popleft()
            except IndexError:
                return
            try:
                self._job(index)
            except BaseException as error:
                self._error = error
