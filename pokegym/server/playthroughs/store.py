"""The folder of playthroughs. Each is a small record beside one ordinary run."""

import logging
import secrets
import shutil
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Self

from filelock import FileLock, Timeout
from pydantic import Field

from pokegym.config.record import FORMAT_VERSION, Natural, Record
from pokegym.errors import SetupError, StateError, UsageError
from pokegym.files import make_folder, refuse_links, sync, writing
from pokegym.server.errors import ConflictError, MissingError
from pokegym.server.limits import MAX_PLAYTHROUGHS
from pokegym.server.playthroughs.instructions import Instructions

RECORD, RUN, AGENT_LOG = "playthrough.json", "run", "agent.log"
INSTRUCTIONS = "instructions.json"
OUTSIDE = "outside"
_SERVER, _LOCK = "server.json", ".lock"


class Playthrough(Record):
    """A playthrough's `playthrough.json`. Its saves, objectives and memory are in its run.

    `id` is the name of its folder. It is not in the file, so a copy is a playthrough of its own.
    """

    format: int = FORMAT_VERSION
    id: str = Field(default_factory=lambda: secrets.token_hex(6), exclude=True)
    name: str
    created: str = Field(default_factory=lambda: datetime.now(UTC).isoformat("T", "milliseconds"))
    game: str
    env: str
    view: str
    scored: bool  # whether it is held to the track of `env` and `view`
    seed: int
    env_args: dict[str, Any] = Field(default_factory=dict)  # only compared, never loaded
    branched: bool = False  # whether it began as part of another run
    rom: str | None = None  # its last path, if it is not imported
    agent: str = OUTSIDE  # the name of an HTTP agent that was not launched
    conversations: dict[str, str | None] = Field(default_factory=dict)  # their ids, by agent
    last_command: str | None = None  # the name of the last command agent launched

    @property
    def conversation(self) -> str | None:
        """The id of the last command's conversation, or else of the outside agent's."""
        return self.conversations.get(self.last_command or self.agent)

    def with_conversation(self, id: str | None) -> Self:
        """Returns the record with another `conversation`."""
        kept = self.conversations | {self.last_command or self.agent: id}
        return self.model_copy(update={"conversations": kept})


class _ServerFile(Record):
    """`server.json`: how the last server was left, and where it listened."""

    format: int = FORMAT_VERSION
    active: str | None = None
    url: str | None = None
    free: bool = False  # whether it had no env id
    pace: Annotated[float, Field(ge=0)] = 2  # the last that a request set
    numbers: dict[str, Natural] = Field(default_factory=dict)  # the last default name's, by game


def playthrough_name(run_folder: Path) -> str | None:
    """Returns the name of the playthrough that a run belongs to, if there is one."""
    with suppress(StateError):
        return Playthrough.read(run_folder.absolute().with_name(RECORD)).name
    return None


class FolderHeldError(UsageError):
    """Another server has the folder. `url` is its address, if it has recorded one."""

    def __init__(self, folder: Path, url: str | None) -> None:
        where = f" at {url}" if url else ""
        hint = "Stop it, or give --playthroughs."
        super().__init__(f"Another server{where} is using {folder}. {hint}")
        self.url = url


class Store:
    """The playthroughs of a folder, which it holds against other servers until `close`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        # How often each log was cut back, so that readers reopen it.
        self.cuts: Counter[str] = Counter()
        self._noting = threading.Lock()
        self._lock = FileLock(folder / _LOCK, timeout=0, thread_local=False)
        with writing(folder):
            make_folder(folder)
            refuse_links(folder, _LOCK, _SERVER)
            try:
                self._lock.acquire()
            except Timeout:
                raise FolderHeldError(folder, self._read_server().url) from None
        self.server = self._read_server()
        if self.server.url:  # whoever finds the folder held must not be sent to the last server
            self.note(url=None)
        self._records: dict[str, Playthrough] = {}
        self._unreadable: dict[str, str] = {}  # why, by id
        self._instructions: dict[str, Instructions] = {}
        for path in folder.glob(f"*/{RECORD}"):
            try:
                refuse_links(folder, path.parent.name)
                refuse_links(path.parent, RECORD, RUN, AGENT_LOG, INSTRUCTIONS)
                record = Playthrough.read(path).model_copy(update={"id": path.parent.name})
                self._records[record.id] = record
            except StateError as error:
                self._unreadable[path.parent.name] = str(error)
                logging.getLogger(__name__).warning("%s That playthrough is left out.", error)

    def note(self, **fields: object) -> None:
        """Changes keys of `server.json`. Any thread may call it."""
        with self._noting:
            server = self.server.model_copy(update=fields)
            server.write(self.folder / _SERVER)
            self.server = server

    def numbered_name(self, game: str) -> str:
        """Returns the next default name of a game's playthroughs, which none has had."""
        taken = {record.name for record in self.all()}
        after = max(self.server.numbers.get(game, 0), sum(r.game == game for r in self.all()))
        number = next(n for n in count(after + 1) if f"{game} {n}" not in taken)
        self.note(numbers=self.server.numbers | {game: number})
        return f"{game} {number}"

    def unused_name(self, name: str) -> str:
        """Returns a name, with a number after it if a playthrough has it."""
        taken = {record.name for record in self.all()}
        names = (f"{name} ({n})" if n > 1 else name for n in count(1))
        return next(each for each in names if each not in taken)

    def all(self) -> list[Playthrough]:
        """Returns the playthroughs, newest first."""
        return sorted(self._records.copy().values(), key=lambda p: p.created, reverse=True)

    def find(self, id: str) -> Playthrough:
        """Returns a playthrough. An id from a request is only ever looked up."""
        if id in self._unreadable:
            raise StateError(self._unreadable[id])
        if (record := self._records.get(id)) is None:
            raise MissingError(f"There is no playthrough {id!r:.70}.")
        return record

    def path(self, record: Playthrough, name: str = RUN) -> Path:
        """Returns a playthrough's run, or another of its files."""
        return self.folder / record.id / name

    def instructions(self, record: Playthrough) -> Instructions:
        """Returns a playthrough's instructions."""
        if record.id not in self._instructions:
            self._instructions[record.id] = Instructions(self.path(record, INSTRUCTIONS))
        return self._instructions[record.id]

    def write(self, record: Playthrough) -> None:
        """Writes a record, whole or not at all."""
        record.write(self.path(record, RECORD))
        self._records[record.id] = record

    @contextmanager
    def adding(self, record: Playthrough) -> Iterator[Path]:
        """Yields the folder for a new run. The record comes last, so that none is half made."""
        if len(self._records) >= MAX_PLAYTHROUGHS:
            raise ConflictError(f"There are {MAX_PLAYTHROUGHS:,} playthroughs. Delete some.")
        try:
            yield self.path(record)
            self.write(record)
        except BaseException:
            shutil.rmtree(self.folder / record.id, ignore_errors=True)
            raise

    def delete(self, record: Playthrough) -> None:
        """Removes a playthrough with its run."""
        try:
            self.path(record, RECORD).unlink(missing_ok=True)
            sync(self.folder / record.id)
        except OSError as cause:
            raise SetupError(f"Cannot delete {record.name!r}: {cause.strerror}.") from cause
        del self._records[record.id]
        shutil.rmtree(self.folder / record.id, ignore_errors=True)

    def close(self) -> None:
        """Releases the folder."""
        self._lock.release()

    def _read_server(self) -> _ServerFile:
        with suppress(StateError):
            return _ServerFile.read(self.folder / _SERVER)
        return _ServerFile()
