"""The engine's step, reward, observation and mask equal those of the Python code."""

import copy
import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from pokegym import RewardTerm
from pokegym.emulators.native import memo
from pokegym.envs.env import ACTIONS
from pokegym.tasks import Guide

PRACTICE = "PokegymPractice-v0", "PokegymPracticeGBA-v0"
GAMES = [pytest.param(f"Pokemon{t}-v0", marks=pytest.mark.games) for t in ("Red", "FireRed")]


@pytest.fixture
def pair(make):
    """Returns `pair(env_id, **keywords)`: an env, and one whose engine only runs frames."""

    def make_pair(env_id, **keywords):
        env, oracle = (make(env_id, **keywords).unwrapped for _ in range(2))
        oracle.session.stepper = None
        assert env.native and not oracle.native
        return env, oracle

    return make_pair


def play(env, oracle, steps, noise, seed=0):
    """Follows the guide, with some random actions. Returns the ends of the episodes."""
    rng, ends = random.Random(seed), []
    assert data_equivalence(env.reset(seed=seed), oracle.reset(seed=seed), exact=True)
    guide = Guide(oracle.session)
    for _ in range(steps):
        action = rng.randrange(9) if rng.random() < noise else ACTIONS.index(guide.next_button())
        result = env.step(action)
        assert data_equivalence(result, oracle.step(action), exact=True)
        assert np.array_equal(env.action_masks(), oracle.action_masks())
        if result[2] or result[3] or rng.random() < 0.02:
            assert env.snapshot().episode == oracle.snapshot().episode
        if result[2] or result[3]:
            ends.append(result[4]["end_reason"])
            assert data_equivalence(env.reset(), oracle.reset(), exact=True)
            guide = Guide(oracle.session)
    return ends


@pytest.mark.parametrize("env_id", [*PRACTICE, *GAMES])
def test_a_whole_journey(pair, env_id):
    steps = 1200 if env_id in PRACTICE else 5000
    assert "goal" in play(*pair(env_id), steps, noise=0.1)


@pytest.mark.parametrize("env_id", [PRACTICE[0], *GAMES])
def test_random_play(pair, env_id):
    env, oracle = pair(env_id, start="route-1", max_steps=300, stall_steps=100)
    assert {"max_steps", "stalled"} & {*play(env, oracle, 1500, noise=1)}


@pytest.mark.parametrize(
    "keywords",
    [
        {"goal": "reach-route-1"},
        {"goal": "level-6"},
        {"goal": "party-1"},
        {"goal": "flag-1"},
        {"max_steps": 7},
        {"stall_steps": 3, "wait_for_input": False},
        {"goal": "route-1", "tile_maps": ["Bedroom"], "rewards": {"tiles": -2}},
        {"goal": "route-1", "obs_type": "screen", "rewards": {"tiles": 0}},
    ],
    ids=str,
)
def test_each_kind_of_ending_and_reward(pair, keywords):
    assert play(*pair(PRACTICE[0], **keywords), 250, noise=0.1)


def test_a_users_term_sees_every_step_and_can_keep_its_state(pair):
    class Keeper(RewardTerm):
        def __call__(self, state, progress):
            kept.append((state, state.x))
            return progress.steps

    kept = []
    play(*pair(PRACTICE[0], rewards=[Keeper]), 40, noise=0.5)
    assert len(kept) == 80 and len({state.y for state, _ in kept}) > 1


def test_a_copy_and_a_restored_env_go_on_alike(pair):
    env, oracle = pair(PRACTICE[0])
    play(env, oracle, 60, noise=0.3)
    twin, snapshot = copy.deepcopy(env), env.snapshot()
    env.step(1)
    env.restore(snapshot)
    for action in [1, 1, 3, 3, 2, 4, 5, 2]:
        expected = oracle.step(action)
        assert all(data_equivalence(each.step(action), expected) for each in (env, twin))


def test_a_full_cache_is_replaced_in_mid_episode(pair):
    env, oracle = pair(PRACTICE[0])
    shared, step = env.session.stepper.reader.memo, env.step

    def step_and_replace(action):
        if env.episode.progress.steps % 7 == 3:
            shared.cache = memo._Cache()
        return step(action)

    env.step = step_and_replace
    play(env, oracle, 200, noise=0.1)
    assert len(env.milestones) > 2


def test_a_known_state_runs_no_python_function(make):
    env = make(PRACTICE[0]).unwrapped
    counts = []
    for _ in range(2):
        env.reset(seed=0)
        for action in [2, 2, 4, 4, 7, 2, 6, 1]:
            env.step(action)
        counts.append(env.session.stepper.reader.memo.misses)
    assert counts[0] == counts[1] > 0
