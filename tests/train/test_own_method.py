"""A method of the user's: wrappers, networks and hyperparameters, from a config or from Python."""

import csv
import inspect
import json
import subprocess
import sys
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib import RecurrentPPO
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.logger import Logger

from pokegym import UsageError
from pokegym.evaluation.history import History
from pokegym.policies.network.shape import Shape, image_axes
from pokegym.runs import Report, Run, Runner, find_policy, seat, verify_run
from pokegym.train import Callback, train, train_grid
from pokegym.train.backends.protocol import open_envs
from pokegym.train.backends.sb3 import Sb3Learner
from pokegym.train.config import Training
from pokegym.train.metrics import Curves
from pokegym.train.sections import PolicyKwargs, Ppo
from tests.own import Elsewhere, Mixed, Reversed, Twice
from tests.train.networks import Small, Whole
from tests.train.tiny import TINY, curves, tiny

SMALL, WHOLE = "tests.train.networks:Small", "tests.train.networks:Whole"
UNTESTED = TINY | {"test_episodes": 0}


def learn(learner):
    learner.learn(Curves(Logger(None, [])), lambda: True)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Evaluation environment")
def test_masks_recording_and_evaluation_follow_the_wrappers(tmp_path):
    method = {
        "algorithm": "masked-recurrent-ppo",
        "actions": ["left", "right", "b"],
        "wrappers": [Twice],
    }
    parts = {"tiles": False, "mixed": partial(Mixed, side=10)}
    config = TINY | method | {"frame_stack": {"size": 2, "parts": ["place"]}, "num_envs": 1}
    policy = train(
        config | {"env_args": {"max_steps": 12, "observations": parts}}, tmp_path / "own"
    )
    shape = policy.network.shape
    assert (shape.choices, shape.inputs["place"], shape.inputs["mixed.map"]) == ((3,), (72,), (16,))
    assert shape.image_names == ["mixed.radar"] and "tiles" not in shape.inputs

    run = Run(policy.folder / "test/episodes/seed-0")
    pressed = [run.log.move(step)["buttons"] for step in range(1, 13)]
    assert set(pressed) <= {"LEFT", "RIGHT"} and pressed[::2] == pressed[1::2]  # B is masked
    assert verify_run(run).ok

    with seat(policy := find_policy(str(policy.folder)), None).env:
        with Runner(tmp_path / "again", policy) as runner:
            runner.play(lambda: runner.steps >= 6)
        with Runner(tmp_path / "again", policy) as runner:
            assert runner.play().trajectory == run.result.trajectory

    with policy.make_env() as env:
        buttons = []
        env.unwrapped.listeners.append(lambda event: buttons.append(getattr(event, "buttons", 0)))
        _, lengths = evaluate_policy(
            policy, env, 3, deterministic=False, return_episode_rewards=True
        )
        assert lengths == [6] * 3 and {each.name for each in buttons if each} == {"LEFT", "RIGHT"}
        observation = env.reset()[0]
        assert policy.predict(observation)[0] in env.action_space
        del observation["action_mask"]
        with pytest.raises(UsageError, match="needs masks"):
            policy.predict(observation)


def test_masks_and_memory_never_take_a_masked_action_and_learn_from_the_same_odds():
    config = tiny(algorithm="masked-recurrent-ppo", ppo={"n_steps": 16, "learning_rate": 1e-12})
    with open_envs(config, 2) as envs:
        learn(learner := Sb3Learner(config, envs))
    buffer = learner.model.rollout_buffer
    masks = buffer.observations["action_mask"].reshape(32, 9)
    assert masks[range(32), buffer.actions.ravel().astype(int)].all() and not masks.all()
    assert np.exp(-buffer.log_probs.ravel()) == pytest.approx(masks.sum(1), rel=0.1)
    assert learner.model.logger.name_to_value["train/approx_kl"] == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize(
    "changes",
    [
        {"features_extractor": {"class": SMALL, "args": {"size": 7}}},
        {"network": WHOLE, "algorithm": "masked-ppo", "optimizer": "torch.optim:RMSprop"},
        {"policy_kwargs": {"net_arch": {"pi": [8, 4], "vf": []}, "activation_fn": "tanh"}},
        {
            "algorithm": "recurrent-ppo",
            "policy_kwargs": {
                "n_lstm_layers": 2,
                "lstm_hidden_size": 6,
                "shared_lstm": False,
                "share_features_extractor": False,
            },
        },
        {
            "env_args": {"obs_type": "screen"},
            "features_extractor": "stable_baselines3.common.torch_layers:CombinedExtractor",
        },
    ],
    ids=["extractor", "network", "layers", "lstm", "sb3's own"],
)
def test_the_saved_network_is_the_one_that_learned(changes, tmp_path):
    config = tiny(**changes)
    with open_envs(config, 2) as envs:
        learner = Sb3Learner(config, envs)
        before = learner.network().state_dict()
        learn(learner)
        observations, network = envs.reset(seed=0)[0], learner.network()
        learner.save(tmp_path / "checkpoint.pt", {})
        (again := Sb3Learner(config, envs)).load(tmp_path / "checkpoint.pt")
    policy = again.model.policy
    policy.set_training_mode(False)
    memory = [(torch.zeros(2, 2, 6),) * 2, torch.ones(2)] if config.recurrent else []
    with torch.no_grad():
        logits, _ = network({name: torch.tensor(part) for name, part in observations.items()})
        found = policy.get_distribution(policy.obs_to_tensor(observations)[0], *memory)
    expected = (found[0] if memory else found).distribution.probs
    assert torch.allclose(logits.softmax(1), expected, atol=1e-6)
    assert any(not torch.equal(before[name], each) for name, each in network.state_dict().items())


