"""Pausing, resuming, rewinding, branching and supervising."""

import shutil
from itertools import pairwise

import gymnasium as gym
import pytest

from pokegym import Press, StateError, UsageError
from pokegym.emulators import Button
from pokegym.policies import Policy
from pokegym.recording.folders import branch
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.recording.replay.verify import verify_run
from pokegym.recording.rules import Rules, Storage, Supervision
from pokegym.recording.runner import Runner

EXPLORER = "pokegym.policies.template:Explorer"


def play(folder, policy, until=None, rules=None, seed=0):
    with Runner(folder, policy, seed=seed, rules=rules) as episode:
        return episode.play(lambda: until is not None and episode.steps >= until)


def ram(policy):
    return policy.env.unwrapped.session.emulator.memory.digest()


def test_recording_changes_nothing(player, tmp_path):
    policy = player("random", obs_type="ram", max_steps=80)
    result = play(tmp_path, policy, rules=Rules(storage=Storage(checkpoint_seconds=0.01)))
    recorded = ram(policy)
    observation, info = policy.env.reset(seed=0)
    for _ in range(80):
        observation, _, _, _, info = policy.env.step(policy.act(observation, info))
    assert (ram(policy), info["frames"]) == (recorded, result.frames)


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        (EXPLORER, {}),
        ("guide", {"env_id": "PokegymPractice-v0"}),
        ("random", {"view": "options"}),
        ("random", {"view": "skills"}),
        ("Talker", {}),
    ],
)
def test_a_resumed_run_goes_as_one_that_never_stopped(player, tmp_path, name, keywords):
    keywords |= {"max_steps": 120}
    whole = play(tmp_path / "whole", player(name, **keywords))
    assert play(tmp_path / "parts", player(name, **keywords), until=53) is None
    parts = play(tmp_path / "parts", player(name, **keywords))
    for key in ("trajectory", "milestones", "frames", "turns", "cost_usd", "restores"):
        assert getattr(parts, key) == getattr(whole, key)
    assert Run(tmp_path / "parts").log.count("event") == Run(tmp_path / "whole").log.count("event")


def test_a_policy_that_does_not_repeat_itself_loses_no_press(player, tmp_path):
    policy = player("Unrepeatable")
    play(tmp_path, policy, until=40)
    before = ram(policy)
    with Runner(tmp_path, policy) as episode:
        assert (episode.steps, ram(policy)) == (40, before)


def test_a_rewind_takes_memory_back_and_refunds_nothing(player, tmp_path):
    policy = player("Talker")
    with Runner(tmp_path, policy) as episode:
        episode.play(lambda: len(policy.history) == 3)
        step, then = episode.steps, (ram(policy), policy.get_state(), episode.observation)
        episode.play(lambda: len(policy.history) == 8)
        later, frames = episode.steps, episode.info["frames"]
        episode.rewind(step)
        assert (ram(policy), policy.get_state(), episode.observation) == then
        result = episode.finish()
    assert (result.steps, result.frames, result.turns) == (later + 1, frames, 8)
    assert result.cost_usd == pytest.approx(0.008)
    assert "rollback" in result.aids
    assert verify_run(Run(tmp_path)).ok


def test_a_rewind_does_not_outlast_the_limit(player, tmp_path):
    with Runner(tmp_path, player(max_steps=10)) as episode:
        episode.play()
        episode.rewind(2)
        assert episode.result.end_reason == "max_steps"
    assert verify_run(Run(tmp_path)).ok


def test_every_step_is_reached_with_and_without_checkpoints(player, share, tmp_path):
    policy, seen = player("random", max_steps=None), {}
    with Runner(tmp_path / "run", policy) as episode:
        for back in (7, 25, 21, None):  # the third goes to a step that is itself a restore
            for _ in range(20):
                episode.step()
                seen[episode.steps] = ram(policy)
            if back:
                episode.rewind(back)
                seen[episode.steps] = seen[back]
    for folder in (tmp_path / "run", share(tmp_path / "run")):
        with Replay(Run(folder)) as replay:
            for step in (83, 1, 63, 22, 21, 50, 42, 20):
                replay.seek(step)
                assert replay.env.session.emulator.memory.digest() == seen[step]
                assert replay.env.episode.progress.steps == step


