"""The process that translates and compiles a ROM, one library at a time.

It reads the ROM from its input, and ends when that is closed. What it has finished stays, so a
later process goes on from there.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pokegym.emulators.native.compiler import compile_library, remove_unfinished
from pokegym.emulators.native.recompiler.gb.translation import libraries as gb_libraries
from pokegym.emulators.native.recompiler.gba.translation import libraries as gba_libraries
from pokegym.emulators.protocol import Console


def build(libraries: Sequence[Callable[[], str]], folder: Path, jobs: int) -> None:
    """Compiles the sources that some functions return, if missing, each to `N-of-COUNT.so`."""
    remove_unfinished(folder)

    def build_one(index: int) -> None:
        if not (library := folder / f"{index + 1}-of-{len(libraries)}.so").exists():
            source = library.with_suffix(".c")
            source.write_text(libraries[index]())
            compile_library([source], library, "-nostdlib")
            source.unlink()

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(build_one, range(len(libraries))))


def main() -> None:
    """Builds what the parent asks for. The parent has made this process the leader of a group."""
    console, seen, unseen, folder, jobs = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # it would double the time, and there are no cycles to collect
    libraries = gba_libraries if console is Console.GBA else gb_libraries
    build(libraries(seen, unseen), folder, jobs)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)  # this process and its compilers
