"""The GBA's interpreter and BIOS calls, against mGBA."""

import random
import struct
from typing import NamedTuple

import pytest

from pokegym.emulators import Button, Console
from pokegym.emulators.gba import ROM
from tests.emulators.native.cartridges import (
    ENTER_THUMB,
    EWRAM,
    HALT_FOR_EVER,
    IWRAM,
    PALETTE,
    VRAM,
    WAIT_FOR_A,
    gba_rom,
    halfwords,
    operand,
    words,
)

SP, LR, PC = 13, 14, 15
CASES = 2500
LOG, ENTRY = EWRAM, struct.Struct("<16I")  # r0 to r14, and the CPSR
SCRATCH = {EWRAM + 0x38000: 0x8000, IWRAM: 0x7000, VRAM: 0x8000, PALETTE: 0x400}
DATA, OUTPUT = IWRAM, EWRAM + 0x38000

# The log's pointer is the stack pointer of IRQ mode, so that a case has every other register.
TO_IRQ, TO_SYSTEM = 0xE321F092, 0xE321F09F
OPEN_LOG = words(TO_IRQ, 0xE3A0D402, TO_SYSTEM)
# ldr r0, flags; msr cpsr_f, r0; add r0, pc, #8; ldm r0, {r0-r14}; b over the 16 words
LOAD = words(0xE59F000C, 0xE128F000, 0xE28F0008, 0xE8907FFF, 0xEA00000F)
# mrs r2, cpsr comes between two stores of registers
DUMP = words(TO_IRQ, 0xE8AD1FFF, TO_SYSTEM, 0xE1A0000D, 0xE1A0100E, 0xE10F2000)
DUMP += words(TO_IRQ, 0xE8AD0007, TO_SYSTEM)
STACK_ABOVE_SCRATCH = words(0xE3A0D403, 0xE28DDC7E)  # since mGBA's BIOS pushes on it
THUMB_NOP, BX_PC = 0x46C0, 0x4778


class Case(NamedTuple):
    code: bytes
    registers: list
    undefined: tuple = ()  # the registers that may hold anything afterwards


def check(pair, rng, cases, data=b""):
    code = WAIT_FOR_A + OPEN_LOG
    code += b"".join(
        LOAD + words(rng.getrandbits(4) << 28, *each.registers) + each.code + DUMP for each in cases
    )
    emulators = pair(Console.GBA, gba_rom(code + STACK_ABOVE_SCRATCH + HALT_FOR_EVER))
    memory = {address: rng.randbytes(size) for address, size in SCRATCH.items()}
    for emulator in emulators:
        for address, content in [*memory.items(), (DATA, data)]:
            emulator.write(address, content)
        emulator.run(20, Button.A)
    for i, case in enumerate(cases):
        entries = (ENTRY.unpack(e.read(LOG + i * ENTRY.size, ENTRY.size)) for e in emulators)
        ours, theirs = (
            {n: hex(value) for n, value in enumerate(entry) if n not in case.undefined}
            for entry in entries
        )
        assert ours == theirs, (case.code.hex(" ", -2), [*map(hex, case.registers)])
        assert theirs[PC].endswith("9f")  # the case has run
    for address, size in SCRATCH.items():
        assert emulators[0].read(address, size) == emulators[1].read(address, size), hex(address)


def registers(rng):
    return [operand(rng) for _ in range(PC)]


def pointer(rng):
    """Returns an address, aligned or not, from which an offset of 12 bits stays in scratch."""
    return rng.choice([OUTPUT, IWRAM, VRAM]) + rng.randrange(0x1100, 0x5E00)


def in_thumb(*instructions):
    padding = [THUMB_NOP] * (len(instructions) % 2)
    return ENTER_THUMB + halfwords(*instructions, *padding, BX_PC, THUMB_NOP)


