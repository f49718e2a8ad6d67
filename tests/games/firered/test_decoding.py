"""The decoder without a ROM, on captures from FireRed and on memory that no game would write.

A sentence in a capture is overwritten with words of our own.
"""

import gc
import json
import weakref
from struct import pack

import numpy as np
import pytest

from pokegym.games.firered import RELEASES, save, text
from pokegym.games.firered.milestones import STORY_FLAGS
from pokegym.games.firered.symbols import ROM
from pokegym.games.firered.symbols import Ram as At
from pokegym.games.parts import Mode
from pokegym.games.world import Tile
from tests.games.firered.staging import reached
from tests.games.firered.standin import CAPTURES, EWRAM, IWRAM, Ram, encode, game


@pytest.mark.parametrize("moment", CAPTURES)
def test_a_capture_decodes_to_what_the_game_showed(moment):
    shown, decoded = CAPTURES[moment]["shown"], Ram(moment).state().to_dict()
    assert {name: decoded[name] for name in shown} == shown


def test_power_on_is_an_empty_intro():
    state = Ram().state()
    assert (state.mode, state.map_name, state.takes_input) == (Mode.INTRO, "Unknown", False)
    assert (state.party, state.bag, state.people, state.money) == ((), (), (), 0)
    assert not state.blacking_out
    assert reached(game(), state) == set()


def test_an_unknown_map_is_all_wall():
    ram = Ram("overworld")
    ram.write(ram.state().blocks.first + 4, b"\x63\x63")
    state = ram.state()
    assert (state.map_id, state.map_name, state.people) == (0x6363, "Unknown", ())
    assert (state.surroundings == Tile.WALL).all()
    assert reached(game(), state) == set()


def test_save_blocks_in_mid_move_are_read_from_their_copy():
    ram = Ram("overworld")
    before = ram.state()
    first, second, _ = before.blocks
    ram.write(At.gHeap, ram.read(second, 0xF24) + ram.read(first, 0x3D68))
    shift = -4 if first > At.gSaveBlock1 else 4
    ram.write(At.gSaveBlock1Ptr, pack("<II", first + shift, second + shift))
    assert ram.state().to_dict() == before.to_dict()


@pytest.mark.parametrize("plain", [range(n) for n in range(13)] + [range(5, 12)], ids=str)
def test_a_member_that_the_game_is_decrypting_reads_the_same(plain):
    ram = Ram("overworld")
    party = ram.state().party
    key = ram.u32(At.gPlayerParty) ^ ram.u32(At.gPlayerParty + 4)
    for word in plain:
        address = At.gPlayerParty + 32 + 4 * word
        ram.write(address, pack("<I", ram.u32(address) ^ key))
    assert ram.state().party == party != ()


def test_a_member_without_stats_yet_is_no_blackout():
    ram = Ram("overworld")
    ram.write(At.gPlayerParty + 84, bytes(16))
    assert (ram.state().party, ram.state().blacking_out) == ((), False)


@pytest.mark.parametrize(("place", "expected"), [(b"\5\3", True), (b"\4\3", False)])
def test_a_fainted_party_blacks_out_except_in_the_lab(place, expected):
    ram = Ram("overworld")
    ram.write(At.gPlayerParty + 86, bytes(2))
    ram.write(ram.state().blocks.first + 4, place)
    assert ram.state().blacking_out is expected


def test_every_flag_shows_every_milestone_that_has_one():
    ram = Ram("overworld")
    ram.write(ram.state().blocks.first + save.FLAGS, b"\xff" * save.FLAG_BYTES)
    names = {milestone.name for milestone in game().milestones}
    assert len(ram.state().badges) == 8
    assert names - reached(game(), ram.state()) == {"beat-rival", "ready-for-gym"}


def test_story_flags_leave_out_those_that_come_and_go():
    assert STORY_FLAGS & (1 << 0x154) - 1 == 0  # temporary ones, and those that hide people
    assert STORY_FLAGS >> 0x800 & 0xFFFF == 0  # Safari Zone, Strength, Flash


@pytest.mark.parametrize(
    ("printed", "page"),
    [
        (b"\xbb\xfe\xbc", "A B"),
        (b"\xbb\xfb\xbc", "B"),
        (b"\xbb\xfe\xbc\xfa\xbd", "B C"),
        (b"\xbb\xfc\x08\xfb\xbc\xfc\x04\xff\xfe\xfa\xbd", "ABC"),
        (b"\xbb\xfc\x13\x38\xf8\x04", "A START"),
    ],
)
def test_the_page_is_what_is_left_in_the_box(printed, page):
    assert text.last_page(printed, 2) == page


def test_a_name_ends_at_its_end_mark():
    assert text.decode(encode("RED") + encode("BLUE")) == "RED"


def test_caches_do_not_keep_a_game_alive():
    opened = RELEASES[0].open(RELEASES[0], bytes(16))
    state = opened.decode(Ram("overworld"))
    state.to_dict()
    cartridge = weakref.ref(state.bus.cartridge)
    del opened, state
    gc.collect()
    assert cartridge() is None


def noise(rng):
    """Returns random memory, with enough true pointers to lead the decoder into every menu."""
    ram = Ram()
    for start in (EWRAM, IWRAM):
        values = rng.integers(0, rng.choice([2, 8, 256]), len(ram.blocks[start]), np.uint8)
        ram.write(start, values.tobytes())
    if rng.random() < 0.1:
        return ram
    screens = [name for name in ROM if "CB2" in name] + ["CB2_Overworld", "BattleMainCB2"] * 10
    ram.write(At.gMain + 4, pack("<I", ROM[rng.choice(screens)][0] | 1))
    for pointer in (At.gTasks, At.gTasks + 40, At.gBattlerControllerFuncs, At.sStartMenuCallback):
        ram.write(pointer, pack("<IB", ROM[rng.choice(list(ROM))][0] | 1, 1))
    ram.write(At.gSaveBlock1Ptr, pack("<I", At.gSaveBlock1))
    ram.write(At.gSaveBlock1 + 4, bytes(rng.integers(0, 8, 2).tolist()))
    return ram


@pytest.mark.parametrize("real", [False, True], ids=["stand-in", "FireRed"])
def test_any_memory_decodes(rom, real):
    decoder, rng, kinds = (
        rom("FireRed", 0).game if real else game(),
        np.random.default_rng(0),
        set(),
    )
    for _ in range(600):
        ram = noise(rng)
        state = decoder.decode(ram)
        json.dumps(state.to_dict())
        reached(decoder, state)
        assert decoder.takes_input(ram) is state.takes_input
        assert state.surroundings.shape == (9, 11)
        assert 0 <= state.money <= 999_999
        if state.menu:
            assert 0 <= state.menu.cursor < max(len(state.menu.entries), 1)
            kinds.add(state.menu.kind)
    assert len(kinds) >= 8
