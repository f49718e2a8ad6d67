import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pokegym.files import home

ROOT = Path(__file__).parents[2]
# The example joins a Ray that is running already, and this one listens on loopback alone.
WITHIN_A_LOCAL_RAY = """\
import runpy, sys
from pokegym.evaluation.ray.cluster import connected

del sys.argv[0]
with connected("local"):
    runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "launcher"),
    [
        ("plain_sb3.py", []),
        pytest.param("plain_rllib.py", ["-c", WITHIN_A_LOCAL_RAY], marks=pytest.mark.rllib),
    ],
    ids=["sb3", "rllib"],
)
def test_a_plain_library_trains_on_the_env(script, launcher, tmp_path, monkeypatch):
    monkeypatch.setenv("POKEGYM_HOME", str(home()))
    monkeypatch.setenv("HOME", str(tmp_path))  # RLlib makes ~/ray_results
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    command = [sys.executable, *launcher, ROOT / "examples" / script, "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert re.search(r"Mean reward after 10\d\d steps: -?\d", done.stdout)


@pytest.mark.slow
def test_custom_components_train_and_their_run_replays_without_them(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    small = ["steps=32", "num_envs=2", "ppo.n_steps=16", "ppo.batch_size=16", "test_episodes=1"]
    small += ["validation.episodes=1", "env_args.max_steps=10"]
    flags = [word for setting in small for word in ("--set", setting)]
    status, _, errors = cli("train", "examples/custom_components.yaml", "--out", tmp_path, *flags)
    assert status == 0, errors
    assert json.loads((tmp_path / "policy.json").read_text())["shape"]["inputs"]["boredom"] == [1]
    assert any(b"reward/new_maps" in p.read_bytes() for p in tmp_path.glob("tensorboard/events*"))

    scored = ["--episodes", 1, "--no-tensorboard", "--out", tmp_path / "again", "--json"]
    report = json.loads(cli("eval", "--policy", tmp_path, *scored)[1])
    assert report["track"] == json.loads((tmp_path / "random/report.json").read_text())["track"]
    assert report["track"]["settings"] == {
        "start": "route-1",
        "goal": "win-battle",
        "max_steps": 10,
        "stall_steps": 200,
        "ends_on_blackout": True,
    }

    monkeypatch.setitem(sys.modules, "examples.custom_components", None)
    status, _, errors = cli("replay", tmp_path / "test", "--verify")
    assert status == 0, errors
