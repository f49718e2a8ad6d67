"""The parts of libretro's C interface that we use, and loading a private copy of a core."""

import _ctypes
import ctypes
import os
import shutil
import tempfile
from contextlib import ExitStack
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_void_p
from functools import cache
from pathlib import Path

from pokegym.errors import SetupError

SET_PIXEL_FORMAT = 10
GET_LOG_INTERFACE = 27
SET_MEMORY_MAPS = 0x10000 | 36
GET_INPUT_BITMASKS = 0x10000 | 51
PIXEL_FORMAT_RGB565 = 2
JOYPAD_MASK = 256  # the input id that asks for all buttons at once
JOYPAD_IDS = {"B": 0, "SELECT": 2, "START": 3, "UP": 4, "DOWN": 5, "LEFT": 6, "RIGHT": 7, "A": 8}
SAVE_RAM = 0

Environment = CFUNCTYPE(c_bool, c_uint, c_void_p)
VideoRefresh = CFUNCTYPE(None, c_void_p, c_uint, c_uint, c_size_t)
AudioBatch = CFUNCTYPE(c_size_t, c_void_p, c_size_t)
InputState = CFUNCTYPE(c_int16, c_uint, c_uint, c_uint, c_uint)


class SystemInfo(ctypes.Structure):
    """`retro_system_info`."""

    _fields_ = (
        ("name", c_char_p),
        ("version", c_char_p),
        ("extensions", c_char_p),
        ("need_fullpath", c_bool),
        ("block_extract", c_bool),
    )


class GameInfo(ctypes.Structure):
    """`retro_game_info`."""

    _fields_ = (("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p))


class MemoryDescriptor(ctypes.Structure):
    """`retro_memory_descriptor`."""

    _fields_ = (
        ("flags", ctypes.c_uint64),
        ("pointer", c_void_p),
        ("offset", c_size_t),
        ("start", c_size_t),
        ("select", c_size_t),
        ("disconnect", c_size_t),
        ("length", c_size_t),
        ("address_space", c_char_p),
    )


class MemoryMap(ctypes.Structure):
    """`retro_memory_map`."""

    _fields_ = (("descriptors", POINTER(MemoryDescriptor)), ("count", c_uint))


@cache
def core_name(path: Path) -> str:
    """Returns a core's name and version, such as `"mgba 0.10.1"`.

    Raises:
        SetupError: The file is not mGBA's libretro core.
    """
    info = SystemInfo()
    with ExitStack() as cleanup:
        try:
            load_copy(path, cleanup).retro_get_system_info(ctypes.byref(info))
        except (OSError, AttributeError) as error:
            raise SetupError(f"{path} does not load as a libretro core: {error}") from error
        name, version = info.name.decode(), info.version.decode()
    if name != "mGBA":
        raise SetupError(f"{path} is the libretro core of {name}; mGBA's is needed.")
    return f"mgba {version}"


def load_copy(path: Path, cleanup: ExitStack) -> ctypes.CDLL:
    """Loads a core with globals of its own, since a core holds one machine in them."""
    if hasattr(os, "memfd_create"):
        # The loader knows a library by its path, so the descriptor's number must stay taken.
        copy = cleanup.enter_context(os.fdopen(os.memfd_create(path.name), "wb"))
        copy.write(path.read_bytes())
        copy.flush()
        library = ctypes.CDLL(f"/proc/self/fd/{copy.fileno()}")
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            library = ctypes.CDLL(str(shutil.copy(path, folder)))
    if hasattr(_ctypes, "dlclose"):
        cleanup.callback(_ctypes.dlclose, library._handle)
    return library


def view(pointer: int, length: int) -> memoryview:
    """Returns a writable view of a core's memory."""
    return memoryview((ctypes.c_ubyte * length).from_address(pointer)).cast("B")
