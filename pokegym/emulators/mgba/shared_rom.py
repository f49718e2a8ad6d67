"""One copy of a ROM's pages for all the cores of a process."""

import ctypes
import mmap
import os
import sys
from weakref import WeakValueDictionary, finalize

_MAP_FIXED = 0x10


class RomFile:
    """A ROM in a file that exists in memory only, until nothing refers to it."""

    def __init__(self, rom: bytes) -> None:
        self.descriptor = os.memfd_create("rom")
        finalize(self, os.close, self.descriptor)
        with os.fdopen(self.descriptor, "wb", closefd=False) as file:
            file.write(rom)


_files: WeakValueDictionary[bytes, RomFile] = WeakValueDictionary()


def share_pages(pointer: int, rom: bytes) -> RomFile | None:
    """Maps a file of `rom` over a core's own copy, on Linux. A page that is patched turns private.

    Returns:
        The file. The next core with this ROM shares it if the caller still holds it.
    """
    if sys.platform != "linux" or not hasattr(os, "memfd_create"):
        return None
    if pointer % mmap.PAGESIZE or len(rom) % mmap.PAGESIZE:
        return None
    if (file := _files.get(rom)) is None:
        file = _files[rom] = RomFile(rom)
    remap = ctypes.CDLL(None, use_errno=True).mmap
    remap.restype = ctypes.c_size_t
    remap.argtypes = (ctypes.c_size_t, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long)
    access, flags = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_PRIVATE | _MAP_FIXED
    if remap(pointer, len(rom), access, flags, file.descriptor, 0) != pointer:
        raise OSError(ctypes.get_errno(), "Cannot map the ROM")
    return file
