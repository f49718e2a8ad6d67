"""A running game, and the one primitive that moves it: a press."""

import reprlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from pokegym.emulators import Button, Pixels, open_emulator
from pokegym.errors import RomError, UsageError
from pokegym.games.fast_path import FastPath, Patch
from pokegym.games.game import Script
from pokegym.games.roms.find import Rom
from pokegym.games.state import GameState

Fidelity = Literal["fast", "exact"]

STEP_FRAMES = 24  # the least that a step takes
MAX_STEP_FRAMES = 1800  # the most that a step waits for the game to take input
_POLL_FRAMES = 4  # between two looks at whether it does


@dataclass(frozen=True, slots=True)
class Press:
    """One step of a game. A start and its presses are a run.

    Attributes:
        buttons: What is pressed.
        hold: The frames for which it is held, from the first.
        frames: The frames in all.
    """

    buttons: Button
    hold: int
    frames: int


class Session:
    """A ROM on an emulator, from power-on.

    Args:
        rom: The game, from `find_rom`.
        fidelity: `"fast"` applies the game's fast path; `"exact"` runs it unmodified.
        core: The emulator core, as `open_emulator` takes it.
        battery: A battery save to power on with.

    Attributes:
        game: What pokegym knows of the ROM: its `world`, its `milestones`, how to `decode` it.
        emulator: The console.
        draws: Whether each press draws its last frame. RAM does not depend on it.
    """

    def __init__(
        self,
        rom: Rom,
        *,
        fidelity: Fidelity = "fast",
        core: str | None = None,
        battery: bytes | None = None,
    ) -> None:
        if not isinstance(rom, Rom):
            raise UsageError(f"A Session needs what find_rom returns, not {reprlib.repr(rom)}.")
        if fidelity not in ("fast", "exact"):
            raise UsageError(f"fidelity must be 'fast' or 'exact', not {fidelity!r}.")
        self.rom = rom
        self.fidelity = fidelity
        self.game = rom.game
        self.fast_path = self.game.fast_path if fidelity == "fast" else FastPath()
        self.draws = True
        self._skip = [(patch.offset, patch.code) for patch in self.fast_path.unseen]
        self._unskip = [(p.offset, _replaced(rom, p)) for p in self.fast_path.unseen]
        self.core = core
        self._state: GameState | None = None
        self._drawn = False  # whether the emulator's screen shows the present
        self._picture: Pixels | None = None  # the present, when it does not
        self.emulator = open_emulator(
            rom.release.console, rom.data, core=core, battery=battery, sound=fidelity == "exact"
        )
        for patch in self.fast_path.always:
            _replaced(rom, patch)
            self.emulator.patch_rom(patch.offset, patch.code)

    def state(self) -> GameState:
        """Returns the state now."""
        if self._state is None:
            try:
                memory = self.emulator.memory.frozen()
            except ValueError:  # its views are released
                raise UsageError("The emulator is closed.") from None
            self._state = self.game.decode(memory)
        return self._state

    def screen(self) -> Pixels:
        """Returns the picture now: height x width x RGB.

        If the last frame was not drawn, a second emulator draws the next one, so that looking
        cannot disturb this game. That takes about a tenth of a second.
        """
        if self._drawn:
            return self.emulator.screen()
        if self._picture is None:
            with Session(self.rom, fidelity=self.fidelity, core=self.core) as twin:
                twin.load(self.emulator.save_state())
                twin.press(Press(Button.NONE, 0, self.fast_path.seen_frames))
                self._picture = twin.screen()
        return self._picture.copy()

    def grey(self, stride: int) -> Pixels:
        """Returns `screen()[::stride, ::stride, 1]`, quickly."""
        if self._drawn:
            return self.emulator.grey(stride)
        return self.screen()[::stride, ::stride, 1].copy()

    @property
    def has_picture(self) -> bool:
        """Whether `screen()` is at hand without a second emulator."""
        return self._drawn or self._picture is not None

    def step(self, buttons: Button, *, wait_for_input: bool = True) -> Press:
        """Presses for `STEP_FRAMES` frames and, by default, on until the game takes input.

        Returns:
            The press that repeats this step exactly.
        """
        if not isinstance(buttons, Button):  # as a number, an env's action means another button
            raise UsageError(f"A step needs a pokegym.Button, such as Button.UP; not {buttons!r}.")
        emulator, hold, seen = self.emulator, self.game.hold_frames, self.fast_path.seen_frames
        frames = STEP_FRAMES - seen
        self._patch(self._skip)
        emulator.run(hold, buttons)
        emulator.run(frames - hold)
        if wait_for_input:
            takes_input, memory = self.game.takes_input, emulator.memory
            while not takes_input(memory) and frames + seen < MAX_STEP_FRAMES:
                emulator.run(_POLL_FRAMES)
                frames += _POLL_FRAMES
        self._patch(self._unskip)
        emulator.run(seen, draw=self.draws)
        self._state, self._picture, self._drawn = None, None, self.draws
        return Press(buttons, hold, frames + seen)

    def press(self, press: Press) -> None:
        """Holds buttons for a given time."""
        if not isinstance(press, Press):
            raise UsageError(f"press needs a pokegym.Press, not {press!r}; step takes a Button.")
        if not 0 <= press.hold <= press.frames or press.frames < 1:
            raise UsageError(f"A press needs 0 <= hold <= frames and a frame at least: {press}.")
        emulator, buttons, hold, frames = self.emulator, press.buttons, press.hold, press.frames
        unseen = max(frames - self.fast_path.seen_frames, 0)
        self._patch(self._skip)
        emulator.run(min(hold, unseen), buttons)
        emulator.run(max(unseen - hold, 0))
        self._patch(self._unskip)
        emulator.run(max(hold - unseen, 0), buttons, draw=self.draws and hold == frames)
        emulator.run(frames - max(hold, unseen), draw=self.draws)
        self._state, self._picture, self._drawn = None, None, self.draws

    def play(self, script: Script) -> list[Press]:
        """Takes a step for each of a script's buttons."""
        return [self.step(buttons) for buttons in script]

    def load(self, state: bytes, *, picture: Pixels | None = None) -> None:
        """Loads what `emulator.save_state()` gave, and the picture that went with it.

        A core can crash on another tool's state. Give that to an env as `start`, which checks it.
        """
        if not isinstance(state, bytes):
            raise UsageError(f"load needs the bytes of a state, not {reprlib.repr(state)}.")
        self.emulator.load_state(state)
        self._state, self._picture, self._drawn = None, picture, False

    def seed(self, rng: np.random.Generator) -> None:
        """Sets the game's random generators."""
        self.game.seed(self.emulator, rng)
        self._state = None

    def close(self) -> None:
        """Frees the emulator."""
        self.emulator.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies and pickles the game as it is now, for the same version of the same core."""
        self.state()  # refuses a closed emulator
        picture = self.screen() if self.has_picture else None
        cores = self.core, self.emulator.core
        moment = self.emulator.save_state(), picture, self.draws
        return _reopen, (self.rom, self.fidelity, *cores, *moment)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _patch(self, edits: Iterable[tuple[int, bytes]]) -> None:
        for offset, code in edits:
            self.emulator.patch_rom(offset, code)


def _reopen(
    rom: Rom,
    fidelity: Fidelity,
    core: str | None,
    version: str,
    state: bytes,
    picture: Pixels | None,
    draws: bool,
) -> Session:
    session = Session(rom, fidelity=fidelity, core=core or version)
    if session.emulator.core != version:
        session.close()
        session = Session(rom, fidelity=fidelity, core=version)
    session.load(state, picture=picture)
    session.draws = draws
    return session


def _replaced(rom: Rom, patch: Patch) -> bytes:
    original = rom.data[patch.offset : patch.offset + len(patch.code)]
    if zlib.crc32(original) != patch.replaces:
        raise RomError(
            f"The patch {patch.name!r} does not fit {rom.release}; use fidelity='exact'."
        )
    return original