def test_an_extractor_keeps_its_own_first_weights():
    with open_envs(config := tiny(features_extractor=SMALL), 2) as envs:
        assert (Sb3Learner(config, envs).network().encoder.module.layers[0].weight == 0.125).all()


@pytest.mark.parametrize("own", [{"network": Whole}, {"features_extractor": Small}], ids=str)
def test_a_stored_class_is_imported_only_if_it_is_trusted(cli, own, tmp_path, monkeypatch):
    train(UNTESTED | own, tmp_path / "own")
    assert find_policy(str(tmp_path / "own")).network.encoder.module.__class__ in (Whole, Small)
    monkeypatch.setattr("pokegym.trust.home", lambda: tmp_path / "another machine")
    for command in (["eval", "--policy"], ["train", "--resume", "--out"]):
        assert "pokegym trust -- tests.train.networks:" in cli(*command, tmp_path / "own")[2]


@pytest.mark.parametrize(
    ("sizes", "size"),
    [
        ((72, 80, 3), (3, 72, 80)),
        ((3, 72, 80), (3, 72, 80)),
        ((9, 11), (1, 9, 11)),
        ((9, 9, 11), (11, 9, 9)),
        ((72, 80, 32), (32, 72, 80)),
        ((4, 72, 80, 1), (4, 72, 80)),
        ((8, 67), None),
        ((4, 1089), None),
        ((1089,), None),
    ],
)
def test_an_image_is_known_by_its_shape(sizes, size):
    space = gym.spaces.Dict(anything=gym.spaces.Box(0, 9, sizes))
    shape = Shape.of(space, gym.spaces.Discrete(2))
    assert (image_axes(sizes) and shape.image_size("anything")) == size
    assert shape.bounds == {"anything": ((0,), (9,))}


def test_the_config_has_every_hyperparameter_of_sb3():
    ours = {*Ppo.model_fields, *PolicyKwargs.model_fields, *Training.model_fields}
    classes = PPO, RecurrentPPO, RecurrentActorCriticPolicy
    theirs = {name for each in classes for name in inspect.signature(each).parameters}
    continuous = {
        "use_sde",
        "sde_sample_freq",
        "log_std_init",
        "full_std",
        "use_expln",
        "squash_output",
    }
    plumbing = {"policy", "observation_space", "action_space", "lr_schedule", "_init_setup_model"}
    plumbing |= {"verbose", "tensorboard_log", "stats_window_size", "lstm_kwargs"}
    plumbing |= {"rollout_buffer_class", "rollout_buffer_kwargs", "normalize_images"}
    as_specs = {
        f"{key}_{end}" for key in ("features_extractor", "optimizer") for end in ("class", "kwargs")
    }
    assert theirs - ours == continuous | plumbing | as_specs


def test_callbacks_see_one_training_with_its_schedule_and_can_end_it(tmp_path):
    seen = []

    class Ours(Callback):
        def on_rollout(self, steps, metrics):
            seen.append((steps, metrics["train/learning_rate"]))

        def on_validation(self, steps, metrics):
            return np.bool_(steps < 96 and metrics["validation/steps"] == 12)

    class Theirs(BaseCallback):
        def _on_training_start(self):
            seen.append("start")

        def _on_step(self):
            return True

        def _on_training_end(self):
            seen.append(("end", self.n_calls))

    ppo = TINY["ppo"] | {"learning_rate": {0: 0.004, 64: 0.002}}
    train(UNTESTED | {"steps": "1M", "ppo": ppo}, tmp_path, callbacks=[Ours(), Theirs()])
    assert seen == ["start", (32, 0.004), (64, 0.003), (96, 0.002), ("end", 48)]


def test_a_callback_of_sb3_ends_the_training_with_a_policy(tmp_path):
    class Stop(BaseCallback):
        def _on_step(self):
            return self.num_timesteps < 40

    train(UNTESTED | {"steps": "1M"}, tmp_path, callbacks=[Stop()])
    assert [point.steps for point in History.read(tmp_path / "history.json").validations] == [
        32,
        40,
    ]


