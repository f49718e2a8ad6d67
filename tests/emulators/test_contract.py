"""What every emulator promises, on the practice cartridges."""

import numpy as np
import pytest

from pokegym.emulators import Button, open_emulator
from pokegym.emulators.protocol import RomPatches
from pokegym.errors import SetupError, StateError, UsageError

CORES = {
    "native-game-boy": ("Practice", "native"),
    "native-gba": ("PracticeGBA", "native"),
    "pyboy": ("Practice", "pyboy"),
    "libretro": ("PracticeGBA", "system"),
    "stable-retro": ("PracticeGBA", "stable-retro"),
    "bindings": ("PracticeGBA", "bindings"),
}
ROM_ADDRESS = {"Practice": 0, "PracticeGBA": 0x08000000}


@pytest.fixture(params=CORES)
def cartridge(request, rom):
    title, core = CORES[request.param]
    return rom(title), core


@pytest.fixture
def power_on(cartridge):
    found, core = cartridge
    opened = []

    def open_one(**options):
        try:
            opened.append(open_emulator(found.release.console, found.data, core=core, **options))
        except SetupError as error:
            pytest.skip(str(error))
        for _ in range(8):
            opened[-1].run(4, Button.A)
            opened[-1].run(20, draw=True)
        return opened[-1]

    yield open_one
    for emulator in opened:
        emulator.close()


def wander(emulator, draw=True):
    for button in [Button.DOWN, Button.RIGHT, Button.START, Button.B, Button.RIGHT, Button.UP]:
        emulator.run(8, button)
        emulator.run(16, draw=draw)
    return emulator.memory.digest()


def test_each_direction_reaches_the_game(power_on, cartridge):
    emulator = power_on()
    for name in ("up", "down", "left", "right"):
        emulator.run(8, Button[name.upper()])
        emulator.run(16)
        assert cartridge[0].game.decode(emulator.memory.frozen()).facing == name


def test_the_picture_is_a_copy_of_the_consoles_size(power_on):
    emulator = power_on()
    picture = emulator.screen()
    kept = picture.copy()
    assert picture.shape == (emulator.console.height, emulator.console.width, 3)
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 4
    assert np.array_equal(emulator.grey(), picture[::2, ::2, 1])
    wander(emulator)
    assert np.array_equal(picture, kept)
    assert not np.array_equal(emulator.screen(), kept)


def test_drawing_changes_neither_ram_nor_later_pictures(power_on):
    drawn, undrawn = power_on(), power_on()
    assert wander(drawn) == wander(undrawn, draw=False)
    drawn.run(1, draw=True)
    undrawn.run(1, draw=True)
    assert np.array_equal(drawn.screen(), undrawn.screen())


def test_emulators_in_one_process_are_independent(power_on):
    moving, still = power_on(), power_on()
    before = still.memory.digest()
    assert wander(moving) != before
    assert still.memory.digest() == before
    moving.close()
    assert wander(still) != before


def test_a_state_repeats_here_and_in_a_new_emulator(power_on):
    emulator, other = power_on(), power_on()
    state = emulator.save_state()
    expected, picture = wander(emulator), emulator.screen()
    for each in (emulator, other):
        each.run(3, Button.LEFT)  # a held button must not survive the load
        each.load_state(state)
        assert wander(each) == expected
        assert np.array_equal(each.screen(), picture)


def test_a_still_picture_is_whole_after_a_load(power_on):
    emulator = power_on()
    state = emulator.save_state()
    emulator.run(2, draw=True)
    picture = emulator.screen()
    emulator.load_state(state)
    emulator.run(2, draw=True)
    assert np.array_equal(emulator.screen(), picture)


def test_memory_is_live_until_frozen(power_on):
    emulator = power_on()
    for start, block in emulator.memory.blocks.items():
        frozen, address = emulator.memory.frozen(), start + len(block) // 2
        old = emulator.read(address, 2)
        emulator.write(address, b"\x34\x12")
        assert emulator.memory.u16(address) == 0x1234
        assert emulator.read(address, 2) == b"\x34\x12"
        assert frozen.read(address, 2) == old


def test_a_patch_is_private_and_survives_a_load(power_on, cartridge):
    found, offset = cartridge[0], 0x3FF0
    patches = RomPatches(always=((offset, b"mine"),))
    patched, other = power_on(patches=patches), power_on()
    state, address = patched.save_state(), ROM_ADDRESS[found.release.title] + offset
    patched.load_state(state)
    assert patched.read(address, 4) == b"mine"
    assert other.read(address, 4) == found.data[offset : offset + 4]


@pytest.mark.parametrize(("address", "length"), [(-1, 1), (0x0FFF_FFFF, 4), (0xC000, -1)])
def test_a_range_outside_memory_is_refused(power_on, address, length):
    emulator = power_on()
    with pytest.raises(UsageError, match="outside"):
        emulator.read(address, length)
    if length > 0:
        with pytest.raises(UsageError, match="outside"):
            emulator.write(address, bytes(length))


@pytest.mark.parametrize("keep", [0, 0.5])
def test_an_empty_or_cut_state_is_refused(power_on, keep):
    emulator = power_on()
    state = emulator.save_state()
    with pytest.raises(StateError, match="cut short"):
        emulator.load_state(state[: int(len(state) * keep)])


def test_use_after_close_is_an_error_and_no_crash(power_on):
    emulator = power_on()
    emulator.close()
    emulator.close()
    with pytest.raises(UsageError, match="closed"):
        emulator.run(1)
