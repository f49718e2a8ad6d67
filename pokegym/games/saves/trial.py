"""Tries a state or a battery save on an emulator of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from pokegym.emulators import Button
from pokegym.errors import StateError
from pokegym.games.parts import Mode
from pokegym.games.roms.find import Rom
from pokegym.games.saves.identify import is_battery
from pokegym.games.session import Fidelity, Session

_TRIAL_STEPS = 4


@contextmanager
def opened(rom: Rom, fidelity: Fidelity, core: str | None, data: bytes) -> Iterator[Session]:
    """Yields a new session at a bare state, or where a battery save continues."""
    battery = data if is_battery(data) else None
    with Session(rom, fidelity=fidelity, core=core, battery=battery) as session:
        if battery:
            session.play(session.game.continue_game(session.state))
        else:
            session.load(data)
        yield session


def check_alive(session: Session) -> None:
    """Plays on, and refuses a state that is of another game or that never takes input."""
    release = session.rom.release
    if cause := session.game.mismatch(session.emulator.memory):
        raise StateError(f"It is not a state of {release}: {cause}")
    was_playing = session.state().mode is not Mode.INTRO
    for _ in range(_TRIAL_STEPS):
        session.step(Button.B)
        if session.state().takes_input and (session.state().mode is not Mode.INTRO) >= was_playing:
            return
    raise StateError(f"{release} does not run on from it: it is damaged, or of another game.")
