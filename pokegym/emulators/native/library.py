"""The engine as a library: compiled on first use, kept in the data folder, and called by ctypes."""

import ctypes
import struct
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_int32, c_int64, c_uint32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from rich.console import Console

from pokegym.emulators.native import compiler
from pokegym.errors import SetupError
from pokegym.files import HOME_VARIABLE, home, make_folder

# Each function's result and arguments, as the engine's headers declare them.
_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "engine_free": (None, c_void_p),
    "gb_create": (c_void_p, c_void_p),
    "gb_create_program": (c_void_p, c_void_p),
    "gb_install_functions": (None, c_void_p, c_void_p),
    "gba_create": (c_void_p, c_void_p),
    "gba_create_program": (c_void_p, c_void_p),
    "gba_install_functions": (None, c_void_p, c_void_p),
    "machine_run": (c_uint32, c_void_p, c_uint32, c_uint32, c_bool),
    "machine_load": (None, c_void_p, c_char_p, c_uint32),
    "machine_read": (None, c_void_p, c_uint32, c_uint32, c_void_p),
    "machine_write": (None, c_void_p, c_uint32, c_uint32, c_char_p),
    "machine_picture_rgb": (None, c_void_p, c_void_p),
    "machine_picture_grey": (None, c_void_p, c_void_p),
    "memo_create": (c_void_p,),
    "memo_is_full": (c_bool, c_void_p),
    "memo_add_value": (c_uint32, c_void_p, c_char_p, c_uint32),
    "memo_add_path": (c_bool, c_void_p, c_uint32, c_char_p, c_uint32, c_uint32),
    "memo_look_up": (c_uint32, c_void_p, c_uint32),
    "memo_forget": (None, c_void_p),
    "step_advance": (c_uint32, c_void_p),
    "env_advance": (c_uint32, c_void_p),
    "batch_open": (c_void_p, c_void_p, c_void_p, c_uint32, c_uint32),
    "batch_start": (None, c_void_p, c_void_p, c_void_p, c_uint32),
    "batch_work": (c_int32, c_void_p, c_int64),
    "batch_close": (None, c_void_p),
}

_ELF = struct.Struct("<4s36xQ10xHH2x")  # the magic; the place, size and count of the last table


def native_folder() -> Path:
    """Returns where compiled code is kept."""
    return home() / "native"


def library_path() -> Path:
    """Returns where this version of the engine is kept, once it is compiled."""
    return native_folder() / f"engine-{_digest()}.so"


@cache
def engine() -> ctypes.CDLL:
    """Returns the engine. A call releases the GIL.

    Raises:
        SetupError: It cannot be compiled or loaded here.
    """
    try:
        with _compiled() as path:
            return declare(load(path))
    except OSError as error:
        raise SetupError(
            f"Cannot build the native core: {error}. Set {HOME_VARIABLE} to a folder that can be "
            "written to and run from."
        ) from error


def load(path: Path) -> ctypes.CDLL:
    """Loads a compiled library. One that is cut short would crash the system's loader.

    Raises:
        SetupError: It is damaged, or programs cannot be run from its folder.
    """
    try:
        with path.open("rb") as file:
            magic, start, size, count = _ELF.unpack(file.read(_ELF.size).ljust(_ELF.size))
        if magic == b"\x7fELF" and path.stat().st_size < start + size * count:
            raise OSError("it is cut short")
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise SetupError(
            f"Cannot load compiled code: {error}. Delete {path}, or set {HOME_VARIABLE} to a "
            "folder that programs can be run from."
        ) from error


def declare(library: ctypes.CDLL) -> ctypes.CDLL:
    """Gives the functions of a build of the engine their types."""
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def allocated(pointer: int | None) -> int:
    """Returns what one of the engine's constructors did, unless it failed."""
    if not pointer:
        raise MemoryError("The native core is out of memory or threads.")
    return pointer


@cache
def _digest() -> str:
    return compiler.digest(path.read_bytes() for path in compiler.sources("**/*.c", "**/*.h"))


@contextmanager
def _compiled() -> Iterator[Path]:
    """Yields the library's path. If the data folder is read-only, each process compiles its own."""
    if not (path := library_path()).exists():
        try:
            make_folder(path.parent)
            with FileLock(path.with_name("engine.lock")):  # one for every version of the engine
                compiler.remove_unfinished(path.parent)
                if not path.exists():
                    _compile(path)
        except OSError:
            with tempfile.TemporaryDirectory() as folder:
                yield _compile(Path(folder, path.name))
            return
    yield path


def _compile(path: Path) -> Path:
    with Console(stderr=True, quiet=not sys.stderr.isatty()).status("Compiling the engine, once"):
        compiler.compile_library(compiler.sources("**/*.c"), path)
    return path
