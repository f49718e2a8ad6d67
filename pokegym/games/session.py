"""A running game, and the one primitive that moves it: a press."""

import reprlib
import zlib
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from pokegym.emulators import Button, Console, Pixels, open_emulator
from pokegym.emulators.cores import NATIVE, full_core
from pokegym.emulators.native.emulator import NativeEmulator
from pokegym.emulators.protocol import RomPatches
from pokegym.errors import RomError, UsageError
from pokegym.games.fast_path import FastPath
from pokegym.games.game import Script
from pokegym.games.native import NativeStepper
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
        held: What stays down through all of them. A step brakes with it on a slope.
    """

    buttons: Button
    hold: int
    frames: int
    held: Button = Button.NONE


class Session:
    """A ROM on an emulator, from power-on.

    Args:
        rom: The game, from `find_rom`.
        fidelity: `"fast"` applies the game's fast path; `"exact"` runs it unmodified.
        core: The emulator core, as `open_emulator` takes it. The default is `"native"`, or for
            `"exact"` PyBoy or mGBA.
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
        if fidelity == "exact" and str(core).partition(" ")[0] == NATIVE:
            raise UsageError("The native core has no fidelity='exact'; leave core= out.")
        self.rom = rom
        self.fidelity = fidelity
        self.game = rom.game
        self.fast_path = self.game.fast_path if fidelity == "fast" else FastPath()
        self.draws = True
        self._power_on(core, battery)

    def switch_core(self, core: str) -> None:
        """Powers the game on again, on another core. If that is missing, nothing changes."""
        old = self.emulator
        self._power_on(core, None)
        old.close()

    def _power_on(self, core: str | None, battery: bytes | None) -> None:
        rom, fidelity = self.rom, self.fidelity
        self.emulator = open_emulator(
            rom.release.console,
            rom.data,
            core=core or (NATIVE if fidelity == "fast" else full_core(rom.release.console)),
            battery=battery,
            sound=fidelity == "exact",
            patches=checked_patches(rom, self.fast_path),
        )
        self.core = core
        self._state: GameState | None = None
        self._drawn = False  # whether the emulator's screen shows the present
        self._picture: Pixels | None = None  # the present, when it does not
        self.stepper: NativeStepper | None = None
        if isinstance(self.emulator, NativeEmulator):
            self.stepper = NativeStepper(
                self.game,
                self.emulator,
                usual_hold=self.game.hold_frames,
                least_frames=STEP_FRAMES,
                most_frames=MAX_STEP_FRAMES,
                poll_frames=_POLL_FRAMES,
                seen_frames=self.fast_path.seen_frames,
            )
        # The native GBA draws from its video memory whenever it is asked.
        self._draws_on_demand = bool(self.stepper) and rom.release.console is Console.GBA

    def state(self) -> GameState:
        """Returns the state now."""
        if self._state is None:
            try:
                memory = self.emulator.memory.frozen()
            except ValueError:  # its views are released
                raise UsageError("The emulator is closed.") from None
            self._state = self.game.decode(memory)
        return self._state

    def peek(self) -> GameState:
        """Returns the state at the least cost, for use only until the game next moves."""
        return self._state or (self.stepper.state() if self.stepper else self.state())

    def screen(self) -> Pixels:
        """Returns the picture now: height x width x RGB.

        If the last frame was not drawn, a second emulator draws the next one, so that looking
        cannot disturb this game. On PyBoy and mGBA that takes about a tenth of a second.
        """
        if self.emulator_has_picture:
            return self.emulator.screen()
        if self._picture is None:
            with Session(self.rom, fidelity=self.fidelity, core=self.core) as twin:
                twin.load(self.emulator.save_state())
                twin.press(Press(Button.NONE, 0, self.fast_path.seen_frames))
                self._picture = twin.screen()
        return self._picture.copy()

    def grey(self) -> Pixels:
        """Returns `screen()[::2, ::2, 1]`, quickly."""
        if self.emulator_has_picture:
            return self.emulator.grey()
        return self.screen()[::2, ::2, 1].copy()

    @property
    def emulator_has_picture(self) -> bool:
        """Whether `screen()` is the emulator's own."""
        return self._picture is None and (self._drawn or self._draws_on_demand)

    @property
    def has_picture(self) -> bool:
        """Whether `screen()` is at hand without a second emulator."""
        return self._picture is not None or self.emulator_has_picture

    def moved(self, *, drawn: bool, picture: Pixels | None = None) -> None:
        """Drops what it has kept of the last moment. Call it after the emulator has changed."""
        self._state, self._picture, self._drawn = None, picture, drawn
        if self.stepper:
            self.stepper.reader.renew()

    def step(self, buttons: Button, *, wait_for_input: bool = True) -> Press:
        """Presses for `STEP_FRAMES` frames and, by default, on until the game takes input.

        Returns:
            The press that repeats this step exactly.
        """
        if not isinstance(buttons, Button):  # as a number, an env's action means another button
            raise UsageError(f"A step needs a pokegym.Button, such as Button.UP; not {buttons!r}.")
        if self.stepper:
            self._state, self._picture, self._drawn = None, None, self.draws
            return Press(buttons, *self.stepper.step(buttons, wait_for_input, self.draws))
        emulator, seen = self.emulator, self.fast_path.seen_frames
        rule, frames = self.game.press_rule(emulator.memory), STEP_FRAMES - seen
        hold = rule.quick_frames if buttons.value & rule.quick_buttons else self.game.hold_frames
        held = Button(rule.held)
        emulator.set_unseen(True)
        emulator.run(hold, buttons | held)
        emulator.run(frames - hold, held)
        if wait_for_input:
            takes_input, memory = self.game.takes_input, emulator.memory
            while not takes_input(memory) and frames + seen < MAX_STEP_FRAMES:
                emulator.run(_POLL_FRAMES, held)
                frames += _POLL_FRAMES
        emulator.set_unseen(False)
        emulator.run(seen, held, draw=self.draws)
        self.moved(drawn=self.draws)
        return Press(buttons, hold, frames + seen, held)

    def press(self, press: Press) -> None:
        """Holds buttons for a given time."""
        if not isinstance(press, Press):
            raise UsageError(f"press needs a pokegym.Press, not {press!r}; step takes a Button.")
        if not 0 <= press.hold <= press.frames or press.frames < 1:
            raise UsageError(f"A press needs 0 <= hold <= frames and a frame at least: {press}.")
        emulator, hold, frames, held = self.emulator, press.hold, press.frames, press.held
        buttons, unseen = press.buttons | held, max(frames - self.fast_path.seen_frames, 0)
        emulator.set_unseen(True)
        emulator.run(min(hold, unseen), buttons)
        emulator.run(max(unseen - hold, 0), held)
        emulator.set_unseen(False)
        emulator.run(max(hold - unseen, 0), buttons, draw=self.draws and hold == frames)
        emulator.run(frames - max(hold, unseen), held, draw=self.draws)
        self.moved(drawn=self.draws)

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
        self.moved(drawn=False, picture=picture)

    def seed(self, rng: np.random.Generator) -> None:
        """Sets the game's random generators."""
        self.game.seed(self.emulator, rng)
        self.moved(drawn=self._drawn, picture=self._picture)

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


def checked_patches(rom: Rom, fast_path: FastPath) -> RomPatches:
    """Returns a fast path's patches, unless the ROM has other code where one belongs."""
    for patch in (*fast_path.always, *fast_path.unseen):
        if zlib.crc32(rom.data[patch.offset : patch.offset + len(patch.code)]) != patch.replaces:
            raise RomError(
                f"The patch {patch.name!r} does not fit {rom.release}; use fidelity='exact'."
            )
    always, unseen = (
        tuple((patch.offset, patch.code) for patch in patches)
        for patches in (fast_path.always, fast_path.unseen)
    )
    return RomPatches(always, unseen)
