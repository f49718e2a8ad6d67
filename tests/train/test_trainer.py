import json
import signal
import subprocess
import sys
import time
import warnings

import numpy as np
import psutil
import pytest
import torch

from pokegym import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.evaluation.history import History, Point
from pokegym.recording import seeds
from pokegym.recording.attach import seat
from pokegym.train import trainer
from pokegym.train.backends.protocol import open_envs
from pokegym.train.backends.sb3 import Sb3Learner
from pokegym.train.storage.folder import saved_config
from tests.train.tiny import curves, tiny


def test_a_training_leaves_curves_and_a_policy_that_is_no_pickle(trained):
    found = curves(trained)
    assert found["validation/success_rate"] == found["rollout/reward"] == [32, 64]
    assert {"reward/tiles", "train/value_loss", "rollout/steps_per_second"} < set(found)
    metadata = json.loads((trained / "policy.json").read_text())
    assert np.load(trained / metadata["weights"], allow_pickle=False)["actor.2.bias"].shape == (9,)
    assert len(list(trained.glob("weights-*"))) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "env_args"),
    [
        ("ppo", {"obs_type": "both"}),
        ("masked-ppo", {"view": "options"}),
        ("recurrent-ppo", {"view": "skills"}),
    ],
)
def test_the_exported_network_is_the_one_that_learned(algorithm, env_args):
    config = tiny(algorithm=algorithm, env_args={"max_steps": 12, **env_args})
    with open_envs(config, 2) as envs:
        learner = Sb3Learner(config, envs)
        learner.model.learn(32)
        observations, _ = envs.reset(seed=0)
        with torch.no_grad():
            logits, _ = learner.network()({k: torch.tensor(v) for k, v in observations.items()})
        policy = learner.model.policy
        features = policy.extract_features(policy.obs_to_tensor(observations)[0])
        if algorithm == "recurrent-ppo":
            features = policy.lstm_actor(features[None])[0][0]
        expected = policy.action_net(policy.mlp_extractor.forward_actor(features))
    assert torch.allclose(logits, expected, atol=1e-6)
    assert logits.abs().max() > 0


def test_seeds_share_a_recipe_and_ablations_do_not(trained):
    recipe = find_policy(str(trained)).profile.settings["recipe"]
    assert tiny(seed=1).recipe() == recipe
    assert recipe != tiny(width=8).recipe()
    assert recipe != tiny(env_args={"rewards": {"tiles": 0}}).recipe()


def test_training_never_plays_a_test_or_validation_seed():
    def listen(env):
        env.heard = []
        env.listeners.append(lambda event: env.heard.append(getattr(event, "seed", None)))

    with open_envs(tiny(), 2) as envs:
        envs.apply(listen)
        Sb3Learner(tiny(), envs).model.learn(64)
        played = [seed for heard in envs.get_attr("heard") for seed in heard if seed is not None]
    assert len(set(played)) == len(played) > 4
    assert min(played) >= seeds.TRAINING.start


def test_the_policy_plays_another_game_where_the_spaces_match(trained):
    policy = seat(find_policy(str(trained)), "PokegymPracticeGBA-v0")
    with policy.env as env:
        policy.reset(0)
        assert policy.act(*env.reset(seed=0)) in env.action_space
    with pytest.raises(UsageError, match=r"reads 'bag' as \(6,\), but in this env it is missing"):
        seat(find_policy(str(trained)), "PokegymPractice-v0", obs_type="screen")


def interrupt(folder, number, *arguments):
    """Signals a training after some validations. Returns its errors, workers and their memory."""

    def validations():
        return len(History.read(path).validations) if path.exists() else 0

    path = folder / "history.json"
    command = [sys.executable, "-m", "pokegym", "train", *arguments, "--out", folder]
    enough = validations() + 3
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while validations() < enough:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        main = psutil.Process(process.pid)
        workers = main.children(recursive=True)
        memory = sum(each.memory_info().rss for each in (main, *workers))
        process.send_signal(number)
        return process.communicate()[1], workers, memory


