"""The workers: handing them jobs, collecting the results, and replacing those that die."""

import os
import pickle
import secrets
import select
import time
import warnings
import weakref
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import IO, Any

from pokegym.errors import PokegymError, UsageError
from pokegym.vector.buffers import nameless_file
from pokegym.vector.messages import Loss, Raised, Setup
from pokegym.vector.processes.process import Process

PROBATION = 10_000  # jobs that a new worker must finish before earlier failures are forgotten
_TICK = 0.25  # seconds between two looks at the pulses
_START_UP = 300.0  # seconds that a worker may take to make its envs, on a slow file system
_TO_CLOSE = 10.0  # seconds that an idle worker has to close its envs
_TO_LEAVE = 1.0  # seconds that a busy or failed one has


class WorkerError(PokegymError):
    """A worker process hung, or died again and again."""


@dataclass(eq=False)
class _Worker:
    """A share of the envs, and the process that has them now."""

    envs: range
    process: Process
    jobs: dict[int, tuple[str, Any, bool]] = field(default_factory=dict)  # unanswered, by env
    failures: int = 0
    finished: int = 0  # jobs, by this process
    pulse: int | None = None  # at the last look
    silence: float = 0.0  # seconds
    torn: bool = False  # set while the books and the socket disagree, as Ctrl-C may leave them

    @property
    def queue(self) -> int:
        """The jobs that it has not begun."""
        return self.finished + len(self.jobs) - self.process.pulse[0]


