"""RAM and ROM together, so that any pointer of the game can be followed."""

import struct
from struct import Struct
from typing import Any, NamedTuple

from pokegym.emulators import Memory
from pokegym.emulators.gba import EXTERNAL_RAM, INTERNAL_RAM
from pokegym.games.gen3 import text
from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.state import GameState

_OFFSET = 0xFFFFFF  # the bits of an address within its region
_U16, _U32 = Struct("<H"), Struct("<I")
_TASKS = Struct("<" + "IB35x" * 16)  # routine, whether active
_TASK_SIZE = 40
_TASK_DATA = 8
_MAIN_ROUTINE = Ram.gMain + 4
_MAIN_FLAGS = Ram.gMain + 0x439
_IN_BATTLE = 2
_FADE_FLAGS = Ram.gPaletteFade + 7
_FADING = 0x80
_RECAP_STATES = (2, 3)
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
        main: The name of the main routine.
        screen: The same, which tells the screen on show, but empty while a screen loads.
    """

    __slots__ = ("_regions", "cartridge", "main", "screen")

    def __init__(self, memory: Memory, cartridge: Cartridge) -> None:
        blocks = memory.blocks
        self._regions = {2: blocks[EXTERNAL_RAM], 3: blocks[INTERNAL_RAM], 8: cartridge.data}
        self.cartridge = cartridge
        self.main = main = self.routine(_MAIN_ROUTINE)
        self.screen = "" if main in _NO_SCREENS else main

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
        try:
            value: int = _U32.unpack_from(self._regions[address >> 24], address & _OFFSET)[0]
        except (KeyError, struct.error):
            return 0
        return value

    def unpack(self, layout: Struct, address: int) -> tuple[Any, ...]:
        """Returns the fields of the structure at `address`."""
        try:
            return layout.unpack_from(self._regions[address >> 24], address & _OFFSET)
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
        fields, routines = self.unpack(_TASKS, Ram.gTasks), self.cartridge.routines
        return [
            GameTask(routines[fields[i]], Ram.gTasks + i // 2 * _TASK_SIZE + _TASK_DATA)
            for i in range(0, len(fields), 2)
            if fields[i + 1] and fields[i] in routines
        ]

    def variable(self, task: GameTask, index: int) -> int:
        """Returns one of a task's variables."""
        return self.u16(task.data + 2 * index)

    @property
    def in_battle(self) -> bool:
        """Whether a battle goes on. Its other variables outlive it."""
        return bool(self.u8(_MAIN_FLAGS) & _IN_BATTLE)

    @property
    def fading(self) -> bool:
        """Whether the screen fades in or out."""
        return bool(self.u8(_FADE_FLAGS) & _FADING)

    @property
    def in_recap(self) -> bool:
        """Whether the game replays earlier scenes, as it does on continuing from a save."""
        return self.u8(Ram.gQuestLogState) in _RECAP_STATES

    @property
    def free_to_walk(self) -> bool:
        """Whether the player is on a map, and no script, menu or warp has taken over."""
        return self.screen == "CB2_Overworld" and not self.u8(Ram.sLockFieldControls)


class BusState(GameState):
    """A state with the memory behind it, for decoders that build on its other attributes."""

    bus: Bus
