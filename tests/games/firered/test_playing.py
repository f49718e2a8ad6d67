"""The contract on the running games."""

from itertools import product

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.emulators.native import state as native
from pokegym.errors import StateError
from pokegym.games.gen3.firered import save
from pokegym.games.gen3.firered.demos import in_recap
from pokegym.games.gen3.firered.symbols import RELEASES
from pokegym.games.parts import MenuKind, Mode, Question, Role
from pokegym.games.session import Press
from pokegym.games.world import Direction, Tile
from tests.games.firered import staging
from tests.games.firered.staging import (
    CATERPIE,
    CHARMANDER,
    MAP_IDS,
    MASTER_BALL,
    MEWTWO,
    PIDGEY,
    POTION,
    RARE_CANDY,
    RATTATA,
    SQUIRTLE,
    choose,
    free,
    give,
    give_item,
    press,
    press_until,
    reached,
    stage,
    warp,
    wild_battle,
)
from tests.games.validity import assert_valid

A, B, UP, DOWN = Button.A, Button.B, Button.UP, Button.DOWN


def has_menu(state):
    return state.menu is not None


def asks(state):
    return has_menu(state) and state.menu.kind is MenuKind.YES_NO


@pytest.mark.games
@pytest.mark.parametrize("release", RELEASES, ids=str)
@pytest.mark.parametrize(
    "options", [{}, {"core": "stable-retro"}, {"fidelity": "exact"}], ids=["fast", "old", "exact"]
)
def test_a_new_game_ends_in_the_bedroom(session, release, options):
    running = session(release.title, release.revision, **options)
    for button in running.game.new_game(running.state):
        assert reached(running.game, press(running, button)) == set()
    state = running.state()
    assert (state.map_name, state.x, state.y, state.money) == ("Player's House 2F", 6, 6, 3000)
    assert free(state) and state.takes_input and state.player_name and state.rival_name
    assert state.bus.u16(state.blocks.second + save.OPTIONS) == 0x402  # fast text, no scenes


@pytest.mark.parametrize("wait", [True, False])
def test_a_step_moves_one_tile_whichever_way_the_player_faced(bedroom, wait):
    stage(bedroom, warp("Viridian City", 22, 20))
    start = bedroom.emulator.save_state()
    for first, pause, second in product(Direction, (False, True), Direction):
        bedroom.load(start)
        for way in (first, *[None] * pause, second):
            before = bedroom.state()
            bedroom.step(way.button if way else Button.NONE, wait_for_input=wait)
            moved = bedroom.state().x - before.x, bedroom.state().y - before.y
            assert moved == ((way.dx, way.dy) if way else (0, 0))


def test_no_frame_takes_input_between_a_step_and_the_scene_that_it_starts(bedroom):
    stage(bedroom, warp("Pallet Town", 12, 2))
    bedroom.press(Press(UP, 12, 12))
    while not bedroom.state().takes_input:
        bedroom.press(Press(Button.NONE, 0, 1))
    assert bedroom.state().mode is Mode.DIALOG


def test_every_frame_of_a_warp_and_a_battles_start_reads_the_same_belongings(bedroom):
    before = stage(bedroom, give(CHARMANDER, 5), give_item(POTION, 3))
    scenes = {0: warp("Rival's House", 4, 7), 150: wild_battle(PIDGEY, 3)}
    blocks = set()
    for frame in range(400):
        if frame in scenes:
            staging.begin(bedroom, scenes[frame])
        bedroom.press(Press(Button.NONE, 0, 1))
        state = bedroom.state()
        assert (state.money, state.bag, state.party) == (before.money, before.bag, before.party)
        assert (state.event_flags ^ before.event_flags) & bedroom.game.story_flags == 0
        assert state.map_name in (before.map_name, "Rival's House")
        blocks.add(state.blocks)
    assert state.mode is Mode.BATTLE
    assert len(blocks) > 2


def test_the_seed_decides_the_encounters(bedroom):
    stage(bedroom, give(CHARMANDER, 5), warp("Route 1", 12, 37))
    start = bedroom.emulator.save_state()

    def encounter(seed):
        bedroom.load(start)
        bedroom.seed(np.random.default_rng(seed))
        for steps in range(200):
            if press(bedroom, (UP, DOWN)[steps % 2]).battle:
                return steps, bedroom.state().battle.enemy
        raise AssertionError("no encounter")

    found = [encounter(seed) for seed in range(4)]
    assert encounter(0) == found[0]
    assert len({steps for steps, _ in found}) > 1
    assert len({enemy for _, enemy in found}) > 1