@pytest.mark.slow
@pytest.mark.parametrize("core", ["native", "pyboy"], ids=["threads", "processes"])
def test_an_interrupted_or_killed_training_resumes_as_it_was(cli, tmp_path, core):
    wanted = tiny(steps=10**6, test_episodes=0)
    wanted = wanted.model_copy(update={"env_args": wanted.env_args | {"core": core}})
    config, folder = tmp_path / "tiny.yaml", tmp_path / "training"
    config.write_text(wanted.to_yaml())
    arguments, steps, uses, sizes = [config], 0, [], []
    for number in (signal.SIGINT, signal.SIGKILL, signal.SIGTERM):
        errors, workers, memory = interrupt(folder, number, *arguments)
        assert ("--resume" in errors) == (number != signal.SIGKILL)
        assert "Traceback" not in errors
        alive = psutil.wait_procs(workers, timeout=10)[1]
        assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
        assert saved_config(folder) == wanted
        before, steps = steps, torch.load(folder / "checkpoint.pt", weights_only=True)["steps"]
        assert steps > before
        uses.append((len(workers), memory))
        sizes.append((folder / "checkpoint.pt").stat().st_size)
        (folder / f".checkpoint.pt.{number}.partial").touch()  # as a kill in mid-write leaves
        arguments = ["--resume"]

    (workers, memory), *resumed = uses
    assert bool(workers) == (core == "pyboy")
    assert resumed == [(workers, pytest.approx(memory, rel=0.15))] * 2
    assert max(sizes) < 1.1 * min(sizes)
    status, output, _ = cli("train", "--resume", "--out", folder, "--steps", steps + 32)
    assert status == 0 and f"from step {steps:,}" in output
    assert torch.load(folder / "checkpoint.pt", weights_only=True)["steps"] == steps + 32
    validated = [point.steps for point in History.read(folder / "history.json").validations]
    assert validated == sorted(set(validated))
    kinds = sorted(path.name.partition("-")[0] for path in folder.iterdir() if path.name != ".lock")
    assert kinds == [
        "checkpoint.pt", "config.yaml", "history.json", "policy.json", "progress.csv",
        "tensorboard", "visits.npz", "weights",
    ]  # fmt: skip


@pytest.mark.slow
def test_after_a_term_fails_the_same_command_can_be_given_again(cli, tmp_path, monkeypatch):
    def train(value):
        source = "import pokegym\nclass Mine(pokegym.RewardTerm):\n def __call__(*_): return "
        (tmp_path / "mended.py").write_text(source + value)
        monkeypatch.delitem(sys.modules, "mended", raising=False)
        term = "--env-arg", "rewards.mended:Mine=0.5", "--set", "ppo.batch_size=256"
        return cli("train", "tiny.yaml", *term, "--out", "random")  # also a policy's name

    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny.yaml").write_text(tiny(steps=32, test_episodes=1).to_yaml())
    status, _, errors = train("[][0]")
    assert (status, errors.count("\n")) == (1, 1)
    assert "IndexError" in errors and "mended.py, line 3" in errors
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        assert train("1")[0] == 0
    assert curves(tmp_path / "random")["reward/mine"] == [32]
    assert json.loads((tmp_path / "random/test/report.json").read_text())["policy"]["name"] == "ppo"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name an env"),
        (["PokemonRed-LeaveHouse"], "Did you mean 'PokemonRed-LeaveHouse-v0'"),
        (["PokemonRed-v0"], "pokegym roms import"),
        (["PokegymPractice-v0", "--steps", "many"], "steps: "),
        (["PokegymPractice-v0", "--set", "ppo.gama=0.9"], "Did you mean 'ppo.gamma'"),
        (["PokegymPractice-v0", "--set", "ppo.gamma=2"], "ppo.gamma: "),
        (["PokegymPractice-v0", "--env-arg", "goal=win"], "Unknown goal 'win'"),
        (["."], "is a folder. To go on"),
        (["--resume", "."], "pokegym train --resume --out ."),
        (["mine:Hunt"], "--set task=mine:Hunt"),
        (["PokegymPractice-v0", "--env-arg", "task=mine:Hunt"], "--set task="),
        (["PokegymPractice-v0", "--set", "goal=level-7"], "Did you mean 'env_args.goal'"),
        (["PokegymPractice-v0", "--set", "learning_rate=1"], "Did you mean 'ppo.learning_rate'"),
        (["--resume"], "needs --out"),
        (["--resume", "--out", "nowhere"], "no training to resume"),
    ],
)
def test_bad_input_is_one_line_and_leaves_no_folder(
    cli, empty_home, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    status, output, errors = cli("train", *arguments)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert message in errors
    assert not (tmp_path / "runs").exists()


def test_the_history_has_the_curves_and_survives_a_resume(copied):
    trainer.train(tiny(steps=96), copied, resume=True)
    history = History.read(copied / "history.json")
    assert [point.steps for point in history.validations] == [32, 64, 96]
    assert [(point.steps, point.length) for point in history.rollouts] == [
        (32, 12),
        (64, 12),
        (96, 12),
    ]
    assert sorted(seconds := [point.seconds for point in history.validations]) == seconds


def test_a_long_history_is_thinned_evenly():
    history = History()
    for steps in range(1, 5_001):
        history.add_rollout(Point(steps, 0, "ppo", 0, 0, 0))
    kept = [point.steps for point in history.rollouts]
    assert (len(kept), kept[0], kept[-1]) == (120, 1, 5_000)
    assert max(np.diff(kept)) < 2 * 5_000 / 120


def test_time_ends_a_training_with_a_policy(tmp_path):
    metadata = trainer.train(tiny(steps=10**9, minutes=0.001), tmp_path)
    assert metadata.steps < 10**6
    assert History.read(tmp_path / "history.json").validations[-1].seconds >= 0.06


def test_validation_comes_early_once_training_episodes_meet_the_mark(tmp_path):
    validation = {"episodes": 2, "every": 10**6, "stop_at": 0}
    metadata = trainer.train(tiny(steps=10**5, validation=validation), tmp_path)
    assert 50 * 12 <= metadata.steps < 50 * 12 + 32
