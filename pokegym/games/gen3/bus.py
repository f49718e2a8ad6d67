"""RAM and ROM together, so that any pointer of the game can be followed."""

import struct
from struct import Struct
from typing import Any, NamedTuple

from pokegym.emulators import Memory
from pokegym.emulators.gba import EXTERNAL_RAM, INTERNAL_RAM
from pokegym.games.gen3 import text
from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.state import GameState

_OFFSET = 0xFFFFFF  # the bits of an address within its region
_U16, _U32 = Struct("<H"), Struct("<I")
_TASKS, _TASK_SIZE = 16, 40
_TASK_ACTIVE, _TASK_DATA = 4, 8  # offsets; the routine is first
_MAIN_ROUTINE, _MAIN_FLAGS = 4, 0x439  # offsets in gMain
_IN_BATTLE = 2
_FADE_FLAGS = 7  # offset in gPaletteFade
_FADING = 0x80
_NO_SCREENS = frozenset(  # main routines that have a name, and never read the joypad
    (
        *("CB2_InitPartyMenu", "CB2_SetUpPSS", "CB2_InitBattle", "CB2_HandleStartBattle"),
        *("CB2_QuitPokedudeBattle", "TeachyTvRestorePlayerPartyCallback"),
        *("CB2_DoHallOfFameScreen", "CB2_Credits", "CB2_OverworldBasic"),
    )
)
_LONGEST_LABEL = 64  # bytes


class GameTask(NamedTuple):
    """A routine that the game runs each frame, and the address of its sixteen 16-bit variables."""

    name: str
    data: int = 0


class Bus:
    """A copy of RAM with the ROM behind it, read as `Memory` is.

    Every step reads it some fifty times, so it finds a region by an address's top byte.

    Attributes:
        cartridge: The ROM.
        ram: The addresses of its variables.
    """

    __slots__ = ("_memory", "_regions", "cartridge", "ram")

    def __init__(self, memory: Memory, cartridge: Cartridge) -> None:
        blocks = memory.blocks
        self._regions = {2: blocks[EXTERNAL_RAM], 3: blocks[INTERNAL_RAM], 8: cartridge.data}
        self._memory, self.cartridge, self.ram = memory, cartridge, cartridge.ram

    @property
    def main(self) -> str:
        """The name of the main routine."""
        return self.routine(self.ram.gMain + _MAIN_ROUTINE)

    @property
    def screen(self) -> str:
        """The same, which tells the screen on show, but empty while a screen loads."""
        return "" if (main := self.main) in _NO_SCREENS else main

    def column(self, address: int, rows: int, row_size: int) -> bytes:
        """Returns one byte of each row of a table in RAM."""
        offset = address & _OFFSET
        return bytes(self._regions[address >> 24][offset : offset + rows * row_size : row_size])

    def read(self, address: int, length: int) -> bytes:
        """Returns exactly `length` bytes."""
        offset = address & _OFFSET
        data = self._regions.get(address >> 24, b"")[offset : offset + length]
        return bytes(data).ljust(length, b"\0")

    def u8(self, address: int) -> int:
        """Returns one byte."""
        try:
            return self._regions[address >> 24][address & _OFFSET]
        except LookupError:
            return 0

    def u16(self, address: int) -> int:
        """Returns a 16-bit number."""
        value: int = self.unpack(_U16, address)[0]
        return value

    def u32(self, address: int) -> int:
        """Returns a 32-bit number."""
        value: int = self.unpack(_U32, address)[0]
        return value

    def unpack(self, layout: Struct, address: int) -> tuple[Any, ...]:
        """Returns the fields of the structure at `address`."""
        try:
            return self._memory.unpack_in(self._regions[address >> 24], layout, address & _OFFSET)
        except (KeyError, struct.error):
            return layout.unpack(self.read(address, layout.size))

    def routine(self, pointer: int) -> str:
        """Returns the name of the routine that a variable points at, or `""`."""
        return self.cartridge.routines.get(self.u32(pointer), "")

    def text(self, address: int, length: int = _LONGEST_LABEL) -> str:
        """Returns a name or a label."""
        return text.decode(self.read(address, length))

    def tasks(self) -> list[GameTask]:
        """Returns the active tasks whose routine has a name."""
        actives = self.column(self.ram.gTasks + _TASK_ACTIVE, _TASKS, _TASK_SIZE)
        tasks = (
            self.ram.gTasks + i * _TASK_SIZE for i, is_active in enumerate(actives) if is_active
        )
        return [GameTask(name, at + _TASK_DATA) for at in tasks if (name := self.routine(at))]

    def variable(self, task: GameTask, index: int) -> int:
        """Returns one of a task's variables."""
        return self.u16(task.data + 2 * index)

    @property
    def in_battle(self) -> bool:
        """Whether a battle goes on. Its other variables outlive it."""
        return bool(self.u8(self.ram.gMain + _MAIN_FLAGS) & _IN_BATTLE)

    @property
    def fading(self) -> bool:
        """Whether the screen fades in or out."""
        return bool(self.u8(self.ram.gPaletteFade + _FADE_FLAGS) & _FADING)

    @property
    def free_to_walk(self) -> bool:
        """Whether the player is on a map, and no script, menu or warp has taken over."""
        return self.screen == "CB2_Overworld" and not self.u8(self.ram.sLockFieldControls)


class BusState(GameState):
    """A state with the memory behind it, for decoders that build on its other attributes."""

    bus: Bus
