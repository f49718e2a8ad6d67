"""What every emulator offers."""

from dataclasses import dataclass
from enum import Enum, IntFlag
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pokegym.emulators.memory import Memory

Pixels = NDArray[np.uint8]


class Button(IntFlag):
    """The pad, in the bit order of the GBA's key register."""

    NONE = 0
    A = 1
    B = 2
    SELECT = 4
    START = 8
    RIGHT = 16
    LEFT = 32
    UP = 64
    DOWN = 128


class Console(Enum):
    """A machine, with its name and its screen's height and width in pixels."""

    GAME_BOY = ("Game Boy", 144, 160)
    GBA = ("GBA", 160, 240)

    def __init__(self, label: str, height: int, width: int) -> None:
        self.label = label
        self.height = height
        self.width = width


@dataclass(frozen=True)
class RomPatches:
    """Changes to a ROM in memory. Each is an offset and the bytes to put there.

    Attributes:
        always: The patches that hold from power-on.
        unseen: Those that hold only while `Emulator.set_unseen` has turned them on.
    """

    always: tuple[tuple[int, bytes], ...] = ()
    unseen: tuple[tuple[int, bytes], ...] = ()


class Emulator(Protocol):
    """One running console. Any number of them can live in one process.

    Attributes:
        console: The machine that is emulated.
        core: Name and version, such as `"pyboy 2.7.0"`. Runs repeat on the same core only.
        memory: A live, read-only view of the RAM. It follows the game as it runs.
        sample_rate: Samples a second of `run_aloud`'s sound.
    """

    console: Console
    core: str
    memory: Memory
    sample_rate: int

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        """Emulates `frames` frames with exactly `buttons` held.

        With `draw`, the last of them is drawn. Drawing never changes the RAM.
        """

    def run_aloud(self, buttons: Button) -> bytes:
        """Emulates and draws one frame of a console that has sound; returns 16-bit stereo."""

    def screen(self) -> Pixels:
        """Returns a copy of the frame that was drawn last: height x width x RGB."""

    def grey(self) -> Pixels:
        """Returns `screen()[::2, ::2, 1]`: half the size, and green for brightness."""

    def read(self, address: int, length: int) -> bytes:
        """Reads from the console's address space.

        Raises:
            UsageError: The range is not in readable memory.
        """

    def write(self, address: int, data: bytes) -> None:
        """Writes to RAM.

        Raises:
            UsageError: The range is not in memory.
        """

    def set_unseen(self, unseen: bool) -> None:
        """Turns the ROM's patches for frames that nobody sees on or off."""

    def save_state(self) -> bytes:
        """Returns the whole machine, save memory included."""

    def load_state(self, state: bytes) -> None:
        """Loads what `save_state` gave, or the bare state that other tools write for this core.

        Every core also loads the native core's states, and that loads those of PyBoy 2.7 and mGBA.

        The screen is stale until a frame is drawn. PyBoy and mGBA can crash on a bad
        state, so give another tool's file to an env as `start`, which checks it.

        Raises:
            StateError: The core refused the state.
        """

    def close(self) -> None:
        """Frees the machine. Calling it again does nothing."""
