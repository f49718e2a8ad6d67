import json
from collections import Counter

import pytest

from pokegym import UsageError
from pokegym.policies.baselines import GuidePolicy
from pokegym.train import trainer
from pokegym.train.backends.protocol import open_envs
from pokegym.train.curriculum import Archive, CurriculumStarts
from tests.train.tiny import curves, tiny


def starts_of(env, episodes):
    """Counts the last milestone behind each episode's start."""
    found = Counter()
    for episode in range(episodes):
        env.reset(seed=None if episode else 0)
        found[("bedroom", *env.unwrapped.episode.progress.start_milestones)[-1]] += 1
    return found


def play(env, waits):
    guide = GuidePolicy()
    guide.wrap(env)
    env.reset(seed=0, options={"start": "bedroom"})
    for _ in range(waits):
        env.step(0)
    while not env.unwrapped.episode.end_reason:
        env.step(guide.act(None, {}))


def caller(*envs):
    return lambda method, *arguments: [getattr(env, method)(*arguments) for env in envs]


def test_milestone_starts_lie_between_the_start_and_the_goal(make):
    env = make(obs_type="ram", start="leave-bedroom", goal="route-1")
    found = starts_of(CurriculumStarts(env, "milestones", 0.5), 60)
    assert set(found) == {"leave-bedroom", "exit-house", "get-starter"}
    assert 20 < found["leave-bedroom"] < 40
    assert starts_of(CurriculumStarts(env, "milestones", 0.5), 60) == found
    assert starts_of(CurriculumStarts(env, ["exit-house"], 0), 5) == {"exit-house": 5}
    with pytest.raises(UsageError, match="past the goal"):
        CurriculumStarts(env, ["hilltop-gym"], 0)


def test_envs_share_the_best_snapshots_and_a_resumed_training_has_them(make, tmp_path):
    slow, quick, idle, later = (
        CurriculumStarts(make(obs_type="ram", goal="get-starter"), "reached", 0) for _ in range(4)
    )
    assert starts_of(idle, 3) == {"bedroom": 3}
    play(slow, waits=30)
    play(quick, waits=0)
    best = {name: each.emulator_state for name, each in quick.compare_starts({})[0].items()}
    Archive(tmp_path).exchange(caller(slow, quick, idle))
    Archive(tmp_path).exchange(caller(later))
    for env in (slow, idle, later):
        assert {
            name: each.emulator_state for name, each in env.compare_starts({})[0].items()
        } == best
    assert set(starts_of(later, 12)) == {"leave-bedroom", "exit-house"}


def test_a_curriculum_is_an_aid_and_never_moves_a_scored_start(cli, tmp_path):
    config = tiny(curriculum={"starts": ["route-1"], "own_start": 0}, test_episodes=1)
    for training in (True, False):
        with open_envs(config, 1, training) as envs:
            envs.reset(seed=0)
            (behind,) = envs.apply(lambda env: env.unwrapped.episode.progress.start_milestones)
        assert ("route-1" in behind) == training
    (tmp_path / "run.yaml").write_text(config.to_yaml())
    assert cli("train", tmp_path / "run.yaml", "--out", tmp_path / "run")[0] == 0
    report = json.loads((tmp_path / "run/test/report.json").read_text())
    assert report["aids"] == ["curriculum of given starts"]
    assert "start" not in report["track"]["settings"]


@pytest.mark.slow
def test_training_keeps_the_snapshots_that_its_envs_reach(tmp_path):
    env_args = {"view": "options", "max_steps": 60, "goal": "route-1"}
    config = tiny(algorithm="masked-ppo", env_args=env_args, curriculum={"starts": "reached"})
    assert trainer.train(config, tmp_path).aids == ("curriculum of own snapshots",)
    assert (tmp_path / "curriculum/leave-bedroom.snapshot").is_file()


@pytest.mark.parametrize("starts", ["milestones", "reached"])
def test_a_curriculum_with_no_start_to_offer_is_refused(make, starts):
    with pytest.raises(UsageError, match="between the start and the goal"):
        CurriculumStarts(
            make(obs_type="ram", start="leave-bedroom", goal="exit-house"), starts, 0.5
        )


def shares(env):
    env.reset(seed=0)
    found = Counter(env.reset()[1]["start"] for _ in range(300))
    return {name: count / 300 for name, count in found.items()}


def test_weights_follow_their_schedules(make):
    starts = {"exit-house": {0: 3, 100: 0}, "route-1": 1}
    env = CurriculumStarts(make(obs_type="ram"), starts, own_start={100: 0, 200: 1})
    assert shares(env) == pytest.approx({"exit-house": 0.75, "route-1": 0.25}, abs=0.07)
    env.follow_training(150, {})
    assert shares(env) == pytest.approx({"bedroom": 0.5, "route-1": 0.5}, abs=0.07)


def test_starts_from_which_the_agent_fails_come_more_often(make, tmp_path):
    (plain := make(obs_type="ram")).reset(seed=0)
    for name in "ab":
        plain.snapshot().save(tmp_path / f"{name}.snapshot")
    env = CurriculumStarts(plain, [str(tmp_path), "route-1"], 0, prioritize_failures=True)
    env.follow_training(0, {"a.snapshot": 1.0, "route-1": 0.5})
    expected = {"a.snapshot": 0.03, "b.snapshot": 0.64, "route-1": 0.33}
    assert shares(env) == pytest.approx(expected, abs=0.07)


def test_each_start_has_its_curve_and_the_training_moves_the_schedule(tmp_path):
    starts = {"exit-house": {31: 1, 32: 0}, "route-1": {31: 0, 32: 1}}
    trainer.train(tiny(curriculum={"starts": starts, "own_start": 0}, steps=96), tmp_path)
    found = curves(tmp_path)
    assert found["start_success/exit-house"] == found["start_share/exit-house"] == [32, 64, 96]
    assert found["start_success/route-1"] == [96]
