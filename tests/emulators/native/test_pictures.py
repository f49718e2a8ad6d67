"""Random video memory and registers, drawn by the native core and by the oracles."""

import random

import numpy as np
import pytest

from pokegym.emulators import Button, Console
from tests.emulators.native.cartridges import (
    BOOT_FRAMES,
    EWRAM,
    IO,
    OAM,
    PALETTE,
    VRAM,
    game_boy_rom,
    gba_rom,
    halfwords,
    words,
)

SCENES = 25


def assert_same_picture(ours, theirs, scene):
    picture = ours.screen()
    wrong = np.argwhere((picture != theirs.screen()).any(axis=2))
    assert not len(wrong), f"scene {scene}: {len(wrong)} pixels differ, from {wrong[0]}"
    assert np.array_equal(ours.grey(), picture[::2, ::2, 1])


def game_boy_scene(rng, color):
    """Yields addresses and what to write there."""
    for bank in range(1 + color):
        if color:
            yield 0xFF4F, bytes([bank])
        yield 0x8000, rng.randbytes(0x2000)
    crowd = rng.choice([40, 170])  # lines, so that some have more than ten objects
    for at in range(0xFE00, 0xFEA0, 4):
        yield at, bytes([rng.randrange(crowd), rng.randrange(176)]) + rng.randbytes(2)
    yield 0xFF40, bytes([0x81 | rng.getrandbits(7)])
    yield 0xFF42, rng.randbytes(2)
    yield 0xFF47, rng.randbytes(3) + bytes([rng.randrange(150), rng.randrange(7, 170)])
    for port in (0xFF68, 0xFF6A) * color:
        yield port, b"\x80"
        yield from ((port + 1, rng.randbytes(1)) for _ in range(64))


@pytest.mark.parametrize("color", [False, True])
def test_the_game_boy_draws_as_pyboy_does(pair, color):
    emulators = pair(Console.GAME_BOY, game_boy_rom(b"\x18\xfe", color=color))
    for emulator in emulators:
        emulator.run(BOOT_FRAMES + 2)
    for scene in range(SCENES):
        for emulator in emulators:
            for address, data in game_boy_scene(random.Random(scene), color):
                emulator.write(address, data)
            emulator.run(2, draw=True)
        assert_same_picture(*emulators, scene)


# On each frame with A held, this copies the blocks that a list in EWRAM gives, a word at a
# time: mGBA's renderer notices only what the game itself writes.
COPIER = words(
    *(0xE3A04301, 0xE3A00008, 0xE1C400B4),  # enable the vertical blank's interrupt in DISPSTAT
    *(0xE3A00001, 0xE2845C02, 0xE1C500B0),  # and in IE
    *(0xE3A00001, 0xE1C500B2, 0xEF020000),  # frame: clear IF, and halt
    *(0xE5940130, 0xE3100001, 0xE3A06402, 0x12866A3F),  # take the list, or without A the last one
    *(0xE8B60006, 0xE3520000, 0x0AFFFFF5),  # block: load its address and size, or go to frame
    *(0xE4960004, 0xE4810004, 0xE2522004, 0x1AFFFFFB, 0xEAFFFFF7),
)
EACH_FRAME, LINE_TABLE = EWRAM + 0x3F000, EWRAM + 0x3E000
DISPCNT, BGCNT, SCROLL, AFFINE, WINDOWS, MOSAIC, BLDCNT, DMA0 = 0, 8, 16, 32, 64, 76, 80, 0xB0


def listed(blocks):
    return b"".join(words(at, len(data)) + data for at, data in blocks) + words(0, 0)


def gba_objects(rng, features):
    """Returns an OAM of few objects, since the engine has no limit to the pixels on a line."""
    oam = b""
    for i in range(128):
        first = rng.getrandbits(8) | rng.getrandbits(1) << 13 | rng.randrange(3) << 14
        if "affine objects" in features:
            first |= rng.choice([0, 0x100, 0x300])
        modes = [0, 0] + [1] * ("translucent" in features) + [2] * ("object window" in features)
        first |= rng.choice(modes) << 10 | ("object mosaic" in features) << 12
        # In 256 colours the tile is even, and no picture reaches past the end of a row of tiles.
        third = rng.getrandbits(6) << 10 | rng.randrange(24) << 5 | rng.randrange(0, 16, 2)
        matrix = rng.randrange(-0x180, 0x180) & 0xFFFF
        oam += halfwords(first if i < 14 else 0x200, rng.getrandbits(16), third, matrix)
    return oam


