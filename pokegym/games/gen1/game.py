"""The part of a `Game` that the first generation shares."""

from collections.abc import Sequence
from types import ModuleType

import numpy as np

from pokegym.emulators import Button, Emulator, Memory
from pokegym.games.fast_path import FastPath
from pokegym.games.game import DIRECTIONS, Milestone, PressRule, Release
from pokegym.games.gen1 import battery, intro
from pokegym.games.gen1.live_map import LiveMap
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.state import BAG_SIZE, ON_BICYCLE, ON_CYCLING_ROAD, Gen1State
from pokegym.games.gen1.waiting import CallStack
from pokegym.games.gen1.world import Gen1World
from pokegym.games.state import GameState
from pokegym.games.world import World

# A turn takes 2 frames. After 6 a tile by bicycle ends, and a held direction leaves by a mat.
_QUICK = 5  # frames


class Gen1Game:
    """A release's subclass gives its addresses, and adds milestones, flags and the fast path."""

    milestones: Sequence[Milestone]
    story_flags: int
    fast_path: FastPath
    hold_frames = 8  # enough to turn and then walk
    new_game = staticmethod(intro.new_game)
    continue_game = staticmethod(intro.continue_game)

    def __init__(self, release: Release, rom: bytes, at: ModuleType, routines: ModuleType) -> None:
        self._world = world = Gen1World(rom, at, routines, BAG_SIZE)
        self._title, self._rom, self._at = release.title, rom, at
        self.world: World = world
        self._stack = stack = CallStack(at, routines)
        self._sources = {
            "at": at,
            "stack": stack,
            "tables": world.tables,
            "live_map": LiveMap(world, at),
        }

    def decode(self, memory: Memory) -> GameState:
        blocks, at = memory.frozen().blocks, self._at
        return Gen1State(ram=blocks[at.WORK_RAM], high=blocks[at.HIGH_RAM], **self._sources)

    def takes_input(self, memory: Memory) -> bool:
        blocks, at = memory.blocks, self._at
        return self._stack.takes_input(blocks[at.WORK_RAM], blocks[at.HIGH_RAM])

    def press_rule(self, memory: Memory) -> PressRule:
        at, blocks = self._at, memory.blocks
        ram, high = blocks[at.WORK_RAM], blocks[at.HIGH_RAM]
        if ram[at.TRAVEL] != ON_BICYCLE or not self._stack.is_free_to_walk(ram, high):
            return PressRule()
        brake = Button.B.value if ram[at.STATUS_6] & ON_CYCLING_ROAD else 0
        return PressRule(DIRECTIONS, _QUICK, brake)

    def mismatch(self, memory: Memory) -> str | None:
        at = self._at
        ram = memory.blocks[at.WORK_RAM]
        if not self._stack.runs_this_game(ram):
            return "its memory is not that of Red or Blue"
        # While the game is busy, it may be half way through loading a map.
        if (
            self._stack.in_intro(ram)
            or ram[at.MAP] not in MAP_NAMES
            or not self.takes_input(memory)
        ):
            return None
        layout = self._world.layout(ram[at.MAP])
        for address, expected in (at.MAP_HEADER, layout.header), (at.WILD, layout.wild):
            if ram[address : address + len(expected)] != expected:
                return f"its {MAP_NAMES[layout.id]} is not that of {self._title}"
        return None

    def battery_mismatch(self, save: bytes) -> str | None:
        return battery.mismatch(save, self._world, self._rom)

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        emulator.write(self._at.HIGH_RAM + self._at.RANDOM, rng.bytes(2))
