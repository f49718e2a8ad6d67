import gymnasium as gym
import numpy as np
import pytest
import torch

from pokegym import StateError, UsageError
from pokegym.emulators import Button
from pokegym.evaluation.find_policy import find_policy
from pokegym.evaluation.history import History
from pokegym.evaluation.report import Report
from pokegym.games.session import Press
from pokegym.policies import Policy
from pokegym.policies.network.files import load_network
from pokegym.recording.attach import seat
from pokegym.recording.runner import Runner
from pokegym.train import final_test, train, trainer
from pokegym.train.imitation import dataset
from pokegym.train.imitation.dataset import Dataset
from pokegym.train.imitation.demonstrations import decisions, recorded_runs
from tests.train.tiny import curves, tiny

HOUSE = {"goal": "exit-house", "max_steps": 40}
PLAN = {"guide_steps": 256, "epochs": 20, "dagger_steps": 768, "batch_size": 64}
TAUGHT = {
    "env_args": HOUSE,
    "steps": 1_152,
    "num_envs": 4,
    "width": 32,
    "bins": 2,
    "imitation": PLAN,
    "ppo": {"n_steps": 16, "batch_size": 32, "learning_rate": 1e-4},
    "validation": {"episodes": 4, "every": 10**6},
    "test_episodes": 5,
}


def prefix(**changes):
    return tiny(**TAUGHT | changes)


def stages(folder):
    return [(p.stage, p.steps) for p in History.read(folder / "history.json").validations]


@pytest.mark.slow
def test_one_config_clones_corrects_and_fine_tunes(tmp_path):
    metadata = trainer.train(prefix(), tmp_path)
    assert stages(tmp_path) == [("clone", 256), ("dagger", 1_024), ("ppo", 1_152)]
    assert {"imitation/loss", "imitation/agreement", "train/value_loss"} < set(curves(tmp_path))
    assert load_network(tmp_path / "imitation")[1].name == "imitation"
    network, random = final_test.score(prefix(), metadata, tmp_path)
    assert network.policy.name == "imitation + ppo"
    assert network.aids == ("guide's demonstrations", "guide's corrections")
    assert network.success_rate >= 0.8 > 0.2 >= random.success_rate


@pytest.mark.slow
def test_the_anchor_keeps_what_ppo_would_unlearn(tmp_path):
    def loss(anchor):
        config = prefix(
            env_args=HOUSE | {"rewards": {"tiles": -1, "milestones": -1}},
            imitation=PLAN | {"dagger_steps": 0, "anchor": anchor},
            ppo={"n_steps": 16, "batch_size": 32, "learning_rate": 2e-3},
        )
        trainer.train(config, tmp_path / str(anchor))
        rows = np.load(tmp_path / str(anchor) / "lessons/from-0.npz")["rows"]
        seen = rows["observation"]
        batch = {name: torch.tensor(seen[name].copy()) for name in seen.dtype.names}
        logits, _ = load_network(tmp_path / str(anchor))[0](batch)
        return torch.nn.functional.cross_entropy(logits, torch.tensor(rows["action"].copy())).item()

    assert loss(10) < loss(0) / 2


@pytest.mark.slow
@pytest.mark.parametrize("stop_at", [100, 500, 1_100])
def test_each_stage_resumes(tmp_path, monkeypatch, stop_at):
    def interrupt(steps, _):
        if steps >= stop_at:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(prefix(), tmp_path, on_progress=interrupt)
    heard = []
    trainer.train(prefix(), tmp_path, resume=True, on_progress=lambda at, _: heard.append(at))
    assert stop_at - 64 <= heard[0] <= stop_at
    assert stages(tmp_path) == [("clone", 256), ("dagger", 1_024), ("ppo", 1_152)]
    assert sum(len(np.load(path)["rows"]) for path in (tmp_path / "lessons").iterdir()) == 1_024


@pytest.mark.slow
def test_recorded_runs_are_cloned_and_their_seeds_left_out_of_the_test(cli, tmp_path):
    shown = tmp_path / "shown"
    words = "--episodes", 12, "--workers", 1, "--env-arg", "goal=exit-house", "--out", shown
    assert cli("eval", "PokegymPractice-v0", "--policy", "guide", *words)[0] == 0
    config = prefix(imitation={"clone": str(shown), "epochs": 60, "batch_size": 64}, steps=64)
    metadata = trainer.train(config, tmp_path / "run")
    assert stages(tmp_path / "run") == [("clone", 0), ("ppo", 64)]
    assert metadata.aids == ("recorded demonstrations",)
    final_test.score(config, metadata, tmp_path / "run", skip_baselines=True)
    report = Report.read(tmp_path / "run/test/report.json")
    assert [episode.seed for episode in report.episodes] == [12, 13, 14, 15, 16]
    assert report.success_rate >= 0.6


