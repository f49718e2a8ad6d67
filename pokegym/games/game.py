"""The interface that each game implements."""

import pkgutil
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from pokegym.emulators import Button, Console, Emulator, Memory
from pokegym.games.fast_path import FastPath
from pokegym.games.state import GameState
from pokegym.games.world import World

Look = Callable[[], GameState]
Script = Generator[Button, None, None]


@dataclass(frozen=True, slots=True)
class Milestone:
    """A point of progress in the story.

    Attributes:
        name: Such as `"exit-house"`.
        goal: One sentence that says what to achieve, without the route.
        reached: Returns whether a state shows it. The env latches the result and skips demos. If
            the game records the milestone, as with a flag, it stays true in later states.
        optional: Whether a playthrough can miss it.
        scored: Whether it counts in the standard score.
        in_order: Whether the story fixes its order among the scored milestones; a level's is not
            fixed. The earlier milestones of a user's save are inferred from this.
    """

    name: str
    goal: str
    reached: Callable[[GameState], bool]
    optional: bool = False
    scored: bool = False
    in_order: bool = True


DIRECTIONS = (Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT).value


class PressRule(NamedTuple):
    """How a step presses now, where `Game.hold_frames` alone would move more than one tile.

    Attributes:
        quick_buttons: The `Button` bits that are held for `quick_frames` instead.
        quick_frames: That shorter time.
        held: The `Button` bits that stay down through the whole step, such as a brake.
    """

    quick_buttons: int = 0
    quick_frames: int = 0
    held: int = 0


def has_level(level: int, state: GameState) -> bool:
    """Returns whether a party member has at least this level."""
    return any(member.level >= level for member in state.party)


class Game(Protocol):
    """The decoder and static data of one ROM. It has no mutable state, so envs share it.

    Attributes:
        world: The maps, moves and types.
        milestones: The milestones in story order.
        fast_path: The patches for `fidelity="fast"`.
        hold_frames: The frames for which a step holds its button. On foot this moves the player
            exactly one tile from any facing, and a menu's cursor exactly one entry.
        story_flags: A mask of the bits of `GameState.event_flags` that mark lasting progress.
    """

    world: World
    milestones: Sequence[Milestone]
    fast_path: FastPath
    hold_frames: int
    story_flags: int

    def decode(self, memory: Memory) -> GameState:
        """Returns the state in `memory`. Decoding is lazy, so `memory` must not change later."""

    def takes_input(self, memory: Memory) -> bool:
        """Returns whether the game would react to a press now.

        It is false in mid-step, while text prints, and during fades, animations and cutscenes. It
        is called every few frames on live memory, so it must be cheap.
        """

    def press_rule(self, memory: Memory) -> PressRule:
        """Returns how the next step must press. It is called on live memory before each step."""

    def mismatch(self, memory: Memory) -> str | None:
        """Returns why a loaded external state is not of this game, or `None` if it is."""

    def battery_mismatch(self, save: bytes) -> str | None:
        """Returns what a battery save is, such as "a save of Ruby", if not of this game."""

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        """Seeds all of the game's random number generators."""

    def new_game(self, look: Look) -> Script:
        """Yields the buttons from power-on until the player can move in the bedroom.

        It picks fast text, no battle animations and preset names. Each button is one
        `Session.step`. It reads the state through `look`, and never counts frames, because cores
        differ in timing.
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
