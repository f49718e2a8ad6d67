"""The process that translates and compiles a ROM, one library at a time.

It reads the ROM from its input, and ends when that is closed. What it has finished stays, so a
later process goes on from there.
"""

import gc
import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pokegym.emulators.native.compiler import compile_library
from pokegym.emulators.native.recompiler.discovery import Function, find_functions
from pokegym.emulators.native.recompiler.graph import Code
from pokegym.emulators.native.recompiler.translation import translate

_PART_SIZE = 16_000  # instructions in a library, which take a few seconds to compile


def build(code: Code, folder: Path, jobs: int) -> None:
    """Writes the libraries that are missing, each named `N-of-COUNT.so`."""
    for left_by_a_kill in folder.glob(".build-*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    functions = find_functions(code)
    parts = list(_parts(functions))

    def build_part(number: int) -> None:
        if not (library := folder / f"{number + 1}-of-{len(parts)}.so").exists():
            source = library.with_suffix(".c")
            source.write_text(translate(code, functions, parts[number]))
            compile_library([source], library, "-nostdlib")
            source.unlink()

    # The code that runs most lies at a ROM's start, apart from the libraries at its end.
    order = dict.fromkeys([0, len(parts) - 1, *range(len(parts))])
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(build_part, order))


def _parts(functions: Sequence[Function]) -> Iterator[range]:
    start = size = 0
    for index, function in enumerate(functions):
        if size >= _PART_SIZE:
            yield range(start, index)
            start, size = index, 0
        size += function.size
    yield range(start, len(functions))


def main() -> None:
    """Builds what the parent asks for. The parent has made this process the leader of a group."""
    seen, unseen, folder, jobs = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # it would double the time, and there are no cycles to collect
    build(Code(seen, unseen), folder, jobs)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)  # this process and its compilers
