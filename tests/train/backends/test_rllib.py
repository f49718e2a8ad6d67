"""Ray is imported within the tests, so that the default suite can be collected without it."""

import ipaddress
import json
import shutil
from functools import partial

import numpy as np
import psutil
import pytest
import torch

from pokegym import RomError, UsageError, find_rom
from pokegym.evaluation.history import History
from pokegym.policies.network.shape import Shape
from pokegym.recording import seeds
from pokegym.train import train, trainer
from pokegym.train.backends.rllib_env import MASK, RunnerEnv
from tests.train.tiny import TINY, curves, tiny

pytestmark = pytest.mark.rllib


@pytest.fixture(scope="module")
def cluster():
    """A cluster of one node with one CPU, on loopback."""
    from ray.cluster_utils import Cluster

    from pokegym.evaluation.ray.cluster import on_this_machine

    with on_this_machine():
        head = {"num_cpus": 1, "include_dashboard": False}
        nodes = Cluster(initialize_head=True, head_node_args=head, enable_token_auth=False)
        yield nodes
        nodes.shutdown()


@pytest.mark.parametrize(
    ("algorithm", "env_args"),
    [
        ("ppo", {"obs_type": "both"}),
        ("masked-ppo", {"view": "options"}),
        ("recurrent-ppo", {"view": "skills"}),
    ],
)
def test_the_module_is_the_network_on_the_plain_observation(make, algorithm, env_args):
    from pokegym.train.backends.rllib_module import NetworkModule

    config = tiny(algorithm=algorithm, env_args=env_args)
    plain = make(**config.all_env_args)
    shape = Shape.of(plain.observation_space, plain.action_space, recurrent=config.recurrent)
    with RunnerEnv(config) as env:
        spaces = {"observation_space": env.observation_space, "action_space": env.action_space}
        module = NetworkModule(
            **spaces, model_config={"shape": shape.model_dump(), "ortho_init": True}
        )
        packed, _ = env.reset()
        observation, _ = plain.restore(env.unwrapped.snapshot())
    torch.nn.init.normal_(module.network.encoder.places.weight)
    state = {name: torch.tensor(part)[None] for name, part in module.get_initial_state().items()}
    axes = (None,) * (1 + config.recurrent)
    batch = {"obs": {k: torch.tensor(v)[axes] for k, v in packed.items()}, "state_in": state}
    logits = module.forward_inference(batch)["action_dist_inputs"].flatten()
    expected = module.network({k: torch.tensor(v)[None] for k, v in observation.items()})[0][0]
    allowed = torch.tensor(packed.get(MASK, np.ones(len(logits)))).bool()
    assert torch.allclose(logits[allowed], expected[allowed], atol=1e-6)
    assert logits.softmax(0)[~allowed].sum() == 0
    assert allowed.all() != config.masked


def test_a_runner_never_plays_a_test_or_validation_seed():
    with RunnerEnv(tiny()) as env:
        played = []
        env.unwrapped.listeners.append(lambda event: played.append(event.seed))
        for entropy in ([0, 0, 1], [0, 0, 1], [0, 0, 2], [0, 64, 1]):
            env.seed_from(*entropy)
            env.reset(seed=1)
    assert played[0] == played[1]
    assert len(set(played)) == 3
    assert min(played) >= seeds.TRAINING.start


def test_a_local_training_keeps_to_loopback_and_leaves_what_sb3_does(tmp_path):
    addresses, commands, children = set(), set(), []

    def look(*_):
        children[:] = psutil.Process().children(recursive=True)
        ours = {child.pid for child in children}
        addresses.update(c.laddr.ip for c in psutil.net_connections() if c.pid in ours)
        commands.update(" ".join(p.info["cmdline"] or ()) for p in _described(ours))

    settings = {"algorithm": "masked-ppo", "env_args": {"view": "options", "max_steps": 60}}
    settings |= {"curriculum": {"starts": "reached"}, "steps": 96, "ray": {"env_runners": 1}}
    metadata = trainer.train(
        tiny(backend="rllib", **settings), tmp_path / "rllib", on_progress=look
    )
    assert addresses
    assert all(ipaddress.ip_address(a.removeprefix("::ffff:")).is_loopback for a in addresses)
    assert any("raylet" in command for command in commands)
    assert not any("dashboard.py" in command for command in commands)  # it asks the clouds
    alive = psutil.wait_procs(children, timeout=60)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []

    del settings["ray"]  # SB3 refuses it
    assert metadata.shape == trainer.train(tiny(**settings), tmp_path / "sb3").shape
    ours, theirs = (
        {tag.partition("/")[0] if tag.startswith("start_") else tag for tag in curves(folder)}
        for folder in (tmp_path / "rllib", tmp_path / "sb3")
    )
    assert ours == theirs  # the starts that each has reached differ
    assert (tmp_path / "rllib/curriculum/leave-bedroom.snapshot").is_file()


def test_exploration_searches_and_then_starts_episodes_along_its_route(tmp_path):
    exploration = {"steps": 200, "own_start": 0, "episode_steps": 8}
    config = tiny(backend="rllib", steps=2_000, exploration=exploration, ray={"env_runners": 1})
    trainer.train(config, tmp_path)
    points = History.read(tmp_path / "history.json").rollouts
    assert [points[0].stage, points[-1].stage] == ["explore", "ppo"]
    assert {"exploration/cells", "start_success/route"} <= curves(tmp_path).keys()


