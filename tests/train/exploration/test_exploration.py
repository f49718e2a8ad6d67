import json
import signal

import numpy as np
import pytest
import torch

from pokegym import Snapshot, StateError, UsageError
from pokegym.evaluation.history import History
from pokegym.tasks import Guide
from pokegym.train import train, trainer
from pokegym.train.exploration.curriculum import BackwardCurriculum
from pokegym.train.exploration.explorer import GoExplore
from pokegym.train.exploration.readings import free_place
from pokegym.train.exploration.route import FoundRoute, Waypoint, trace_route
from pokegym.train.sections import Exploration
from pokegym.wrappers.make import make_id
from tests.train.tiny import curves, tiny

GOAL = {"goal": "route-1", "obs_type": "ram"}
UNLIMITED = GOAL | {"max_steps": None, "stall_steps": None}


def explored(env, seed=0):
    explorer, steps = GoExplore(env, 2**31, np.random.default_rng(seed)), 0
    while not explorer.has_won:
        steps += explorer.explore()
        assert steps < 50_000
    return explorer, steps


@pytest.fixture(scope="module")
def found():
    with make_id("PokegymPractice-v0", **UNLIMITED) as env:
        explorer, _ = explored(env.unwrapped)
        return explorer, trace_route(env.unwrapped, 2**31, explorer.best, explorer.moves)


@pytest.fixture
def shaped(make, found):
    def wrap(**settings):
        env = BackwardCurriculum(make(**GOAL), Exploration(route_reward=1, **settings), gamma=0.9)
        assert not env.follow_ppo(0)
        env.follow_route(found[1])
        return env

    return wrap


def test_the_best_trajectory_wins_from_the_start_without_a_restore(make, found):
    env = make(**UNLIMITED)
    env.reset(seed=2**31)
    wins = [env.step(action)[-1]["is_success"] for action in found[0].best]
    assert wins[-1] and not any(wins[:-1])


def test_it_counts_every_step_never_asks_the_guide_and_repeats(make, found, monkeypatch):
    env, presses = make(**UNLIMITED).unwrapped, []
    env.listeners.append(lambda event: presses.append(type(event).__name__))
    monkeypatch.delattr(Guide, "next_button")
    explorer, steps = explored(env)
    assert steps == presses.count("Press") > len(explorer.best)
    assert explorer.best == found[0].best


