"""Loading what another tool or another core saved.

A bad state can crash or hang a core, so a child process loads it first, checks that the game
lives, and hands back a state that this very core wrote.
"""

import os
import subprocess
import sys
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from pokegym.emulators import Button
from pokegym.errors import PokegymError, StateError
from pokegym.files import StrPath, read_file, user_path
from pokegym.games.parts import Mode
from pokegym.games.roms import find_rom
from pokegym.games.session import Fidelity, Session
from pokegym.games.snapshot import MAX_SNAPSHOT_BYTES, Snapshot, is_snapshot

MAX_STATE_BYTES = 4 << 20  # several times the largest state of either console
TRIAL_SECONDS = 30

_BATTERY_SIZES = (0x2000, 0x8000, 0x10000, 0x20000)  # bytes
_CLOCK_BYTES = 48  # the most that tools append to a battery save
_GZIP_SIGNATURE = b"\x1f\x8b\x08"
_GZIP_FORMAT = zlib.MAX_WBITS | 16
_TRIAL_STEPS = 4
_REFUSED = 3  # the child's exit status when it has written the cause to its output


def read_any(session: Session, path: StrPath) -> Snapshot:
    """Returns a snapshot, a bare emulator state or a battery save in a form safe to load.

    Raises:
        StateError: It does not fit the session's ROM and core. The session is unharmed.
    """
    path = user_path(path)
    data = read_file(path, MAX_SNAPSHOT_BYTES, StateError)
    if is_snapshot(data):
        return adapt(session, Snapshot.from_bytes(data, name=str(path)), str(path))
    emulator_state = try_in_child(session, data, str(path))
    return Snapshot(session.rom.release, session.emulator.core, emulator_state, None, {})


def adapt(session: Session, snapshot: Snapshot, name: str = "The snapshot") -> Snapshot:
    """Checks that a snapshot is of the session's ROM, and converts one from another core."""
    if snapshot.release.sha1 != session.rom.release.sha1:
        raise StateError(f"{name} is of {snapshot.release}, but this is {session.rom.release}.")
    if snapshot.core == session.emulator.core:
        return snapshot
    emulator_state = try_in_child(
        session, snapshot.emulator_state, f"{name} (from {snapshot.core})"
    )
    return replace(snapshot, core=session.emulator.core, emulator_state=emulator_state)


def try_in_child(session: Session, data: bytes, name: str) -> bytes:
    """Returns the session's own state for the bytes of a bare state or a battery save."""
    if data.startswith(_GZIP_SIGNATURE):
        data = _gunzip(data, name)
    if not 0 < len(data) <= MAX_STATE_BYTES:
        cause = f"over {MAX_STATE_BYTES:,} bytes, too large for a state" if data else "empty"
        raise StateError(f"{name} is {cause}.")
    rom = session.rom
    arguments = rom.release.title, str(rom.path), session.fidelity, session.core or ""
    command = [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[2]), *arguments]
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


def _gunzip(data: bytes, name: str) -> bytes:
    """Returns the content of a gzip file, or enough of it to be too large."""
    unpacker = zlib.decompressobj(_GZIP_FORMAT)
    with suppress(zlib.error):
        content = unpacker.decompress(data, MAX_STATE_BYTES + 1)
        if unpacker.eof or len(content) > MAX_STATE_BYTES:
            return content
    raise StateError(f"{name} is a gzip file that is damaged or cut short.")


# `python -m` would not find a package that its parent imported from a folder on `sys.path`.
_CHILD = (
    f"import sys; sys.path.append(sys.argv[1]); import {__name__} as m; m._child(*sys.argv[2:])"
)


def _child(title: str, rom_path: str, fidelity: str, core: str) -> None:
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # cores print complaints
    data = sys.stdin.buffer.read()
    is_battery = any(0 <= len(data) - size <= _CLOCK_BYTES for size in _BATTERY_SIZES)
    try:
        session = Session(
            find_rom(title, rom_path),
            fidelity=cast(Fidelity, fidelity),
            core=core or None,
            battery=data if is_battery else None,
        )
        if is_battery:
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
    if cause := session.game.misfit(session.emulator.memory):
        raise StateError(f"It is not a state of {release}: {cause}")
    was_playing = session.state().mode is not Mode.INTRO
    for _ in range(_TRIAL_STEPS):
        session.step(Button.B)
        if session.state().takes_input and (session.state().mode is not Mode.INTRO) >= was_playing:
            return
    raise StateError(f"{release} does not run on from it: it is damaged, or of another game.")