def test_a_damaged_checkpoint_only_costs_time(player, tmp_path):
    play(tmp_path, player(), until=50)
    Run(tmp_path).checkpoints[-1].path.write_bytes(b"PK")
    assert play(tmp_path, player()).success


def test_a_branch_stands_alone_and_repeats_its_parent(player, tmp_path):
    first = play(tmp_path / "a", player(EXPLORER, max_steps=100))
    branch(tmp_path / "a", 37, tmp_path / "b")
    shutil.rmtree(tmp_path / "a")
    second = play(tmp_path / "b", player(EXPLORER, max_steps=100))
    assert second.trajectory == first.trajectory
    assert (second.aids, Run(tmp_path / "b").manifest.parent.step) == (("branch",), 37)


def test_another_policy_takes_over_a_branch(player, tmp_path):
    play(tmp_path / "a", player(EXPLORER), until=60)
    guide = player()
    with pytest.raises(UsageError, match="another policy"):
        play(tmp_path / "a", guide)
    branch(Run(tmp_path / "a"), 45, tmp_path / "b", profile=guide.profile)
    assert play(tmp_path / "b", guide).success
    run = Run(tmp_path / "b")
    assert (run.manifest.parent.policy.name, verify_run(run).ok) == ("explorer", True)
    with pytest.raises(UsageError, match="steps 0 to 60"):
        branch(Run(tmp_path / "a"), 61, tmp_path / "c")


def test_an_agent_presses_saves_and_loads(player, make, share, tmp_path):
    other = make("PokegymPracticeGBA-v0").unwrapped
    other.reset(seed=5)
    with Runner(tmp_path / "run", player(Policy())) as episode:
        episode.press(Press(Button.UP | Button.B, 3, 5), Button.LEFT)
        saved = episode.checkpoint("here")
        episode.apply(2)
        episode.load(saved.path)
        episode.load(other.snapshot())
        episode.apply(1)
        episode.instruct("Go north.")
    run = Run(tmp_path / "run")
    assert [entry["to"] for entry in run.log.entries("restore")] == [2, None]
    assert run.manifest.aids == ("rollback", "outside state", "steering")
    assert verify_run(run).ok
    with pytest.raises(StateError, match="no presses made"):
        verify_run(Run(share(run.folder)))


def test_a_run_from_a_file_of_ones_own_verifies(player, tmp_path):
    play(tmp_path / "a", player(), until=30)
    policy = player(start=Run(tmp_path / "a").checkpoints[-1].path, max_steps=30)
    play(tmp_path / "b", policy)
    shutil.rmtree(tmp_path / "a")
    assert "an outside state" in verify_run(Run(tmp_path / "b")).message


def test_checkpoints_stay_within_their_limit_and_keep_the_milestones(player, tmp_path):
    storage = Storage(checkpoint_seconds=0, checkpoint_megabytes=0.3)
    result = play(
        tmp_path,
        player(max_steps=100),
        None,
        Rules(storage=storage),
    )
    kept = Run(tmp_path).checkpoints
    assert (
        0.25e6 < sum(path.stat().st_size for path in (tmp_path / "checkpoints").iterdir()) < 0.3e6
    )
    assert {c.name: c.step for c in kept if c.reason == "milestone"} == result.milestones
    assert max(b.step - a.step for a, b in pairwise(kept)) < 20
    assert all(checkpoint.thumbnail.exists() for checkpoint in kept)


def supervised(rollbacks, **more):
    return Rules(supervisor=Supervision(rollbacks=rollbacks, **more))


