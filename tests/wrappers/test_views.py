import warnings

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from pokegym import Press, StateError, UsageError
from pokegym.skills import SKILLS


@pytest.mark.parametrize("view", ["options", "skills"])
def test_both_checkers_pass(make, view):
    env = make(view=view)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*different from the unwrapped version")
        check_env(env, skip_render_check=True)
        sb3_check_env(env)
    assert env.action_masks().any()


def test_a_view_is_only_presses_and_their_summed_reward(make):
    env, buttons, heard = make(view="options"), make(), []
    env.unwrapped.listeners.append(heard.append)
    env.reset(seed=0)
    rng, total, presses = np.random.default_rng(0), 0, 0
    for _ in range(60):
        observation, reward, *_, info = env.step(rng.choice(np.flatnonzero(env.action_masks())))
        assert observation in env.observation_space
        assert info["result"] != "impossible"
        assert reward == pytest.approx(sum(v for k, v in info.items() if k.startswith("reward_")))
        total, presses = total + reward, presses + info["presses"]
    buttons.reset(seed=0)
    assert sum(buttons.press(press)[1] for press in heard[1:]) == pytest.approx(total)
    assert presses == len(heard) - 1 > 100
    assert buttons.milestones == env.unwrapped.milestones != {}


@pytest.mark.parametrize(
    ("view", "action"),
    [
        ("options", 31),
        ("skills", {"skill": "fly"}),
        ("skills", {"skill": "goto", "x": "left"}),
        ("skills", np.array([list(SKILLS).index("talk_to"), 15, 0])),
    ],
)
def test_an_impossible_action_runs_no_frame_but_costs_a_step(make, view, action):
    env = make(view=view, max_steps=2)
    env.reset(seed=0)
    before = env.unwrapped.session.emulator.memory.digest()
    info = env.step(action)[4]
    assert (info["result"], info["presses"], info["frames"]) == ("impossible", 0, 0)
    assert info["reason"]
    assert env.step(action)[3]
    assert env.unwrapped.session.emulator.memory.digest() == before


@pytest.mark.parametrize(("view", "action"), [("options", 32), ("skills", [99, 0, 0])])
def test_an_action_outside_the_space_is_an_error(make, view, action):
    env = make(view=view)
    env.reset(seed=0)
    with pytest.raises(UsageError, match="An action is"):
        env.step(action)


def test_numbers_and_names_call_the_same_skill(make):
    env = make(view="skills")
    env.reset(seed=0)
    by_number = env.step(np.array([list(SKILLS).index("goto_map"), 0, 0]))
    name = env.unwrapped.game_state().map_name
    env.reset(seed=0)
    assert data_equivalence(env.step({"skill": "goto_map", "name": name}), by_number, exact=True)
    assert by_number[4]["milestones_reached"] == 1


def test_a_skill_stops_with_the_episode(make):
    env, heard = make(view="skills", max_steps=2), []
    env.reset(seed=0)
    env.unwrapped.listeners.append(heard.append)
    *_, truncated, info = env.step({"skill": "goto_map", "name": "Fernwick"})
    assert (truncated, info["result"], info["presses"]) == (True, "interrupted", 2)
    assert [type(press) for press in heard] == [Press, Press]


def test_an_interrupted_walk_is_part_of_the_snapshot(make):
    env, other = (make(view="skills", start="route-1") for _ in range(2))
    env.reset(seed=0)
    env.skills.set_state({"walk": {"skill": "goto_map", "arguments": {"name": "Fernwick"}}})
    assert other.restore(env.snapshot())[0] in other.observation_space
    assert other.step({"skill": "resume"})[4]["presses"] > 0
    other.reset(seed=0)
    assert other.step({"skill": "resume"})[4]["result"] == "impossible"


def test_a_refused_restore_or_reset_keeps_the_interrupted_walk(make, tmp_path):
    env = make(view="skills")
    env.reset(seed=0)
    env.skills.set_state({"walk": {"skill": "goto_map", "arguments": {"name": "Fernwick"}}})
    with pytest.raises(StateError):
        env.restore(tmp_path / "gone.snapshot")
    with pytest.raises(UsageError):
        env.reset(options={"start": "attic"})
    assert env.step({"skill": "resume"})[4]["presses"] > 0
