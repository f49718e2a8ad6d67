"""Small cartridges around a test's own machine code."""

import struct

from pokegym.emulators.gba import ROM

GAME_BOY_START, GBA_START = 0x150, ROM + 0xC0
BOOT_FRAMES = 56  # before a Game Boy starts its cartridge
EWRAM, IWRAM, IO, PALETTE, VRAM, OAM = (region << 24 for region in range(2, 8))


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def halfwords(*values):
    return struct.pack(f"<{len(values)}H", *values)


def game_boy_rom(code, *, color=False, vectors=None):
    rom = bytearray(0x8000)
    for address, part in {
        0x100: b"\0\xc3\x50\x01",
        GAME_BOY_START: code,
        **(vectors or {}),
    }.items():
        rom[address : address + len(part)] = part
    rom[0x143], rom[0x147], rom[0x149] = (0xC0, 0, 0) if color else (0, 0x13, 3)
    rom[0x14D] = (-sum(rom[0x134:0x14D]) - 25) & 0xFF
    assert len(rom) == 0x8000
    return bytes(rom)


def gba_rom(code):
    """The code begins in ARM state. mGBA might take a smaller file for a multiboot image."""
    header = bytearray(words(0xEA00002E).ljust(GBA_START - ROM, b"\0"))
    header[0xB2] = 0x96
    return (bytes(header) + code).ljust(0x80000, b"\0")


# mov r0, #IO; ldr r1, [r0, #KEYINPUT]; tst r1, #1; bne to the load
WAIT_FOR_A = words(0xE3A00301, 0xE5901130, 0xE3110001, 0x1AFFFFFC)
HALT_FOR_EVER = words(0xEF020000, 0xEAFFFFFD)
ENTER_THUMB = words(0xE28FC001, 0xE12FFF1C)  # add r12, pc, #1; bx r12


def operand(rng, bits=32):
    """Returns a random number, which is often one at which a flag or a shift changes."""
    top = 1 << bits - 1
    edges = 0, 1, 15, 16, 31, 32, 33, top - 1, top, 2 * top - 1
    return rng.choice(edges) if rng.random() < 0.4 else rng.getrandbits(bits)
