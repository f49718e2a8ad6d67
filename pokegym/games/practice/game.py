"""The `Game` of both practice cartridges."""

from collections.abc import Sequence

import numpy as np

from pokegym.emulators import Button, Emulator, Memory
from pokegym.errors import StateError
from pokegym.games.fast_path import FastPath
from pokegym.games.game import Look, Milestone, PressRule, Release, Script
from pokegym.games.parts import Mode
from pokegym.games.practice.layout import STATE_ADDRESS, STATE_SIGNATURE, Event, State, StateView
from pokegym.games.practice.milestones import MILESTONES
from pokegym.games.practice.state import PracticeState
from pokegym.games.practice.world import PracticeWorld
from pokegym.games.state import GameState
from pokegym.games.world import World


class PracticeGame:
    """Fernwick on either console: only the address of its state and the screen differ."""

    milestones: Sequence[Milestone] = MILESTONES
    fast_path = FastPath()  # it sleeps when idle and has no sound, so there is nothing to skip
    hold_frames = 8  # a step takes 16
    story_flags = sum(1 << event for event in Event)

    def __init__(self, release: Release, rom: bytes) -> None:
        self.world: World = PracticeWorld(rom)
        self._console = release.console
        self._address = STATE_ADDRESS[release.console]
        self._listening: int = self._address + State.listening.offset

    def decode(self, memory: Memory) -> GameState:
        ram = StateView(memory.frozen(), self._address)
        return PracticeState(_ram=ram, _world=self.world, _console=self._console)

    def takes_input(self, memory: Memory) -> bool:
        return bool(memory.u8(self._listening))

    def press_rule(self, memory: Memory) -> PressRule:
        return PressRule()

    def mismatch(self, memory: Memory) -> str | None:
        if memory.read(self._address, len(STATE_SIGNATURE)) != STATE_SIGNATURE:
            return "its memory lacks the practice game's signature."
        return None

    def battery_mismatch(self, save: bytes) -> str | None:
        return "a battery save, and the practice game keeps none. Start from a snapshot instead"

    def seed(self, emulator: Emulator, rng: np.random.Generator) -> None:
        bits = int(rng.integers(1, 1 << 32))  # a xorshift generator never leaves zero
        emulator.write(self._address + State.random.offset, bits.to_bytes(4, "little"))

    def new_game(self, look: Look) -> Script:
        while look().mode is not Mode.OVERWORLD:
            yield Button.A

    def continue_game(self, look: Look) -> Script:
        raise StateError("The practice game keeps no battery save; start from a snapshot instead.")
