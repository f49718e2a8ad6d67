"""The guide past the first badge, and from states that its own play never reaches."""

import os
from pathlib import Path
from struct import pack

import gymnasium as gym
import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.gen1.red import addresses as at
from pokegym.games.parts import MenuKind, Role
from pokegym.skills.items.bag import can_part_with, is_full
from pokegym.skills.menus.party import move_user
from pokegym.tasks.guide import Guide
from pokegym.tasks.starts import StartFinder
from pokegym.tasks.table import KANTO_TASKS
from tests.games.firered import staging as firered
from tests.games.red import staging as red
from tests.skills.late_game import LatePlayer
from tests.skills.players import BUTTONS, Player

pytestmark = pytest.mark.games


class PlayerAtStart(LatePlayer):
    def __init__(self, session, start, starter=2):
        Player.__init__(self, session)
        self.is_red, self.declines = session.rom.release.title == "Red", False
        session.load(StartFinder(session, starter).find(start).emulator_state)

    def lose_all_money(self):
        if self.is_red:
            red.write(self.session, at.MONEY, 0, 0, 0)
            self.press(Button.NONE)
        else:
            firered.stage(self.session, pack("<BIB", 0x91, 999_999, 0))
        assert self.state.money == 0

    def toss_everything(self):
        for item in self.state.bag:
            if can_part_with(self.world, item) and not (
                item.pocket and self.world.item(item.id).move
            ):
                self.do("toss", name=item.name)


@pytest.fixture(params=["Red", "FireRed"])
def at_start(request, session):
    return lambda *start: PlayerAtStart(session(request.param), *start)


def test_it_wins_though_random_play_keeps_taking_over_and_its_label_is_the_states(at_start):
    me, rng = at_start("boulder-badge"), np.random.default_rng(0)
    champion, compared = me.game.milestones[-1].reached, 0
    while not champion(me.state):
        for _ in range(rng.integers(25)):
            menu, button = me.state.menu, BUTTONS[rng.integers(len(BUTTONS))]
            is_harmful = menu and menu.entries and menu.entries[menu.cursor].role is Role.HARMFUL
            me.press(Button.B if is_harmful else button)
        for left in range(rng.integers(300), 0, -1):
            button, menu = me.guide.next_button(), me.session.peek().menu
            if left % 100 == 0 and not (menu and menu.kind is MenuKind.KEYBOARD):
                assert Guide(me.session).next_button() is button, me.state
                compared += 1
            me.session.step(button)
            me.presses += 1
        assert me.presses < 80_000, (me.state, me.state.menu)
    assert compared > 100


def test_it_continues_after_the_credits_and_stands_still(at_start):
    me = at_start("beat-lance")
    me.guide_until(lambda: me.is_free and me.state.map_name == "Pallet Town")
    assert len(me.state.badges) == 8
    assert me.guide.next_button() is Button.NONE


def test_it_sells_something_to_pay_for_the_safari(at_start):
    me = at_start("poke-flute")
    me.guide_until(lambda: me.is_free and me.state.map_name == "Fuchsia City")
    me.lose_all_money()
    me.guide_until(lambda: me.state.safari)
    me.guide_to("soul-badge")
    assert me.count("HM03") == me.count("HM04") == 1


def test_with_nothing_to_sell_it_beats_trainers_to_buy_balls(at_start):
    me = at_start("ss-anne")
    me.toss_everything()
    me.lose_all_money()
    assert move_user(me.state, "CUT") is None
    me.guide_to("thunder-badge")
    assert move_user(me.state, "CUT") == 1


def test_it_fetches_what_it_needs_from_the_pc_and_makes_room_in_the_party(at_start):
    me = at_start("marsh-badge", 0)
    me.go("Saffron Pokémon Center")
    me.do("deposit", slot="LAPRAS")
    if me.is_red:
        me.do("deposit_item", name="HM01")
    me.do("deposit", slot=move_user(me.state, "CUT"))
    me.give("ULTRA BALL", count=60)
    while len(me.state.party) < 6:
        me.wild_battle("CATERPIE", 2)
        me.do("catch")
        me.settle()
    assert not any(move_user(me.state, move) for move in ("CUT", "SURF"))
    me.guide_to("volcano-badge")
    assert all(move_user(me.state, move) for move in ("CUT", "SURF"))


def test_it_takes_a_key_item_out_of_the_pc(session):
    me = PlayerAtStart(session("Red"), "poke-flute")
    me.travel("deposit_item", name="POKé FLUTE")
    me.guide_until(lambda: me.state.map_name == "Route 13")
    assert me.count("POKé FLUTE")


def test_it_makes_room_in_a_full_bag(session):
    me = PlayerAtStart(session("Red"), "help-bill")
    junk = iter(f"TM{number}" for number in range(35, 51))
    while not is_full(me.world, me.state):
        me.give(next(junk))
    me.guide_to("ss-anne")
    assert me.count("HM01") == 1


def test_it_recovers_from_a_blackout_in_the_league(at_start):
    me = at_start("beat-bruno")
    me.toss_everything()
    if me.is_red:
        for slot in range(len(me.state.party)):
            red.write(me.session, at.PARTY + 44 * slot + 1, 0, 1)
            red.write(me.session, at.PARTY + 44 * slot + 29, 0, 0, 0, 0)
    else:
        slots = range(len(me.state.party))
        splash = (firered.set_move(slot, index, 150) for slot in slots for index in range(4))
        for command in splash:
            firered.stage(me.session, command)
    me.guide_until(lambda: me.state.blacking_out)
    me.guide_until(lambda: me.is_free and me.state.map_name.startswith("Indigo"))
    assert all(member.hp == member.max_hp for member in me.state.party)
    if me.is_red:
        me.guide_until(lambda: me.game.milestones[-1].reached(me.state))