def thumb_case(rng):
    r, op = registers(rng), rng.choice([rng.randrange(0xF800), rng.randrange(0x4000, 0x4700)])
    r[SP] = IWRAM + 4 * rng.randrange(0x100, 0x1000)  # the engine takes it to lie in IWRAM
    base, index, upper, skipped = op >> 3 & 7, op >> 6 & 7, op >> 8 & 7, 0x3001  # adds r0, #1
    if 0x4400 <= op < 0x4800 and (op >= 0x4700 or op & 0x87 == 0x87):  # jumps anywhere
        return thumb_case(rng)
    if op >> 6 == 0x109 and r[base] == 1 << 31:  # NEG overflows here, and mGBA leaves V clear
        return thumb_case(rng)
    if 0x5000 <= op < 0x9000:
        r[index], r[base] = rng.randrange(256), pointer(rng)
        if op < 0x6000 and base == index:
            r[base] //= 2
    elif 0xB000 <= op < 0xC000:
        op = op & 0xFF | rng.choice([0xB000, 0xB401, 0xB500, 0xBC01])
    elif 0xC000 <= op < 0xD000:
        op, r[upper] = op | 1 << rng.randrange(8), pointer(rng)
    elif 0xD000 <= op < 0xF000:
        op = rng.choice([0xE000, *range(0xD000, 0xDE00, 0x100)])
        return Case(in_thumb(op, skipped), r)
    elif op >= 0xF000:  # a call, and then a return by `pop {pc}`, `mov pc, lr` or `bx lr`
        back = rng.choice([(0xB500, 0xBD00), (0x46F7, skipped), (0x4770, skipped)])
        return Case(in_thumb(0xF000, 0xF801, 0xE001, *back), r)
    return Case(in_thumb(op), r)


def arm_case(rng):
    r, bits = registers(rng), rng.getrandbits
    n, d, s, m = rng.sample(range(PC), 4)
    kind = rng.choice(["data"] * 4 + ["multiply", "word", "halfword", "several", "swap", "other"])
    indexing = rng.choice([0, 1 << 24, 1 << 24 | 1 << 21]) | bits(1) << 23
    if kind == "data":
        operation, source = bits(4), rng.choice([m, d, PC])
        shifts = bits(7) << 5 | source, s << 8 | bits(2) << 5 | 0x10 | m, 1 << 25 | bits(12)
        sets_flags = 8 <= operation < 12 or bits(1)
        op = operation << 21 | sets_flags << 20 | n << 16 | d << 12 | rng.choice(shifts)
    elif kind == "multiply":
        op = rng.choice([0, 1, 4, 5, 6, 7]) << 21 | bits(1) << 20 | n << 16 | d << 12
        op |= s << 8 | 0x90 | m
    elif kind == "word":
        r[n], r[m] = pointer(rng), bits(8)
        offset = rng.choice([bits(12), 1 << 25 | rng.randrange(1, 4) << 7 | bits(1) << 5 | m])
        op = 1 << 26 | indexing | bits(1) << 22 | bits(1) << 20 | n << 16 | d << 12 | offset
    elif kind == "halfword":
        r[n], r[m] = pointer(rng), bits(8)
        width = rng.choice([0xB0, 1 << 20 | 0xB0, 1 << 20 | 0xD0, 1 << 20 | 0xF0])
        offset = rng.choice([m, 1 << 22 | bits(4) << 8 | bits(4)])
        op = indexing | width | n << 16 | d << 12 | offset
    elif kind == "several":
        r[n] = pointer(rng)
        op = 1 << 27 | bits(2) << 23 | bits(2) << 20 | n << 16 | bits(15) & ~(1 << n) | 1 << d
    elif kind == "swap":
        r[n] = pointer(rng)
        op = 1 << 24 | bits(1) << 22 | n << 16 | d << 12 | 0x90 | m
    else:  # b, bl, mrs, msr cpsr_f, and mov pc, pc
        r[m] &= 0xF0000000
        op = rng.choice([0x0A000000, 0x0B000000, 0x010F0000 | d << 12, 0x0128F000 | m, 0x01A0F00F])
    condition = rng.choice([14, rng.randrange(14)])
    return Case(words(condition << 28 | op, 0xE2800001), r)  # a jump skips `add r0, r0, #1`


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("make_case", [thumb_case, arm_case])
def test_random_instructions_give_mgbas_registers_and_memory(pair, make_case, seed):
    rng = random.Random(seed)
    check(pair, rng, [make_case(rng) for _ in range(CASES)])


