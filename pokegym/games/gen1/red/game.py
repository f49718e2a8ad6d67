"""The `Game` of Red and Blue."""

from collections.abc import Sequence

import numpy as np

from pokegym.emulators import Emulator, Memory
from pokegym.games.game import Milestone, Release
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen1.red import battery, intro, waiting
from pokegym.games.gen1.red.fast_path import fast_path
from pokegym.games.gen1.red.live_map import LiveMap
from pokegym.games.gen1.red.milestones import MILESTONES, STORY_FLAGS
from pokegym.games.gen1.red.people import people
from pokegym.games.gen1.red.state import RedState
from pokegym.games.gen1.world import Gen1World
from pokegym.games.state import GameState
from pokegym.games.world import World


class RedGame:
    """The `Game` of one Red or Blue ROM."""

    milestones: Sequence[Milestone] = MILESTONES
    story_flags = STORY_FLAGS
    hold_frames = 8  # enough to turn and then walk, and no more than a tile takes by bicycle
    new_game = staticmethod(intro.new_game)
    continue_game = staticmethod(intro.continue_game)

    def __init__(self, release: Release, rom: bytes) -> None:
        self._world = world = Gen1World(rom, at, people)
        self._title, self._rom = release.title, rom
        self.world: World = world
        self.fast_path = fast_path(release)
        self._tables = world.tables
        self._live_map = LiveMap(world)

    def decode(self, memory: Memory) -> GameState:
        blocks = memory.frozen().blocks
        ram, high = blocks[at.WORK_RAM], blocks[at.HIGH_RAM]
        return RedState(ram=ram, high=high, tables=self._tables, live_map=self._live_map)

    def takes_input(self, memory: Memory) -> bool:
        return waiting.takes_input(memory.blocks[at.WORK_RAM], memory.blocks[at.HIGH_RAM])

    def mismatch(self, memory: Memory) -> str | None:
        ram = memory.blocks[at.WORK_RAM]
        if not waiting.runs_this_game(ram):
            return "its memory is not that of Red or Blue"
        # While the game is busy, it may be half way through loading a map.
        if waiting.in_intro(ram) or ram[at.MAP] not in MAP_NAMES or not self.takes_input(memory):
            return None
        layout = self._world.layout(ram[at.MAP])
        for address, expected in (at.MAP_HEADER, layout.header), (at.WILD, layout.wild):
            if ram[address : address + len(expected)] != expected:
                return f"its {MAP_NAMES[layout.id]} is not that of {self._title}"
        return None

    def battery_mismatch(self, save: bytes) -> str | None:
        return battery.mismatch(save, self._world, self._rom)

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        emulator.write(at.HIGH_RAM + at.RANDOM, rng.bytes(2))
