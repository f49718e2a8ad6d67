"""The Game Boy, on PyBoy."""

import ctypes
import gc
import io
import weakref
from functools import cache
from importlib.metadata import version
from typing import Any

from pokegym.emulators.memory import Memory
from pokegym.emulators.native.state import is_native
from pokegym.emulators.patching import PatchedInPlace
from pokegym.emulators.protocol import Button, Console, Pixels
from pokegym.emulators.pyboy.conversion import from_native
from pokegym.emulators.pyboy.state_cache import LoadedStates
from pokegym.emulators.sdl import loading_sdl
from pokegym.errors import SetupError, StateError, UsageError

with loading_sdl():
    from pyboy import PyBoy
    from pyboy.utils import PyBoyException, WindowEvent

_WORK_RAM, _WORK_RAM_SIZE = 0xC000, 0x2000
_HIGH_RAM, _HIGH_RAM_SIZE = 0xFF80, 0x7F
_ADDRESS_SPACE = 0x10000
_ROM_BANK_SIZE = 0x4000
_WHOLE_STATE_VERSION = 14  # the first format that holds every clock of the machine
_SOUND_STATUS = 0xFF26
_WARM_UP_FRAMES = 8  # of the boot ROM; until PyBoy has drawn once, its window layer is a row off
_MOST_STOPPED = 8  # machines that may wait for the garbage collector

_stopped: set[int] = set()
_EVENTS = {
    button: (getattr(WindowEvent, f"RELEASE_{name}"), getattr(WindowEvent, f"PRESS_{name}"))
    for button in Button
    for name in [f"{'ARROW' if button >= Button.RIGHT else 'BUTTON'}_{button.name}"]
}


