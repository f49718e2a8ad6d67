"""The GBA, on mGBA's libretro core."""

import ctypes
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import c_bool, c_char_p, c_size_t, c_void_p
from functools import cache
from pathlib import Path

import numpy as np

from pokegym.emulators import gba
from pokegym.emulators.mgba import libretro_api as api
from pokegym.emulators.mgba import state_format
from pokegym.emulators.mgba.address_space import AddressSpace
from pokegym.emulators.mgba.base import NEVER, MgbaEmulator
from pokegym.emulators.mgba.sampler import StoppedSampler
from pokegym.emulators.mgba.shared_rom import share_pages
from pokegym.emulators.protocol import Button, Console, Pixels
from pokegym.errors import RomError, SetupError, UsageError

_RED_SHIFT, _GREEN_SHIFT, _BLUE_SHIFT = 8, 3, 3  # bring RGB565's fields to the top of a byte
_FIVE_BITS = 0xF8


class LibretroEmulator(MgbaEmulator):
    """A GBA. Python is called back only on frames where a button is held."""

    def __init__(
        self, path: Path, rom: bytes, battery: bytes | None = None, *, sound: bool = True
    ) -> None:
        self.core = api.core_name(path)
        self._frontend = frontend = _Frontend()
        with ExitStack() as cleanup:
            self._library = library = api.load_copy(path, cleanup)
            frontend.attach(library)
            library.retro_init()
            cleanup.callback(library.retro_deinit)
            library.retro_load_game.restype = library.retro_unserialize.restype = c_bool
            library.retro_unserialize.argtypes = c_char_p, c_size_t
            library.retro_serialize.argtypes = c_char_p, c_size_t
            library.retro_serialize_size.restype = c_size_t
            library.retro_get_memory_data.restype = c_void_p
            if not library.retro_load_game(ctypes.byref(api.GameInfo(None, rom, len(rom), None))):
                raise RomError("mGBA does not take the file for a GBA ROM.")
            cleanup.callback(lambda: (library.retro_unload_game(), frontend))  # outlives the core
            shared = share_pages(frontend.regions[gba.ROM], rom)
            cleanup.callback(lambda: shared)  # held for as long as the core lives
            sizes = gba.REGION_SIZES | {gba.ROM: len(rom)}
            space = AddressSpace(
                {start: api.view(frontend.regions[start], size) for start, size in sizes.items()}
            )
            save = api.view(library.retro_get_memory_data(api.SAVE_RAM), state_format.SAVE_SIZE)
            cleanup.callback(space.release)
            cleanup.callback(save.release)
            save[:] = state_format.pad_save(battery or b"")
            self._video = _VideoCounters.from_address(frontend.regions[gba.OAM] + sizes[gba.OAM])
            library.retro_run()  # the first frame tells where the picture is
            if not frontend.rgb565 or self._video.frames != 1:
                raise SetupError(f"This build of {self.core} is not supported; use another core.")
            frontend.go_quiet()
            self._sampler = None if sound else StoppedSampler.stop(frontend.regions[gba.OAM])
            self._finalizer = weakref.finalize(self, cleanup.pop_all().close)
            self._finalizer.atexit = False
        super().__init__(space, save)

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        self._check_open()
        if frames < 1:
            return
        self._frontend.hold(buttons)
        self._video.frames_to_skip = frames - 1 if draw else NEVER
        run_frame, sampler = self._library.retro_run, self._sampler
        for _ in range(frames):
            run_frame()
            if sampler:
                sampler.keep_up()

    def run_aloud(self, buttons: Button) -> bytes:
        self._check_open()
        with self._frontend.listening() as sound:
            self.run(1, buttons, draw=True)
        return bytes(sound)

    def screen(self) -> Pixels:
        self._check_open()
        words = self._frontend.picture
        channels = words >> _RED_SHIFT, words >> _GREEN_SHIFT, words << _BLUE_SHIFT
        return np.stack(channels, axis=-1).astype(np.uint8) & np.uint8(_FIVE_BITS)

    def grey(self) -> Pixels:
        self._check_open()
        # As one word, a pair of pixels lies next to the next pair, which NumPy shifts much faster.
        words = self._frontend.picture[::2].view("<u4")
        green: Pixels = (words >> _GREEN_SHIFT).astype(np.uint8)
        green &= _FIVE_BITS
        return green

    def close(self) -> None:
        self._finalizer()

    def _machine(self) -> bytes:
        buffer = ctypes.create_string_buffer(self._library.retro_serialize_size())
        self._library.retro_serialize(buffer, len(buffer))
        return buffer.raw[: state_format.MACHINE_SIZE]

    def _load_machine(self, machine: bytes) -> bool:
        # mGBA 0.7 hides every sprite after a load, unless the load changes the OAM.
        oam, wanted = self._space.span(gba.OAM, 1), machine[state_format.OAM_OFFSET]
        before, oam[0] = oam[0], wanted ^ 1
        # It also reports success for a state that it has refused.
        if self._library.retro_unserialize(machine, len(machine)) and oam[0] == wanted:
            return True
        oam[0] = before
        return False

    def _check_open(self) -> None:
        if not self._finalizer.alive:
            raise UsageError("The emulator is closed.")


