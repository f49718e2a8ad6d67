"""An append-only file that survives a kill and a full disk."""

import os
from contextlib import suppress
from pathlib import Path

from pokegym.errors import SetupError
from pokegym.files import sync, writing

_CAN_RESUME = " The run can be resumed."


class Appender:
    """A file that grows by one write at each `flush`, so that a kill cuts it between two actions.

    With `keep`, it is first cut or padded to that many bytes. `size` includes unflushed bytes.
    """

    def __init__(self, path: Path, keep: int | None = None) -> None:
        self._path = path
        self._pending = bytearray()
        with writing(self._path, _CAN_RESUME):
            is_new = not path.exists()
            self._file = path.open("ab", buffering=0)
            self._written: int = self._file.tell() if keep is None else self._file.truncate(keep)
            if is_new:
                sync(path.parent)
        self._synced = self._written
        self.add = self._pending.extend

    @property
    def size(self) -> int:
        return self._written + len(self._pending)

    def flush(self) -> None:
        """Writes what was added. After an error, another call goes on where this one stopped."""
        try:  # `writing` is entered only on failure, since this runs at every step
            while self._pending:
                written = self._file.write(self._pending)
                self._written += written
                del self._pending[:written]
        except OSError:
            with writing(self._path, _CAN_RESUME):
                raise

    def sync(self) -> None:
        """Writes what was added, and returns when a power cut would leave it."""
        self.flush()
        if self._synced != self._written:
            with writing(self._path, _CAN_RESUME):
                os.fsync(self._file.fileno())
            self._synced = self._written

    def cut(self, size: int) -> None:
        """Drops what was added since it had a size, at which all of it was flushed."""
        self._pending.clear()
        if self._written > size:
            with writing(self._path, _CAN_RESUME):
                self._written, self._synced = self._file.truncate(size), -1

    def close(self) -> None:
        """Closes the file, and drops what was not flushed: half an action."""
        self._pending.clear()
        with suppress(SetupError):  # whatever was reported as saved is synced already
            self.sync()
        self._synced = self._written
        self._file.close()
