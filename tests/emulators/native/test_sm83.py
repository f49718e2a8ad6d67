"""The Game Boy's CPU and its clocks, against PyBoy."""

import random
from struct import pack

import pytest

from pokegym.emulators import Button, Console
from pokegym.errors import StateError
from tests.emulators.native.cartridges import BOOT_FRAMES, GAME_BOY_START, game_boy_rom, operand

INVALID = (0xD3, 0xDB, 0xDD, 0xE3, 0xE4, 0xEB, 0xEC, 0xED, 0xF4, 0xFC, 0xFD)
STOP, HALT, PREFIX = 0x10, 0x76, 0xCB
OPCODES = [(op,) for op in range(256) if op not in (*INVALID, STOP, HALT, PREFIX)]
OPCODES += [(PREFIX, op) for op in range(256)]
WITH_BYTE = (*range(0x06, 0x40, 8), *range(0xC6, 0x100, 8), 0xE8, 0xF8)
RELATIVE = (0x18, 0x20, 0x28, 0x30, 0x38)
ABSOLUTE = (0xC3, 0xCD, *range(0xC2, 0xE0, 8), *range(0xC4, 0xE0, 8))
RETURNS = (0xC9, 0xD9, *range(0xC0, 0xE0, 8))
LOG, ENTRY, SCRATCH = 0xC000, 12, range(0xD800, 0xDFF0)
INC_E, SPIN = b"\x1c", b"\x18\xfe"


def case(rng, opcode, address, log):
    """Sets every register, runs one instruction, and logs the registers and DIV."""
    op, last = opcode[0], opcode[-1]
    af, bc, de, hl = (operand(rng, 8) << 8 | operand(rng, 8) for _ in range(4))
    if op in (0x02, 0x0A, 0x12, 0x1A):
        bc, de = rng.choices(SCRATCH, k=2)
    if last & 7 == 6 or op in (0x22, 0x2A, 0x32, 0x34, 0x35, 0x3A, *range(0x70, 0x78)):
        hl = rng.choice(SCRATCH)
    port = rng.randrange(0x80, 0xFF)
    if op in (0xE2, 0xF2):
        bc = bc & 0xFF00 | port
    # A jump that is taken skips an INC E.
    jumps = op in (*RELATIVE, *ABSOLUTE, *RETURNS, 0xE9)
    target = address + 21 + len(opcode) + (op in RELATIVE) + 2 * (op in ABSOLUTE) + 1
    operands = {
        WITH_BYTE: pack("B", operand(rng, 8)),
        RELATIVE: b"\1",
        ABSOLUTE: pack("<H", target),
        (0x01, 0x11, 0x21, 0x31): rng.randbytes(2),
        (0x08, 0xEA, 0xFA): pack("<H", rng.choice(SCRATCH)),
        (0xE0, 0xF0): pack("B", port),
    }
    code = pack("<BH", 0x31, rng.choice(SCRATCH[8:]))
    code += pack("<BHB", 0x01, target, 0xC5) + pack("<BHBB", 0x01, af, 0xC5, 0xF1)
    code += pack("<BHBHBH", 0x01, bc, 0x11, de, 0x21, target if op == 0xE9 else hl)
    code += bytes(opcode) + next((data for ops, data in operands.items() if op in ops), b"")
    code += INC_E * jumps + pack("<BHBH", 0x08, log, 0x31, log + ENTRY)
    return code + bytes.fromhex("f5 c5 d5 e5 f004 f5")


@pytest.mark.parametrize("seed", range(6))
def test_every_instruction_gives_pyboys_registers_memory_and_cycles(pair, seed):
    rng, code = random.Random(seed), b""
    opcodes = rng.sample(OPCODES, len(OPCODES))
    for i, opcode in enumerate(opcodes):
        code += case(rng, opcode, GAME_BOY_START + len(code), LOG + i * ENTRY)
    restarts = {at: bytes([0x16, at, 0xC9]) for at in range(0, 0x40, 8)}  # ld d, at; ret
    emulators = pair(Console.GAME_BOY, game_boy_rom(code + SPIN, vectors=restarts))
    scratch = rng.randbytes(len(SCRATCH))
    for emulator in emulators:
        emulator.write(SCRATCH.start, scratch)
        emulator.run(BOOT_FRAMES + 4)
    for i, opcode in enumerate(opcodes):
        ours, theirs = (each.read(LOG + i * ENTRY, ENTRY).hex(" ", 2) for each in emulators)
        assert ours == theirs != bytes(ENTRY).hex(" ", 2), bytes(opcode).hex()
    assert emulators[0].memory.digest() == emulators[1].memory.digest()


def sampled(body, setup=""):
    """Runs some code at many moments, and pushes AF after each."""
    rng = random.Random(0)
    return setup + "".join("00" * rng.randrange(40) + body + "f5" for _ in range(800)) + "18fe"


READS = {"ldh": ("f0{}",), "c": ("f2", "0e{}"), "far": ("fa{}ff",), "hl": ("7e", "21{}ff")}
PROGRAMS = {
    **{
        f"{name} read by {way}": sampled(*(part.format(port) for part in parts))
        for name, port in (("DIV", "04"), ("LY", "44"))
        for way, parts in READS.items()
    },
    "DIV reset": sampled("e004 0620 05 20fd f004"),
    "vblank in a halt": "3e01e0ff afe00f fb 76 00 f004 f5 18f9",
    "vblank in a loop": "3e01e0ff fb 03 f004 18fb",
    "halt without interrupts": "3e01e0ff afe00f 76 f004 f5 18f7",
    "line match": "3e02e0ff 3e40e041 3e05e045 afe00f fb 76 00 f004 f5 18f9",
    "serial transfer": "3e08e0ff fb 3e81e002 0650 05 20fd f004 f5 18f2",
    "LCD off and on": "afe040 f044f5 0650 05 20fd f004f5 3e91e040 0650 05 20fd f044f5 f004f5 18fe",
    "pad": "3e10e000 f000 f5 3e20e000 f000 f5 0600 05 20fd 18eb",
    "save memory": "3e0aea0000 3e02ea0040 ea00a0 afea0040 fa00a0 f5 3e02ea0040 fa00a0 f5 18fe",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_events_come_at_pyboys_cycles(pair, name):
    # Each handler notes DIV.
    handlers = {at: bytes.fromhex(f"f5 f004 ea{at:02x}c0 f1 d9") for at in (0x40, 0x48, 0x58)}
    rom = game_boy_rom(bytes.fromhex("31f0df" + PROGRAMS[name]), vectors=handlers)
    ours, theirs = pair(Console.GAME_BOY, rom)
    for frames, buttons in [(BOOT_FRAMES, 0), *((1, 1 << i) for i in range(8))]:
        ours.run(frames, Button(buttons))
        theirs.run(frames, Button(buttons))
        assert ours.read(0xC000, 0x2000) == theirs.read(0xC000, 0x2000)
    assert any(ours.read(0xC000, 0x2000))


@pytest.mark.parametrize("opcode", INVALID)
def test_an_invalid_instruction_is_an_error(power_on, opcode):
    emulator = power_on(Console.GAME_BOY, game_boy_rom(bytes([opcode])))
    with pytest.raises(StateError, match="invalid instruction"):
        emulator.run(BOOT_FRAMES + 2)