class _VideoCounters(ctypes.Structure):
    """The end of mGBA's `struct GBAVideo`, right behind its OAM.

    The frameskip option cannot single out one frame; its countdown can.
    """

    _fields_ = (
        ("frames", ctypes.c_int32),
        ("frameskip", ctypes.c_int),
        ("frames_to_skip", ctypes.c_int),
    )


class _Frontend:
    """Our side of the libretro interface: the callbacks, and what the core told them."""

    def __init__(self) -> None:
        self.regions: dict[int, int] = {}
        self.rgb565 = False
        self.picture = np.zeros((Console.GBA.height, Console.GBA.width), np.uint16)
        self._held = Button.NONE
        self._answers: dict[int, int] = {}
        self._environment = api.Environment(self._on_environment)
        self._video_refresh = api.VideoRefresh(self._on_video_refresh)
        self._input_state = api.InputState(self._on_input_state)

    def attach(self, library: ctypes.CDLL) -> None:
        self._library = library
        # The core's own function that returns 0 is a callback which never enters Python.
        self._nothing = ctypes.cast(library.retro_get_region, c_void_p)
        library.retro_set_environment(self._environment)
        library.retro_set_video_refresh(self._video_refresh)
        library.retro_set_audio_sample(self._nothing)
        library.retro_set_audio_sample_batch(self._nothing)
        library.retro_set_input_poll(self._nothing)
        library.retro_set_input_state(self._nothing)

    def go_quiet(self) -> None:
        """Drops the callbacks that have told all they have to tell."""
        self._library.retro_set_environment(self._nothing)
        self._library.retro_set_video_refresh(self._nothing)

    @contextmanager
    def listening(self) -> Iterator[bytearray]:
        """Collects the sound of a block."""
        sound = bytearray()

        def hear(pointer: int, count: int) -> int:
            sound.extend(ctypes.string_at(pointer, 4 * count))  # two channels of two bytes
            return count

        callback = api.AudioBatch(hear)
        self._library.retro_set_audio_sample_batch(callback)
        try:
            yield sound
        finally:
            self._library.retro_set_audio_sample_batch(self._nothing)

    def hold(self, buttons: Button) -> None:
        if buttons != self._held:
            self._held = buttons
            self._answers = _joypad_answers(buttons)
            self._library.retro_set_input_state(self._input_state if buttons else self._nothing)

    def _on_input_state(self, _port: int, _device: int, _index: int, input_id: int) -> int:
        return self._answers.get(input_id, 0)

    def _on_environment(self, command: int, data: int) -> bool:
        if command == api.SET_PIXEL_FORMAT:
            self.rgb565 = ctypes.c_int.from_address(data).value == api.PIXEL_FORMAT_RGB565
        elif command == api.GET_LOG_INTERFACE:
            c_void_p.from_address(data).value = self._nothing.value
        elif command == api.SET_MEMORY_MAPS:
            table = api.MemoryMap.from_address(data)
            self.regions = {
                entry.start: entry.pointer for entry in table.descriptors[: table.count]
            }
        else:
            return command == api.GET_INPUT_BITMASKS
        return True

    def _on_video_refresh(self, pointer: int, width: int, height: int, pitch: int) -> None:
        words = np.frombuffer(api.view(pointer, height * pitch), np.uint16)
        self.picture = words.reshape(height, -1)[:, :width]


@cache
def _joypad_answers(buttons: Button) -> dict[int, int]:
    held = [input_id for name, input_id in api.JOYPAD_IDS.items() if buttons & Button[name]]
    return dict.fromkeys(held, 1) | {api.JOYPAD_MASK: sum(1 << input_id for input_id in held)}
