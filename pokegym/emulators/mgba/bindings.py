"""The GBA, on the `mgba` Python bindings."""

from importlib.metadata import version

import numpy as np

from pokegym.emulators import gba
from pokegym.emulators.mgba import state_format
from pokegym.emulators.mgba.address_space import AddressSpace
from pokegym.emulators.mgba.base import NEVER, MgbaEmulator
from pokegym.emulators.mgba.sampler import DO_NOTHING, StoppedSampler
from pokegym.emulators.protocol import Button, Pixels
from pokegym.errors import RomError, SetupError, UsageError

try:
    import mgba.core
    import mgba.image
    import mgba.vfs
    from mgba._pylib import ffi, lib
except ImportError as error:
    raise SetupError(
        f"The mgba bindings do not load ({error}). They need Python 3.11, `pip install mgba` and "
        "`apt install libmgba0.10`; the default core needs none of these."
    ) from error

# The bindings' own silent logger calls into Python. On the first such call they wait for a field of
# the capsule type to be 0, which it never is again once scipy, say, has used a capsule's attribute.
_SILENCE = ffi.new("struct mLogger*")
_SILENCE.log = ffi.cast(ffi.typeof(_SILENCE.log), DO_NOTHING)
lib.mLogSetDefaultLogger(_SILENCE)


class BindingsEmulator(MgbaEmulator):
    """A GBA."""

    def __init__(self, rom: bytes, battery: bytes | None = None, *, sound: bool = True) -> None:
        self.core = f"mgba-bindings {version('mgba')}"
        self._rom = bytearray(rom)
        save = bytearray(state_format.pad_save(battery or b""))
        self._gba = mgba.core.load_vf(_file_over(self._rom))
        if self._gba is None:
            raise RomError("mGBA does not take the file for a GBA ROM.")
        # The bindings' callbacks enter Python thrice a frame, and an unset one crashes on a save.
        self._gba._core.clearCoreCallbacks(self._gba._core)
        self._image = mgba.image.Image(self.console.width, self.console.height)
        self._gba.set_video_buffer(self._image)
        self._gba.load_save(_file_over(save))
        self._gba.reset()
        self._gba.run_frame()  # as the libretro adapter does, so that both start alike
        board = self._gba._native
        self._video = board.video
        pointers = {
            gba.EXTERNAL_RAM: board.memory.wram,
            gba.INTERNAL_RAM: board.memory.iwram,
            gba.IO_REGISTERS: board.memory.io,
            gba.PALETTE: board.video.palette,
            gba.VIDEO_RAM: board.video.vram,
            gba.OAM: board.video.oam.raw,
            gba.ROM: board.memory.rom,
        }
        oam = int(ffi.cast("size_t", pointers[gba.OAM]))
        self._sampler = None if sound else StoppedSampler.stop(oam)
        sizes = gba.REGION_SIZES | {gba.ROM: len(rom)}
        space = AddressSpace(
            {at: memoryview(ffi.buffer(pointer, sizes[at])) for at, pointer in pointers.items()}
        )
        pixels = np.frombuffer(ffi.buffer(self._image.buffer), np.uint8)
        self._pixels = pixels.reshape(self.console.height, self.console.width, 4)
        super().__init__(space, save)

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        self._check_open()
        self._gba.set_keys(raw=int(buttons))
        self._video.frameskipCounter = frames - 1 if draw else NEVER
        for _ in range(frames):
            self._gba.run_frame()
            if self._sampler:
                self._sampler.keep_up()

    def run_aloud(self, buttons: Button) -> bytes:
        self._check_open()
        channels = self._gba.get_audio_channels()
        channels.set_rate(self.sample_rate)
        self.run(1, buttons, draw=True)
        samples = ffi.new("short[]", 2 * channels.available)
        channels.read_into(samples, channels.available)
        return bytes(ffi.buffer(samples))

    def screen(self) -> Pixels:
        return self._pixels[:, :, :3].copy()

    def grey(self) -> Pixels:
        return self._pixels[::2, ::2, 1].copy()

    def close(self) -> None:
        self._space.release()
        self._gba = self._video = None

    def _machine(self) -> bytes:
        return bytes(ffi.buffer(self._gba.save_raw_state()))

    def _load_machine(self, machine: bytes) -> bool:
        return bool(self._gba.load_raw_state(machine))

    def _check_open(self) -> None:
        if self._gba is None:
            raise UsageError("The emulator is closed.")


def _file_over(data: bytearray) -> "mgba.vfs.VFile":
    """Returns a file that is `data` itself, for the core to own."""
    file = mgba.vfs.VFile(lib.VFileFromMemory(ffi.from_buffer(data), len(data)))
    file._claimed = True  # or both the wrapper and the core would close it
    return file
