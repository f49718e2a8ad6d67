"""Red and Blue, played."""

from itertools import product

import numpy as np
import pytest

from pokegym.emulators import Button, Memory
from pokegym.errors import StateError
from pokegym.games.gen1.red import addresses as at
from pokegym.games.parts import Mode
from pokegym.games.session import MAX_STEP_FRAMES, STEP_FRAMES, Press
from pokegym.games.world import Direction, Tile
from tests.games.red import staging
from tests.games.red.staging import is_free, press, press_until, teleport, write

BATTERY_SIZE, SAVE_BANK_SIZE = 0x8000, 0x2000  # bytes


def reached(game):
    return {m.name for m in game.game.milestones if m.reached(game.state())}


def step_by_frames(game, button):
    """Takes a step, and asserts that the first frame that takes input starts a lasting wait."""
    game.press(Press(button, game.game.hold_frames, STEP_FRAMES - 3))
    for _ in range(MAX_STEP_FRAMES):
        if game.state().takes_input:
            break
        game.press(Press(Button.NONE, 0, 1))
    first = game.state()
    assert first.mode is not Mode.BUSY
    for _ in range(8):
        game.press(Press(Button.NONE, 0, 1))
        later = game.state()
        assert later.takes_input, (first, later)
        assert (later.mode, later.menu, later.dialog) == (first.mode, first.menu, first.dialog)
    return first


@pytest.mark.parametrize(("title", "fidelity"), [("Red", "fast"), ("Blue", "exact")])
def test_new_game(session, title, fidelity):
    game = session(title, fidelity=fidelity)
    assert game.state().mode is Mode.INTRO
    for button in game.game.new_game(game.state):
        game.step(button)
        assert game.game.mismatch(game.emulator.memory) is None
    state = game.state()
    assert (state.map_name, state.x, state.y) == ("Red's House 2F", 3, 6)
    assert (state.player_name, state.ram[at.OPTIONS]) == (title.upper(), 0x81)
    assert state.takes_input


