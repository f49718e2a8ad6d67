"""With `varied_start` the seed picks the starter and the tile, and everything repeats that."""

import copy
import json
import re
from collections import defaultdict

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import data_equivalence

from pokegym import IDS, Mode, Task, Tile, UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.games.catalog import RELEASES
from pokegym.recording.attach import attached
from pokegym.recording.format.run import Run, find_runs
from pokegym.recording.replay.origin import resuming_env_args
from pokegym.recording.replay.verify import verify_run
from pokegym.recording.runner import Runner
from pokegym.tasks.frozen_starts import presses_file
from pokegym.tasks.table import GAMES, free_play_id

PRACTICE = "PokegymPractice-v0"
VARIED = {"start": "route-1", "varied_start": True, "obs_type": "ram"}


def starter(env, seed, **options):
    env.reset(seed=seed, options=options)
    return env.game_state().party[0].species


def record(folder, seed, **env_args):
    with (
        attached(find_policy("random"), PRACTICE, max_steps=5, **VARIED | env_args) as policy,
        Runner(folder, policy, seed=seed) as runner,
    ):
        runner.play()
    return Run(folder)


def test_seeds_take_the_starters_in_turn_unless_one_is_given(make):
    env, fixed = make(**VARIED), make(**VARIED, starter=0)
    species = [starter(env, seed) for seed in range(6)]
    assert species == 2 * sorted(set(species)) and len(set(species)) == 3
    assert [starter(env, seed, start="get-starter") for seed in range(3)] == species[:3]
    assert {starter(fixed, seed) for seed in range(3)} == {species[0]}
    assert starter(make(**VARIED | {"varied_start": False}), 1) == species[0]
    assert starter(make(**VARIED | {"start": env.start_for(2)}), 1) == species[2]
    assert starter(env, 1, start=env.start_for(2)) == species[2]
    env.reset(seed=1, options={"start": "bedroom"})
    assert not env.game_state().party


def test_a_seed_a_copy_and_a_snapshot_repeat(make):
    env, other = make(**VARIED), make(**VARIED)
    first, ram = env.reset(seed=4), env.session.emulator.memory.digest()
    twin, snapshot = copy.deepcopy(env), env.snapshot()
    other.restore(snapshot)
    later = [[starter(each, None) for _ in range(6)] for each in (env, twin, other)]
    assert later[0] == later[1] == later[2] and len(set(later[0])) > 1
    assert data_equivalence(env.reset(seed=4), first, exact=True)
    assert env.session.emulator.memory.digest() == ram
    twin.close()


def places(env, seeds):
    found = []
    for seed in seeds:
        env.reset(seed=seed)
        state = env.game_state()
        assert state.mode is Mode.OVERWORLD and state.takes_input and not env.milestones
        found.append(
            (state.x, state.y, env.session.game.world.map(state.map_id).tiles[state.y, state.x])
        )
    return found


def test_only_a_varied_walk_enters_grass(make):
    varied, plain = make(**VARIED), make(start="route-1", obs_type="ram")
    assert Tile.GRASS in {tile for *_, tile in places(varied, range(20))}
    assert Tile.GRASS not in {tile for *_, tile in places(plain, range(20))}


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_route_1_begins_on_many_tiles_with_each_starter(make, title):
    old, new = (make(f"Pokemon{title}-Route1-v{version}", obs_type="ram") for version in (0, 1))
    assert new.observation_space == old.observation_space
    assert len(set(places(old, range(6)))) == 1
    assert len(set(places(new, range(30)))) >= 12
    assert len({starter(new, seed) for seed in range(3)}) == 3


def test_the_vector_env_gives_each_seeds_start(make):
    env, envs = make(**VARIED), gym.make_vec(PRACTICE, 3, **VARIED)
    envs.reset(seed=0)
    found = [state.party[0].species for state in envs.call("game_state")]
    envs.close()
    assert found == [starter(env, seed) for seed in range(3)]


def test_an_evaluation_has_one_track_and_verifies(cli, tmp_path):
    arguments = ["--env-arg", "start=route-1", "--env-arg", "varied_start=true", "--max-steps", 5]
    arguments += "--episodes", 3, "--workers", 1, "--no-tensorboard", "--out", tmp_path
    assert cli("eval", PRACTICE, "--policy", "random", *arguments)[0] == 0
    manifests = [Run(folder).manifest for folder in find_runs(tmp_path)]
    assert len({each.start.ram_hash for each in manifests}) == 3
    assert len({str(each.track) for each in manifests}) == 1
    assert cli("replay", tmp_path, "--verify")[0] == 0


def test_a_run_resumes_and_cannot_claim_another_seeds_starter(tmp_path):
    run = record(tmp_path / "run", 1)
    env_args = resuming_env_args(run, {}, cached=True)
    with (
        attached(find_policy("random"), PRACTICE, **env_args) as policy,
        Runner(run.folder, policy, seed=1) as runner,
    ):
        assert runner.steps == 5

    chosen = record(tmp_path / "chosen", 1, starter=0)
    assert chosen.manifest.track.settings["starter"] == 0
    assert verify_run(chosen).ok
    manifest = json.loads((path := chosen.folder / "manifest.json").read_text())
    del manifest["track"]["settings"]["starter"]
    path.write_text(json.dumps(manifest))
    assert "is not the route-1 that pokegym makes" in verify_run(chosen.folder).message


def test_each_starters_start_is_past_the_same_milestones():
    """Or the episodes of one evaluation would count different ones."""
    paths = filter(lambda path: path.is_file(), map(presses_file, RELEASES))
    machines = [each for path in paths for each in json.loads(path.read_text())["starts"].values()]
    assert machines
    for starts in machines:
        behind = defaultdict(set)
        for key, start in starts.items():
            behind[re.sub(r"-\d$", "", key)].add(frozenset(start["milestones"].split()))
        assert all(len(each) == 1 for each in behind.values()), behind


def test_a_task_passes_on_only_the_settings_that_it_has(make):
    plain = Task("Roam", "route-1", None, None, None)
    assert not plain.env_args().keys() & {"varied_start", "spaces", "observations", "version"}
    own = {"varied_start": True, "spaces": 1, "observations": ("travel",)}
    env = make(**Task("Roam", "route-1", None, None, None, **own).env_args())
    assert env.varied_start and len(env.tables.skills) > 18 and "travel" in env.episode.parts
    with pytest.raises(UsageError, match="varied_start must be True or False"):
        make(varied_start="yes")


def test_free_play_is_on_each_games_longest_task():
    for title, (_, tasks) in GAMES.items():
        task = IDS[free_play_id(title)][1]
        assert (task.version, task.max_steps) == (0, max(each.max_steps for each in tasks))
