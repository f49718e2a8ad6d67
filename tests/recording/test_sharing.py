"""A run from another person goes on, runs no code, and leads to no other file."""

import json
import re
import shlex
import shutil
import sys
import zlib

import numpy as np
import pytest

from pokegym import PokegymError, StateError
from pokegym.recording.export import arrays
from pokegym.recording.format.run import LOG, MANIFEST, MEMORY
from pokegym.runs import Rules, Run, Runner, Storage, branch, evaluate_policy, verify_run
from tests.recording.test_damage import remember

ENV = "PokegymPracticeGBA-v0"
TALKER = "--policy", "tests.recording.players:Talker"
FAST = "--pace", 1000


@pytest.fixture
def talker(player):
    return player("Talker", max_steps=30, obs_type="ram")


@pytest.fixture
def begun(talker, tmp_path):
    """A run of an evaluation, left after two turns."""
    folder = tmp_path / "evaluation" / "episodes" / "seed-0"
    with Runner(folder, talker) as runner:
        runner.step(), runner.step()
        assert runner.result is None
    return folder


def named_command(text):
    return shlex.split(re.search(r": pokegym (.*?)(?: \[|$)", " ".join(text.split()))[1])


def test_the_manifest_and_the_log_are_enough_to_branch(begun, share, cli, talker, tmp_path):
    shared, mine = share(begun), tmp_path / "my branch"
    status, output, _ = cli("replay", shared, "--branch", mine, "--at", Run(shared).steps)
    assert status == 0 and cli(*named_command(output), *TALKER, *FAST)[0] == 0
    assert Run(mine).result.end_reason == "max_steps" and verify_run(mine).ok
    with Runner(branch(shared, 1, tmp_path / "second").folder, talker) as runner:
        runner.step()
        memory, step = talker.get_state(), runner.steps
        runner.rewind(0)
        runner.rewind(step)
        assert talker.get_state() == memory


@pytest.mark.parametrize("damage", [b"", b"junk" * 999, zlib.compress(b"[]"), None], ids=repr)
def test_a_damaged_memory_does_not_block_the_evaluation(begun, talker, damage):
    (begun / MEMORY).unlink() if damage is None else (begun / MEMORY).write_bytes(damage)
    report = evaluate_policy(talker, [0], begun.parents[1])
    assert report.episodes[0].end_reason == "max_steps" and verify_run(begun).ok
    assert MEMORY in report.warnings[0]


def test_a_memory_that_does_not_fit_can_be_deleted(begun, talker):
    remember(begun, b'{"attachments": {}, "policy": 7}')
    with pytest.raises(StateError, match="Delete it to go on without"):
        Runner(begun, talker)
    (begun / MEMORY).unlink()
    with Runner(begun, talker) as runner:
        assert runner.play().end_reason == "max_steps"


def test_damaged_frames_can_be_deleted(talker, cli, tmp_path):
    with Runner(tmp_path, talker, rules=Rules(storage=Storage(frames=True))):
        (tmp_path / "frames" / "0000000.png").write_text("junk")
    assert "Delete" in cli("export", tmp_path)[2]
    shutil.rmtree(tmp_path / "frames")
    assert cli("export", tmp_path)[0] == 0


def test_the_remedies_of_an_export(begun, cli, monkeypatch, tmp_path):
    row = next(arrays.transitions(begun, obs_type="both"))
    size = sum(part.nbytes for part in row.observation.values()) * Run(begun).steps
    monkeypatch.setattr(arrays, "MAX_ARRAY_BYTES", size - 1)
    npz = "export", begun, "--format", "npz", "--env-arg"
    assert "obs_type=ram" in cli(*npz, "obs_type=both")[2] and cli(*npz, "obs_type=ram")[0] == 0
    assert "Give -o" in cli("export", begun, "-o", tmp_path / "a.png")[2]
    assert cli("export", begun, "-o", tmp_path / "a")[0] == 0
    monkeypatch.setattr("pokegym.recording.export.video.MAX_GIF_FRAMES", 2)
    assert "Raise --every" in cli("export", begun, "--format", "gif")[2]
    assert cli("export", begun, "--format", "gif", "--every", 99)[0] == 0


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "their_code.py").write_text("from tests.vector.gadgets import Pace, Where")
    monkeypatch.syspath_prepend(tmp_path)
    yield "their_code"
    sys.modules.pop("their_code", None)


def test_their_code_runs_only_once_it_is_trusted(begun, share, cli, module, tmp_path, empty_home):
    named = {"observations": f"{module}:Where", "rewards": f"{module}:Pace"}
    shared = share(begun, lambda manifest, _: manifest["env_args"].update(named))
    assert cli("replay", shared, "--verify")[0] == cli("export", shared)[0] == 0
    assert cli("play", shared, *TALKER, *FAST, "--out", tmp_path / "mine")[0] == 0
    errors = cli("export", shared, "--format", "npz")[2]
    assert cli("export", tmp_path / "mine", "--format", "npz")[0] == 1
    assert module not in sys.modules
    assert cli(*named_command(errors))[0] == cli("export", shared, "--format", "npz")[0] == 0
    assert any("here" in name for name in np.load(shared / "export.npz"))


def test_an_id_imports_nothing(begun, share, cli, module):
    shared = share(begun, lambda manifest, _: manifest["track"].update(env=f"{module}:{ENV}"))
    for command in ("play", shared, *TALKER), ("replay", shared, "--verify"), ("export", shared):
        assert "env id" in cli(*command)[2]
    assert module not in sys.modules


@pytest.mark.parametrize("name", [MANIFEST, LOG, MEMORY, "checkpoints", "pictures"])
def test_a_link_is_neither_read_nor_written(begun, talker, tmp_path, name):
    def content():
        return {p: p.read_bytes() for p in (tmp_path / "mine").rglob("*") if p.is_file()}

    (tmp_path / "mine").mkdir()
    (begun / name).symlink_to(mine := (begun / name).rename(tmp_path / "mine" / name))
    before = content()
    with pytest.raises(PokegymError, match="Replace it with a copy"):
        Runner(begun, talker)
    if name in (MANIFEST, LOG):
        with pytest.raises(StateError, match="is a link"):
            Run(begun)
    else:
        run = Run(begun)
        found = {MEMORY: run.memory(run.steps), "checkpoints": run.checkpoints}
        assert not found.get(name) and not (branch(run, 1, tmp_path / "b").folder / name).exists()
    assert content() == before
    (begun / name).unlink()
    (shutil.copytree if mine.is_dir() else shutil.copy)(mine, begun / name)
    Runner(begun, talker).close()


def test_an_export_does_not_write_through_their_link(begun, cli, tmp_path):
    (mine := tmp_path / "mine").mkdir()
    (begun / "export").symlink_to(mine)
    assert "is a link" in cli("export", begun, "--format", "png")[2]
    assert not any(mine.iterdir())


def test_a_report_that_scores_the_episodes_which_did_not_fail_verifies(player, cli, tmp_path):
    report = evaluate_policy(player("Faulty", goal="get-starter"), [0, 1], tmp_path)
    assert len(report.failed) == 1 and cli("replay", tmp_path, "--verify")[0] == 0
    values = json.loads((path := tmp_path / "report.json").read_text())
    for rate, status in (1.0, 0), (0.9, 1):
        path.write_text(json.dumps(values | {"success_rate": rate, "mean_milestones": 3.0}))
        assert cli("replay", tmp_path, "--verify")[0] == status
