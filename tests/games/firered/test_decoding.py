"""The decoder without a ROM, on captures from FireRed and on memory that no game would write.

A sentence in a capture is overwritten with words of our own.
"""

import gc
import weakref
from struct import pack

import pytest

from pokegym.games.gen3 import text
from pokegym.games.gen3.firered import save
from pokegym.games.gen3.firered.milestones import STORY_FLAGS
from pokegym.games.gen3.firered.symbols import RELEASES
from pokegym.games.gen3.firered.symbols import Ram as At
from pokegym.games.parts import Mode
from pokegym.games.world import Tile
from tests.games.firered.staging import reached
from tests.games.firered.standin import CAPTURES, Ram, encode, game
from tests.games.validity import assert_valid


def restricted(value, pattern):
    """Returns JSON with only the keys of a pattern. A capture lacks the variables of the others."""
    if isinstance(value, dict) and isinstance(pattern, dict):
        return {key: restricted(value[key], part) for key, part in pattern.items()}
    if isinstance(value, list) and isinstance(pattern, list) and len(value) == len(pattern):
        return list(map(restricted, value, pattern))
    return value


@pytest.mark.parametrize("capture", CAPTURES)
def test_a_capture_decodes_to_what_the_game_showed(capture):
    shown, decoded = CAPTURES[capture]["shown"], Ram(capture).state().to_dict()
    assert restricted(decoded, shown) == shown


def test_power_on_is_an_empty_intro():
    state = Ram().state()
    assert_valid(game(), state)
    assert (state.mode, state.map_name, state.takes_input) == (Mode.INTRO, "Unknown", False)
    assert (state.party, state.bag, state.people, state.money) == ((), (), (), 0)
    assert not state.blacking_out
    assert reached(game(), state) == set()


def test_an_unknown_map_is_all_wall():
    ram = Ram("overworld")
    ram.write(ram.state().blocks.first + 4, b"\x63\x63")
    state = ram.state()
    assert_valid(game(), state)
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
    assert reached(game(), ram.state()) == reached(game(), before)
    assert_valid(game(), ram.state())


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


def test_the_fullest_game():
    ram = Ram("overworld")
    first, _, key = ram.state().blocks
    ram.write(At.gPlayerParty + 84, bytes([100]))  # the level
    ram.write(At.gPlayerParty, ram.read(At.gPlayerParty, 100) * 6)
    ram.write(first + 0x290, pack("<I", 999_999 ^ key))
    ram.write(first + 0x310, pack("<HH", 13, 999 ^ key & 0xFFFF) * 186)  # every slot of the bag
    ram.write(first + save.FLAGS, b"\xff" * save.FLAG_BYTES)
    state = ram.state()
    assert_valid(game(), state)
    assert [member.level for member in state.party] == [100] * 6
    assert ([item.quantity for item in state.bag], state.money) == ([999] * 186, 999_999)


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
    opened = RELEASES[0].open(bytes(16))
    state = opened.decode(Ram("overworld"))
    state.to_dict()
    cartridge = weakref.ref(state.bus.cartridge)
    del opened, state
    gc.collect()
    assert cartridge() is None