class Pool:
    """Worker processes that run the methods of `Slot`, one job an env at a time.

    Attributes:
        memory: The file of the shared arrays.
        results: What has come back and is not taken yet, by env, the earliest first.
        settings: For each env, the jobs that a replacement repeats, by what they set.
    """

    def __init__(
        self, recipe: bytes, count: int, workers: int, timeout: float | None, restarts: int
    ) -> None:
        self.memory = nameless_file()
        self.results: dict[int, Any] = {}
        self.settings: list[dict[str, tuple[str, Any]]] = [{} for _ in range(count)]
        self._recipe, self._timeout, self._restarts = recipe, timeout, restarts
        self._workers: list[_Worker] = []
        self._by_socket: dict[int, _Worker] = {}
        self._poll = select.poll()
        self._looked_at = time.monotonic()
        self._established = False
        self.close = weakref.finalize(self, _close, os.getpid(), self._workers, self.memory)
        for number in range(workers):
            envs = range(count * number // workers, count * (number + 1) // workers)
            self._workers.append(_Worker(envs, Process(self.memory.fileno())))
            self._set_up(self._workers[-1], None)
        self._owners = [worker for worker in self._workers for _ in worker.envs]

    @property
    def pids(self) -> tuple[int, ...]:
        """The workers' process ids."""
        return tuple(worker.process.pid for worker in self._workers)

    def run(self, command: str, arguments: Mapping[int, Any]) -> list[Any]:
        """Has some envs do a job, and returns the results. An earlier result waits its turn."""
        self.wait(arguments)
        earlier = dict(self.results)
        try:
            self.start(command, arguments)
            self.wait(arguments)
            self._established = True
            return self.take(arguments)
        finally:
            self.results = earlier | self.results

    def start(self, command: str, arguments: Mapping[int, Any], one_by_one: bool = False) -> None:
        """Gives some envs a job, and drops what they had left of an earlier one."""
        self.wait(arguments)
        shares: dict[_Worker, dict[int, Any]] = {}
        for index, argument in arguments.items():
            shares.setdefault(self._owners[index], {})[index] = argument
        if self.results:
            self.results = {k: v for k, v in self.results.items() if k not in arguments}
        for worker, share in shares.items():
            self._send(worker, command, share, one_by_one)

    def wait(self, envs: Collection[int]) -> None:
        """Returns when none of some envs has a job."""
        if not self.close.alive:
            raise UsageError("The vector env is closed; make a new one.")
        for worker in self._workers:
            if worker.torn:
                # Only `recv` still waits. An abandoned step would swallow the truncation.
                worker.jobs = {index: job for index, job in worker.jobs.items() if job[-1]}
                self._replace(worker, Loss("interrupted", "was interrupted in mid-message"))
            while worker.jobs and not worker.jobs.keys().isdisjoint(envs):
                self.listen()

    def balance(self) -> None:
        """Returns when every job is done; meanwhile lends idle cores to workers with a queue."""
        helped: set[_Worker] = set()
        while busy := [worker for worker in self._workers if worker.jobs]:
            free = len(self._workers) - len(busy) - len(helped.intersection(busy))
            if free > 0:
                queued = (worker for worker in busy if worker.queue > 0 and worker not in helped)
                for worker in sorted(queued, key=lambda worker: -worker.queue)[:free]:
                    worker.process.ring()
                    helped.add(worker)
            self.listen()

    def take(self, envs: Collection[int]) -> list[Any]:
        """Removes and returns some envs' results, or raises the first error among them."""
        results = [self.results.pop(index) for index in envs]
        for result in results:
            if type(result) is Raised:
                raise unpack(result)
        return results

    def listen(self, block: bool = True) -> None:
        """Takes in what the workers have to say, replaces any that died, and raises on a hang."""
        for descriptor, events in self._poll.poll(_TICK * 1000 if block else 0):
            worker = self._by_socket[descriptor]
            worker.torn = True
            if events & select.POLLOUT:
                worker.process.flush()
                self._listen_to(worker)
            if events & ~select.POLLOUT:
                self._read(worker)
            worker.torn = False
        if (elapsed := time.monotonic() - self._looked_at) >= _TICK:
            # A job that was suspended and resumed has not hung for all that time.
            self._check_pulses(min(elapsed, 2 * _TICK))

    def _send(self, worker: _Worker, command: str, share: dict[int, Any], one_by_one: bool) -> None:
        worker.torn = True
        if not worker.jobs:
            worker.pulse = None  # its silence while idle is no hang
        worker.process.send((command, share, one_by_one))
        for index, argument in share.items():
            worker.jobs[index] = command, argument, one_by_one
        if worker.process.unsent:
            self._listen_to(worker)
        worker.torn = False

    def _listen_to(self, worker: _Worker) -> None:
        writing = select.POLLOUT if worker.process.unsent else 0
        self._poll.register(worker.process.socket, select.POLLIN | writing)

    def _read(self, worker: _Worker) -> None:
        messages = worker.process.receive()
        if messages is None:
            self._fail(worker, Loss("worker_died", worker.process.end(_TO_LEAVE)))
        for message in messages or ():
            if type(message) is Raised:  # in making its envs or an answer; so would a new one
                self.close()
                raise unpack(message)
            self.results |= message
            worker.finished += len(message)
            for index in message:
                del worker.jobs[index]

    def _check_pulses(self, elapsed: float) -> None:
        self._looked_at = time.monotonic()
        if self._timeout is None:
            return
        for worker in self._workers:
            begun, making = worker.process.pulse
            pulse = begun + making
            stuck = worker.jobs and pulse == worker.pulse
            worker.pulse, worker.silence = pulse, worker.silence + elapsed if stuck else 0.0
            limit = self._timeout if begun else max(self._timeout, _START_UP)
            if worker.silence >= limit:
                worker.process.show_stack()
                self.close()
                raise WorkerError(
                    f"{_name(worker)} made no progress for {limit:g} s, and printed its stack. "
                    "If it is only slow, give make_vec a longer timeout, or timeout=None."
                )

    def _fail(self, worker: _Worker, loss: Loss) -> None:
        worker.failures = 1 + (worker.failures if worker.finished < PROBATION else 0)
        if worker.failures > self._restarts or not self._established:
            self.close()
            again = f", after {worker.failures - 1} restarts" if worker.failures > 1 else ""
            raise WorkerError(f"{_name(worker)} {loss.text}{again}.")
        self._replace(worker, loss)
        warnings.warn(f"{_name(worker)} {loss.text}; a new one takes over.", RuntimeWarning, 1)

    def _replace(self, worker: _Worker, loss: Loss) -> None:
        worker.torn = True
        worker.process.end(0)
        for descriptor in [key for key, each in self._by_socket.items() if each is worker]:
            self._poll.unregister(descriptor)
            del self._by_socket[descriptor]
        worker.process = Process(self.memory.fileno())
        worker.finished, worker.silence = 0, 0.0
        self._set_up(worker, Loss(loss.reason, f"{_name(worker)} {loss.text}."))
        for index, (command, argument, one_by_one) in list(worker.jobs.items()):
            self._send(worker, command, {index: argument}, one_by_one)
        worker.torn = False

    def _set_up(self, worker: _Worker, loss: Loss | None) -> None:
        settings = {index: list(self.settings[index].values()) for index in worker.envs}
        for jobs in settings.values() if loss else ():
            jobs.append(("take_over", (loss, secrets.randbits(63))))
        worker.process.send(Setup(self._recipe, len(self.settings), settings))
        self._by_socket[worker.process.socket.fileno()] = worker
        self._listen_to(worker)


def _name(worker: _Worker) -> str:
    first, last = worker.envs[0], worker.envs[-1]
    return f"The worker of env {first}" if first == last else f"The worker of envs {first}-{last}"


def unpack(raised: Raised) -> BaseException:
    """Returns a worker's exception, with its traceback as a note."""
    try:
        error: BaseException = pickle.loads(raised.packed)
    except Exception:
        error = WorkerError(raised.summary)
        error.add_note(raised.trace)
    if not isinstance(error, PokegymError):  # ours say all that there is to say
        error.add_note(f"In a worker process:\n{raised.trace}")
    return error


def _close(owner: int, workers: list[_Worker], memory: IO[bytes]) -> None:
    if os.getpid() != owner:  # a fork of the parent is leaving
        return
    began = time.monotonic()
    for worker in workers:
        worker.process.dismiss()
    for worker in workers:
        patience = _TO_LEAVE if worker.jobs else _TO_CLOSE
        worker.process.end(max(began + patience - time.monotonic(), 0))
    memory.close()
