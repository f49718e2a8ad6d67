from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.wrappers import ClipReward

from pokegym import UsageError
from tests.vector.gadgets import assert_same

pytest.importorskip("stable_baselines3")

from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv

from pokegym.vector.sb3 import SB3VecEnv

ID = "PokegymPractice-v0"
KEYWORDS = {"max_steps": 4, "goal": "get-starter"}


@pytest.fixture(scope="module")
def ours(backend):
    wrappers = [partial(ClipReward, max_reward=100.0)] if backend == "processes" else None
    envs = SB3VecEnv(
        gym.make_vec(ID, 3, workers=2, backend=backend, env_wrappers=wrappers, **KEYWORDS)
    )
    yield envs
    envs.close()


def test_equals_sb3s_own_vec_env(ours):
    theirs = DummyVecEnv([partial(gym.make, ID, **KEYWORDS)] * 3)
    for envs in (ours, theirs):
        envs.seed(4)
        envs.set_options([{}, {"start": "exit-house"}, {}])
    assert_same(ours.reset(), dict(theirs.reset()))
    for actions in np.random.default_rng(0).integers(9, size=(12, 3)):
        assert_same(ours.env_method("action_masks"), theirs.env_method("action_masks"))
        observations, *rest = theirs.step(actions)
        result = ours.step(actions)
        assert_same(result, (dict(observations), *rest))
        assert_same(ours.reset_infos, theirs.reset_infos)
    assert result[3][0]["TimeLimit.truncated"] and "terminal_observation" in result[3][0]


def test_attributes_and_wrappers(ours, backend):
    ours.set_attr("weights", [1, 2], indices=[0, 2])
    assert ours.get_attr("weights", [2, 0]) == [[1, 2], [1, 2]]
    assert ours.has_attr("action_masks") and not ours.has_attr("weights")
    assert ours.env_is_wrapped(ClipReward) == [backend == "processes"] * 3
    assert ours.env_is_wrapped(Monitor, 0) == [False]


def test_masked_ppo_learns_with_no_torch_in_the_workers(ours, backend):
    contrib = pytest.importorskip("sb3_contrib")
    model = contrib.MaskablePPO("MultiInputPolicy", ours, n_steps=8, batch_size=24, n_epochs=1)
    assert model.learn(24).num_timesteps == 24
    ours.env_is_wrapped(Monitor)
    if backend == "processes":
        assert not any(ours.vector_env.apply(lambda _: "torch" in __import__("sys").modules))


def test_another_vector_env_is_refused():
    with pytest.raises(UsageError, match="not a SyncVectorEnv"):
        SB3VecEnv(gym.make_vec(ID, 1, "sync"))