def test_it_finds_its_way_home_from_the_sevii_islands(session):
    me = PlayerAtStart(session("FireRed"), "volcano-badge")
    me.guide_until(lambda: me.state.menu and me.state.map_name == "Cinnabar Island")
    me.settle()  # says yes to Bill
    assert me.state.map_name.startswith("One Island")
    me.guide_to("earth-badge")


def test_without_the_start_menu_it_still_crosses_mt_moon(session):
    me = PlayerAtStart(session("Red"), "mt-moon")
    guide = Guide(me.session, start_menu=False)
    while me.state.map_name != "Cerulean City":
        assert (button := guide.next_button()) is not Button.START
        assert me.press(button) and me.presses < 10_000


@pytest.mark.parametrize("name", ["with_cut_vermillion", "safari_glitched", "victory_road_4"])
def test_it_finishes_another_programs_game(session, name):
    if not (folder := os.environ.get("POKEGYM_RED_STATES")):
        pytest.skip("needs PyBoy states of Red in POKEGYM_RED_STATES")
    me = Player(session("Red"))
    me.session.load(StartFinder(me.session).find(Path(folder, f"{name}.state")).emulator_state)
    me.guide_until(lambda: me.game.milestones[-1].reached(me.session.peek()), patience=60_000)


@pytest.mark.parametrize("title", ["Red", "FireRed"])
@pytest.mark.parametrize(
    "task", [t for t in KANTO_TASKS if t.varied_start and t.name != "Champion"], ids=lambda t: t.key
)
def test_the_seed_varies_a_tasks_party_and_tile_and_the_guide_wins(title, task):
    beginnings, wins = [], 0
    with gym.make(f"Pokemon{title}-{task.name}-v{task.version}", obs_type="ram") as env:
        for seed in range(4):
            info, state = env.reset(seed=seed)[1], env.game_state()
            beginnings.append((state.party[0].species, (state.x, state.y)))
            guide = Guide(env.session)
            while not info["end_reason"]:
                info = env.press(guide.next_button())[-1]
            wins += info["is_success"]
    parties, tiles = map(set, zip(*beginnings, strict=True))
    assert (len(parties), len(tiles) > 1, wins >= 3) == (3, True, True)


@pytest.mark.parametrize("seed", [36, 38, 42, 47])
def test_a_grass_type_outlasts_blaines_fire_blasts(seed):
    with gym.make("PokemonFireRed-Blaine-v0", starter=0, obs_type="ram") as env:
        info, guide = env.reset(seed=seed)[1], Guide(env.session)
        while not info["end_reason"]:
            info = env.press(guide.next_button())[-1]
    assert info["is_success"]


@pytest.mark.parametrize("start", ["ss-anne", "silph-co"])
def test_it_labels_a_state_whose_memory_is_damaged(at_start, start):
    me, rng = at_start(start), np.random.default_rng(0)
    for _ in range(60):
        for _ in range(20):
            me.session.step(me.guide.next_button())
        whole = me.session.emulator.save_state()
        if me.is_red:
            parts = [
                (0xD163, 0x1C0),
                (0xCC24, 0x40),
                (0xCF90, 0x150),
                (0xD31D, 0x50),
                (0xC100, 512),
            ]
        else:
            ram = firered.Ram
            parts = [
                (ram.gPlayerParty, 600),
                (ram.gBattleMons, 352),
                (me.state.blocks.first, 0x640),
            ]
        for address, size in parts:
            for offset in rng.integers(size, size=int(size * rng.choice([0.03, 0.3, 1]))).tolist():
                me.session.emulator.write(address + offset, rng.bytes(1))
            me.session.moved(drawn=False)
            assert me.guide.next_button() in (Button.NONE, *BUTTONS)
            me.session.load(whole)


def test_it_gets_back_the_move_without_which_there_is_no_way(at_start):
    me = at_start("victory-road", 0)
    me.do("fly", town="Celadon City")
    me.travel("deposit", slot="LAPRAS")
    assert move_user(me.state, "SURF") is None
    me.guide_until(lambda: move_user(me.state, "SURF"))


def test_a_question_about_an_item_is_not_the_safari_zones(session):
    me = PlayerAtStart(session("Red"), "poke-flute")
    me.guide_until(lambda: me.is_free and me.state.map_name == "Safari Zone Gate")
    junk = iter(f"TM{number}" for number in range(35, 51))
    while not is_full(me.world, me.state):
        me.give(next(junk))
    me.guide_until(lambda: me.state.safari, patience=200)


def test_a_wild_pokemon_that_stands_on_a_map_is_no_trainer(session):
    me = PlayerAtStart(session("Red"), "bedroom")
    cave = me.world.map(me.map_id("Victory Road 2F"))
    assert {each.name for each in cave.people if each.id in cave.trainers}.isdisjoint(
        {"bird Pokémon"}
    )
    assert len(cave.trainers) == 5


def test_reds_question_about_a_fossil_is_a_yes_no_menu(session):
    me = PlayerAtStart(session("Red"), "mt-moon")
    me.guide_until(lambda: me.state.menu and "FOSSIL?" in (me.state.dialog or ""))
    assert [entry.role for entry in me.state.menu.entries] == [Role.YES, Role.NO]