def test_a_stall_goes_back_to_the_last_milestone_with_all_notes(player, tmp_path):
    policy = player("Sleeper", options={"naps": 2}, stall_steps=30, goal="route-1")
    assert play(tmp_path, policy, 60, supervised(3)) is None
    result = play(tmp_path, policy, None, supervised(3))
    restores = list(Run(tmp_path).log.entries("restore"))
    assert [entry["to"] for entry in restores] == [result.milestones["exit-house"]] * 2
    assert [kind for kind, _ in policy.notes] == ["stall", "stall", "recovered"]
    assert "back to exit-house: retry 2 of 3" in policy.notes[1][1]
    assert result.success
    assert result.milestones["get-starter"] > restores[-1]["step"]
    assert verify_run(Run(tmp_path)).ok


@pytest.mark.parametrize(
    ("rules", "limit", "end", "restores"),
    [
        (Rules(), 500, "stalled", 0),
        (supervised(2), 500, "stalled", 2),
        (supervised(9), 60, "max_steps", 1),
    ],
)
def test_rollbacks_and_steps_are_capped(player, tmp_path, rules, limit, end, restores):
    policy = player("Sleeper", options={"naps": 99}, stall_steps=30, max_steps=limit)
    result = play(tmp_path, policy, None, rules)
    assert (result.end_reason, result.restores) == (end, restores)
    assert result.steps <= limit


def test_exploring_well_is_no_stall(player, tmp_path):
    result = play(tmp_path, player(goal="route-1"), None, supervised(3, stall_steps=12))
    assert result.success
    assert result.restores == 0


def test_a_blackout_is_rolled_back(player, tmp_path):
    """Straight to the gym, with no training."""
    policy = player(Policy(), view="skills", start="win-battle", stall_steps=None)
    with Runner(tmp_path, policy, seed=0, rules=supervised(1)) as episode:
        episode.apply({"skill": "goto_map", "name": "Gym"})
        while not episode.recorder.restores and episode.result is None:
            state = episode.base.game_state()
            if state.battle or state.dialog or state.menu:
                episode.press(Button.A)
            elif state.map_name != "Gym":
                episode.apply({"skill": "goto_map", "name": "Gym"})
            else:
                episode.apply({"skill": "talk_to", "person": state.people[0].id})
        (restore,) = episode.recorder.restores
        assert (restore["reason"], restore["to"] > 0) == ("blackout", True)
        assert all(member.hp for member in episode.base.game_state().party)
    assert verify_run(Run(tmp_path)).ok


@pytest.mark.parametrize(("call", "key"), [("emit", "step"), ("end_turn", "number")])
def test_a_key_that_the_log_would_overwrite_is_refused(player, tmp_path, call, key):
    policy = player()
    with Runner(tmp_path, policy), pytest.raises(UsageError, match=repr(key)):
        getattr(policy.journal, call)("plan", **{key: 3})


def test_a_wrapper_keeps_its_memory_in_snapshots(make):
    class Natural(gym.Wrapper):
        count = 0

        def get_state(self):
            return self.count

        def set_state(self, state):
            self.count = state

    env = Natural(make())
    env.unwrapped.attachments["tally"] = env
    env.reset(seed=0)
    snapshot, env.count = env.unwrapped.snapshot(), 5
    env.unwrapped.restore(snapshot)
    assert env.count == 0


def test_two_writers_cannot_share_a_folder(player, tmp_path):
    with Runner(tmp_path, player()) as episode:
        episode.step()
        with pytest.raises(UsageError, match="being written already"):
            Runner(tmp_path, player())
        assert Run(tmp_path).steps == 1


def test_a_folder_with_other_files_is_left_alone(player, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UsageError, match="other files"):
        Runner(tmp_path, player())


def test_a_policys_own_wrapper_can_end_the_episode(player, tmp_path):
    class Limited(Policy):
        def wrap(self, env):
            return gym.wrappers.TimeLimit(env, 5)

        def act(self, observation, info):
            return 0

    result = play(tmp_path, player(Limited(), obs_type="ram"))
    assert (result.steps, result.end_reason) == (5, "wrapper")
    assert verify_run(tmp_path).ok
