"""Loads states and battery saves from other tools and cores.

Each is tried on another emulator first, which returns a state of the session's own core. No state
can harm the native core, so it does that in this process. PyBoy and mGBA do it in a child process.
"""

from contextlib import suppress
from dataclasses import replace

from pokegym.emulators import Button, Console
from pokegym.emulators.mgba import state_format
from pokegym.emulators.mgba.conversion import BusyError
from pokegym.emulators.native.state import is_native
from pokegym.emulators.pyboy.conversion import is_convertible
from pokegym.errors import PokegymError, StateError
from pokegym.files import StrPath, read_file, user_path
from pokegym.games.catalog import RELEASES
from pokegym.games.game import Release
from pokegym.games.saves.child import try_in_child
from pokegym.games.saves.containers import unpack
from pokegym.games.saves.identify import is_battery, other_kind
from pokegym.games.saves.trial import check_alive, opened
from pokegym.games.session import Session
from pokegym.games.snapshot import MAX_SNAPSHOT_BYTES, Snapshot
from pokegym.games.zips import is_zip


def read_any(session: Session, path: StrPath) -> Snapshot:
    """Returns a snapshot, a bare emulator state or a battery save in a form safe to load.

    Raises:
        StateError: It does not fit the session's ROM and core. The session is unharmed.
    """
    path = user_path(path)
    data = read_file(path, MAX_SNAPSHOT_BYTES, StateError)
    if is_zip(data):
        return adapt(session, Snapshot.from_bytes(data, name=str(path)), str(path))
    emulator_state = own_state(session, data, str(path))
    return Snapshot(session.rom.release, session.emulator.core, emulator_state, None, {})


def release_of(path: StrPath) -> Release | None:
    """Returns the ROM that a snapshot or an mGBA state names. Loading tells of any fault."""
    with suppress(PokegymError):
        data = read_file(user_path(path), MAX_SNAPSHOT_BYTES, StateError)
        if is_zip(data):
            return Snapshot.from_bytes(data).release
        return _named_release(unpack(data, str(path)))
    return None


def adapt(session: Session, snapshot: Snapshot, name: str = "The snapshot") -> Snapshot:
    """Checks that a snapshot is of the session's ROM, and converts one from another core."""
    if snapshot.release.sha1 != session.rom.release.sha1:
        raise StateError(_other_rom(name, snapshot.release, session.rom.release))
    if snapshot.core == session.emulator.core:
        return snapshot
    name = f"{name} (from {snapshot.core})"
    emulator_state = own_state(session, snapshot.emulator_state, name, from_snapshot=True)
    return replace(snapshot, core=session.emulator.core, emulator_state=emulator_state)


def own_state(session: Session, data: bytes, name: str, *, from_snapshot: bool = False) -> bytes:
    """Returns the session's own state for the bytes of a bare state or a battery save.

    Args:
        session: The game. It is not changed.
        data: The bytes.
        name: What errors call them.
        from_snapshot: Whether pokegym wrote them for this ROM. The game may then be in any scene.
    """
    data = unpack(data, name)
    _check_kind(session, data, name)
    # Only PyBoy knows its older formats, and the settings that another program gave it.
    needs_pyboy = session.rom.release.console is Console.GAME_BOY and not (
        is_battery(data) or is_native(data) or (from_snapshot and is_convertible(data))
    )
    if session.stepper is None:
        return try_in_child(session, data, name)
    if not needs_pyboy:
        with suppress(BusyError):
            return _try_here(session, data, name, from_snapshot)
    return _try_here(session, try_in_child(session, data, name), name, from_snapshot)


def _try_here(session: Session, data: bytes, name: str, from_snapshot: bool) -> bytes:
    try:
        with opened(session.rom, session.fidelity, session.core, data) as trial:
            emulator_state = trial.emulator.save_state()
            if from_snapshot:
                trial.step(Button.NONE)  # raises if the game crashes or runs away
            else:
                check_alive(trial)
    except BusyError:
        raise
    except PokegymError as error:
        raise StateError(f"Cannot load {name}. {error}") from error
    return emulator_state


def _check_kind(session: Session, data: bytes, name: str) -> None:
    """Refuses a file that is not for this ROM and core, saying what it is."""
    release = session.rom.release
    if is_battery(data):
        what = session.game.battery_mismatch(data)
    else:
        what = other_kind(data, release.console)
    if what:
        raise StateError(f"Cannot load {name}. It is {what}.")
    if (named := _named_release(data)) and named != release:
        raise StateError(f"Cannot load {name}. {_other_rom('It', named, release)}")


def _named_release(state: bytes) -> Release | None:
    header = state_format.header(state)
    if header is None or header.console is not Console.GBA:
        return None
    return next((release for release in RELEASES if release.crc32 == header.crc32), None)


def _other_rom(name: str, named: Release, running: Release) -> str:
    cause = f"{name} is of {named.exact_name}, but this is {running.exact_name}."
    return f"{cause} Give it as start= to a new env of {named.title}, which takes that ROM."
