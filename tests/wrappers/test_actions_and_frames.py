"""Masks, snapshots and recording follow the wrappers of actions and observations."""

from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.wrappers import StickyAction, TransformAction

from pokegym import StateError, UsageError
from pokegym.wrappers import ActionSubset, FrameStack, action_masks
from pokegym.wrappers.stack import restore_through
from tests.own import Reversed

SEVEN = ["down", "left", "right", "up", "A", "b", "START"]


def permuted(env):
    return TransformAction(env, lambda action: (action + 1) % 9, env.action_space)


@pytest.mark.parametrize(
    ("wrap", "inner"),
    [
        (partial(ActionSubset, actions=SEVEN), [2, 3, 4, 1, 5, 6, 7]),
        (Reversed, [7, 6, 5, 4, 3, 2, 1]),
        (permuted, [1, 2, 3, 4, 5, 6, 7, 8, 0]),
        (partial(StickyAction, repeat_action_probability=0.5), list(range(9))),
        (lambda env: ActionSubset(FrameStack(env, 2), ["b", "up", "noop"]), [6, 1, 0]),
    ],
)
def test_a_mask_has_a_column_for_each_of_the_wrappers_actions(make, wrap, inner):
    env, seen = wrap(make(obs_type="ram")), set()
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(60):
        before = env.np_random.bit_generator.state
        mask = action_masks(env)
        assert mask.tolist() == env.unwrapped.action_masks()[inner].tolist()
        assert env.np_random.bit_generator.state == before
        seen.add(mask.tobytes())
        env.step(env.action_space.sample())
    assert len(seen) > 1


def test_a_vector_env_gives_the_masks_of_its_wrapped_envs():
    envs = gym.make_vec("PokegymPractice-v0", 2, env_wrappers=Reversed, workers=1)
    envs.reset(seed=0)
    own = np.array(envs.apply(lambda env: env.unwrapped.action_masks()))
    assert envs.action_masks().tolist() == own[:, 7:0:-1].tolist()
    envs.close()


def test_a_wrapper_whose_actions_cannot_be_followed_has_no_mask(make):
    env = gym.Wrapper(make())
    env.action_space = gym.spaces.Discrete(7)
    env.reset()
    with pytest.raises(UsageError, match=r"give it action_masks\(\)"):
        action_masks(env)


def test_a_stack_has_the_newest_frame_first_and_lives_in_snapshots(make):
    env, plain = FrameStack(make(), 3, ["screen"]), make()
    screens = [plain.reset(seed=0)[0]["screen"]] * 3
    observation, _ = env.reset(seed=0)
    for action in (2, 3, 1):
        screens.insert(0, plain.step(action)[0]["screen"])
        observation = env.step(action)[0]
        assert np.array_equal(observation["screen"], np.concatenate(screens[:3], -1))
    assert observation in env.observation_space and observation["tiles"].shape == (1089,)
    snapshot, after = env.unwrapped.snapshot(), env.step(4)[0]
    env.reset(seed=5)
    assert np.array_equal(env.restore(snapshot)[0]["screen"], observation["screen"])
    assert np.array_equal(env.step(4)[0]["screen"], after["screen"])
    anew = env.restore(plain.snapshot())[0]["screen"]
    assert np.array_equal(anew, np.concatenate(screens[:1] * 3, -1))


def test_a_stack_that_cannot_be_restored_says_so(make):
    env = gym.wrappers.FrameStackObservation(make(obs_type="ram"), 2)
    env.reset()
    with pytest.raises(StateError, match="FrameStackObservation changes the observation"):
        restore_through(env, env.unwrapped.snapshot())


@pytest.mark.parametrize(
    ("wrap", "view", "message"),
    [
        (partial(ActionSubset, actions=["up", "jump"]), "buttons", "Unknown action 'jump'"),
        (partial(ActionSubset, actions=["up", "UP"]), "buttons", "twice"),
        (partial(ActionSubset, actions=["up"]), "options", "needs view=buttons"),
        (partial(FrameStack, size=0), "buttons", "from 1 to 64"),
        (partial(FrameStack, size=2, parts=["screens"]), "buttons", "Did you mean 'screen'"),
    ],
)
def test_bad_arguments_are_named(make, wrap, view, message):
    with pytest.raises(UsageError, match=message):
        wrap(make(view=view))
