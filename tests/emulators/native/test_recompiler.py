"""Recompiled code against the interpreter."""

import ctypes
import zlib

import pytest

from pokegym import find_rom
from pokegym.emulators import Button, Console
from pokegym.emulators.native.compiler import compile_library
from pokegym.emulators.native.recompiler.gb import translation
from pokegym.emulators.native.recompiler.gb.discovery import find_blocks
from pokegym.emulators.native.state import GbaState, unpack
from tests.emulators.native.builds import gcc, write_translation
from tests.emulators.native.cartridges import VRAM
from tests.emulators.native.random_program import FUNCTIONS, RandomProgram


def history(emulator, start):
    emulator.load_state(start)
    moments = []
    for frame in range(12):
        emulator.set_unseen(frame % 3 == 1)
        emulator.run(1)
        registers = unpack(emulator.save_state(), GbaState).r[:]
        moments.append((registers, emulator.memory.digest(), zlib.crc32(emulator.read(VRAM, 512))))
    return moments


def with_zig(files, library):
    compile_library(files, library, "-nostdlib")


@pytest.mark.parametrize(("seed", "build"), [(0, with_zig), (1, gcc)])
def test_ram_does_not_depend_on_how_much_is_compiled(power_on, tmp_path, seed, build):
    random_program = RandomProgram(seed)
    emulator = power_on(Console.GBA, random_program.rom, patches=random_program.patches)
    program, start = emulator.shared.program, emulator.save_state()
    interpreted = history(emulator, start)
    assert len({digest for _, digest, _ in interpreted}) == len(interpreted)

    files, functions = write_translation(program, tmp_path, parts=2)
    written = {random_program.labels[f"f{number}"] for number in range(FUNCTIONS)}
    assert written <= {function.address for function in functions}
    for file in files:
        build([file], library := file.with_suffix(".so"))
        program.install(ctypes.CDLL(str(library)))
        assert history(emulator, start) == interpreted


def test_a_game_boy_does_not_depend_on_how_much_is_compiled(power_on, tmp_path):
    rom = find_rom("Practice").data[:-1] + b"?"  # so that nothing of it is compiled yet
    emulator = power_on(Console.GAME_BOY, rom)
    start, blocks = emulator.save_state(), find_blocks(rom)[:300]

    def states():
        emulator.load_state(start)
        for step in range(100):
            emulator.run(7, Button(1 << step % 8))
            yield emulator.save_state()

    interpreted = list(states())
    assert len(set(interpreted)) == len(interpreted)
    for part in range(2):
        (file := tmp_path / f"{part}.c").write_text(
            translation.translate(rom, rom, blocks[part::2])
        )
        with_zig([file], library := file.with_suffix(".so"))
        emulator.shared.program.install(ctypes.CDLL(str(library)))
        assert list(states()) == interpreted
