"""What FireRed only shows or lends counts for nothing, on any frame."""

from struct import pack

import pytest

from pokegym import Button, Mode, Press
from pokegym.games.gen3.firered.demos import in_recap
from pokegym.skills import Skills
from tests.games.firered.staging import (
    MAP_IDS,
    MEWTWO,
    begin,
    choose,
    free,
    give,
    give_item,
    press,
    press_until,
    set_flag,
    stage,
    warp,
)
from tests.games.watching import Belongings, begin_here, watch

TM_CASE = 364
OLD_MAN_BATTLE = pack("<BHB", 0x25, 0x9D, 0x27)  # the special, and a wait for its end
RESTART = Press(Button.A | Button.B | Button.START | Button.SELECT, 8, 8)


@pytest.fixture
def firered(make):
    def start(**keywords):
        keywords = {"start": "route-2", "rewards": [Belongings], "obs_type": "ram"} | keywords
        env = make("PokemonFireRed-v0", ends_on_blackout=True, **keywords).unwrapped
        env.reset(seed=0)
        return env

    return start


def on_screen(name):
    return lambda state: state.bus.main == name


def at_the_tv_menu(state):
    tasks = [task.name for task in state.bus.tasks()]
    return state.bus.main == "TeachyTvCallback" and "ListMenuDummyTask" in tasks


def turn_on(env, programme):
    session = env.session
    stage(session, give_item(TM_CASE))
    press(session, Button.START)
    choose(session, "BAG")
    press(session, Button.RIGHT)
    choose(session, "TEACHY TV")
    press(session, Button.A)
    begin_here(env)
    session.press(Press(Button.NONE, 0, 200))
    for button in [Button.DOWN] * programme + [Button.A]:
        session.press(Press(button, 2, 20))


def turn_off(env):
    watch(env, free, Button.B)


def test_the_teachy_tvs_battle_is_not_the_players(firered):
    env = firered(goal="ready-for-gym")
    turn_on(env, 0)
    seen = watch(env, lambda state: state.battle)
    seen |= watch(env, on_screen("TeachyTvCallback"))
    turn_off(env)
    assert {"RATTATA", "PIDGEY"} <= {name.upper() for name in seen}
    assert not env.game_state().in_demo
    assert sum(env.step(action)[1] for action in (1, 1, 3)) > 0  # play counts again


@pytest.mark.games
@pytest.mark.parametrize(
    ("programme", "goal"), [(1, "level-15"), (2, "party-2"), (3, "own-jigglypuff")]
)
def test_nor_are_its_other_battles(firered, programme, goal):
    env = firered(goal=goal)
    turn_on(env, programme)
    watch(env, lambda state: state.battle)
    watch(env, on_screen("TeachyTvCallback"))
    turn_off(env)


@pytest.mark.games
@pytest.mark.parametrize("programme", [4, 5])
def test_nor_is_the_bag_that_it_lends(firered, programme):
    env = firered()
    turn_on(env, programme)
    seen = watch(env, on_screen("CB2_BagMenuRun")) | watch(env, on_screen("TeachyTvCallback"))
    turn_off(env)
    assert "NEST BALL" in {name.upper() for name in seen}


@pytest.mark.games
@pytest.mark.parametrize("screen", ["BattleMainCB2", "CB2_BagMenuRun", "CB2_UpdatePartyMenu"])
def test_nor_is_a_lesson_that_is_broken_off(firered, screen):
    env = firered()
    turn_on(env, 2 if screen == "CB2_UpdatePartyMenu" else 3)
    watch(env, on_screen(screen))
    turn_off(env)


def test_the_old_mans_catch_is_not_the_players(firered):
    env = firered(goal="own-weedle")
    begin(env.session, OLD_MAN_BATTLE)
    seen = watch(env, lambda state: state.battle) | watch(env, free)
    assert "WEEDLE" in {name.upper() for name in seen}


def test_an_episode_that_begins_in_the_recap_counts_from_the_save(firered, tmp_path):
    env = firered()
    session = env.session
    session.step(Button.START)
    session.play(Skills(session).choose("SAVE"))
    press_until(session, free)
    env.press(RESTART)
    watch(env, lambda state: in_recap(state.bus) and state.bus.free_to_walk, frames=4)
    (tmp_path / "recap").write_bytes(session.emulator.save_state())
    assert len(watch(env, free, frames=1) & set(MAP_IDS)) > 1

    env = firered(start=tmp_path / "recap", rewards={Belongings: 1})
    watch(env, free, frames=4)
    assert "deliver-parcel" in env.episode.progress.start_milestones
    assert env.step(0)[1] == 0


@pytest.mark.games
def test_the_credits_tour_is_not_the_players(firered):
    env = firered(goal="reach-cerulean-city")
    stage(env.session, give(MEWTWO, 70), set_flag(0x82C), warp("Hall of Fame", 5, 12))
    while env.game_state().bus.main != "CB2_HofIdle":
        env.press(Press(Button.A, 2, 8))
    seen = watch(env, lambda state: state.mode is Mode.INTRO, frames=3)
    assert {"Indigo Plateau", "Cerulean City"} <= seen