def test_real_time_play_teaches_each_decision_once(tmp_path):
    person = seat(Policy(), "PokegymPractice-v0", obs_type="ram")
    with person.env, Runner(tmp_path, person) as runner:
        for button in [Button.NONE] * 5 + [Button.B] * 3 + [Button.NONE] + [Button.B]:
            runner.press(Press(button, 2, 2))
    config = prefix(imitation={"clone": [str(tmp_path)]})
    (run,) = recorded_runs(config)
    assert [(press.step, press.action) for press in decisions(run, config)] == [(6, 6), (10, 6)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"backend": "rllib"}, "imitation needs backend sb3"),
        ({"env_args": {"view": "skills"}}, "view cannot be skills"),
        ({"env_args": {"view": "options"}, "imitation": {"clone": "x"}}, "cannot be options"),
        ({"imitation": {"guide_steps": 9, "patience": 3}}, "patience needs imitation.dagger_steps"),
        ({"imitation": PLAN | {"starter": "mew"}}, "Unknown starter 'mew'"),
        ({"imitation": PLAN | {"prioritize": True}, "algorithm": "recurrent-ppo"}, "prioritize"),
        ({"imitation": PLAN | {"dataset_gib": 0.001}}, "fit in its 0.001 GiB"),
        ({"steps": 1_000}, "at least the 1,024 that imitation plays"),
        ({"imitation": {"dagger": 5}}, "imitation.dagger_steps"),
        ({"imitation": {"clone": "nowhere"}}, "nowhere is not a folder"),
        ({"imitation": {"guide_steps": 10**7}, "steps": 10**7}, "fit in its 2 GiB"),
    ],
)
def test_a_bad_plan_is_refused_before_anything_is_written(tmp_path, changes, message):
    with pytest.raises(UsageError, match=message):
        trainer.train(prefix(**changes), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_without_ppo_it_is_called_imitation(tmp_path):
    trainer.train(prefix(steps=256, imitation=PLAN | {"dagger_steps": 0}), tmp_path)
    assert find_policy(str(tmp_path)).profile.name == "imitation"


def test_missed_lessons_come_up_more_often_and_a_damaged_file_is_named(tmp_path):
    space = gym.spaces.Dict(x=gym.spaces.Box(0, 255, (1,), np.uint8))
    kept, numbers = Dataset(space, 100), np.arange(100)
    kept.add({"x": numbers[:, None]}, numbers % 9, missed=numbers < 50)
    kept.save(tmp_path)
    (again := Dataset(space, 100)).load(tmp_path, 100)
    seen, actions = zip(
        *(again.take(again.draw(100, np.random.default_rng(n))) for n in range(40)), strict=True
    )
    drawn = np.array([each["x"][:, 0] for each in seen])
    assert np.array_equal(drawn % 9, actions)
    assert np.mean(drawn < 50) == pytest.approx(0.5 + dataset._MISSED_SHARE / 2, abs=0.03)
    rows = np.load(path := tmp_path / "from-0.npz")["rows"]
    (no_button := rows.copy())["action"] = 9
    for spoilt in (None, rows[:0], np.tile(rows, 10_000), numbers, no_button):
        path.write_bytes(b"PK") if spoilt is None else np.savez_compressed(path, rows=spoilt)
        with pytest.raises(StateError, match=r"from-0\.npz is missing or damaged"):
            Dataset(space, 100).load(tmp_path, 100)


@pytest.mark.slow
def test_masks_memory_and_wrappers_learn_the_guides_way_out(cli, tmp_path):
    flags = "--env-arg", "goal=exit-house", "--episodes", 3, "--workers", 1, "--no-tensorboard"
    cli("eval", "PokegymPractice-v0", "--policy", "guide", *flags, "--out", tmp_path / "shown")
    plan = {"clone": ["guide", str(tmp_path / "shown")], "guide_steps": 512, "dagger_steps": 512}
    config = {
        "env": "PokegymPractice-v0",
        "env_args": {"goal": "exit-house", "max_steps": 60},
        "algorithm": "masked-recurrent-ppo",
        "actions": ["right", "left", "down", "up", "a"],
        "frame_stack": 2,
        "imitation": plan | {"epochs": 30, "batch_size": 128},
        "ppo": {"n_steps": 32, "learning_rate": 1e-5},
        "num_envs": 2,
        "steps": 1_088,
        "width": 32,
        "validation": {"episodes": 2},
        "test_episodes": 10,
    }
    train(config, tmp_path / "own")
    train({"steps": 1_152}, tmp_path / "own", resume=True)
    assert Report.read(tmp_path / "own/test").success_rate >= 0.9
    assert Report.read(tmp_path / "own/random").success_rate <= 0.2


def test_a_stretch_stays_within_its_episode_and_skips_what_has_no_label():
    dataset = Dataset(gym.spaces.Dict(x=gym.spaces.Box(0, 99, (1,))), 9, ordered=True)
    latest = np.array([-1, -1])
    for step, actions in enumerate(([1, 2], [-1, 3], [4, 5], [6, 7])):
        latest = dataset.add({"x": [[step], [10 + step]]}, np.array(actions), False, latest)
        latest[1] = -1 if step == 1 else latest[1]
    stretches = [dataset.leading_to(row, 16) for row in latest]
    assert [dataset.take(np.array(rows[1:]))[1].tolist() for rows in stretches] == [
        [1, 4, 6],
        [5, 7],
    ]
    assert [rows[0] for rows in stretches] == [-1, -1]
    assert dataset.leading_to(latest[0], 1) == stretches[0][-2:]
