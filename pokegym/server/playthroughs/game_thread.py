"""The thread that owns the game. Requests take turns on it, so their actions never interleave."""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from pokegym.server import limits
from pokegym.server.errors import ConflictError

_Value = TypeVar("_Value")
_CLOSING_SECONDS = 10  # that the action in progress is waited for at a stop


class GameThread:
    """Runs jobs in the order in which they come, and idle work whenever there is none."""

    def __init__(self, name: str = "game") -> None:
        self.idle: Callable[[], bool] = bool  # does one piece of work; true if there may be more
        self.after_job: Callable[[], object] = bool  # runs before the job's caller is answered
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._jobs = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    @property
    def is_wanted(self) -> bool:
        """Whether a job is waiting."""
        return not self._jobs.empty()

    def submit(self, job: Callable[[], _Value]) -> Future[_Value]:
        """Queues a job."""
        future: Future[_Value] = Future()
        self._jobs.put((job, future))
        return future

    def check_room(self) -> None:
        """Rejects a request when too many wait already."""
        if self._jobs.qsize() >= limits.MAX_QUEUED:
            raise ConflictError(f"{limits.MAX_QUEUED} requests are waiting for the game already.")

    async def call(self, job: Callable[[], _Value]) -> _Value:
        """Returns a job's result. One that cannot begin in time is refused, and never runs."""
        self.check_room()
        future = self.submit(job)
        waiting = asyncio.wrap_future(future)
        await asyncio.wait([waiting], timeout=limits.MAX_QUEUE_SECONDS)
        if future.cancel():
            raise ConflictError(
                f"The game was busy for {limits.MAX_QUEUE_SECONDS} s, perhaps with a model "
                "that is thinking. Nothing was done."
            )
        return await waiting

    async def catch_up(self) -> None:
        """Returns when the action in progress and the jobs that wait are done, or take too long."""
        await asyncio.wait([asyncio.wrap_future(self.submit(bool))], timeout=_CLOSING_SECONDS)

    def close(self, last_job: Callable[[], object], *, wait: bool = True) -> None:
        """Ends the thread after the jobs that wait, and one more."""
        self.submit(last_job)
        self._jobs.put(None)
        self._thread.join(_CLOSING_SECONDS if wait else 0)

    def _work(self) -> None:
        while True:
            while self._jobs.empty() and self.idle():
                pass
            if (item := self._jobs.get()) is None:
                return
            job, future = item
            if not future.set_running_or_notify_cancel():
                continue
            try:
                try:
                    value = job()
                finally:
                    self.after_job()
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(value)