class PyBoyEmulator(PatchedInPlace):
    """A Game Boy. It is given bytes, never paths, so PyBoy touches no file."""

    console = Console.GAME_BOY
    sample_rate = 48_000  # PyBoy's default

    def __init__(self, rom: bytes, battery: bytes | None = None, *, sound: bool = True) -> None:
        self.core = f"pyboy {version('pyboy')}"
        self._rom = rom
        try:
            self._pyboy = _power_on(rom, battery, sound=sound)
        except PyBoyException as error:
            if battery is None:
                raise
            raise StateError("The battery save is too short for this cartridge.") from error
        # Left to its own `__del__`, PyBoy fails noisily while the interpreter shuts down.
        self._close = weakref.finalize(self, _stop, self._pyboy)
        self._pyboy.set_emulation_speed(0)
        self._pyboy.tick(_WARM_UP_FRAMES, True, False)
        self._held: int | None = 0
        self._pixels = self._pyboy.screen.ndarray
        self.memory = _live_memory(self._pyboy)
        self._loaded = LoadedStates(_part(self._pyboy, "Motherboard"), version("pyboy"))

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if frames < 1:
            return
        # Input is queued only right before a tick, because PyBoy keeps its queue across a load.
        if buttons != self._held:
            for event in _key_events(self._held, buttons):
                self._pyboy.send_input(event)
            self._held = buttons
        if not self._pyboy.tick(frames, draw, False):
            raise UsageError("The emulator is closed.")

    def run_aloud(self, buttons: Button) -> bytes:
        for event in _key_events(self._held, buttons):
            self._pyboy.send_input(event)
        self._held = buttons
        self._pyboy.tick(1, True, True)
        samples = self._pyboy.sound.raw_ndarray[: self._pyboy.sound.raw_buffer_head // 2]
        return bytes(samples.astype("int16") << 8)

    def screen(self) -> Pixels:
        pixels: Pixels = self._pixels[:, :, :3].copy()
        return pixels

    def grey(self) -> Pixels:
        pixels: Pixels = self._pixels[::2, ::2, 1].copy()
        return pixels

    def read(self, address: int, length: int) -> bytes:
        _check_range(address, length)
        if _WORK_RAM <= address <= _WORK_RAM + _WORK_RAM_SIZE - length or length == 0:
            return self.memory.read(address, length)
        return bytes(self._pyboy.memory[address : address + length])

    def write(self, address: int, data: bytes) -> None:
        _check_range(address, len(data))
        self._pyboy.memory[address : address + len(data)] = data

    def patch_rom(self, offset: int, data: bytes) -> None:
        for position, byte in enumerate(data, offset):
            self._pyboy.memory[divmod(position, _ROM_BANK_SIZE)] = byte

    def save_state(self) -> bytes:
        file = io.BytesIO()
        self._pyboy.save_state(file)
        return file.getvalue()

    def load_state(self, state: bytes) -> None:
        self._held = None
        if not self._loaded.put_back(state):
            self._load(self._pyboy, self._in_own_format(state))
            self._loaded.remember(state)

    def close(self) -> None:
        self._close()

    def _in_own_format(self, state: bytes) -> bytes:
        if is_native(state):
            return from_native(state, self.save_state())
        return self._completed(state) if state and state[0] < _WHOLE_STATE_VERSION else state

    def _completed(self, old_state: bytes) -> bytes:
        """Returns an old state in today's format, with the clocks of a machine that never ran.

        On one that has run, the clocks that it lacks disagree with the rest, and PyBoy then spends
        hours on sound to catch up.
        """
        blank, file = _power_on(self._rom, None, sound=False), io.BytesIO()
        try:
            self._load(blank, old_state)
            blank.memory[_SOUND_STATUS]  # reading it sets the sound's clock
            blank.save_state(file)
        finally:
            _stop(blank)
        return file.getvalue()

    def _load(self, pyboy: Any, state: bytes) -> None:
        file = io.BytesIO(state)
        try:
            pyboy.load_state(file)
        except (PyBoyException, OverflowError) as error:
            cause = "it is cut short" if str(error) == "No data" else error
            advice = " Use the in-game save instead." * ("newer" in str(cause))
            raise StateError(f"{self.core} cannot load the state: {cause}.{advice}") from error
        if file.read(1):
            raise StateError(f"The file is too long to be a state of this game for {self.core}.")


def _check_range(address: int, length: int) -> None:
    if not 0 <= address <= address + length <= _ADDRESS_SPACE:
        raise UsageError(f"{length} bytes at {address:#x} are outside the Game Boy's memory.")


def _power_on(rom: bytes, battery: bytes | None, *, sound: bool) -> Any:
    # A stopped PyBoy is a cycle of few objects and some megabytes, which Python is slow to collect.
    if len(_stopped) >= _MOST_STOPPED:
        _stopped.clear()
        gc.collect()
    return PyBoy(
        io.BytesIO(rom),
        ram_file=None if battery is None else io.BytesIO(battery),
        window="null",
        sound_emulated=sound,
        no_input=True,
        log_level="CRITICAL",
    )


def _stop(pyboy: Any) -> None:
    pyboy.stop(save=False)
    _stopped.add(id(pyboy))


@cache
def _key_events(held: int | None, buttons: int) -> tuple[int, ...]:
    """Returns the events that turn one set of held buttons, `None` if unknown, into another."""
    return tuple(
        events[bool(buttons & button)]
        for button, events in _EVENTS.items()
        if held is None or (held ^ buttons) & button
    )


class _Ram(ctypes.Structure):
    """The fields of a compiled `pyboy.core.ram.RAM`, as its `ram.pxd` declares them."""

    _fields_ = (
        ("header", ctypes.c_byte * object.__basicsize__),
        ("methods", ctypes.c_void_p),
        ("work_ram_owner", ctypes.c_void_p),
        ("work_ram", ctypes.c_void_p),
        ("work_ram_shape", ctypes.c_ssize_t * 24),
        ("unusable", ctypes.c_ubyte * 0x60),
        ("io_ports", ctypes.c_ubyte * 0x4C),
        ("high_ram", ctypes.c_ubyte * _HIGH_RAM_SIZE),
        ("more_ports", ctypes.c_ubyte * 0x34),
        ("cgb", ctypes.c_int),
    )


def _live_memory(pyboy: Any) -> Memory:
    """Returns views of PyBoy's own arrays; its public interface builds a list for each read."""
    ram = _part(_part(pyboy, "Motherboard"), "RAM")
    if type(ram).__basicsize__ == ctypes.sizeof(_Ram):
        fields = _Ram.from_address(id(ram))
        work_ram = (ctypes.c_ubyte * _WORK_RAM_SIZE).from_address(fields.work_ram)
        work_ram.owner = fields.owner = ram  # type: ignore[attr-defined]
        blocks = {_WORK_RAM: work_ram, _HIGH_RAM: fields.high_ram}
        memory = Memory({at: memoryview(b).cast("B").toreadonly() for at, b in blocks.items()})
        if all(_follows(pyboy, memory, address) for address in blocks):
            return memory
    raise SetupError("This build of PyBoy is not supported. Run: pip install 'pyboy>=2.7,<2.8'")


def _part(whole: object, class_name: str) -> object:
    parts = (part for part in gc.get_referents(whole) if type(part).__name__ == class_name)
    return next(parts, None)


def _follows(pyboy: Any, memory: Memory, address: int) -> bool:
    before = pyboy.memory[address]
    pyboy.memory[address] = before ^ 0x5A
    followed: bool = memory.u8(address) == before ^ 0x5A
    pyboy.memory[address] = before
    return followed
