"""A worker process: it makes its envs and serves the parent's requests until the socket closes."""

import contextlib
import faulthandler
import fcntl
import os
import pickle
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pokegym.tasks.starts import StartFinder
from pokegym.vector.buffers import Buffers, map_file
from pokegym.vector.messages import LENGTH, PULSE_BYTES, Raised, Setup, frame
from pokegym.vector.processes.second_thread import SecondThread
from pokegym.vector.slot import Slot

_WATCH_SECONDS = 0.2  # between two looks at the parent and at what the worker is doing


def main(parent: int, channel: int, lifeline: int, bell: int, pulse_file: int, memory: int) -> None:
    """Serves a parent, given its process id and the descriptors that it passed on."""
    for descriptor in (channel, lifeline, bell, pulse_file, memory):
        os.set_inheritable(descriptor, False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # what Ctrl-C means is the parent's to decide
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1, chain=True)  # says where it hangs, and ends it
    _die_with(lifeline)
    pulse = memoryview(map_file(pulse_file, PULSE_BYTES)).cast("Q")
    threading.Thread(target=_watch, args=(parent, pulse), daemon=True).start()
    with socket.socket(fileno=channel) as connection, contextlib.ExitStack() as envs:
        try:
            messages = _messages(connection)
            if setup := next(messages, None):
                server = _Server(
                    _make_slots(setup, memory, envs), connection, pulse, SecondThread(bell)
                )
                for request in messages:
                    server.answer(*request)
        except BaseException as error:
            with contextlib.suppress(OSError):
                connection.sendall(frame(Raised.of(error)))


def _make_slots(setup: Setup, memory: int, envs: contextlib.ExitStack) -> dict[int, Slot]:
    slots = {}
    for index in setup.settings:
        slots[index] = slot = Slot(setup.recipe, index)
        envs.callback(slot.env.close)
    buffers = Buffers(slot.env.observation_space, slot.env.action_space, setup.count, memory)
    for index, slot in slots.items():
        slot.buffers = buffers
        for command, argument in setup.settings[index]:
            getattr(slot, command)(argument)
    return slots


@dataclass(frozen=True)
class _Server:
    slots: dict[int, Slot]
    connection: socket.socket
    pulse: memoryview
    second_thread: SecondThread

    def answer(self, command: str, arguments: dict[int, Any], one_by_one: bool) -> None:
        """Runs a method of `Slot` on some envs. What it raises is that env's result."""
        method = getattr(Slot, command)
        results = {}

        def job(index: int) -> None:
            self.pulse[0] += 1
            try:
                results[index] = method(self.slots[index], arguments[index])
            except BaseException as error:
                results[index] = Raised.of(error)

        if command == "step" and not one_by_one:
            self.second_thread.run(job, arguments)
            self.connection.sendall(frame(results))
            return
        for index in arguments:
            job(index)
            self.connection.sendall(frame({index: results.pop(index)}))


def _messages(connection: socket.socket) -> Iterator[Any]:
    with connection.makefile("rb") as file:
        while header := file.read(LENGTH.size):
            yield pickle.loads(file.read(*LENGTH.unpack(header)))


def _die_with(lifeline: int) -> None:
    """Has Linux kill this process, even stuck in native code, when the pipe's far end closes.

    `PR_SET_PDEATHSIG` would kill it as soon as the thread that started it ends.
    """
    if hasattr(fcntl, "F_SETSIG"):
        with contextlib.suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _watch(parent: int, pulse: memoryview) -> None:
    """Ends an orphan on any system, and keeps the pulse going while a start state is made."""
    while os.getppid() == parent:
        if _finding_a_start():
            pulse[1] += 1
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _finding_a_start() -> bool:
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    return any(each.f_code is StartFinder.find.__code__ for stack in stacks for each, _ in stack)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