def gba_scene(rng, mode, features):
    """Returns the blocks to write once, and those to write on every frame."""
    bits, io = rng.getrandbits, bytearray(0x58)
    display = mode | bits(1) << 4 | bits(1) << 6 | (bits(4) | 4) << 8 | 0x1000
    for i in range(4):
        # The maps and tiles stay below the objects' tiles, as they do in the games.
        control = bits(2) | bits(1) << 7 | rng.randrange(24) << 8 | bits(3) << 13
        control |= ("mosaic" in features and bits(1)) << 6
        control |= 0 if control & 0x80 else rng.randrange(3) << 2
        io[BGCNT + 2 * i : BGCNT + 2 * i + 2] = halfwords(control)
    io[SCROLL:AFFINE] = rng.randbytes(16)
    for at in (AFFINE, AFFINE + 16):
        io[at : at + 8] = halfwords(*(rng.randrange(-0x180, 0x180) & 0xFFFF for _ in range(4)))
        io[at + 8 : at + 16] = words(*(rng.randrange(-0x2000, 0x8000) % 2**32 for _ in range(2)))
    if "windows" in features:
        display |= rng.randrange(1, 4) << 13
    display |= ("object window" in features) << 15
    # mGBA misplaces pixels in a span that is narrower than a tile.
    edges = rng.sample([*range(0, 232, 11), 240], 4) + rng.choices(range(161), k=4)
    for i in range(0, 8, 2):
        io[WINDOWS + i : WINDOWS + i + 2] = sorted(edges[i : i + 2], reverse=True)
    io[WINDOWS + 8 : MOSAIC] = rng.randbytes(4)
    io[MOSAIC : MOSAIC + 2] = rng.randbytes(2)
    effect = next((i for i, name in enumerate(EFFECTS) if name in features), 0)
    targets = bits(16) & 0x3F3F | effect << 6
    if {"darken", "translucent"} <= {*features}:
        # Unlike the hardware, mGBA darkens a layer before it blends a translucent object with it.
        # And whether it darkens such an object that is no first target depends on other layers.
        targets = targets & ~((targets & 0x3F) << 8) & ~0x1000 | 0x10
    io[BLDCNT : BLDCNT + 6] = halfwords(targets, bits(16) & 0x1F1F, rng.randrange(20))
    vram = np.frombuffer(rng.randbytes(0x18000), np.uint8).copy()
    vram[np.frombuffer(rng.randbytes(0x18000), np.uint8) < 100] = 0  # so that layers show through
    once = [(IO + DISPCNT, words(0x80)), (VRAM, vram.tobytes()), (PALETTE, rng.randbytes(0x400))]
    once += [(OAM, gba_objects(rng, features)), (IO + DISPCNT, words(display))]
    each_frame = [(IO + DMA0 + 8, bytes(4)), (IO + BGCNT, bytes(io[BGCNT:]))]
    if "line DMA" in features:
        size = rng.choice([2, 4])
        once.append((LINE_TABLE, rng.randbytes(0x400)))
        target, control = IO + SCROLL + size * rng.randrange(16 // size), 0xA260 | size << 8 & 0x400
        each_frame.append((IO + DMA0, words(LINE_TABLE, target, control << 16 | 1)))
    return once, each_frame


EFFECTS = (None, "blend", "brighten", "darken")


@pytest.mark.parametrize(
    ("mode", "features"),
    [
        *((mode, "") for mode in range(6)),
        (0, "affine objects"),
        (0, "windows"),
        (0, "object window"),
        (0, "blend"),
        (0, "blend, translucent"),
        (0, "brighten"),
        (0, "darken"),
        (0, "darken, translucent"),
        (0, "darken, windows"),
        (0, "blend, windows, translucent"),
        (0, "mosaic"),
        (1, "mosaic"),
        (0, "object mosaic"),
        (0, "line DMA"),
        (1, "blend, windows, affine objects"),
    ],
)
def test_the_gba_draws_as_mgba_does(pair, mode, features):
    emulators = pair(Console.GBA, gba_rom(COPIER))
    for scene in range(SCENES // 3):
        once, each_frame = gba_scene(random.Random(scene), mode, features.split(", "))
        for emulator in emulators:
            emulator.write(EWRAM, listed(once))
            emulator.write(EACH_FRAME, listed(each_frame))
            emulator.run(2, Button.A)
            emulator.run(7, draw=True)
        assert_same_picture(*emulators, f"{scene}")
