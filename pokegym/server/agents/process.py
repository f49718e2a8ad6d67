"""Running an outside program, so that it cannot hang the server, flood it or outlive it."""

import os
import selectors
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from pokegym.errors import PokegymError, SetupError

MAX_OUTPUT = 1 << 20  # bytes that one call may print, on both streams together
MAX_LINE = 2000  # bytes of a line of the log; a longer one is folded
GRACE = 3.0  # seconds from SIGTERM to SIGKILL, in which a program can save its conversation
_POLL = 0.1  # seconds between two looks at whether to go on
_LAST_WORDS = 5  # lines that the message of a failure repeats

# Its input ends when the server does, even by SIGKILL.
_GUARD = "import os, sys\nsys.stdin.read()\ntry: os.killpg(int(sys.argv[1]), 9)\nexcept OSError: 0"


class AgentError(PokegymError):
    """An outside agent's command failed, hung, or printed too much."""


class _Stream:
    """Passes a pipe's lines on as they come, and keeps its bytes if asked to."""

    def __init__(self, log: Callable[[str], object], keep: bool) -> None:
        self._log, self._keep, self._rest = log, keep, b""
        self.kept = bytearray()
        self.last: deque[str] = deque(maxlen=_LAST_WORDS)

    def feed(self, data: bytes) -> None:
        self.kept += data * self._keep
        *lines, self._rest = (self._rest + data).split(b"\n")
        if not data or len(self._rest) > MAX_LINE:
            lines, self._rest = [*lines, self._rest], b""
        for line in lines:
            for at in range(0, len(line), MAX_LINE):
                if text := line[at : at + MAX_LINE].decode(errors="replace").rstrip():
                    self.last.append(text)
                    self._log(text)


def run_program(
    words: Sequence[str],
    *,
    variables: Mapping[str, str],
    log: Callable[[str], object],
    should_stop: Callable[[], object],
    stdin: Path | None = None,
    timeout: float | None = None,
) -> subprocess.CompletedProcess[str] | None:
    """Runs a program without a shell, and returns what it printed, or `None` if it was stopped.

    The program and its children are gone when this returns. Each line that it prints goes to
    `log`. Without a `timeout` it may print for ever, so nothing is kept.

    Raises:
        AgentError: It did not start, failed, or passed a limit.
    """
    name, limited = Path(words[0]).name, timeout is not None
    out, err, began = _Stream(log, limited), _Stream(log, limited), time.monotonic()
    with _started(words, variables, stdin) as process, selectors.DefaultSelector() as pipes:
        assert process.stdout and process.stderr
        pipes.register(process.stdout, selectors.EVENT_READ, out)
        pipes.register(process.stderr, selectors.EVENT_READ, err)
        while True:
            if should_stop():
                return None
            if timeout is not None and time.monotonic() - began > timeout:
                raise AgentError(f"{name} gave no reply in {timeout:g} s. Raise its timeout.")
            # What it started may hold the pipes open, so their end is not waited for.
            if ended := process.poll() is not None:
                _signal(process, signal.SIGKILL)
            if not _read(pipes, process, 0 if ended else _POLL) and ended:
                break
            if len(out.kept) + len(err.kept) > MAX_OUTPUT:
                raise AgentError(f"{name} printed more than {MAX_OUTPUT:,} bytes in one turn.")
    for stream in (out, err):
        stream.feed(b"")
    if status := process.returncode:
        how = f"exited with status {status}" if status > 0 else f"was killed by signal {-status}"
        raise AgentError("\n".join([f"{name} {how}.", *out.last, *err.last]))
    stdout, stderr = out.kept.decode("utf-8-sig", "replace"), err.kept.decode(errors="replace")
    return subprocess.CompletedProcess(words, status, stdout, stderr)


def _read(pipes: selectors.BaseSelector, process: subprocess.Popen[bytes], wait: float) -> bool:
    """Waits for output or the program's end, and returns whether there was output."""
    if not pipes.get_map():
        with suppress(subprocess.TimeoutExpired):
            process.wait(wait)
        return False
    ready = pipes.select(wait)
    for key, _ in ready:
        if data := os.read(key.fd, 1 << 16):
            key.data.feed(data)
        else:
            pipes.unregister(key.fileobj)
    return bool(ready)


@contextmanager
def _started(
    words: Sequence[str], variables: Mapping[str, str], stdin: Path | None
) -> Iterator[subprocess.Popen[bytes]]:
    if os.name != "posix":
        raise SetupError("An agent's command needs Linux or macOS. Start it yourself, as a client.")
    with ExitStack() as cleanup:
        source: IO[bytes] = cleanup.enter_context(Path(stdin or os.devnull).open("rb"))
        try:
            process = subprocess.Popen(
                words,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={"PYTHONUNBUFFERED": "1", **os.environ, **variables},
                start_new_session=True,
            )
        except FileNotFoundError:
            raise AgentError(f"The program {words[0]} was not found.") from None
        except OSError as error:
            raise AgentError(f"Cannot start {words[0]}: {error.strerror}.") from None
        cleanup.enter_context(process)
        try:
            guard = [sys.executable, "-ISc", _GUARD, str(process.pid)]
            cleanup.enter_context(
                subprocess.Popen(guard, stdin=subprocess.PIPE, start_new_session=True)
            )
            yield process
        finally:
            _signal(process, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE)
            _signal(process, signal.SIGKILL)


def _signal(process: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for zombies
        os.killpg(process.pid, number)
