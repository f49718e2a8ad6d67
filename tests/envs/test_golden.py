"""An id never changes. If a trajectory fails, fix the code or add a version; never re-record."""

import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete, MultiDiscrete

from pokegym import IDS, SetupError
from pokegym.skills import SKILLS
from tests.envs import golden

GOLDEN = {path: golden.read(path) for path in sorted(golden.FOLDER.glob("*.yaml"))}


def cases():
    found = {
        (IDS[trajectory["env"]][0], name): IDS[trajectory["env"]][1]
        for trajectories in GOLDEN.values()
        for name, trajectory in trajectories.items()
    }
    for (title, name), task in found.items():
        for core in golden.task_cores(title, task):
            quick = "Practice" in title or title == "Red" or (title, core) == ("FireRed", "native")
            quick &= not task.varied_start  # these need a start for each starter, most of them late
            yield pytest.param(title, core, name, marks=() if quick else pytest.mark.games)


@pytest.mark.parametrize(("title", "core", "name"), list(cases()))
def test_a_trajectory_gives_what_it_gave(rom, title, core, name):
    found = rom(title)
    try:
        path = golden.golden_file(found, core)
    except SetupError as error:
        pytest.skip(str(error))
    if path not in GOLDEN:
        pytest.skip(f"no trajectories for this revision and core version: {path.name}")
    trajectory = GOLDEN[path][name]
    with golden.make_env(trajectory, found, core) as env:
        assert golden.play(env, trajectory) == trajectory["gives"]


@pytest.mark.parametrize("env_id", IDS)
def test_each_id_has_a_trajectory_on_each_core(env_id):
    recorded = [
        path for path, trajectories in GOLDEN.items() if "gives" in trajectories.get(env_id, ())
    ]
    cores = set(golden.task_cores(*IDS[env_id])) - {"pyboy"}  # it shares the native core's file
    assert len(recorded) >= len(cores), "Run: python -m tests.envs.golden"


def test_each_reward_term_pays_in_a_trajectory_that_needs_no_rom(make):
    trajectories = [
        trajectory
        for trajectories in GOLDEN.values()
        for trajectory in trajectories.values()
        if "Practice" in trajectory["env"]
    ]
    assert {term for trajectory in trajectories for term in trajectory["gives"]["rewards"]} == set(
        make().episode.terms
    )


RAM = {
    "tiles": Box(0, 1, (1089,), np.uint8),
    "visited": Box(0, 1, (99,), np.float32),
    "place": Box(0, 1, (36,), np.uint8),
    "mode": Box(0, 1, (49,), np.uint8),
    "party": Box(0, 1, (48,), np.float32),
    "bag": Box(0, 1, (6,), np.float32),
    "battle": Box(0, 1, (24,), np.float32),
    "milestones": Box(0, 1, (48,), np.uint8),
}


@pytest.mark.parametrize(
    ("env_id", "screen"),
    [
        ("PokegymPractice-v0", (72, 80, 1)),
        ("PokegymPracticeGBA-v0", (80, 120, 1)),
        ("PokemonRed-v0", (72, 80, 1)),
        ("PokemonFireRed-v0", (80, 120, 1)),
    ],
)
def test_the_spaces(make, env_id, screen):
    env = make(env_id)
    assert env.observation_space == Dict(RAM | {"screen": Box(0, 255, screen, np.uint8)})
    assert env.action_space == Discrete(9)
    assert " ".join(env.get_action_meanings()) == "NOOP UP DOWN LEFT RIGHT A B START SELECT"


def test_the_views_spaces(make):
    options, skills = (make(view=view, obs_type="ram") for view in ("options", "skills"))
    assert options.observation_space == Dict(RAM | {"options": Box(0, 1, (672,), np.uint8)})
    assert options.action_space == Discrete(32)
    assert skills.observation_space == Dict(RAM)
    assert skills.action_space == MultiDiscrete([18, 16, 16])
    assert " ".join(list(SKILLS)[:18]) == (
        "goto goto_map resume talk_to find_battle heal buy take_starter advance_dialog choose "
        "go_back battle_move switch use_item run_away nickname learn_move wait"
    )
