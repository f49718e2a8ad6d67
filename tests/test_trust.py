"""A file that another person made runs no code and opens no path unless the user names it too."""

import json
import shlex
import shutil
import sys

import pytest
import yaml

from pokegym import trust
from pokegym.train import trainer
from tests.train.tiny import tiny

MODULE = """
import pathlib, pokegym
from pokegym.policies.baselines import RandomPolicy as Player
pathlib.Path("imported").touch()
class Term(pokegym.RewardTerm):
    def __call__(*_): return 0
"""
QUICK = "--episodes", 1, "--max-steps", 2, "--no-tensorboard"


@pytest.fixture(scope="module")
def training(tmp_path_factory):
    trainer.train(tiny(steps=32), folder := tmp_path_factory.mktemp("training"))
    return folder


@pytest.fixture
def shared(training, tmp_path, empty_home, monkeypatch):
    """A stranger's training, beside a module that leaves a file when it is imported."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.delitem(sys.modules, "strangers", raising=False)
    (tmp_path / "strangers.py").write_text(MODULE)
    return shutil.copytree(training, tmp_path / "shared")


@pytest.mark.parametrize("named", [(), ("PokegymPractice-v0",)])
@pytest.mark.parametrize(
    "env_args",
    [
        {"rewards": {"strangers:Term": 1}},
        {"observations": ["strangers:Term"]},
        {"core": "./theirs.so"},
        {"start": "../private.snapshot"},
        {"rom": "strangers.py"},
    ],
    ids=lambda each: next(iter(each)),
)
def test_a_policy_brings_no_code_and_no_path(cli, shared, tmp_path, env_args, named):
    metadata = json.loads((shared / "policy.json").read_text())
    metadata["env_args"] |= env_args
    (shared / "policy.json").write_text(json.dumps(metadata))
    status, _, errors = cli("eval", *named, "--policy", shared, *QUICK)
    needed = not named and env_args.keys() <= {"core", "start"}
    assert (status, "pokegym trust" in errors) == (needed, needed)
    assert not (tmp_path / "imported").exists()


def test_a_training_resumes_only_after_the_command_that_the_refusal_names(cli, shared, tmp_path):
    config = yaml.safe_load((shared / "config.yaml").read_text())
    config["env_args"]["rewards"] = {"strangers:Term": 1}
    (shared / "config.yaml").write_text(yaml.safe_dump(config | {"test_episodes": 0}))
    for arguments in ("--resume", "--out", shared), (shared / "config.yaml",):
        status, _, errors = cli("train", *arguments)
        assert (status, (tmp_path / "imported").exists()) == (1, False)
    assert cli(*shlex.split(errors.partition("run: pokegym")[2]))[0] == 0
    assert cli("train", "--resume", "--out", shared)[0] == 0


@pytest.mark.parametrize("file", ["", "config.yaml"])
def test_an_evaluation_resumes_for_its_maker_alone(cli, shared, tmp_path, empty_home, file):
    own = "PokegymPractice-v0", "--policy", "strangers:Player", *QUICK
    assert cli("eval", *own, "--out", "out")[0] == cli("eval", tmp_path / "out" / file)[0] == 0
    shutil.rmtree(empty_home / "trusted")
    (tmp_path / "imported").unlink()
    del sys.modules["strangers"]
    assert "pokegym trust -- strangers:Player" in cli("eval", tmp_path / "out" / file)[2]
    assert cli("compare", "out")[0] == cli("replay", "out", "--verify")[0] == 0
    assert not (tmp_path / "imported").exists()


def test_a_name_is_trusted_only_where_it_led(shared, tmp_path, monkeypatch):
    settings = {"rewards": {"strangers:Term": 1}, "start": "a.state"}
    trust.remember(settings)
    assert trust.untrusted(settings) == []
    shutil.copy("strangers.py", shared)
    monkeypatch.chdir(shared)
    sys.path.remove(str(tmp_path))  # as in a new process
    assert trust.untrusted(settings) == ["strangers:Term", "a.state"]


def test_an_address_is_trusted_for_one_provider(empty_home):
    def config(provider):
        return {"policies": [{"policy": f"{provider}:m", "policy_args": {"base_url": "http://a"}}]}

    trust.remember(config("compatible"))
    assert trust.untrusted(config("openai")) == ["openai:m", "openai@http://a"]


@pytest.mark.parametrize("name", ["tensorboard", "test"])
def test_a_training_writes_through_no_link(cli, shared, tmp_path, name):
    shutil.rmtree(shared / name, ignore_errors=True)
    (private := tmp_path / "private").mkdir()
    (shared / name).symlink_to(private)
    assert "is a link" in cli("train", "--resume", "--out", shared, "--steps", 64)[2]
    assert list(private.iterdir()) == []


@pytest.mark.parametrize("name", ["episodes", "episodes/seed-0"])
def test_an_evaluation_writes_through_no_link(cli, tmp_path, name):
    out, private = tmp_path / "out", tmp_path / "private"
    assert cli("eval", "PokegymPractice-v0", "--policy", "random", *QUICK, "--out", out)[0] == 0
    shutil.rmtree(out / name)
    private.mkdir()
    (out / name).symlink_to(private)
    assert "is a link" in cli("eval", out)[2]
    assert list(private.iterdir()) == []


def test_only_a_core_that_is_a_file_needs_trust():
    names = "native", "native 1", "pyboy", "pyboy 2.7.0", "mgba", "mgba-bindings 0.10.2", "system"
    assert trust.references({"core": list(names)}) == []
    paths = ["./native", "native.so", "native 1/core.so", "mgba_libretro.so"]
    assert trust.references({"core": paths}) == paths


@pytest.mark.parametrize("name", ["plain", "policies", "start", "a.b"])
def test_a_variants_name_hides_none_of_its_code_and_is_no_reference_itself(name):
    variant = {"network": {"class": "a:B"}, "env_args.goal": {"any": ["c:d", "catch"]}}
    assert trust.references({"grid": {"variants": {name: variant}}}) == ["a:B", "c:d"]