def test_people_out_of_sight_are_listed_unless_hidden(bedroom):
    state = stage(bedroom, warp("Viridian Forest", 29, 60))
    ball = next(person for person in state.people if (person.x, person.y) == (40, 21))
    assert ball.name == "ball"
    state = stage(bedroom, staging.set_flag(0x157))
    assert ball not in state.people
    assert "Professor Oak" not in [p.name for p in stage(bedroom, warp("Oak's Lab", 6, 11)).people]


def test_terrain_shows_neighbours_and_closed_doors(bedroom):
    state = stage(bedroom, warp("Pallet Town", 12, 2))
    assert state.surroundings[0, 5] == Tile.GRASS  # on Route 1
    state = stage(bedroom, warp("Celadon Game Corner", 10, 10))
    stairs = next(w for w in bedroom.game.world.map(state.map_id).warps if w.to_map >> 8 == 1)
    assert state.terrain[stairs.y + 4, stairs.x + 5] != Tile.DOOR


def test_the_party_keeps_the_order_of_its_menu_in_battle(bedroom):
    team = give(CHARMANDER, 30), give(CATERPIE, 30), give(SQUIRTLE, 30)
    stage(bedroom, *team, wild_battle(PIDGEY, 2))
    for name in ("SQUIRTLE", "CATERPIE", "CHARMANDER"):
        order = [member.nickname for member in press_until(bedroom, has_menu).party]
        assert [entry.label for entry in choose(bedroom, "POKéMON").menu.entries[:-1]] == order
        choose(bedroom, name)
        state = choose(bedroom, "SHIFT")
        assert state.battle.player.species == state.party[state.battle.slot].species == name


def test_a_catch_shows_its_page_and_asks_for_a_nickname(bedroom):
    stage(bedroom, give(CHARMANDER, 5), give_item(MASTER_BALL), wild_battle(PIDGEY, 2))
    press_until(bedroom, has_menu)
    choose(bedroom, "BAG")
    assert press(bedroom, Button.RIGHT, Button.RIGHT).menu.page == bedroom.state().bag[0].pocket
    choose(bedroom, "MASTER BALL")
    choose(bedroom, "USE")
    assert press_until(bedroom, has_menu).menu.kind is MenuKind.PAGE
    assert press_until(bedroom, asks).menu.question is Question.NICKNAME
    assert press(bedroom, A, A).menu.entries[0].label == "A"
    press(bedroom, Button.START)
    state = press_until(bedroom, free)
    assert (state.party[1].nickname, state.pokedex.owned) == ("A", (CHARMANDER, PIDGEY))


def test_a_lost_battle_blacks_out(bedroom):
    stage(bedroom, give(CATERPIE, 2), give(CATERPIE, 2), wild_battle(RATTATA, 50))
    assert press_until(bedroom, asks).menu.question is Question.NEXT_POKEMON
    assert not press(bedroom, A, DOWN, A).blacking_out
    press_until(bedroom, lambda state: state.blacking_out)
    state = press_until(bedroom, free)
    assert (state.map_name, state.blacking_out) == ("Player's House 1F", False)


def test_learning_a_move_while_evolving(bedroom):
    moves = staging.set_move(0, 2, 10), staging.set_move(0, 3, 52)
    stage(bedroom, give(CATERPIE, 6), *moves, give_item(RARE_CANDY))
    press(bedroom, Button.START)
    for label in ("BAG", "RARE CANDY", "USE", "CATERPIE"):
        choose(bedroom, label)
    assert press_until(bedroom, asks).menu.question is Question.LEARN_MOVE
    assert press(bedroom, B).menu.question is Question.STOP_LEARNING
    press(bedroom, B)
    press_until(bedroom, asks)
    assert press(bedroom, A).menu.kind is MenuKind.FORGET
    choose(bedroom, "SCRATCH")
    (member,) = press_until(bedroom, free, B).party
    assert [move.name for move in member.moves] == ["TACKLE", "STRING SHOT", "HARDEN", "EMBER"]


def test_releasing_is_harmful(bedroom):
    stage(bedroom, give(CHARMANDER, 5), give(PIDGEY, 5), warp("Viridian Pokémon Center", 11, 2))
    press(bedroom, UP, A)
    press_until(bedroom, has_menu)
    choose(bedroom, "SOMEONE'S PC")
    press_until(bedroom, has_menu)
    choose(bedroom, "DEPOSIT POKéMON")
    entries = press(bedroom, A).menu.entries
    assert [entry.label for entry in entries if entry.role is Role.HARMFUL] == ["RELEASE"]
    assert [e.role for e in choose(bedroom, "RELEASE").menu.entries] == [Role.HARMFUL, Role.NO]


