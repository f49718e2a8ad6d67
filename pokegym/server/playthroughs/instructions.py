"""A person's instructions, from their arrival until an agent has followed them."""

import secrets
import threading
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from pokegym.config.record import FORMAT_VERSION, Record
from pokegym.errors import SetupError
from pokegym.server.errors import ConflictError
from pokegym.server.limits import MAX_INSTRUCTIONS


class StoredInstruction(Record):
    """One instruction. Its event in the run has the same `id`."""

    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    text: str


class _File(Record):
    format: int = FORMAT_VERSION
    waiting: tuple[StoredInstruction, ...]


class Instructions:
    """A playthrough's instructions that no agent has followed. Any thread may add one.

    They are in a file of their own, so that a restart, a rewind or another agent loses none.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._is_new = not path.exists()
        self.waiting = () if self._is_new else _File.read(path).waiting

    def inherit(self, texts: Iterable[str]) -> None:
        """Takes over those in the memory of a run, such as a branch, that came without the file."""
        with self._lock:
            if self._is_new:
                self.waiting, self._is_new = tuple(StoredInstruction(text=t) for t in texts), False
                if self.waiting:
                    _File(waiting=self.waiting).write(self._path)

    def add(self, text: str) -> None:
        """Returns when an instruction is on the disk."""
        with self._lock:
            if len(self.waiting) >= MAX_INSTRUCTIONS:
                raise ConflictError(
                    f"{MAX_INSTRUCTIONS} instructions are waiting already. Let an agent that "
                    "reads them take a turn."
                )
            waiting = *self.waiting, StoredInstruction(text=text)
            _File(waiting=waiting).write(self._path)
            self.waiting = waiting

    def remove(self, followed: Collection[StoredInstruction]) -> None:
        """Releases some. If the disk is full, a restart delivers them again."""
        with self._lock, suppress(SetupError):
            self.waiting = tuple(each for each in self.waiting if each not in followed)
            _File(waiting=self.waiting).write(self._path)
