"""Damaged states, and games that run away. `POKEGYM_DAMAGE_ROUNDS` sets the states for each ROM."""

import ctypes
import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from pokegym.emulators import Console
from pokegym.emulators.mgba import conversion as mgba_conversion
from pokegym.emulators.native import compiler, state
from pokegym.emulators.native.program import Program
from pokegym.emulators.pyboy import conversion as pyboy_conversion
from pokegym.errors import StateError
from tests.emulators.native import damage
from tests.emulators.native.builds import NO_INLINING, gcc, write_translation
from tests.emulators.native.cartridges import (
    ENTER_THUMB,
    EWRAM,
    GBA_START,
    IO,
    gba_rom,
    halfwords,
    words,
)
from tests.emulators.native.random_program import Assembler, RandomProgram

ROUNDS = int(os.environ.get("POKEGYM_DAMAGE_ROUNDS", 40))
SANITIZERS = "-fsanitize=address,undefined,bounds-strict,float-cast-overflow"


def test_damaged_states_and_saves_pass_the_sanitizers(tmp_path, pytestconfig):
    flags = SANITIZERS, "-fno-sanitize-recover=all", "-Og", NO_INLINING
    random_program = RandomProgram(0)
    program = Program(Console.GBA, random_program.rom, random_program.patches)
    engine = gcc(compiler.sources("**/*.c"), tmp_path / "engine.so", *flags)
    compiled = gcc(write_translation(program, tmp_path)[0], tmp_path / "rom.so", *flags, "-O0")
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    result = subprocess.run(
        [sys.executable, "-m", damage.__name__, engine, compiled, str(ROUNDS)],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr[:4000]
    played, stopped = map(int, result.stdout.split())
    assert played > ROUNDS and stopped > ROUNDS / 2


def counts_for_ever(code):
    code.place("loop")
    code.emit(0x3001)
    code.jump("loop")


def copies_for_ever(code):
    code.load(4, IO + 0xD4)
    code.load(1, EWRAM)
    code.load(2, EWRAM)
    code.load(3, 0x85000000)  # fill 65,536 words at once
    code.place("loop")
    code.emit(0xC40E, 0x3C0C, 0x3001)
    code.jump("loop")


def erases_the_flash_for_ever(code):
    code.load(4, 0x0E005555)
    code.place("loop")
    code.emit(0x2180, 0x7021, 0x2110, 0x7021, 0x3001)
    code.jump("loop")


def clears_the_screen_for_ever(code):
    code.place("loop")
    code.emit(0x2008, 0xDF01, 0x3401)
    code.jump("loop")


RUNAWAYS = (counts_for_ever, copies_for_ever, erases_the_flash_for_ever, clears_the_screen_for_ever)


@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_game_ends_in_an_error_until_a_state_is_loaded(power_on, tmp_path, body):
    code = Assembler(GBA_START + len(ENTER_THUMB))
    code.call("function")
    code.word(lambda: code.labels["function"] + 1)
    code.place("function")
    code.emit(0xB500)
    body(code)
    emulator = power_on(Console.GBA, gba_rom(ENTER_THUMB + code.code()))
    files, functions = write_translation(emulator.shared.program, tmp_path)
    assert functions
    start = emulator.save_state()
    frames = 100 if body is counts_for_ever else 1
    for is_compiled in (True,) if body is counts_for_ever else (False, True):
        if is_compiled:
            emulator.shared.program.install(ctypes.CDLL(gcc(files, tmp_path / "rom.so")))
        emulator.load_state(start)
        emulator.run(0)
        for _ in range(2):
            with pytest.raises(StateError, match="run away"):
                emulator.run(frames)


def test_a_jump_to_nowhere_is_an_error(power_on):
    emulator = power_on(Console.GBA, gba_rom(ENTER_THUMB + halfwords(0x2000, 0x4700)))
    with pytest.raises(StateError, match="invalid instruction"):
        emulator.run(1)


def scrambled(rng, data):
    """Damages the start, where the registers are, or any other place; or changes the size."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 4, 40])):
        at = rng.randrange(min(rng.choice([0x80, 0x400, len(data)]), len(data) - 4)) & ~3
        data[at : at + 4] = rng.choice([rng.randbytes(4), b"\xff" * 4, words(rng.randrange(64))])
    return bytes(rng.choice([data] * 8 + [data[: rng.randrange(len(data))], data + b"\0"]))


@pytest.mark.parametrize("title", ["Practice", "PracticeGBA"])
def test_converting_a_damaged_state_raises_only_a_state_error(rom, pair, title):
    console, rng = rom(title).release.console, random.Random(0)
    ours, theirs = pair(console, rom(title).data)
    for emulator in (ours, theirs):
        emulator.run(80)
    native, foreign, loaded = ours.save_state(), theirs.save_state(), 0
    is_gba = console is Console.GBA
    kind = state.GbaState if is_gba else state.GbState
    from_native = (mgba_conversion if is_gba else pyboy_conversion).from_native
    for _ in range(200):
        with suppress(StateError):
            ours.load_state(scrambled(rng, foreign))
            loaded += 1
        with suppress(StateError):
            from_native(scrambled(rng, damage.damaged(rng, native, kind)), foreign)
    assert 20 < loaded < 200
