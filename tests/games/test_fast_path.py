"""The fast path against the unmodified game. The long checks are in `test_fast_path_long.py`."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.errors import RomError
from pokegym.games.fast_path import FastPath, Patch, machine_code
from pokegym.games.gen3.firered.fast_path import ROUTINES
from pokegym.games.parts import MenuKind, Mode
from pokegym.games.session import Press, Session
from pokegym.tasks.guide import Guide
from pokegym.tasks.starts import StartFinder
from tests.games.firered import staging

FAMILIES = ("Red", "FireRed")
GBA_RELEASES = {
    ("FireRed", 0): "pokefirered.sym",
    ("FireRed", 1): "pokefirered_rev1.sym",
    ("LeafGreen", 0): "pokeleafgreen.sym",
    ("LeafGreen", 1): "pokeleafgreen_rev1.sym",
}
RELEASES = (("Red", 0), ("Blue", 0), *GBA_RELEASES)
CORES = (
    *((title, None) for title in FAMILIES),  # the native core, or for "exact" the full one
    ("Red", "pyboy"),
    *(("FireRed", core) for core in ("system", "stable-retro", "bindings")),
)
BUTTONS = (Button.NONE, *Button)


def start(game, name):
    game.load(StartFinder(game).find(name).emulator_state)
    return game


def guide_until(game, done, steps=3000):
    guide = Guide(game)
    for _ in range(steps):
        if done(game.state()):
            return
        game.step(guide.next_button())
    raise AssertionError(f"stuck at {game.state()}")


def at_battle_menu(state):
    return state.menu is not None and state.menu.kind is MenuKind.BATTLE


def test_a_listing_gives_its_numbers_little_endian():
    listing = """
        df02      | swi 2 ; 00 | in a comment
        cd 20af   | call
        03007300  | .word
    """
    assert machine_code(listing) == bytes.fromhex("02df cdaf20 00730003")


def test_a_patch_is_refused_where_other_bytes_lie(rom):
    practice = replace(rom("Practice"))  # a copy, with a `Game` of its own
    practice.game.fast_path = FastPath(always=(Patch("stray", 0x150, 0, b"\0"),))
    with pytest.raises(RomError, match="'stray' does not fit"):
        Session(practice)


@pytest.mark.parametrize(("title", "revision"), RELEASES)
def test_the_patches_fit_and_do_not_overlap(session, title, revision):
    fast_path = session(title, revision).fast_path  # opening it checks every patch
    patches = sorted((*fast_path.always, *fast_path.unseen), key=lambda patch: patch.offset)
    assert fast_path.always and fast_path.unseen
    for patch, following in itertools.pairwise(patches):
        assert patch.offset + len(patch.code) <= following.offset


@pytest.mark.parametrize(("column", "file"), list(enumerate(GBA_RELEASES.values())))
def test_the_patched_routines_lie_at_their_symbols(symbols, column, file):
    rows = [line.split() for line in symbols(file).splitlines()]
    known = {(row[-1], int(row[0], 16) - 0x08000000) for row in rows if row}
    assert {(name, offsets[column]) for name, offsets in ROUTINES.items()} <= known


@pytest.mark.parametrize(("title", "core"), CORES)
def test_a_game_from_power_on_equals_its_loaded_undrawn_replay(session, title, core):
    played, replayed = session(title, core=core), session(title, core=core)
    played.play(played.game.new_game(played.state))
    replayed.load(played.emulator.save_state())
    replayed.draws = False
    for step, button in enumerate(random.Random(0).choices(BUTTONS, k=100)):
        replayed.press(played.step(button, wait_for_input=step % 2 == 0))
        assert replayed.emulator.memory.digest() == played.emulator.memory.digest(), step


@pytest.mark.parametrize("title", ["Practice", "Red"])
@pytest.mark.parametrize("fidelity", ["fast", "exact"])
def test_a_cached_game_boy_state_plays_as_on_its_first_load(session, title, fidelity):
    game = session(title, fidelity=fidelity, core="pyboy")
    power_on, endings = game.emulator.save_state(), []
    for _ in range(2):
        game.load(power_on)
        game.play(game.game.new_game(game.state))
        endings.append(game.emulator.save_state())  # with the save memory and the picture
    assert endings[0] == endings[1]


def assert_same_picture(fast, exact):
    """Arrows blink and sprites bob, out of step, so any frame of the next seconds may match."""
    fast.step(Button.NONE)
    picture = fast.screen()
    assert len(np.unique(picture)) > 2
    for _ in range(300):
        exact.press(Press(Button.NONE, 0, 1))
        if np.array_equal(exact.screen(), picture):
            return
    raise AssertionError(f"no frame of the unmodified game shows {fast.state()} alike")


@pytest.mark.parametrize(("title", "core"), CORES)
def test_still_pictures_of_a_room_a_dialog_and_a_menu_are_exact(session, title, core):
    fast = start(session(title, core=core), "bedroom")
    exact = session(title, core=core, fidelity="exact")
    exact.load(fast.emulator.save_state())
    scenes = [
        ((Button.NONE, Button.A), Mode.DIALOG),  # the player faces a games console
        ((Button.B,) * 4 + (Button.LEFT, Button.UP), Mode.OVERWORLD),
        ((Button.START, Button.DOWN), Mode.MENU),
    ]
    for buttons, mode in scenes:
        for game, button in itertools.product((fast, exact), buttons):
            game.step(button)
        assert fast.state().mode is exact.state().mode is mode
        assert_same_picture(fast, exact)


@pytest.mark.parametrize("title", FAMILIES)
def test_still_pictures_of_a_battle_are_exact(session, title):
    fast, exact = start(session(title), "get-starter"), session(title, fidelity="exact")
    guide_until(fast, lambda state: state.battle is not None)
    exact.load(fast.emulator.save_state())
    for game in (fast, exact):
        guide_until(game, at_battle_menu)
    assert_same_picture(fast, exact)


def play_across(game, other, steps):
    """Lets the guide play, moving to the other fidelity in the middle of whatever goes on."""
    rng = random.Random(0)
    for _ in range(steps):
        button = Guide(game).next_button()
        game.press(Press(button, game.game.hold_frames, rng.randrange(13, 40)))
        other.load(game.emulator.save_state())
        game, other = other, game
        game.step(Button.NONE)
        yield game.state()


@pytest.mark.parametrize("title", FAMILIES)
def test_states_move_between_the_fidelities(session, title):
    exact = start(session(title, fidelity="exact"), "bedroom")
    assert any(state.map_name == "Pallet Town" for state in play_across(exact, session(title), 60))


def test_an_evolution_ends_though_it_waits_for_an_effect_to_start(session):
    game = start(session("FireRed"), "bedroom")
    candy = staging.give_item(staging.RARE_CANDY)
    staging.stage(game, staging.give(staging.SQUIRTLE, 15), candy)
    staging.press(game, Button.START)
    staging.choose(game, "BAG")
    staging.press_until(game, lambda state: state.party[0].species == "WARTORTLE")


def test_a_safari_ends_though_it_waits_for_a_chime_to_start(session):
    game = start(session("Red"), "bedroom")
    in_safari_zone = 0xD790, b"\x80"  # the event; with no Safari Balls, the game is over
    game.emulator.write(*in_safari_zone)
    staging.press_until(game, lambda state: "Safari" in state.map_name)
