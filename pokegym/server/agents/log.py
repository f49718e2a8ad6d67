"""What launched agents print and do, kept beside the playthrough."""

import threading
import time
from contextlib import suppress
from pathlib import Path

from pokegym.errors import SetupError
from pokegym.files import write_file

MAX_BYTES = 2 << 20  # past which the older half is dropped
MAX_TEXT = 20_000  # characters of one message

_lock = threading.Lock()


def append(path: Path, text: str) -> None:
    """Adds a message with the time. A log that cannot be written stops no agent."""
    line = f"{time.strftime('%H:%M:%S')} {text[:MAX_TEXT].rstrip()}\n"
    with _lock, suppress(OSError, SetupError):
        with path.open("ab") as file:
            file.write(line.encode(errors="replace"))
            size = file.tell()
        if size > MAX_BYTES:
            write_file(path, path.read_bytes()[-MAX_BYTES // 2 :].partition(b"\n")[2])


def tail(path: Path, lines: int) -> str:
    """Returns the last lines."""
    try:
        return b"".join(path.read_bytes().splitlines(True)[-lines:]).decode(errors="replace")
    except OSError:
        return ""
