"""Loads states and battery saves from other tools and cores.

A bad state can crash or hang a core. So a child process loads it first and checks that the game
runs. The child then returns a state written by the session's own core.
"""

import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from pokegym.emulators import Button, Console
from pokegym.emulators.mgba import state_format
from pokegym.errors import PokegymError, StateError
from pokegym.files import StrPath, read_file, user_path
from pokegym.games.catalog import RELEASES
from pokegym.games.game import Release
from pokegym.games.parts import Mode
from pokegym.games.roms.find import find_release
from pokegym.games.saves.containers import unpack
from pokegym.games.saves.identify import is_battery, other_kind
from pokegym.games.session import Fidelity, Session
from pokegym.games.snapshot import MAX_SNAPSHOT_BYTES, Snapshot
from pokegym.games.zips import is_zip

TRIAL_SECONDS = 30

_TRIAL_STEPS = 4
_REFUSED = 3  # the child's exit status when it has written the cause to its output


def read_any(session: Session, path: StrPath) -> Snapshot:
    """Returns a snapshot, a bare emulator state or a battery save in a form safe to load.

    Raises:
        StateError: It does not fit the session's ROM and core. The session is unharmed.
    """
    path = user_path(path)
    data = read_file(path, MAX_SNAPSHOT_BYTES, StateError)
    if is_zip(data):
        return adapt(session, Snapshot.from_bytes(data, name=str(path)), str(path))
    emulator_state = try_in_child(session, data, str(path))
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
    emulator_state = try_in_child(
        session, snapshot.emulator_state, f"{name} (from {snapshot.core})"
    )
    return replace(snapshot, core=session.emulator.core, emulator_state=emulator_state)


def try_in_child(session: Session, data: bytes, name: str) -> bytes:
    """Returns the session's own state for the bytes of a bare state or a battery save."""
    data = unpack(data, name)
    _check_kind(session, data, name)
    rom = session.rom
    arguments = rom.release.sha1, str(rom.path), session.fidelity, session.core or ""
    command = [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[3]), *arguments]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        raise StateError(
            f"{name} hangs {session.emulator.core} for {TRIAL_SECONDS} s; it is damaged, unless "
            "this machine is very busy."
        ) from None
    if child.returncode == _REFUSED:
        raise StateError(f"Cannot load {name}. {child.stdout.decode()}")
    if child.returncode:
        raise StateError(f"{name} crashes {session.emulator.core}; it is damaged.")
    return child.stdout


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


# `python -m` would not find a package that its parent imported from a folder on `sys.path`.
_CHILD = (
    f"import sys; sys.path.append(sys.argv[1]); import {__name__} as m; m._child(*sys.argv[2:])"
)


def _child(sha1: str, rom_path: str, fidelity: str, core: str) -> None:
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # cores print complaints
    data = sys.stdin.buffer.read()
    battery = data if is_battery(data) else None
    try:
        session = Session(
            find_release(next(r for r in RELEASES if r.sha1 == sha1), rom_path),
            fidelity=cast(Fidelity, fidelity),
            core=core or None,
            battery=battery,
        )
        if battery:
            session.play(session.game.continue_game(session.state))
        else:
            session.load(data)
        emulator_state = session.emulator.save_state()
        _check_alive(session)
    except PokegymError as error:
        with output:
            output.write(str(error).encode())
        sys.exit(_REFUSED)
    with output:
        output.write(emulator_state)


def _check_alive(session: Session) -> None:
    release = session.rom.release
    if cause := session.game.mismatch(session.emulator.memory):
        raise StateError(f"It is not a state of {release}: {cause}")
    was_playing = session.state().mode is not Mode.INTRO
    for _ in range(_TRIAL_STEPS):
        session.step(Button.B)
        if session.state().takes_input and (session.state().mode is not Mode.INTRO) >= was_playing:
            return
    raise StateError(f"{release} does not run on from it: it is damaged, or of another game.")