def call(rng, number, *arguments, results=()):
    r = registers(rng)
    r[: len(arguments)], r[SP] = [each & 0xFFFFFFFF for each in arguments], IWRAM + 0x7E00
    return Case(in_thumb(0xDF00 | number), r, tuple({0, 1, 2, 3} - {*results}))


def div(rng):
    return call(rng, 0x06, operand(rng), operand(rng) >> rng.randrange(32), results=(0, 1, 3))


def sqrt(rng):
    return call(rng, 0x08, operand(rng) >> rng.randrange(32), results=(0,))


def arctan2(rng):
    x, y = ((operand(rng, 15) - 0x4000) >> rng.randrange(15) for _ in range(2))
    return call(rng, 0x0A, x, rng.choice([y, y, y, x, -x]), results=(0,))


def cpu_set(rng):
    source = rng.choice([pointer(rng), ROM + rng.randrange(0x4000)])
    control = rng.randrange(40) | rng.getrandbits(1) << 24 | rng.getrandbits(1) << 26
    return call(rng, rng.choice([0x0B, 0x0C]), source & ~3, pointer(rng) & ~3, control)


def affine_source(rng):
    """Returns a point of a map, one of the screen, two scales and an angle, in the games' range."""
    origin = [rng.randrange(256) << 8 for _ in range(2)]
    centre, scales = rng.choices(range(240), k=2), rng.choices(range(-0x400, 0x400), k=2)
    return struct.pack("<2i4hH2x", *origin, *centre, *scales, rng.getrandbits(16))


def bg_affine_set(rng):
    return call(rng, 0x0E, DATA + 20 * rng.randrange(499), OUTPUT + 32 * rng.randrange(0x400), 2)


def obj_affine_set(rng):
    source, target = DATA + 4 * rng.randrange(0x1000), OUTPUT + 4 * rng.randrange(0x1F00)
    return call(rng, 0x0F, source, target, 2, rng.choice([2, 8]))


@pytest.mark.parametrize("make_case", [div, sqrt, arctan2, cpu_set, bg_affine_set, obj_affine_set])
def test_bios_calls_give_mgbas_results(pair, make_case):
    rng = random.Random(0)
    data = b"".join(affine_source(rng) for _ in range(500))
    check(pair, rng, [make_case(rng) for _ in range(500)], data)


def compressed(rng):
    """Returns LZ77 data of an even size. Video memory allows no distance of 1."""
    body, size = b"", 0
    while size < 200 or size % 2:
        kinds = rng.getrandbits(8) if size else 0
        body += bytes([kinds])
        for bit in range(7, -1, -1):
            if kinds >> bit & 1:
                body += struct.pack(
                    ">H", (run := rng.getrandbits(4)) << 12 | rng.randrange(1, size)
                )
                size += run + 3
            else:
                body, size = body + rng.randbytes(1), size + 1
    return words(size << 8 | 0x10) + body


def test_lz77_gives_mgbas_bytes(pair):
    rng = random.Random(0)
    data = b"".join(compressed(rng).ljust(0x200, b"\0") for _ in range(24))
    cases = [
        call(rng, number, DATA + i * 0x200, target + i * 0x400)
        for i in range(24)
        for number, target in ((0x11, OUTPUT), (0x12, VRAM))
    ]
    check(pair, rng, cases, data)


@pytest.mark.parametrize("block", [2, 3])
def test_register_ram_reset_clears_what_mgbas_does(pair, block):
    rng = random.Random(0)
    check(pair, rng, [call(rng, 0x01, 1 << block)])
