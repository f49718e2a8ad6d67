import gzip
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from pokegym import UsageError, trust
from pokegym.policies.network.files import save_network
from pokegym.policies.network.metadata import Metadata
from pokegym.policies.network.model import Network
from pokegym.policies.network.shape import Shape
from pokegym.policies.pretrained import policy as pretrained
from pokegym.recording.attach import attached
from pokegym.runs import Report, evaluate_policy, find_policy
from pokegym.tasks.table import find_id
from pokegym.train import TrainedPolicy

ROOT = Path(__file__).parents[2]
BADGES = [f"{g}-badge-{m}" for g in ("red", "firered") for m in ("imitation", "exploration")]


def test_the_badge_networks_ship_and_all_take_at_most_25_mb():
    assert set(BADGES) <= set(pretrained.names())
    assert sum(path.stat().st_size for path in pretrained.FOLDER.iterdir()) <= 25_000_000


@pytest.mark.parametrize("name", pretrained.names())
def test_each_plays_with_no_trust_and_names_no_path(name, empty_home):
    assert not trust.untrusted({"policies": [f"baseline:{name}"]})
    with attached(find_policy(f"baseline:{name}"), "PokegymPractice-v0") as policy:
        observation, info = policy.env.reset(seed=0)
        policy.reset(0)
        assert np.ptp(policy._logits(observation)) > 0
        assert policy.act(observation, info) in policy.env.action_space
        assert policy.profile.name == f"baseline:{name}"
        assert not policy.profile.task_args.keys() & {"max_steps", "stall_steps"}
    model = gzip.decompress((pretrained.FOLDER / f"{name}.onnx.gz").read_bytes())
    assert b".py" not in b"".join(re.findall(rb"[ -~]{20,}/[ -~]*", model))


def test_it_plays_without_torch(tmp_path):
    code = "import sys; sys.modules['torch'] = None; from pokegym.cli import main; main()"
    arguments = "eval PokegymPractice-v0 --episodes 1 --max-steps 20 --workers 1 --no-tensorboard"
    more = ["--policy", f"baseline:{BADGES[0]}", "--out", tmp_path]
    subprocess.run([sys.executable, "-c", code, *arguments.split(), *more], check=True)
    assert (tmp_path / "report.json").is_file()


def test_an_unknown_name_is_refused_and_a_module_called_baseline_is_the_users(
    tmp_path, monkeypatch
):
    for name in "red-badge", "../policy", "Mine", "":
        with pytest.raises(UsageError, match="Unknown baseline"):
            find_policy(f"baseline:{name}")
    (tmp_path / "baseline.py").write_text("class Mine:\n    def act(self, *_): return 5\n")
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert find_policy("baseline:Mine").act(None, {}) == 5
        assert trust.references({"policies": ["baseline:Mine"]})
        assert find_policy(f"baseline:{BADGES[0]}").profile.env_id == "PokemonRed-v0"
    finally:
        del sys.modules["baseline"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "env_args"),
    [({"bins": 4}, {}), ({"hash_size": 1024}, {"view": "options", "spaces": 1})],
    ids=["usual", "hashed"],
)
def test_a_published_network_is_the_trained_one(make, tmp_path, monkeypatch, settings, env_args):
    env = make(obs_type="ram", **env_args)
    network = Network(Shape.of(env.observation_space, env.action_space, width=32, **settings))
    torch.manual_seed(0)
    for weights in network.parameters():
        weights.data = (torch.randn_like(weights) * 12).round() / 64  # 8 bits hold these exactly
    counts = dict.fromkeys(("training_seed", "steps", "total_steps"), 0)
    metadata = Metadata(
        env=env.spec.id, env_args=env_args, name="", recipe="", shape=network.shape, **counts
    )
    save_network(tmp_path, network, metadata)
    monkeypatch.setattr(pretrained, "FOLDER", tmp_path / "networks")
    runpy.run_path(ROOT / "benchmarks/pretrained.py")["publish"]("my-net", tmp_path)
    ours, trained = find_policy("baseline:my-net"), TrainedPolicy.load(tmp_path)
    trained.reset(0)
    observation, _ = env.reset(seed=0)
    for step in range(20):
        wanted, legal = trained._logits(observation)[0], env.get_wrapper_attr("action_masks")()
        np.testing.assert_allclose(ours._logits(observation)[0][legal], wanted[legal], atol=1e-3)
        observation, *_ = env.step(np.flatnonzero(legal)[step % legal.sum()])


@pytest.mark.games
@pytest.mark.parametrize("name", BADGES)
def test_each_badge_network_repeats_its_published_episodes(name, rom, tmp_path):
    published = Report.read(ROOT / f"results/eval/pretrained/{name}/report.json")
    rom(find_id(published.track.env)[0], 0)
    with attached(find_policy(f"baseline:{name}"), None) as policy:
        report = evaluate_policy(policy, range(2), tmp_path)
    assert [e.trajectory for e in report.episodes] == [e.trajectory for e in published.episodes[:2]]