def test_the_csv_file_has_the_curves_and_a_resume_adds_to_it(copied):
    train({"steps": 96, "test_episodes": 0}, copied, resume=True)
    rows = list(csv.DictReader((copied / "progress.csv").open()))
    for tag in ("rollout/reward", "validation/reward"):
        assert (
            [int(row["time/total_timesteps"]) for row in rows if row[tag]]
            == curves(copied)[tag]
            == [32, 64, 96]
        )
    returns = [float(row["rollout/reward"]) for row in rows if row["rollout/reward"]]
    kept = [point.reward for point in History.read(copied / "history.json").rollouts]
    assert kept == pytest.approx(returns, abs=1e-3)


@pytest.mark.slow
def test_weights_and_biases_gets_the_numbers_offline_and_no_picture(tmp_path, monkeypatch):
    import wandb

    for name in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"WANDB_{name}_DIR", str(tmp_path / name))
    monkeypatch.setenv("WANDB_MODE", "offline")
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    train(UNTESTED | {"wandb": "pokegym-test"}, tmp_path / "run")
    train({"steps": 96}, tmp_path / "run", resume=True)
    wandb.teardown()
    files = list(tmp_path.glob("run/wandb/offline-run-*/run-*.wandb"))
    stored = b"".join(path.read_bytes() for path in files)
    assert len({path.name for path in files}) == 1  # one run, though resumed
    assert b"validation/success_rate" in stored and b"gae_lambda" in stored
    assert b"visited_tiles" not in stored


@pytest.mark.slow
def test_a_script_trains_its_own_classes_with_no_guard_and_its_seeds_share_a_row(tmp_path):
    script = f"""
import gymnasium as gym, pokegym.train
class Still(gym.RewardWrapper):
    def reward(self, reward): return reward * FACTOR
def is_far(state, progress): return progress.tiles > 3
FACTOR = %s
config = {TINY!r} | {{"wrappers": [Still], "env_args": {{"goal": is_far}}, "seed": %s}}
print(pokegym.train.train(config).profile.settings["recipe"])
"""
    recipes = []
    for values in ((2, 0), (2, 1), (3, 0)):
        (tmp_path / "mine.py").write_text(script % values)
        done = subprocess.run(
            [sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        recipes.append(done.stdout)
    assert recipes[0] == recipes[1] != recipes[2]


@pytest.mark.slow
def test_a_grid_from_python_gives_each_policy(tmp_path):
    grid = {"variants": {"plain": None, "two buttons": {"wrappers": [partial(Reversed, count=2)]}}}
    policies = train_grid(TINY | {"steps": 32, "test_episodes": 1, "grid": grid}, tmp_path)
    assert {k: p.network.shape.choices for k, p in policies.items()} == {
        "plain": (9,),
        "two-buttons": (2,),
    }
    assert Report.read(tmp_path / "two-buttons/test").policy.name == "two buttons"
    assert json.loads((tmp_path / "plain/policy.json").read_text())["name"] == "plain"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"wrappers": [lambda env: env]}, "from the top level of a module"),
        ({"wrappers": ["Twice"]}, r"wrappers\.0: it should be module:Class"),
        ({"wrappers": [{"class": Twice, "times": 2}]}, "go under args"),
        ({"wrappers": [partial(Twice, times=2)]}, "unexpected keyword argument 'times'"),
        ({"wrappers": ["builtins:repr"]}, "which is no env"),
        ({"training_wrappers": [Reversed]}, "changes a space"),
        ({"wrappers": ["tests.own:Elsewhere"]}, "List it under training_wrappers"),
        ({"network": partial(Whole, extra=1)}, r"must return logits of the shape \(2, 9\)"),
        ({"network": Small}, "Small raised TypeError"),
        ({"features_extractor": "builtins:repr"}, r"not a torch\.nn\.Module"),
        ({"network": Whole, "algorithm": "recurrent-ppo"}, "network has no memory"),
        ({"network": Whole, "policy_kwargs": {"net_arch": [4]}}, "which network replaces"),
        ({"policy_kwargs": {"n_lstm_layers": 2}}, "needs a recurrent algorithm"),
        ({"ppo": {"learning_rate": {0: -1}}}, r"ppo\.learning_rate: Input should be greater"),
        ({"backend": "rllib", "ppo": {"target_kl": 0.1}}, r"rllib lacks ppo\.target_kl"),
        ({"rllib": {"kl_coeff": 1}}, "needs backend rllib"),
        ({"grid": {"seed": [0]}}, "Call train_grid"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_a_bad_method_names_the_cause(changes, message, tmp_path):
    with pytest.raises(UsageError, match=message):
        train(UNTESTED | {"num_envs": 1, "validation": {"episodes": 1}} | changes, tmp_path / "out")
    assert not (tmp_path / "out/policy.json").exists()


def test_a_training_wrapper_is_an_aid_and_stays_out_of_validation_and_of_a_run(tmp_path):
    policy = train(UNTESTED | {"training_wrappers": [Elsewhere], "steps": 32}, tmp_path / "own")
    assert policy.profile.aids == ("training wrappers",)
    with seat(policy, None).env as env:
        assert env.reset()[1]["start"] == "bedroom"
        policy.env = Elsewhere(env)
        with pytest.raises(UsageError, match="another start or goal"):
            Runner(tmp_path / "run", policy)