def test_a_trajectory_begins_a_new_archive(make, found):
    half = found[0].best[: len(found[0].best) // 2]
    again = GoExplore(make(**UNLIMITED).unwrapped, 2**31, np.random.default_rng(), half)
    assert again.milestones and not again.has_won
    assert all(half.startswith(entry.actions) for entry in again.archive.entries.values())


def test_the_route_has_the_milestones_in_order_and_a_way_between_them(found):
    route = found[1]
    names = [name for each in route.waypoints if each.is_milestone for name in each.gains]
    assert names == ["leave-bedroom", "exit-house", "get-starter"]
    assert not route.waypoints[-1].gains
    for before, waypoint, distances in zip(
        route.waypoints, route.waypoints[1:], route.distances[1:], strict=False
    ):
        assert distances[waypoint.place] == 0 < distances[before.place]


def test_without_detours_the_route_leads_straight_to_where_it_won(make):
    env = make(start="exit-house", **UNLIMITED).unwrapped
    explorer, _ = explored(env)
    whole, direct = (
        trace_route(env, 2**31, explorer.best, explorer.moves, detours=each)
        for each in (True, False)
    )
    assert len(whole.waypoints) > 1
    assert (direct.waypoints, direct.distances) == (whole.waypoints[-1:], whole.distances[-1:])

    def distance(start):
        env.reset(seed=2**31, options={"start": start and Snapshot.from_bytes(start)})
        return direct.distances[0][free_place(env.game_state())]

    limit = distance(None)
    assert max(map(distance, direct.starts)) <= limit < max(map(distance, whole.starts))
    assert len(direct.starts) == sum(distance(start) <= limit for start in whole.starts)


def test_a_later_milestone_skips_a_waypoint_and_a_later_item_does_not():
    gains = [("map", False), ("parcel", False), ("town", True), ("badge", True)]
    route = FoundRoute([Waypoint((0, 0, 0), frozenset([n]), m) for n, m in gains], [], [])
    assert route.next_waypoint({"parcel"}) == 0
    assert route.next_waypoint({"town"}) == 3
    assert route.next_waypoint({"badge"}) is None


def test_no_walk_earns_more_than_the_distance_that_it_gains(shaped, found):
    env, rng = shaped(own_start=1), np.random.default_rng(0)
    env.reset(seed=0)
    distances, base = found[1].distances[0], env.unwrapped
    first, paid, seen = distances[free_place(base.game_state())], 0, set()
    for _ in range(60):
        _, reward, _, _, info = env.step(rng.integers(1, 5))
        if base.milestones:
            break
        paid += info["reward_route"]
        seen.add(info["reward_route"])
        assert reward == pytest.approx(sum(v for k, v in info.items() if k.startswith("reward_")))
        assert paid == first - distances[free_place(base.game_state())]
    assert {-1, 1} <= seen


def test_the_goal_pays_what_walking_on_would(shaped, found):
    env = shaped(own_start=1)
    env.reset(seed=2**31)
    assert [env.step(each)[-1] for each in found[0].best][-1]["reward_route"] == pytest.approx(10)


def test_starts_move_back_from_the_end_and_their_episodes_are_short(shaped):
    env = shaped(own_start=0, backward_steps=1000, episode_steps=2)

    def milestones_behind(steps):
        env.follow_ppo(steps)
        env.reset(seed=0)
        return {
            env.reset() and len(env.unwrapped.episode.progress.start_milestones) for _ in range(40)
        }

    assert min(milestones_behind(0)) >= 3 > min(milestones_behind(1000))
    assert [env.step(0)[3] for _ in range(2)] == [False, True]
    assert env.reset(options={"start": "bedroom"})[1]["start"] == "bedroom"
    assert not any(env.step(0)[3] for _ in range(3))


@pytest.mark.slow
def test_a_training_explores_and_then_learns_the_route(tmp_path):
    config = {
        "env": "PokegymPractice-v0",
        "env_args": {"goal": "route-1"},
        "steps": 50_000,
        "algorithm": "masked-ppo",
        "exploration": {"backward_steps": 5_000, "episode_steps": 64},
        "validation": {"every": 10_000, "episodes": 8, "stop_at": 1},
        "test_episodes": 8,
    }
    policy = train(config, tmp_path)
    report = json.loads((tmp_path / "test/report.json").read_text())
    assert sum(each["success"] for each in report["episodes"]) >= 7
    assert policy.profile.name == "exploration + masked-ppo"
    assert "exploration with restores" in policy.profile.aids
    stages = [point.stage for point in History.read(tmp_path / "history.json").rollouts]
    assert stages[0] == "explore" and stages[-1] == "ppo"
    tags = curves(tmp_path)
    assert max(tags["exploration/cells"]) < min(tags["reward/route"])


@pytest.mark.slow
def test_it_resumes_in_either_stage_and_goes_on_to_ppo_without_a_win(tmp_path):
    config = tiny(steps=6_000, exploration={"steps": 5_000}, validation={"episodes": 2})

    def interrupt_at(limit):
        def on_progress(steps, _):
            if steps > limit:
                signal.raise_signal(signal.SIGINT)

        with pytest.raises(KeyboardInterrupt):
            resume = (tmp_path / "config.yaml").exists()
            trainer.train(config, tmp_path, resume=resume, on_progress=on_progress)
        return torch.load(tmp_path / "checkpoint.pt")

    first = interrupt_at(2_500)
    assert first["notes"]["exploration"]["ended_at"] is None
    found = interrupt_at(first["steps"])["notes"]["exploration"]
    assert len(found["moves"]) >= len(first["notes"]["exploration"]["moves"]) > 0
    config = config.model_copy(update={"steps": 8_000})
    later = interrupt_at(7_000)
    assert 5_000 <= later["notes"]["exploration"]["ended_at"] <= later["steps"]
    assert trainer.train(config, tmp_path, resume=True).steps >= 8_000
    later["notes"]["exploration"]["actions"] = "9"
    torch.save(later, tmp_path / "checkpoint.pt")
    with pytest.raises(StateError, match="damaged"):
        trainer.train(config, tmp_path, resume=True)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"exploration": {"steps": 64}}, "must be below steps"),
        ({"exploration": {}, "curriculum": {"starts": "reached"}}, "no curriculum"),
        ({"exploration": {}, "other_envs": "PokegymPracticeGBA-v0"}, "of one game"),
    ],
)
def test_settings_that_do_not_go_with_it_are_refused(changes, words):
    with pytest.raises(UsageError, match=words):
        tiny(**changes)