def test_an_exception_in_a_runner_ends_the_training(tmp_path):
    env_args = {"max_steps": 12, "rewards": {"tests.vector.gadgets:FailsLater": 1}}
    config = tiny(backend="rllib", env_args=env_args, ray={"env_runners": 1})
    with pytest.raises(UsageError, match="raised ZeroDivisionError"):
        trainer.train(config, tmp_path / "run")
    assert not (tmp_path / "run/checkpoint.pt").exists()


def test_training_survives_the_loss_of_the_worker_node_and_resumes(cli, cluster, tmp_path):
    import ray

    worker, folder, runners = cluster.add_node(num_cpus=1), tmp_path / "run", []

    def lose_the_worker(steps, _):
        if not runners:
            actors = ray._private.state.actors().values()
            runners.extend(each["Address"]["NodeID"] for each in actors if each["State"] == "ALIVE")
            cluster.remove_node(worker, allow_graceful=False)

    settings = {"backend": "rllib", "algorithm": "recurrent-ppo", "steps": 160}
    config = tiny(**settings, ray={"address": cluster.address})
    trainer.train(config, folder, on_progress=lose_the_worker)
    assert set(runners) == {worker.node_id, cluster.head_node.node_id}
    before = torch.load(folder / "checkpoint.pt", weights_only=True)
    assert before["steps"] >= 160
    assert len(curves(folder)["train/value_loss"]) > 2

    status, _, errors = cli("train", "--resume", "--out", folder, "--steps", before["steps"] + 1)
    assert status == 0, errors
    after = torch.load(folder / "checkpoint.pt", weights_only=True)
    assert before["steps"] < after["steps"] < before["steps"] + 64
    updates = [each["optimizer"]["state"][0]["step"] for each in (before, after)]
    assert updates[0] < updates[1] < 2 * updates[0]

    # Its test episodes were played on Ray.
    here = ["--episodes", 2, "--workers", 1, "--out", tmp_path / "here", "--json"]
    reports = cli("eval", "--policy", folder, *here)[1], (folder / "test/report.json").read_text()
    local, spread = ([e["trajectory"] for e in json.loads(each)["episodes"]] for each in reports)
    assert local == spread
    assert cli("replay", folder / "test", "--verify")[0] == 0


@pytest.mark.parametrize(
    "own",
    [
        {"algorithm": "masked-ppo", "network": "tests.train.networks:Whole"},
        {"algorithm": "masked-recurrent-ppo", "policy_kwargs": {"n_lstm_layers": 2}},
    ],
    ids=["network", "masks and memory"],
)
def test_a_method_of_the_users_trains_with_rllibs_own_settings_and_hooks(cluster, tmp_path, own):
    from ray.rllib.callbacks.callbacks import RLlibCallback

    class Note(RLlibCallback):
        def on_train_result(self, *, algorithm, **_):
            (tmp_path / "called").write_text(str(algorithm.config.kl_coeff))

    method = {
        "wrappers": ["tests.own:Reversed"],
        "frame_stack": {"size": 2, "parts": ["place"]},
        "env_args": {"max_steps": 12, "observations": ["visited_image", "tests.own:Mixed"]},
        "ppo": TINY["ppo"] | {"learning_rate": {0: 1e-3, 32: 0}},
        "rllib": {"use_kl_loss": True, "kl_coeff": 0.3},
    }
    config = TINY | method | own | {"backend": "rllib", "ray": {"address": cluster.address}}
    policy = train(config | {"test_episodes": 0}, tmp_path / "run", callbacks=[Note])
    assert (tmp_path / "called").read_text() == "0.3"
    assert policy.network.shape.image_names == ["mixed.radar", "visited_image"]
    saved = torch.load(tmp_path / "run/checkpoint.pt", weights_only=True)
    assert saved["optimizer"]["param_groups"][0]["lr"] == 0
    assert "validation/reward" in (tmp_path / "run/progress.csv").read_text()
    with policy.make_env() as env:
        assert policy.predict(env.reset()[0])[0] in range(7)
    with pytest.raises(UsageError, match=r"RLlib refuses .*kl_coef"):
        train(config | {"rllib": {"kl_coef": 1}}, tmp_path / "typo")


def test_a_node_without_the_rom_says_so(cli, cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # the cluster's node has another
    shutil.copy(find_rom("Practice").path, tmp_path / "only-here.gb")
    env_args, place = {"rom": "~/only-here.gb"}, {"address": cluster.address}
    with pytest.raises(RomError, match=r"On the Ray node .*\(127\.0\.0\.1\): .*only-here\.gb"):
        trainer.train(tiny(backend="rllib", env_args=env_args, ray=place), tmp_path / "run")
    assert not (tmp_path / "run").exists()

    evaluate = partial(cli, "eval", "PokegymPractice-v0", "--policy", "random", "--ray")
    errors = evaluate(cluster.address, "--env-arg", "rom=~/only-here.gb", "--out", tmp_path / "e")[
        2
    ]
    assert "On the Ray node" in errors
    assert "A Ray address is HOST:PORT" in evaluate("head", "--out", tmp_path / "f")[2]


def _described(pids):
    return [process for process in psutil.process_iter(["cmdline"]) if process.pid in pids]


def test_the_private_parts_of_ray_that_we_override_are_there():
    import inspect

    from ray._private import node, ray_constants
    from ray.rllib.algorithms.ppo import PPO

    assert isinstance(ray_constants.ENABLE_RAY_CLUSTER, bool)
    assert "self.start_api_server(" in inspect.getsource(node.Node)
    assert callable(PPO._setup_logdir)
