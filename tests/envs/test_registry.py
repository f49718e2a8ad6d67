"""The same invariants over every registered id."""

import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from pokegym import IDS

QUICK = ("PokemonRed-v0", "PokemonFireRed-LeaveHouse-v0")
REGISTERED = [
    pytest.param(name, marks=() if "Practice" in name or name in QUICK else pytest.mark.games)
    for name, spec in gym.registry.items()
    if str(spec.entry_point).startswith("pokegym.")
]
MAIN_IDS = [
    "PokegymPractice-v0",
    "PokegymPracticeGBA-v0",
    "PokemonRed-v0",
    pytest.param("PokemonFireRed-v0", marks=pytest.mark.games),
]


def test_the_registry_holds_the_table():
    assert [param.values[0] for param in REGISTERED] == list(IDS)
    assert {"PokemonBlue-v0", "PokemonLeafGreen-Champion-v0", "PokegymPracticeGBA-v0"} < set(IDS)


@pytest.mark.parametrize("env_id", REGISTERED)
def test_both_checkers_pass_without_warnings(make, env_id):
    env = make(env_id)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)
        sb3_check_env(env)
    _, info = env.reset(seed=0)
    assert info["milestones_reached"] == 0
    assert env.game_state().takes_input


@pytest.mark.parametrize("env_id", MAIN_IDS)
def test_twins_agree_for_2000_steps_though_only_one_draws(make, env_id):
    blind = make(env_id, obs_type="ram", max_steps=700)
    seeing = make(env_id, render_mode="rgb_array", max_steps=700)
    rng = np.random.default_rng(0)
    assert blind.reset(seed=1)[1] == seeing.reset(seed=1)[1]
    for step in range(2000):
        action = rng.integers(9)
        mine, theirs = blind.step(action), seeing.step(action)
        assert theirs[0] in seeing.observation_space
        del theirs[0]["screen"]
        assert data_equivalence(mine, theirs, exact=True)
        assert blind.session.emulator.memory.digest() == seeing.session.emulator.memory.digest()
        if step % 500 == 0:
            assert seeing.render().shape == blind.session.screen().shape
        if mine[2] or mine[3]:
            assert blind.reset()[1] == seeing.reset()[1]


@pytest.mark.parametrize("env_id", MAIN_IDS)
def test_a_snapshot_repeats_here_and_in_a_new_env(make, tmp_path, env_id):
    env, other = make(env_id), make(env_id)
    env.reset(seed=2)
    actions = np.random.default_rng(2).integers(7, size=300)
    for action in actions[:100]:
        observation, *_ = env.step(action)
    snapshot = env.snapshot()
    snapshot.save(tmp_path / "here.snapshot")
    expected = [env.step(action) for action in actions[100:]] + [env.reset()]
    assert sum(step[1] for step in expected[:-1]) > 0
    for each, source in ((env, snapshot), (other, tmp_path / "here.snapshot")):
        assert data_equivalence(each.restore(source)[0], observation, exact=True)
        again = [each.step(action) for action in actions[100:]] + [each.reset()]
        assert data_equivalence(again, expected, exact=True)


@pytest.mark.parametrize("env_id", MAIN_IDS)
def test_the_seed_sets_the_tile_the_facing_and_the_generator(make, env_id):
    env = make(env_id, obs_type="ram")
    places, hashes = set(), set()
    for seed in range(16):
        env.reset(seed=seed)
        state = env.game_state()
        places.add((state.map_id, state.x, state.y, state.facing))
        hashes.add(env.session.emulator.memory.digest())
    assert len({place[0] for place in places}) == 1
    assert len({place[1:3] for place in places}) > 6
    assert len({place[3] for place in places}) > 2
    assert len(hashes) == 16


@pytest.mark.parametrize("env_id", MAIN_IDS)
def test_1000_noops_earn_nothing(make, env_id):
    env = make(env_id, obs_type="ram", stall_steps=None)
    env.reset(seed=0)
    assert [env.step(0)[1:4] for _ in range(1000)] == [(0, False, False)] * 1000


@pytest.mark.parametrize("env_id", MAIN_IDS[1:])
def test_the_ram_observation_has_one_space_in_every_game(make, env_id):
    assert make(env_id, obs_type="ram").observation_space == make(obs_type="ram").observation_space
