"""What a game's folder provides."""

import pkgutil
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from pokegym.emulators import Button, Console, Emulator, Memory
from pokegym.games.fast_path import FastPath
from pokegym.games.state import GameState
from pokegym.games.world import World

Look = Callable[[], GameState]
Script = Generator[Button, None, None]


@dataclass(frozen=True, slots=True)
class Milestone:
    """A point of progress.

    Attributes:
        name: Such as `"exit-house"`.
        goal: One sentence that says what to achieve, and nothing of the route.
        reached: Whether a state shows it. The env latches it, and never asks in a demo.
            Where the game keeps a record (a flag, a town visited), it holds in all later states.
        optional: Whether a playthrough can miss it.
        scored: Whether it counts in the standard score.
        in_order: Whether the story forces it to come after the scored ones before it, and before
            those after it. A level is not. The past of a user's own state is inferred from this.
    """

    name: str
    goal: str
    reached: Callable[[GameState], bool]
    optional: bool = False
    scored: bool = False
    in_order: bool = True


class Game(Protocol):
    """The knowledge of one ROM. It holds no state of a playthrough, so envs share it.

    Attributes:
        world: Its maps, moves and types.
        milestones: Its points of progress, in the order of the story.
        fast_path: Its patches for `fidelity="fast"`.
        hold_frames: How long a step holds its button. With it a direction moves exactly one tile
            whichever way the player faced, and a menu's cursor exactly one entry.
        story_flags: The bits of `GameState.event_flags` that mark progress, without those that are
            temporary or that toggle.
    """

    world: World
    milestones: Sequence[Milestone]
    fast_path: FastPath
    hold_frames: int
    story_flags: int

    def decode(self, memory: Memory) -> GameState:
        """Returns the state in `memory`, which must not change afterwards."""

    def takes_input(self, memory: Memory) -> bool:
        """Returns whether the game is waiting for the player, and would notice a press now.

        It is false in mid-step, while text prints, and through fades, animations and scripted
        scenes. It is asked every few frames on live memory, so it is cheap.
        """

    def mismatch(self, memory: Memory) -> str | None:
        """Returns why the memory that another tool's state loaded is not of this game, if so."""

    def battery_mismatch(self, save: bytes) -> str | None:
        """Returns what a battery save is instead, such as "a save of Ruby", if not of this game."""

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        """Sets every random generator of the game."""

    def new_game(self, look: Look) -> Script:
        """Plays from power-on until the player stands free in the bedroom.

        It picks fast text, no battle animations and preset names. Each button is one
        `Session.step`. It looks at the game and never counts frames, since cores differ in timing.
        """

    def continue_game(self, look: Look) -> Script:
        """Plays from power-on with a battery save until the player stands free.

        Raises:
            StateError: The game finds no valid save.
        """


@dataclass(frozen=True, slots=True)
class Release:
    """A supported ROM: one row of `catalog.RELEASES`.

    Attributes:
        title: The `game` of an env, such as `"FireRed"`.
        revision: The revision of that title.
        console: The machine that it runs on.
        sha1: The hash of the file.
        game_class: Its `Game`, as `module:Class`. It is imported on first use.
        crc32: The checksum by which mGBA's states name the ROM, if the title has revisions.
        bundled: The path of a ROM that ships in the package.
    """

    title: str
    revision: int
    console: Console
    sha1: str
    game_class: str
    crc32: int | None = None
    bundled: Path | None = None

    def open(self, rom: bytes) -> Game:
        """Returns the `Game` for this release's bytes."""
        game: Game = pkgutil.resolve_name(self.game_class)(self, rom)
        return game

    @property
    def exact_name(self) -> str:
        """The title with its revision, even if that is 0."""
        return f"{self.title} rev {self.revision}" if self.crc32 else str(self)

    def __str__(self) -> str:
        return f"{self.title} rev {self.revision}" if self.revision else self.title
