import json
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
import torch

from pokegym import UsageError
from pokegym.policies.network_files import load_network
from pokegym.runs import seeds
from pokegym.runs.catalog import find_policy
from pokegym.runs.seating import seat
from pokegym.train import trainer
from pokegym.train.history import History, Point
from pokegym.train.learner import open_envs
from pokegym.train.sb3 import Sb3Learner
from tests.train.tiny import curves, tiny


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    trainer.train(tiny(), folder)
    return folder


def test_a_run_leaves_curves_and_a_policy_that_is_no_pickle(trained):
    found = curves(trained)
    assert found["validation/success_rate"] == found["rollout/reward"] == [32, 64]
    assert {"reward/tiles", "train/value_loss", "rollout/steps_per_second"} < set(found)
    card = json.loads((trained / "policy.json").read_text())
    assert np.load(trained / card["weights"], allow_pickle=False)["actor.2.bias"].shape == (9,)
    assert len(list(trained.glob("weights-*"))) == 1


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
    assert tiny(seed=1).recipe == recipe
    assert recipe not in (tiny(width=8).recipe, tiny(env_args={"rewards": {"tiles": 0}}).recipe)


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


@pytest.mark.parametrize(
    ("pattern", "spoil", "message"),
    [
        ("weights-*", lambda data: data[:-9], "does not match the checksum"),
        ("policy.json", lambda data: data[:50], "is damaged"),
        ("policy.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "newer pokegym"),
        ("policy.json", lambda data: data.replace(b'"width": 16', b'"width": 8'), "does not fit"),
    ],
)
def test_a_damaged_policy_is_refused(trained, tmp_path, pattern, spoil, message):
    for path in [trained / "policy.json", *trained.glob("weights-*")]:
        data = path.read_bytes()
        (tmp_path / path.name).write_bytes(spoil(data) if path.match(pattern) else data)
    with pytest.raises(UsageError, match=message):
        load_network(tmp_path)


def test_a_run_is_never_overwritten_or_resumed_with_other_settings(trained):
    before = (trained / "config.yaml").read_bytes()
    with pytest.raises(UsageError, match="Add --resume"):
        trainer.train(tiny(), trained)
    with pytest.raises(UsageError, match="seed = 0; it cannot resume as 1"):
        trainer.train(tiny(seed=1), trained, resume=True)
    assert (trained / "config.yaml").read_bytes() == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_resumes_and_leaves_no_worker(cli, tmp_path, number):
    config, folder = tmp_path / "tiny.yaml", tmp_path / "run"
    config.write_text(tiny(steps=10**6, test_episodes=0).to_yaml())
    command = [sys.executable, "-m", "pokegym", "train", config, "--out", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not (folder / "checkpoint.pt").exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(number)
        errors = process.communicate()[1]
    assert ("--resume" in errors) == (number != signal.SIGKILL)
    assert "Traceback" not in errors
    alive = psutil.wait_procs(workers, timeout=10)[1]
    assert workers
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    steps = torch.load(folder / "checkpoint.pt", weights_only=True)["steps"]
    assert cli("train", "--resume", "--out", folder, "--steps", steps + 32)[0] == 0
    assert torch.load(folder / "checkpoint.pt", weights_only=True)["steps"] == steps + 32
    assert trainer.saved_config(folder) == tiny(steps=steps + 32, test_episodes=0)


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
        (["--resume"], "needs --out"),
        (["--resume", "--out", "nowhere"], "no training run"),
    ],
)
def test_bad_input_is_one_line_and_leaves_no_folder(
    cli, empty_home, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    status, _, errors = cli("train", *arguments)
    assert (status, errors.count("\n")) == (1, 1)
    assert message in errors
    assert not (tmp_path / "runs").exists()


def test_the_history_has_the_curves_and_survives_a_resume(tmp_path):
    trainer.train(tiny(), tmp_path)
    trainer.train(tiny(steps=96), tmp_path, resume=True)
    history = History.read(tmp_path / "history.json")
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
    card = trainer.train(tiny(steps=10**9, minutes=0.001), tmp_path)
    assert card.steps < 10**6
    assert History.read(tmp_path / "history.json").validations[-1].seconds >= 0.06


def test_validation_comes_early_once_training_episodes_meet_the_mark(tmp_path):
    validation = {"episodes": 2, "every": 10**6, "stop_at": 0}
    card = trainer.train(tiny(steps=10**5, validation=validation), tmp_path)
    assert 50 * 12 <= card.steps < 50 * 12 + 32
