"""`copy.deepcopy` and `pickle`, which tree search uses."""

import copy
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from pokegym import UsageError
from pokegym.wrappers import ChoiceHead, JsonHead, TextObservation, ToolsHead
from tests.games.watching import Belongings

COPIERS = pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))],
    ids=["copy", "pickle"],
)


def play(env, actions):
    """Returns all that some steps give, and an unseeded reset after them."""
    return [*(env.step(action) for action in actions), env.reset()]


def sampled(env, count):
    env.action_space.seed(0)
    return [env.action_space.sample() for _ in range(count)]


def assert_goes_on_alike(env, duplicate, actions):
    env.reset(seed=1)
    for action in actions[: len(actions) // 2]:
        env.step(action)
    with duplicate(env) as twin:
        assert twin.unwrapped.session.rom is env.unwrapped.session.rom
        ahead = play(twin, actions)
    assert data_equivalence(play(env, actions), ahead, exact=True)


@COPIERS
@pytest.mark.parametrize(
    ("env_id", "keywords"),
    [
        ("PokegymPractice-v0", {"goal": "level-9", "rewards": [Belongings], "start": "route-1"}),
        ("PokegymPractice-v0", {"view": "options", "max_episode_steps": 45}),
        ("PokegymPracticeGBA-v0", {"view": "skills", "goal": None}),
        ("PokegymPracticeGBA-v0", {"core": "stable-retro"}),
        ("PokemonRed-RivalBattle-v0", {}),
        ("PokemonFireRed-Route1-v0", {}),
    ],
)
def test_a_copy_goes_on_identically_and_apart(make, duplicate, env_id, keywords):
    env = gym.wrappers.NormalizeReward(make(env_id, **keywords))
    assert_goes_on_alike(env, duplicate, sampled(env, 40))


@COPIERS
@pytest.mark.parametrize("wrapper", [TextObservation, ToolsHead, JsonHead, ChoiceHead])
def test_so_does_one_of_our_wrappers(make, duplicate, wrapper):
    env = wrapper(make())
    actions = sampled(env, 12) if wrapper is TextObservation else ["A", "nonsense"] * 6
    assert_goes_on_alike(env, duplicate, actions)


def test_a_pickle_opens_in_another_process_and_holds_no_rom(make):
    env = make("PokegymPracticeGBA-v0")
    env.reset(seed=2)
    data = pickle.dumps(env)
    assert env.unwrapped.session.rom.data[:2000] not in data
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).step(2)[0]['screen'].sum())"
    child = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert child.stdout.decode().strip() == str(env.step(2)[0]["screen"].sum()), child.stderr


def test_a_copy_is_not_recorded_and_needs_no_reset_first(make):
    env, events = make(), []
    env.unwrapped.listeners.append(events.append)
    with copy.deepcopy(env) as twin:
        observation, _ = twin.reset(seed=3)
    assert events == []
    assert np.array_equal(observation["screen"], env.reset(seed=3)[0]["screen"])


def test_a_closed_env_is_refused(make):
    env = make("PokegymPracticeGBA-v0")
    env.close()
    with pytest.raises(UsageError, match="closed"):
        copy.deepcopy(env)