@pytest.mark.parametrize("path", [("SAVE",), ("BAG", "POTION", "TOSS")], ids=str)
def test_saving_and_tossing_are_harmful_to_confirm(bedroom, path):
    stage(bedroom, give_item(POTION))
    press(bedroom, Button.START)
    for label in path:
        state = choose(bedroom, label)
    assert [entry.role for entry in state.menu.entries] == [Role.HARMFUL, Role.NO]


def test_a_late_game(bedroom):
    items = (give_item(item, 99) for item in (*range(1, 13), *range(13, 52), 63, 64, 65))
    badges = (staging.set_flag(flag) for flag in range(0x820, 0x828))
    state = stage(bedroom, give(MEWTWO, 100) * 6, *items, *badges, staging.give_money(2_000_000))
    assert [(member.dex_number, member.level) for member in state.party] == [(150, 100)] * 6
    assert [item.quantity for item in state.bag] == [99] * 54
    assert (state.money, state.badges[-1]) == (999_999, "Earth")
    assert_valid(bedroom.game, state)


def test_continuing_without_a_save_is_refused(session):
    running = session("FireRed")
    with pytest.raises(StateError, match="no valid save"):
        running.play(running.game.continue_game(running.state))


def test_continuing_skips_the_recap(bedroom, session):
    stage(bedroom, give(CHARMANDER, 9), warp("Viridian City", 26, 27))
    press(bedroom, *[UP] * 5, A)  # a visit to the nurse, which the recap shows
    press_until(bedroom, free)
    saved = press(bedroom, Button.START)
    choose(bedroom, "SAVE")
    press_until(bedroom, free)

    machine = native.unpack(bedroom.emulator.save_state(), native.GbaState)
    running = session("FireRed", battery=bytes(machine.save))
    recap = False
    for button in running.game.continue_game(running.state):
        state = press(running, button)
        recap |= in_recap(state.bus)
        assert state.mode is Mode.INTRO or not in_recap(state.bus)
    assert recap and free(state)
    assert (state.map_id, state.x, state.y, state.party) == (
        saved.map_id,
        saved.x,
        saved.y,
        saved.party,
    )


@pytest.mark.games
def test_warps_arrive_where_the_world_says(bedroom):
    """Takes every warp of the maps up to Pewter City."""
    world, names = (
        bedroom.game.world,
        ("Viridian", "Pewter", "Route 2 ", "Pallet", "Player", "Mt. Moon"),
    )
    stage(bedroom, give(MEWTWO, 100))
    start, taken = bedroom.emulator.save_state(), 0
    for name in (name for name in MAP_IDS if name.startswith(names)):
        place = world.map(MAP_IDS[name])
        for door in place.warps:
            way = door.press or next(
                way
                for way in Direction
                if place.tiles[door.y - way.dy, door.x - way.dx] in (Tile.FLOOR, Tile.GRASS)
                and not place.blocked_steps[door.y - way.dy, door.x - way.dx] & way.button
            )
            x, y = (door.x, door.y) if door.press else (door.x - way.dx, door.y - way.dy)
            bedroom.load(start)
            state = stage(bedroom, warp(name, x, y))
            if not free(state) or state.terrain[door.y + 4, door.x + 5] != Tile.DOOR:
                continue  # a scene has begun, or the door is shut
            state = press(bedroom, way.button)
            if free(state):
                assert (state.map_id, state.x, state.y) == (door.to_map, door.to_x, door.to_y), door
                taken += 1
    assert taken > 60


@pytest.mark.games
def test_random_steps_end_where_the_game_waits(bedroom):
    """After each step the game does nothing more by itself, and it has not run to the cap."""

    def looks(state):
        return state.mode, state.map_id, state.x, state.y, state.dialog, state.menu

    team = give(CHARMANDER, 8), give(CATERPIE, 6), give_item(POTION, 5), give_item(MASTER_BALL, 5)
    stage(bedroom, *team, warp("Viridian Forest", 29, 60))
    stage(bedroom, wild_battle(PIDGEY, 9))
    buttons = [*(way.button for way in Direction), A, A, B, Button.START]
    modes = set()
    for index in np.random.default_rng(0).integers(len(buttons), size=500):
        state = press(bedroom, buttons[index])
        bedroom.step(Button.NONE, wait_for_input=False)
        assert state.takes_input and looks(bedroom.state()) == looks(state)
        modes.add(state.mode)
    assert {Mode.OVERWORLD, Mode.MENU, Mode.BATTLE} <= modes
