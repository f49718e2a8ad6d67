"""Loads a state on PyBoy or mGBA in a child process, since a bad state can crash or hang them."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import cast

from pokegym.emulators import Button, Console, gba
from pokegym.emulators.cores import full_core
from pokegym.emulators.mgba import conversion as mgba_conversion
from pokegym.emulators.mgba import state_format
from pokegym.emulators.pyboy import conversion as pyboy_conversion
from pokegym.errors import PokegymError, StateError
from pokegym.games.catalog import RELEASES
from pokegym.games.roms.find import find_release
from pokegym.games.saves.trial import check_alive, opened
from pokegym.games.session import Fidelity, Press, Session

TRIAL_SECONDS = 30

_BUSY_FRAMES = 600  # that a game may go on working in the BIOS at the end of each
_REFUSED = 3  # the child's exit status when it has written the cause to its output
# `python -m` would not find a package that its parent imported from a folder on `sys.path`.
_MAIN = f"import sys; sys.path.append(sys.argv[1]); import {__name__} as m; m._main(*sys.argv[2:])"


def try_in_child(session: Session, data: bytes, name: str) -> bytes:
    """Returns the session's own state for a bare state or a battery save.

    For a session on the native core, the child runs the full core and converts its state.
    """
    rom, is_native = session.rom, session.stepper is not None
    core = full_core(rom.release.console) if is_native else session.core
    label = core if is_native else session.emulator.core
    arguments = rom.release.sha1, str(rom.path), session.fidelity, core or "", "convert" * is_native
    command = [sys.executable, "-P", "-c", _MAIN, str(Path(__file__).parents[3]), *arguments]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        raise StateError(
            f"{name} hangs {label} for {TRIAL_SECONDS} s; it is damaged, unless this machine is "
            "very busy."
        ) from None
    if child.returncode == _REFUSED:
        raise StateError(f"Cannot load {name}. {child.stdout.decode()}")
    if child.returncode:
        raise StateError(f"{name} crashes {label}; it is damaged.")
    return child.stdout


def _main(sha1: str, rom_path: str, fidelity: str, core: str, convert: str) -> None:
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # cores print complaints
    try:
        rom = find_release(next(r for r in RELEASES if r.sha1 == sha1), rom_path)
        data = sys.stdin.buffer.read()
        with opened(rom, cast(Fidelity, fidelity), core or None, data) as session:
            emulator_state = session.emulator.save_state()
            check_alive(session)
            if convert:
                emulator_state = _native_state(session, emulator_state)
    except PokegymError as error:
        with output:
            output.write(str(error).encode())
        sys.exit(_REFUSED)
    with output:
        output.write(emulator_state)


def _native_state(session: Session, state: bytes) -> bytes:
    """Converts a state of the session's core, or else that of the first frame which converts."""
    emulator, rom = session.emulator, session.rom.data
    session.load(state)
    if emulator.console is Console.GAME_BOY:
        emulator.run(1)
        return pyboy_conversion.to_native(state, emulator.save_state())
    patched, header = emulator.read(gba.ROM, len(rom)), state_format.header_for(rom)
    for _ in range(_BUSY_FRAMES):
        with suppress(mgba_conversion.BusyError):
            return mgba_conversion.to_native(emulator.save_state(), patched, header)
        session.press(Press(Button.NONE, 0, 1))
    raise StateError("The game never leaves the BIOS. Give core='mgba', or use the in-game save.")
