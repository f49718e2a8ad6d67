"""What Red only shows or lends counts for nothing, on any frame."""

import pytest

from pokegym import Button, Mode, Press
from pokegym.games.gen1.red import addresses as at
from pokegym.skills import Skills
from tests.games.red.staging import is_free, press, press_until, teleport, write
from tests.games.watching import Belongings, begin_here, watch

RESTART = Press(Button.A | Button.B | Button.START | Button.SELECT, 30, 30)
VIRIDIAN_SCENE, OLD_MANS_CATCH = 0xD5F4, 1


@pytest.fixture
def playing(make):
    def start(**keywords):
        keywords = {"start": "route-2", "rewards": [Belongings], "obs_type": "ram"} | keywords
        env = make("PokemonRed-v0", ends_on_blackout=True, **keywords).unwrapped
        env.reset(seed=0)
        return env

    return start


def test_looking_at_a_starter_is_not_owning_it(playing):
    env = playing(start="bedroom", goal="own-ivysaur")
    session = env.session
    teleport(session, "Pallet Town", 10, 2)
    press(session, "u")
    press_until(session, "a", is_free)
    press(session, "drru")
    begin_here(env)
    env.press(Button.A)
    assert env.game_state().menu.kind == "page"
    assert (env.game_state().pokedex.owned, env.milestones) == ((), {})
    watch(env, lambda state: state.menu and state.menu.question == "starter")


def test_the_old_mans_catch_is_not_the_players(playing):
    env = playing(goal="own-weedle")
    teleport(env.session, "Viridian City", 18, 8)
    begin_here(env)
    write(env.session, VIRIDIAN_SCENE, OLD_MANS_CATCH)
    seen = watch(env, lambda state: state.battle)
    assert env.game_state().in_demo
    seen |= watch(env, is_free)
    assert "WEEDLE" in {name.upper() for name in seen}
    assert not env.game_state().in_demo


def test_an_episode_that_begins_at_the_title_counts_from_the_save(playing, tmp_path):
    env = playing(goal="reach-pallet-town")
    session = env.session
    session.step(Button.START)
    session.play(Skills(session).choose("SAVE"))
    press_until(session, "a", is_free)
    env.press(RESTART)
    watch(env, lambda _: env.episode.progress.frames > 3000, Button.NONE, frames=4)  # the title
    assert env.game_state().mode is Mode.INTRO
    (tmp_path / "title").write_bytes(session.emulator.save_state())
    watch(env, is_free)

    env = playing(start=tmp_path / "title", goal="level-5")
    watch(env, is_free)
    assert "deliver-parcel" in env.episode.progress.start_milestones
    assert env.episode.goal is None


@pytest.mark.games
def test_the_credits_and_the_restart_move_nothing(playing):
    env = playing(goal="reach-pallet-town")
    write(env.session, at.HALL_OF_FAME_TEAMS, 1)  # in place of beating the league
    teleport(env.session, "Hall of Fame", 4, 7)
    while env.game_state().ram[at.HALL_OF_FAME_TEAMS] == 1:
        env.press(Press(Button.A, 2, 8))
    watch(env, lambda state: state.mode is Mode.INTRO)
