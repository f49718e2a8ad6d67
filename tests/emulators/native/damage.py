"""Plays damaged states and saves on a given build of the engine. It is run as a program."""

import ctypes
import random
import sys
from collections import Counter
from pathlib import Path

from pokegym.emulators import Button, Console, open_emulator
from pokegym.emulators.native import library, state
from pokegym.emulators.native.recompiler.cache import CompiledCode
from pokegym.errors import StateError
from pokegym.games.roms.find import find_rom
from tests.emulators.native.cartridges import EWRAM, IWRAM, words
from tests.emulators.native.random_program import RandomProgram


def damaged(rng, good, kind):
    """Returns a state with some of its fields overwritten, wholly or in places."""
    data = bytearray(good)
    for name, _ in rng.sample(kind._fields_, rng.choice([1, 2, 4, 8, len(kind._fields_)])):
        field = getattr(kind, name)
        start, size = len(state.HEADER) + field.offset, field.size
        if rng.random() < 0.6:
            filler = rng.choice([rng.randbytes(size)] * 3 + [b"\xff" * size, b"\x7f" * size])
            data[start : start + size] = filler
        else:
            for _ in range(1 + size // 16):
                data[start + rng.randrange(size)] = rng.getrandbits(8)
    return bytes(data)


def running_noise(rng, data):
    """Makes a GBA run its RAM, with registers that point to the ends of every region."""
    gba = state.unpack(data, state.GbaState)
    ends = 0, 0x3FC, 0x7FFC, 0x17FFC, 0x1FFFC, 0x3FFFC, 0xFFFFFC
    gba.r[:] = [rng.randrange(16) << 24 | rng.choice(ends) + rng.randrange(4) for _ in range(16)]
    gba.r[15], gba.halted = rng.choice([EWRAM, IWRAM]) + rng.getrandbits(1), False
    code = words(*(0xE0000000 | rng.randrange(0x0A000000) for _ in range(64)))
    if gba.r[15] & 1:  # with many calls of the BIOS
        calls = [bytes([number, 0xDF]) for number in (1, 6, 8, 10, 11, 12, 14, 15, 17, 18)]
        code = b"".join(rng.choice([rng.randbytes(2), rng.choice(calls)]) for _ in range(3))
        code += b"\0\xde"  # an invalid instruction
    state.view(gba.ewram)[: len(code)] = state.view(gba.iwram)[: len(code)] = code
    return state.pack(gba)


def play(emulator, rng):
    try:
        emulator.set_unseen(rng.random() < 0.5)
        emulator.run(2, Button(rng.getrandbits(8)), draw=True)
        outcome = "played"
    except StateError:
        outcome = "stopped"
    assert (emulator.grey() == emulator.screen()[::2, ::2, 1]).all()
    return outcome


def main(engine, compiled, rounds):
    library.library_path = lambda: Path(engine)
    CompiledCode.build = CompiledCode._install = lambda *_: None  # gcc calls blocks another way
    rng, program, outcomes = random.Random(0), RandomProgram(0), Counter()
    grey = bytearray(color := find_rom("Practice").data)
    grey[0x143], grey[0x147] = 0, 0x13  # no colours, and a mapper
    cartridges = [(Console.GAME_BOY, color, {}), (Console.GAME_BOY, bytes(grey), {})]
    cartridges += [(Console.GBA, find_rom("PracticeGBA").data, {})]
    cartridges += [(Console.GBA, program.rom, {"patches": program.patches})]
    for console, rom, options in cartridges:
        kind = state.GbaState if console is Console.GBA else state.GbState
        for size in (0x8000, 0x8001, 0x20000, 0x30000):
            save = rng.randbytes(size)
            emulator = open_emulator(console, rom, core="native", battery=save, **options)
        if options:
            emulator.shared.program.install(ctypes.CDLL(compiled))
        emulator.run(1 if options else 70)
        good = emulator.save_state()
        for _ in range(int(rounds)):
            data = damaged(rng, good, kind)
            is_noise = console is Console.GBA and rng.random() < 0.4
            emulator.load_state(running_noise(rng, data) if is_noise else data)
            outcomes[play(emulator, rng)] += 1
    print(outcomes["played"], outcomes["stopped"])


if __name__ == "__main__":
    main(*sys.argv[1:])
