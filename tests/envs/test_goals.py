"""Goals beyond the milestones: of the mid game, combined, for one episode, and functions."""

import copy
import json
from functools import partial

import gymnasium as gym
import numpy as np
import pytest

from pokegym import StateError, UsageError
from pokegym.policies.baselines import GuidePolicy
from pokegym.recording.replay.origin import resuming_env_args
from pokegym.runs import Run, Runner, find_policy, seat, verify_run
from pokegym.tasks.goals import find_goal

LATER = {"obs_type": "ram", "start": "win-battle", "view": "skills", "stall_steps": None}


def skill(env, skill, **arguments):
    return env.step({"skill": skill, **arguments})[-1]


def until_free(env, info):
    while not info["end_reason"] and env.unwrapped.game_state().mode != "overworld":
        menu = env.unwrapped.game_state().menu
        info = skill(env, "go_back" if menu else "advance_dialog")
    return info


def buy_nets(env):
    for _ in range(20):
        if any(item.kind == "ball" for item in env.unwrapped.game_state().bag):
            return env.unwrapped.episode.info()
        state = env.unwrapped.game_state()
        if state.battle:
            skill(env, "run_away" if state.menu else "advance_dialog")
        elif state.map_name == "Clinic":
            until_free(env, skill(env, "buy", name="NET", quantity=7))
        else:
            skill(env, "goto_map", name="Clinic")
    raise AssertionError("no net was bought")


def catch_one(env):
    before = env.unwrapped.game_state()
    for _ in range(60):
        state = env.unwrapped.game_state()
        if len(state.party) + len(state.boxes) > len(before.party) + len(before.boxes):
            return until_free(env, env.unwrapped.episode.info())
        if state.battle or state.mode != "overworld":
            skill(env, "catch" if state.menu else "advance_dialog")
        elif state.map_name == "Route 1":
            skill(env, "find_battle")
        else:
            skill(env, "goto_map", name="Route 1")
    raise AssertionError("nothing was caught")


def guide_to_the_end(env):
    guide = GuidePolicy()
    guide.wrap(env)
    while not (info := env.step(guide.act(None, {}))[-1])["end_reason"]:
        pass
    return info


def is_outside(state):
    return state.map_name == "Fernwick"


def has_walked(tiles, state, progress):
    return progress.tiles >= tiles


@pytest.mark.parametrize("core", ["native", "pyboy"])
@pytest.mark.parametrize("goal", ["catch", "pokedex-2", "all(item-net, catch)"])
def test_a_catch_ends_the_episode_and_buying_nets_does_not(make, core, goal):
    env = make(**LATER, goal=goal, core=core)
    env.reset(seed=0)
    assert buy_nets(env)["end_reason"] is None
    assert catch_one(env)["end_reason"] == "goal"


def test_a_gift_is_no_catch(make):
    env = make(obs_type="ram", goal={"any": ["catch", "route-1"]})
    assert env.reset(seed=0)[1]["goal"] == "any(catch,route-1)"
    assert guide_to_the_end(env)["is_success"]
    assert env.unwrapped.game_state().map_name == "Route 1"


def test_a_snapshot_and_a_copy_keep_the_count_of_catches(make):
    env = make(**LATER, goal="catch-2")
    env.reset(seed=0)
    buy_nets(env)
    assert catch_one(env)["end_reason"] is None
    snapshot, twin = env.snapshot(), copy.deepcopy(env)
    env.reset(seed=1)
    env.restore(snapshot)
    assert [catch_one(each)["end_reason"] for each in (env, twin)] == ["goal", "goal"]
    twin.close()


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
@pytest.mark.parametrize(
    ("start", "goal", "shows"),
    [
        ("ss-anne", "catch", lambda state: len(state.party) == 2),
        ("help-bill", "item-hm01", lambda state: any(i.name == "HM01" for i in state.bag)),
        ("cerulean-gym", "badges-2", lambda state: state.badges == ("Boulder", "Cascade")),
    ],
)
def test_a_goal_of_the_mid_game(make, title, start, goal, shows):
    env = make(f"Pokemon{title}-Champion-v0", obs_type="ram", start=start, goal=goal, starter=2)
    env.reset(seed=0)
    assert not shows(env.unwrapped.game_state())
    assert guide_to_the_end(env)["is_success"]
    assert shows(env.unwrapped.game_state())


def test_all_takes_its_goals_in_any_order_and_each_stays_reached(make):
    env = make(obs_type="ram", goal="all(badges-1, any(reach-lab, level-99))")
    env.reset(seed=0)
    assert guide_to_the_end(env)["is_success"]
    assert env.unwrapped.game_state().badges


