"""The `Game` of Red and Blue."""

from collections.abc import Sequence

import numpy as np

from pokegym.emulators import Emulator, Memory
from pokegym.games.game import Look, Milestone, Release, Script
from pokegym.games.red import addresses as at
from pokegym.games.red import intro, story, waits
from pokegym.games.red.fast_path import fast_path
from pokegym.games.red.scenery import Scenery
from pokegym.games.red.state import RedState
from pokegym.games.red.world import RedWorld
from pokegym.games.state import GameState
from pokegym.games.world import World


class RedGame:
    """The knowledge of one Red or Blue ROM."""

    milestones: Sequence[Milestone] = story.MILESTONES
    story_flags = story.STORY_FLAGS
    hold_frames = 8  # enough to turn and then walk, and no more than a cell takes by bicycle

    def __init__(self, release: Release, rom: bytes) -> None:
        world = RedWorld(rom)
        self.world: World = world
        self.fast_path = fast_path(release)
        self._tables = world.tables
        self._scenery = Scenery(world)

    def decode(self, memory: Memory) -> GameState:
        ram, high = bytes(memory.blocks[at.WORK_RAM]), bytes(memory.blocks[at.HIGH_RAM])
        return RedState(ram=ram, high=high, tables=self._tables, scenery=self._scenery)

    def takes_input(self, memory: Memory) -> bool:
        return waits.takes_input(memory.blocks[at.WORK_RAM], memory.blocks[at.HIGH_RAM])

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        emulator.write(at.HIGH_RAM + at.RANDOM, rng.bytes(2))

    def new_game(self, look: Look) -> Script:
        return intro.new_game(look)

    def continue_game(self, look: Look) -> Script:
        return intro.continue_game(look)
