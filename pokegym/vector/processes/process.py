"""The parent's end of one worker process.

A worker is a new interpreter that runs the module `worker`. `multiprocessing` would run the
user's script again in it, with its import of torch, or fork a process that holds threads.
"""

import contextlib
import os
import pickle
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

from pokegym.vector.buffers import map_file, nameless_file
from pokegym.vector.messages import LENGTH, PULSE_BYTES, frame

_READ_BYTES = 1 << 16
_NO_SIGPIPE = getattr(socket, "MSG_NOSIGNAL", 0)
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Process:
    """A worker process and the socket to it, which never blocks.

    Attributes:
        pulse: Two numbers in shared memory: the jobs that the worker has begun, and the times
            that it was seen making a start state.
        unsent: What the socket has not taken yet.
    """

    def __init__(self, memory: int) -> None:
        self.socket, far_end = socket.socketpair()
        far_end.setblocking(True)  # whatever `socket.setdefaulttimeout` says
        self.socket.setblocking(False)
        lifeline, held = os.pipe()
        self._lifeline = os.fdopen(held, "wb", 0)
        self._bell, bell = socket.socketpair()
        self._bell.setblocking(False)
        bell.setblocking(True)
        with far_end, os.fdopen(lifeline, "rb", 0), bell, nameless_file() as pulse:
            self.pulse = memoryview(map_file(pulse.fileno(), PULSE_BYTES)).cast("Q")
            passed = far_end.fileno(), lifeline, bell.fileno(), pulse.fileno(), memory
            arguments = map(str, (os.getpid(), *passed))
            path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-m", "pokegym.vector.processes.worker", *arguments],
                stdin=subprocess.DEVNULL,
                pass_fds=passed,
                env=_ONE_THREAD | dict(os.environ) | {"PYTHONPATH": path},
                process_group=0,  # out of reach of the terminal's Ctrl-C
            )
        self.pid = self._popen.pid
        self.unsent = bytearray()
        self._unread = bytearray()

    def send(self, message: Any) -> None:
        """Sends as much of a message as the socket takes now."""
        self.unsent += frame(message)
        self.flush()

    def flush(self) -> None:
        """Sends more of what is unsent."""
        try:
            del self.unsent[: self.socket.send(self.unsent, _NO_SIGPIPE)]
        except BlockingIOError:
            pass
        except ConnectionError:  # `receive` will tell
            self.unsent.clear()

    def receive(self) -> list[Any] | None:
        """Returns the whole messages that have come, or `None` if the worker is gone."""
        try:
            data = self.socket.recv(_READ_BYTES)
        except BlockingIOError:
            return []
        except ConnectionError:
            return None
        if not data:
            return None
        unread, messages = self._unread, []
        unread += data
        while len(unread) >= LENGTH.size:
            end = LENGTH.size + LENGTH.unpack_from(unread)[0]
            if len(unread) < end:
                break
            messages.append(pickle.loads(unread[LENGTH.size : end]))
            del unread[:end]
        return messages

    def ring(self) -> None:
        """Tells the worker that a core is free for its second thread."""
        with contextlib.suppress(OSError):
            self._bell.send(b"!", _NO_SIGPIPE)

    def dismiss(self) -> None:
        """Asks the worker to close its envs and leave."""
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)

    def show_stack(self) -> None:
        """Has the worker print where it is, and leave."""
        self._popen.send_signal(signal.SIGUSR1)

    def end(self, patience: float) -> str:
        """Waits so many seconds for the worker to leave, kills it if not, and says how it went."""
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._popen.wait(patience)
        finally:
            self._popen.kill()
            self.socket.close()
            self._bell.close()
            self._lifeline.close()
        status = self._popen.wait()
        if status >= 0:
            return f"exited with status {status}"
        names = {each.value: each.name for each in signal.Signals}
        return f"was killed by {names.get(-status, f'signal {-status}')}"
