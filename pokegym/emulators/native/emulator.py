"""Both consoles on the engine."""

import ctypes
import threading
import weakref
from ctypes import c_bool, c_uint8, c_uint32, c_void_p
from functools import cached_property
from typing import ClassVar

import numpy as np

from pokegym.emulators import gba
from pokegym.emulators.memory import Memory
from pokegym.emulators.mgba import conversion as mgba_conversion
from pokegym.emulators.mgba import state_format as mgba_state
from pokegym.emulators.native import state as native_state
from pokegym.emulators.native.library import engine
from pokegym.emulators.native.program import Program
from pokegym.emulators.native.recompiler.cache import CompiledCode
from pokegym.emulators.protocol import Button, Console, Pixels, RomPatches
from pokegym.emulators.pyboy import conversion as pyboy_conversion
from pokegym.errors import StateError, UsageError

NAME = f"native {native_state.VERSION}"
FIRST_USE_SECONDS = 12  # that a ROM's first machine waits for compiled code

_FAULTS = {1: "ran into an invalid instruction", 2: "has run away"}  # `Fault` in engine/machine.h
_GAME_BOY_ADDRESSES = 0x10000


class _RamBlock(ctypes.Structure):
    _fields_ = (("address", c_uint32), ("size", c_uint32), ("data", c_void_p))


class _Machine(ctypes.Structure):
    """`Machine` in engine/machine.h."""

    _fields_ = (
        *(("console", c_void_p), ("state", c_void_p)),
        *(("state_size", c_uint32), ("fault", c_uint32)),
        *(("ram", _RamBlock * 2), ("unseen", c_bool)),
    )


class _Allocation:
    """A machine's memory, which lasts as long as any view of it."""

    def __init__(self, pointer: int, program: Program) -> None:
        self._program = program
        weakref.finalize(self, engine().engine_free, pointer).atexit = False

    def view(self, address: int, size: int) -> memoryview:
        array = (c_uint8 * size).from_address(address)
        array.owner = self  # type: ignore[attr-defined]
        return memoryview(array).cast("B")


class SharedRom:
    """What all machines of one ROM have in common.

    Attributes:
        program: The patched ROM.
        code: Its compiled code.
    """

    _lock = threading.Lock()
    _known: ClassVar["weakref.WeakValueDictionary[object, SharedRom]"] = (
        weakref.WeakValueDictionary()
    )

    def __init__(self, console: Console, rom: bytes, patches: RomPatches) -> None:
        self._rom = rom
        self.program = Program(console, rom, patches)
        self.code = CompiledCode(self.program)

    @classmethod
    def of(cls, console: Console, rom: bytes, patches: RomPatches) -> "SharedRom":
        """Returns the one for a ROM. A new one begins to compile what the data folder lacks."""
        with cls._lock:
            if (shared := cls._known.get(key := (console, rom, patches))) is None:
                shared = cls._known[key] = cls(console, rom, patches)
                shared.code.build(FIRST_USE_SECONDS)
            return shared

    @cached_property
    def mgba_header(self) -> bytes:
        """What an mGBA state of this ROM begins with."""
        return mgba_state.header_for(self._rom)


class NativeEmulator:
    """A Game Boy or a GBA, without sound.

    Attributes:
        pointer: The machine, for the engine's other functions.
        shared: What it shares with other machines of its ROM.
    """

    core = NAME
    sample_rate = 0

    def __init__(
        self, console: Console, rom: bytes, battery: bytes | None, patches: RomPatches
    ) -> None:
        self.console, self.shared = console, SharedRom.of(console, rom, patches)
        self._engine, program = engine(), self.shared.program
        is_gba = console is Console.GBA
        self._layout = native_state.GbaState if is_gba else native_state.GbState
        pointer = program.power_on()
        self._allocation: _Allocation | None = (allocation := _Allocation(pointer, program))
        self._machine = machine = _Machine.from_address(pointer)
        self._state = allocation.view(machine.state, machine.state_size)
        self.memory = Memory(
            {ram.address: allocation.view(ram.data, ram.size).toreadonly() for ram in machine.ram}
        )
        if battery is not None:
            save = self._state[self._layout.save.offset :][: self._layout.save.size]
            if not is_gba and len(battery) < len(save):
                raise StateError("The battery save is too short for this cartridge.")
            save[: len(battery)] = battery[: len(save)]

    @property
    def pointer(self) -> int:
        if self._allocation is None:
            raise UsageError("The emulator is closed.")
        return ctypes.addressof(self._machine)

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if self._engine.machine_run(self.pointer, max(frames, 0), buttons, draw):
            raise self.fault()

    def fault(self) -> StateError:
        """Returns the error for a machine that has stopped."""
        return StateError(
            f"The game {_FAULTS[self._machine.fault]}: it has crashed, or its state is damaged. "
            "Reset it, or load another state."
        )

    def run_aloud(self, buttons: Button) -> bytes:
        raise UsageError("The native core has no sound; use fidelity='exact'.")

    def screen(self) -> Pixels:
        pixels = np.empty((self.console.height, self.console.width, 3), np.uint8)
        self._engine.machine_picture_rgb(self.pointer, pixels.ctypes.data)
        return pixels

    def grey(self) -> Pixels:
        pixels = np.empty((self.console.height // 2, self.console.width // 2), np.uint8)
        self._engine.machine_picture_grey(self.pointer, pixels.ctypes.data)
        return pixels

    def read(self, address: int, length: int) -> bytes:
        self._check_range(address, length)
        data = ctypes.create_string_buffer(length)
        self._engine.machine_read(self.pointer, address, length, data)
        return data.raw

    def write(self, address: int, data: bytes) -> None:
        self._check_range(address, len(data))
        self._engine.machine_write(self.pointer, address, len(data), bytes(data))

    def set_unseen(self, unseen: bool) -> None:
        _Machine.from_address(self.pointer).unseen = unseen

    def save_state(self) -> bytes:
        self.pointer  # noqa: B018  # refuses a closed emulator
        return b"".join((native_state.HEADER, self._state))

    def load_state(self, state: bytes) -> None:
        if not native_state.is_native(state):
            state = self._converted(state)
        native_state.check(state, self._layout)
        self._engine.machine_load(self.pointer, state, len(native_state.HEADER))

    def close(self) -> None:
        for view in (self._state, *self.memory.blocks.values()):
            assert isinstance(view, memoryview)
            view.release()
        self._allocation = None

    def _converted(self, state: bytes) -> bytes:
        if self.console is Console.GAME_BOY:
            return pyboy_conversion.to_native(state)
        return mgba_conversion.to_native(state, self.shared.program.seen, self.shared.mgba_header)

    def _check_range(self, address: int, length: int) -> None:
        regions = {0: _GAME_BOY_ADDRESSES}
        if self.console is Console.GBA:
            regions = gba.REGION_SIZES | {gba.ROM: len(self.shared.program.seen)}
        if not any(at <= address <= address + length <= at + size for at, size in regions.items()):
            raise UsageError(
                f"{length} bytes at {address:#x} are outside the {self.console.label}'s memory."
            )