def test_continue_game(red, session):
    game = red("lab")
    press(game, "sddda")
    press_until(game, "a", is_free)
    battery = b""
    game.emulator.write(0x0000, b"\x0a")  # opens the cartridge's RAM
    game.emulator.write(0x6000, b"\x01")
    for bank in range(BATTERY_SIZE // SAVE_BANK_SIZE):
        game.emulator.write(0x4000, bytes([bank]))
        battery += game.emulator.read(0xA000, SAVE_BANK_SIZE)

    resumed = session("Red", battery=battery)
    for button in resumed.game.continue_game(resumed.state):
        assert resumed.state().mode is Mode.INTRO
        resumed.step(button)
    assert (resumed.state().map_name, resumed.state().party) == ("Oak's Lab", game.state().party)

    damaged = battery[:0x2600] + b"\1" * 99 + battery[0x2663:]
    for data in damaged, bytes(BATTERY_SIZE):
        refused = session("Red", battery=data)
        with pytest.raises(StateError, match="no valid save"):
            refused.play(refused.game.continue_game(refused.state))


@pytest.mark.parametrize("fidelity", ["fast", "exact"])
@pytest.mark.parametrize("riding", [0, 1], ids=["on foot", "by bicycle"])
def test_a_step_is_one_tile_from_any_facing(red, fidelity, riding):
    game = red("bedroom", fidelity=fidelity)
    for first, second, delay in product(Direction, Direction, (1, 2)):
        teleport(game, "Pewter City", 19, 20)
        write(game, staging.RIDING, riding)
        game.press(Press(Button.NONE, 0, delay))
        for direction in first, second:
            before = game.state()
            ahead = before.surroundings[4 + direction.dy, 5 + direction.dx]
            game.step(direction.button)
            after = game.state()
            moved = (direction.dx, direction.dy) if ahead == Tile.FLOOR else (0, 0)
            assert (after.x - before.x, after.y - before.y, after.facing) == (*moved, direction)


def test_a_ledge_is_one_step(red):
    game = red("lab")
    teleport(game, "Route 1", 5, 4)
    assert game.state().surroundings[5, 5] == Tile.LEDGE_DOWN
    assert (press(game, "d").y, press(game, "u").y) == (6, 6)


@pytest.mark.games
@pytest.mark.parametrize("fidelity", ["fast", "exact"])
def test_no_frame_of_the_opening_passes_for_a_wait(red, fidelity):
    game = red("bedroom", fidelity=fidelity)
    teleport(game, "Pallet Town", 10, 2)
    modes = set()
    for walk in "u", "drrua", "lldd":  # into Oak's scene, to a starter, into the rival's battle
        for key in walk:
            state = step_by_frames(game, staging.BUTTONS[key])
        while not is_free(state):
            modes.add(state.mode)
            naming = state.menu and state.menu.question == "nickname"
            state = step_by_frames(game, Button.B if naming else Button.A)
    assert modes == {Mode.DIALOG, Mode.MENU, Mode.BATTLE}


@pytest.mark.parametrize("wins", [True, False])
def test_the_rivals_battle(red, wins):
    game = red("lab")
    press(game, "lldd")
    press_until(game, "a", lambda state: state.menu)
    write(game, (at.ENEMY if wins else at.FIGHTER) + 1, 0, 1)  # HP
    write(game, (at.FIGHTER if wins else at.ENEMY) + 1, 1, 0)
    states = press_until(game, "a", is_free)
    beat_rival = next(m for m in game.game.milestones if m.name == "beat-rival")
    assert any(map(beat_rival.reached, states)) == wins
    assert not any(state.blacking_out for state in states)


@pytest.mark.parametrize("fidelity", ["fast", "exact"])
def test_a_trainer_who_turns_to_a_standing_player_takes_the_pad(red, fidelity):
    game = red("lab", fidelity=fidelity)
    teleport(game, "S.S. Anne 2F Rooms", 12, 4)
    frames = [game.step(Button.NONE).frames for _ in range(10) if is_free(game.state())]
    assert game.state().mode is Mode.DIALOG
    assert all(waited == STEP_FRAMES for waited in frames[:-1])
    assert not frames or frames[-1] > 60  # the whole of his "!" falls in one step


def test_places_are_milestones(red):
    game = red("bedroom")
    for name, x, y, milestone in [
        ("Red's House 1F", 3, 6, "leave-bedroom"),
        ("Pallet Town", 5, 7, "exit-house"),
        ("Route 1", 10, 28, "route-1"),
        ("Viridian City", 20, 30, "viridian-city"),
        ("Route 2", 8, 68, "route-2"),
        ("Viridian Forest", 17, 45, "viridian-forest"),
        ("Pewter City", 19, 20, "pewter-city"),
        ("Pewter Gym", 4, 11, "pewter-gym"),
        ("Mt. Moon 1F", 14, 33, "mt-moon"),
    ]:
        assert milestone not in reached(game)
        teleport(game, name, x, y)
        assert milestone in reached(game)


def test_a_seed_decides_the_encounters(red, saved_states):
    game = red("lab")

    def encounter(seed):
        game.load(saved_states["lab"])
        teleport(game, "Route 1", 10, 35)
        game.seed(np.random.default_rng(seed))
        for steps in range(300):
            if press(game, "ud"[steps % 2]).battle:
                return steps, game.state().battle.enemy
        raise AssertionError("no encounter")

    assert encounter(0) == encounter(0)
    assert len({encounter(seed) for seed in range(5)}) > 2


def test_terrain_and_people_follow_the_scripts(red):
    game = red("lab")
    assert [p.name for p in game.state().people if p.job == "starter"] == ["CHARMANDER"]
    teleport(game, "Game Corner", 15, 15)
    state = game.state()
    assert game.game.world.map(state.map_id).tiles[4, 17] == Tile.DOOR  # the hidden stairs
    assert state.terrain[4 + 4, 17 + 5] == Tile.WALL


def test_terrain_shows_the_connected_map(red):
    game = red("lab")
    teleport(game, "Route 1", 10, 0)
    here = game.state().surroundings
    there = press(game, "u")
    assert there.map_name == "Viridian City"
    assert (there.surroundings[1:] == here[:-1]).all()


def test_cycling_road_never_stalls_a_step(red):
    game = red("lab")
    teleport(game, "Route 17", 1, 100)
    assert max(game.step(Button.NONE).frames for _ in range(4)) < 100


def test_misfit(red, rom):
    game = red("lab")
    teleport(game, "Viridian Forest", 17, 45)
    assert game.game.mismatch(game.emulator.memory) is None
    assert "not that of Blue" in rom("Blue").game.mismatch(game.emulator.memory)
    assert game.game.mismatch(Memory({at.WORK_RAM: bytes(0x2000), at.HIGH_RAM: bytes(127)}))


@pytest.mark.games
@pytest.mark.parametrize("fidelity", ["fast", "exact"])
@pytest.mark.parametrize("place", [("Viridian City", 23, 27), ("Viridian Forest", 26, 34)], ids=str)
def test_random_play_waits_exactly_for_input(red, fidelity, place):
    game = red("lab", fidelity=fidelity)
    teleport(game, *place)
    rng = np.random.default_rng(0)
    for key in rng.choice(list("uuddllrraaabbs"), 1000):
        step_by_frames(game, staging.BUTTONS[key])
