"""Start states: made on the user's machine by playing, and cached."""

import contextlib
import hashlib
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from filelock import FileLock
from rich.console import Console
from rich.progress import track

from pokegym.emulators import Button
from pokegym.errors import RomError, SetupError, StateError, UsageError
from pokegym.files import StrPath, home, user_path
from pokegym.games.roms.find import Rom, find_release, find_rom
from pokegym.games.saves import external
from pokegym.games.session import Press, Session
from pokegym.games.snapshot import Snapshot
from pokegym.tasks import journey
from pokegym.tasks.progress import milestones_behind

# It must rise whenever a named start's presses change, as with the intro or the guide: it keys the
# cache, and a run's start is verified against this version's.
STARTS_VERSION = 2
_REMEMBERED = 16  # starts of each kind that an env keeps in memory


@dataclass(frozen=True)
class Start:
    """Where episodes begin.

    Attributes:
        name: `"bedroom"`, a milestone, or the name of the user's file.
        emulator_state: What `Emulator.save_state` returned.
        ram_hash: `Memory.digest` of that state; empty for a user's file.
        milestones: Milestones known to lie behind it.
        presses: The presses that lead to it from power-on; `None` for a user's file.
    """

    name: str
    emulator_state: bytes = field(repr=False)
    ram_hash: str = ""
    milestones: tuple[str, ...] = ()
    presses: tuple[Press, ...] | None = field(default=None, repr=False)

    @property
    def has_starter(self) -> bool:
        """Whether it is a named start in which the guide has taken a first Pokémon."""
        return self.presses is not None and "get-starter" in self.milestones

    def __deepcopy__(self, memo: object) -> "Start":
        return self


class StartFinder:
    """Finds the starts for a session's ROM, core and fidelity, and leaves the session as it is.

    Args:
        session: The game.
        starter: The first Pokémon, in the starts that have one: its species or its index.
    """

    def __init__(self, session: Session, starter: str | int | None = None) -> None:
        self._session = session
        self._starter = journey.starter_index(session, starter)
        self._named = lru_cache(_REMEMBERED)(partial(_cached, session, starter=self._starter))
        self._from_file = lru_cache(_REMEMBERED)(partial(_from_file, session))

    def __reduce__(self) -> tuple[Any, ...]:
        return StartFinder, (self._session, self._starter or None)

    def find(self, start: StrPath | Snapshot | Start) -> Start:
        """Returns a start, making a named one on first use.

        Args:
            start: One of `journey.start_names`; a snapshot; or the path of a snapshot, a bare
                emulator state or a battery save.
        """
        if isinstance(start, Start):
            return start
        if isinstance(start, Snapshot):
            return _own(self._session, "snapshot", external.adapt(self._session, start))
        names = journey.start_names(self._session.game)
        if isinstance(start, str) and start in names:
            return self._named(start)
        if not isinstance(start, str | os.PathLike):
            raise UsageError.unknown("start", start, names)
        path = user_path(start)
        try:
            status = path.stat()
        except OSError as error:
            if start == path.stem:  # a word, with no folder and no suffix
                raise UsageError.unknown("start", start, names) from None
            raise StateError(f"Cannot read {path}: {error.strerror}.") from None
        return self._from_file(path.absolute(), (status.st_mtime_ns, status.st_size))


def rom_for(game: str, path: StrPath | None, start: object) -> Rom:
    """Returns a game's ROM as `find_rom` does, but of the revision that a start's file names."""
    rom, named = find_rom(game, path), None
    if isinstance(start, Snapshot):
        named = start.release
    elif isinstance(start, str | os.PathLike) and start not in journey.start_names(rom.game):
        named = external.release_of(start)
    if named is None or named.title != game or named == rom.release:
        return rom
    try:
        return find_release(named, path)
    except RomError as error:
        name = "The snapshot" if isinstance(start, Snapshot) else start
        raise RomError(f"{name} is of {named.exact_name}. {error}") from None


def _from_file(session: Session, path: Path, _edition: object) -> Start:
    return _own(session, path.name, external.read_any(session, path))


def _own(session: Session, name: str, snapshot: Snapshot) -> Start:
    known = snapshot.episode.get("behind")
    if known is None:  # another tool's file: only the game can tell how far it has come
        with Session(session.rom, fidelity=session.fidelity, core=session.core) as reader:
            reader.load(snapshot.emulator_state)
            known = milestones_behind(reader.game, reader.state())
    return Start(name, snapshot.emulator_state, "", tuple(known))


def _cached(session: Session, name: str, starter: int) -> Start:
    """Returns a named start, making it and the missing ones before it."""
    if start := _read(_path(session, name, starter), name):
        return start
    names = journey.start_names(session.game)
    console = Console(stderr=True)
    for each in track(
        names[: names.index(name) + 1],
        f"Playing {session.rom.release} to {name}, once",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ):
        path = _path(session, each, starter)
        with _lock(path):  # whoever held it before may have made the start
            start = _read(path, each) or _make(session, each, starter, start, path)
    assert start is not None
    return start


def _make(session: Session, name: str, starter: int, before: Start | None, path: Path) -> Start:
    behind: tuple[str, ...] = ()
    with Session(session.rom, fidelity=session.fidelity, core=session.core) as player:
        player.draws = False
        if before is None:
            presses = player.play(player.game.new_game(player.state))
        else:
            more, behind = journey.play_to(
                player, before.emulator_state, before.milestones, name, starter
            )
            presses = [*(before.presses or ()), *more]
        episode = {
            "behind": list(behind),
            "ram_hash": player.emulator.memory.digest(),
            "presses": [[int(p.buttons), p.hold, p.frames] for p in presses],
        }
        snapshot = Snapshot.take(player, episode=episode)
    try:
        snapshot.save(path)
    except SetupError as error:
        warnings.warn(f"{error} Each process will make this start anew.", stacklevel=1)
    return _start(name, snapshot.emulator_state, episode)


def _path(session: Session, name: str, starter: int) -> Path:
    release = session.rom.release
    identity = STARTS_VERSION, release.sha1, session.emulator.core, session.fidelity
    digest = hashlib.sha256(repr((identity, session.fast_path)).encode()).hexdigest()[:12]
    names = journey.start_names(session.game)
    if "get-starter" in names[: names.index(name) + 1]:
        name += f"-{starter}"
    return home() / "starts" / f"{release.title.lower()}-{digest}" / f"{name}.snapshot"


def _read(path: Path, name: str) -> Start | None:
    try:
        snapshot = Snapshot.load(path)
    except StateError:  # missing or damaged: either way it is made again
        return None
    return _start(name, snapshot.emulator_state, snapshot.episode)


def _start(name: str, emulator_state: bytes, episode: dict[str, Any]) -> Start:
    presses = tuple(Press(Button(button), *timing) for button, *timing in episode["presses"])
    return Start(name, emulator_state, episode["ram_hash"], tuple(episode["behind"]), presses)


@contextlib.contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Lets one process at a time make a start. Without a writable cache, each makes its own."""
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        yield