def test_reset_gives_one_episode_its_goal_and_info_says_where_it_began(make):
    env = make(obs_type="ram", goal="exit-house", max_steps=100)
    _, info = env.reset(seed=0, options={"start": "exit-house", "goal": "reach-lab"})
    assert (info["start"], info["goal"]) == ("exit-house", "reach-lab")
    snapshot = env.unwrapped.snapshot()
    assert (env.reset(seed=0)[1]["start"], guide_to_the_end(env)["goal"]) == (
        "bedroom",
        "exit-house",
    )
    env.reset(seed=0, options={"goal": None})
    assert guide_to_the_end(env)["end_reason"] == "max_steps"
    assert env.unwrapped.restore(snapshot)[1] == info
    assert guide_to_the_end(env)["is_success"]
    with pytest.raises(UsageError, match="past the goal 'leave-bedroom'"):
        env.reset(options={"start": "route-1", "goal": "leave-bedroom"})


@pytest.mark.parametrize("backend", ["threads", "processes"])
def test_each_env_of_a_vector_has_its_own_goal(backend):
    envs = gym.make_vec("PokegymPractice-v0", 3, obs_type="ram", backend=backend, workers=1)
    options = [{"goal": partial(has_walked, 3)}, {"goal": None, "start": "exit-house"}, None]
    envs.reset(seed=0, options=options)
    rng, ended = np.random.default_rng(0), [False]
    while not ended[0]:
        tiles = envs.apply(lambda env: (env.game_state(), env.episode.progress.tiles)[1])[0]
        *_, ended, _, info = envs.step(rng.integers(1, 5, 3))
    envs.close()
    assert tiles == 2
    assert info["start"].tolist() == ["bedroom", "exit-house", "bedroom"]
    assert info["goal"].tolist()[1:] == [None, "cairn-badge"]


def test_looking_at_the_state_hides_no_milestone_from_an_env_on_threads(make):
    single = make(obs_type="ram", goal="leave-bedroom")
    single.reset(seed=0)
    envs = gym.make_vec("PokegymPractice-v0", 1, obs_type="ram", goal="leave-bedroom")
    envs.reset(seed=0)
    guide, ended = GuidePolicy(), False
    guide.wrap(single)
    while not ended:
        envs.call("game_state")
        ended = single.step(action := guide.act(None, {}))[2]
        assert envs.step([action])[2][0] == ended
    envs.close()


def test_a_function_is_named_by_its_code_and_its_bound_values(make):
    game = make(obs_type="ram").unwrapped.session.game
    goals = is_outside, partial(has_walked, 3), partial(has_walked, 4), lambda s: s.x, lambda s: s.y
    names = [find_goal(game, goal).name for goal in goals]
    assert len(set(names)) == len(goals)
    assert names[0] == find_goal(game, f"{__name__}:is_outside").name
    assert names[0].startswith("user(is_outside#")


def test_a_run_with_a_function_verifies_and_says_whose_goal_it_is(cli, tmp_path):
    policy = seat(find_policy("guide"), "PokegymPractice-v0", goal=is_outside)
    with policy.env, Runner(tmp_path, policy) as runner:
        assert (runner.play().success, runner.result.score) == (True, 1)
    verdict = verify_run(tmp_path)
    assert verdict.ok and verdict.users_goal and "user's own function" in verdict.message
    assert "goal=user(is_outside#" in cli("compare", tmp_path)[1]
    with pytest.raises(UsageError, match="give it again"):
        resuming_env_args(Run(tmp_path), {})


@pytest.mark.parametrize("goal", ["planted:run", {"any": ["planted:run"]}])
def test_a_stored_goal_imports_nothing(make, tmp_path, monkeypatch, goal):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "planted.py").write_text("open('imported', 'w')")
    policy = seat(find_policy("guide"), "PokegymPractice-v0", goal="leave-bedroom")
    with policy.env, Runner("run", policy) as runner:
        runner.play()
        snapshot = policy.env.snapshot()
    manifest = json.loads((tmp_path / "run/manifest.json").read_text())
    manifest["track"]["settings"]["goal"] = snapshot.episode["goal"] = goal
    (tmp_path / "run/manifest.json").write_text(json.dumps(manifest))
    assert not verify_run("run").ok
    with pytest.raises(StateError, match="is a function"):
        make().restore(snapshot)
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("item-nets", "Did you mean 'item-net'"),
        ("any(catch, wim-battle)", "Did you mean 'win-battle'"),
        ("all(catch", "Unknown goal"),
        ({"all": []}, "takes a list of goals"),
        ("any(" * 400 + "catch" + ")" * 400, "Unknown goal"),
        (lambda: True, r"must take \(state\)"),
        (lambda state: 1 / 0, "raised ZeroDivisionError"),
        ("any(party-1, reach-bedroom)", "past the goal"),
    ],
    ids=range(8),
)
def test_a_bad_goal_names_the_cause(make, goal, message):
    with pytest.raises(UsageError, match=message):
        make(goal=goal).reset()
