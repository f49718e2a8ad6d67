"""The `levels` term pays for growth, and not for a stronger Pokémon from the PC."""

import pytest

from pokegym import Button, Press
from tests.games.firered.staging import (
    PIDGEY,
    RARE_CANDY,
    choose,
    give,
    give_item,
    press,
    press_until,
    stage,
    warp,
)
from tests.games.watching import begin_here

A, B, UP, LEFT = Button.A, Button.B, Button.UP, Button.LEFT


@pytest.fixture(params=["native", "mgba"])
def env(make, request):
    """At a PC, with two Pidgey that only their levels tell apart."""
    env = make("PokemonFireRed-v0", obs_type="ram", core=request.param).unwrapped
    env.reset(seed=0)
    party = give(PIDGEY, 9), give(PIDGEY, 3), give_item(RARE_CANDY)
    stage(env.session, *party, warp("Viridian Pokémon Center", 11, 2))
    return env


def paid_until(env, levels, frames):
    """Presses A until the party has some levels, and returns the reward for levels."""
    paid = 0
    for step in range(2000):
        button = A if step % 40 == 0 else Button.NONE
        paid += env.press(Press(button, 1, frames) if frames else A)[4]["reward_levels"]
        if [member.level for member in env.game_state().party] == levels:
            return paid
    raise AssertionError(env.game_state().to_dict())


@pytest.mark.parametrize("frames", [None, 1])
def test_a_swap_with_the_pc_pays_nothing(env, frames):
    session = env.session
    press(session, UP, A)
    for label in "SOMEONE'S PC", "DEPOSIT POKéMON":
        press_until(session, lambda state: state.menu)
        choose(session, label)
    press(session, A)
    choose(session, "STORE")
    press(session, A, B, B)
    choose(session, "MOVE POKéMON")
    for button in A, A, UP, UP, A, LEFT, A:  # takes the stored one to the first slot of the party
        press(session, button, Button.NONE, Button.NONE)
    assert session.state().menu.entries[0].label == "SHIFT"
    begin_here(env)
    assert (paid_until(env, [9], frames), env.episode.progress.levels) == (0, 0)


@pytest.mark.parametrize(
    ("env", "frames"), [("native", None), ("native", 1), ("mgba", None)], indirect=["env"]
)
def test_a_rare_candy_pays_for_its_level(env, frames):
    press(env.session, Button.START)
    for label in "BAG", "RARE CANDY", "USE":
        choose(env.session, label)
    begin_here(env)
    assert paid_until(env, [10, 3], frames) == 0.25
