"""Start states. They are made on the user's machine by replaying presses, and cached."""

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

from pokegym.errors import RomError, SetupError, StateError, UsageError
from pokegym.files import StrPath, home, user_path
from pokegym.games.roms.find import Rom, find_release, find_rom
from pokegym.games.saves import external
from pokegym.games.session import Press, Session
from pokegym.games.snapshot import Snapshot
from pokegym.tasks import named_starts
from pokegym.tasks.frozen_starts import find_frozen, read_presses, spell
from pokegym.tasks.progress import milestones_behind

# Keys the cache, and is recorded with each run. Starts with a frozen press list never change. Raise
# it when a change to the intro or the guide moves the starts of cores that have no list.
STARTS_VERSION = 3
_MAX_CACHED = 16  # starts of each kind that an env keeps in memory


@dataclass(frozen=True)
class Start:
    """A state at which episodes begin.

    Attributes:
        name: `"bedroom"`, a milestone, an entrance, or the name of the user's file.
        emulator_state: What `Emulator.save_state` returned.
        ram_hash: `Memory.digest` of that state; empty for a user's file.
        milestones: Milestones known to be reached in it.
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
    """Finds starts for a session's ROM, core and fidelity, without changing the session.

    Args:
        session: The game.
        starter: The first Pokémon in the named starts, by species or index.
    """

    def __init__(self, session: Session, starter: str | int | None = None) -> None:
        self._session = session
        self._starter = named_starts.starter_index(session, starter)
        self._named = lru_cache(_MAX_CACHED)(partial(_cached, session, starter=self._starter))
        self._from_file = lru_cache(_MAX_CACHED)(partial(_from_file, session))

    def __reduce__(self) -> tuple[Any, ...]:
        return StartFinder, (self._session, self._starter or None)

    def find(self, start: StrPath | Snapshot | Start) -> Start:
        """Returns a start, making a named one on first use.

        Args:
            start: One of `named_starts.start_names`; a snapshot; or the path of a snapshot, a bare
                emulator state or a battery save.
        """
        if isinstance(start, Start):
            return start
        if isinstance(start, Snapshot):
            return _from_snapshot(self._session, "snapshot", external.adapt(self._session, start))
        names = named_starts.start_names(self._session.game)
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
    """Returns a game's ROM like `find_rom`, in the revision that a start file needs."""
    rom, named = find_rom(game, path), None
    if isinstance(start, Snapshot):
        named = start.release
    elif isinstance(start, str | os.PathLike) and start not in named_starts.start_names(rom.game):
        named = external.release_of(start)
    if named is None or named.title != game or named == rom.release:
        return rom
    try:
        return find_release(named, path)
    except RomError as error:
        name = "The snapshot" if isinstance(start, Snapshot) else start
        raise RomError(f"{name} is of {named.exact_name}. {error}") from None


def _from_file(session: Session, path: Path, _stamp: object) -> Start:
    return _from_snapshot(session, path.name, external.read_any(session, path))


def _from_snapshot(session: Session, name: str, snapshot: Snapshot) -> Start:
    known = snapshot.episode.get("behind")
    if known is None:  # another tool's file: only the game can tell how far it has come
        with Session(session.rom, fidelity=session.fidelity, core=session.core) as reader:
            reader.load(snapshot.emulator_state)
            state = reader.state()
            # Red keeps no record of Mt. Moon, and shows that milestone only on its first floor.
            below = ["mt-moon"] * state.map_name.startswith("Mt. Moon B")
            known = milestones_behind(reader.game, state, below)
    return Start(name, snapshot.emulator_state, "", tuple(known))


def _cached(session: Session, name: str, starter: int) -> Start:
    """Returns a named start, making it and the missing ones before it."""
    if start := _read(session, name, starter):
        return start
    names = named_starts.start_names(session.game)
    first = end = names.index(name)
    while first and not (start := _read(session, names[first - 1], starter)):
        first -= 1
    console = Console(stderr=True)
    for each in track(
        names[first : end + 1],
        f"Playing {session.rom.release} to {name}, once",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ):
        with _lock(_path(session, each, starter)):  # the previous holder may have made it
            start = _read(session, each, starter) or _make(session, each, starter, start)
    assert start is not None
    return start


def _make(session: Session, name: str, starter: int, before: Start | None) -> Start:
    """Plays on from the previous start: by the frozen list, or with the guide if there is none."""
    frozen = find_frozen(session, named_starts.start_key(session.game, name, starter))
    behind: tuple[str, ...] = ()
    with Session(session.rom, fidelity=session.fidelity, core=session.core) as player:
        player.draws = False
        if frozen:
            if before:
                player.load(before.emulator_state)
            more, behind = frozen.presses(player.game.hold_frames), frozen.milestones
            for press in more:
                player.press(press)
        elif before:
            more, behind = named_starts.play_to(
                player, before.emulator_state, before.milestones, name, starter
            )
        else:
            more = player.play(player.game.new_game(player.state))
        ram_hash = player.emulator.memory.digest()
        if frozen and ram_hash != frozen.ram_hash:
            raise SetupError(
                f"This build of {player.emulator.core} does not reproduce the start {name!r} of "
                f"{session.rom.release}. Install another build, or choose another with core=."
            )
        presses = (*((before and before.presses) or ()), *more)
        episode = {
            "behind": list(behind),
            "ram_hash": ram_hash,
            "presses": spell(presses, player.game.hold_frames),
        }
        snapshot = Snapshot.take(player, episode=episode)
    try:
        snapshot.save(_path(session, name, starter))
    except SetupError as error:
        warnings.warn(f"{error} Each process will make this start anew.", stacklevel=1)
    return Start(name, snapshot.emulator_state, ram_hash, behind, presses)


def _path(session: Session, name: str, starter: int) -> Path:
    release = session.rom.release
    identity = STARTS_VERSION, release.sha1, session.emulator.core, session.fidelity
    digest = hashlib.sha256(repr((identity, session.fast_path)).encode()).hexdigest()[:12]
    key = named_starts.start_key(session.game, name, starter)
    return home() / "starts" / f"{release.title.lower()}-{digest}" / f"{key}.snapshot"


def _read(session: Session, name: str, starter: int) -> Start | None:
    """Returns a cached start, unless it is missing, damaged or differs from its frozen list."""
    try:
        snapshot = Snapshot.load(_path(session, name, starter))
    except StateError:
        return None
    episode = snapshot.episode
    presses = tuple(read_presses(episode["presses"], session.game.hold_frames))
    start = Start(
        name, snapshot.emulator_state, episode["ram_hash"], tuple(episode["behind"]), presses
    )
    frozen = find_frozen(session, named_starts.start_key(session.game, name, starter))
    return None if frozen and frozen.ram_hash != start.ram_hash else start


@contextlib.contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Lets one process at a time make a start. Without a writable cache, each makes its own."""
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        yield
