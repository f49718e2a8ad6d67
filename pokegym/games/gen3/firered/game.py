"""The `Game` of FireRed and LeafGreen."""

from collections.abc import Sequence

import numpy as np

from pokegym.emulators import Emulator, Memory
from pokegym.games.fast_path import FastPath
from pokegym.games.game import Milestone, PressRule, Release
from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.gen3.firered import battery, intro
from pokegym.games.gen3.firered.fast_path import fast_path
from pokegym.games.gen3.firered.milestones import MILESTONES, STORY_FLAGS
from pokegym.games.gen3.firered.pressing import press_rule
from pokegym.games.gen3.firered.state import FireRedState
from pokegym.games.gen3.firered.symbols import RELEASES, ROM, Ram
from pokegym.games.gen3.firered.waiting import takes_input
from pokegym.games.gen3.firered.world import FireRedWorld
from pokegym.games.world import World


class FireRedGame:
    """The `Game` of one of the four ROMs."""

    hold_frames = 12  # a turn takes 8 frames before the walk begins, and a walk 16
    new_game = staticmethod(intro.new_game)
    continue_game = staticmethod(intro.continue_game)
    story_flags = STORY_FLAGS
    milestones: Sequence[Milestone] = MILESTONES

    def __init__(self, release: Release, rom: bytes) -> None:
        column = RELEASES.index(release)
        self._cartridge = Cartridge(rom, Ram, {name: row[column] for name, row in ROM.items()})
        self._world = FireRedWorld(self._cartridge)
        self.world: World = self._world
        self.fast_path: FastPath = fast_path(release)

    def decode(self, memory: Memory) -> FireRedState:
        return FireRedState(bus=Bus(memory, self._cartridge), world=self._world)

    def takes_input(self, memory: Memory) -> bool:
        return takes_input(Bus(memory, self._cartridge))

    def press_rule(self, memory: Memory) -> PressRule:
        return press_rule(Bus(memory, self._cartridge))

    def mismatch(self, memory: Memory) -> str | None:
        return None  # an mGBA state names its ROM in its header, which is checked before loading

    def battery_mismatch(self, save: bytes) -> str | None:
        return battery.mismatch(save)

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        emulator.write(Ram.gRngValue, rng.bytes(4))
        emulator.write(Ram.sWildEncounterData, rng.bytes(4))
