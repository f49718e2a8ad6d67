"""What users stored with any release opens whole."""

import json
from pathlib import Path

import pytest
import torch

import pokegym
from pokegym.emulators.native.emulator import NAME
from pokegym.policies.network.shape import Shape
from pokegym.runs import Report, Run, Runner, branch, find_policy, seat, verify_run
from pokegym.server import Client, serve
from tests.release.store import IDS, STORED, sequel


def trajectories(folder):
    return [episode.trajectory for episode in Report.read(folder).episodes]


def releases_with(name):
    return sorted(path.parent.name for path in STORED.glob(f"*/{name}"))


def succeeds(cli, *words):
    status, output, errors = cli(*words)
    assert status == 0, errors
    return output


def test_this_version_has_its_files():
    assert (STORED / pokegym.__version__).is_dir(), "Run: python -m tests.release.store"


def test_every_run_verifies_and_exports(stored, cli):
    succeeds(cli, "replay", ".", "--verify")
    succeeds(cli, "export", "run", "-o", "run.html")
    assert "Go downstairs." in Path("run.html").read_text()


def test_a_run_goes_on(stored):
    run = Run("run")
    assert (run.steps, run.result, set(run.manifest.aids)) == (
        50,
        None,
        {"masks", "steering", "rollback"},
    )
    assert ("kept", 30) in [(each.name, each.step) for each in run.checkpoints]
    policy = seat(find_policy("random", masks=True), IDS[0], max_steps=80)
    with policy.env, Runner("run", policy, seed=3) as runner:
        assert runner.play().end_reason == "max_steps"
    assert verify_run("run").ok


@pytest.mark.parametrize("env_id", IDS)
def test_a_snapshot_gives_the_same_steps(stored, make, env_id):
    env = make(env_id)
    env.reset(seed=0)
    env.unwrapped.restore(f"{env_id}.snapshot")
    assert sequel(env) == json.loads(Path(f"{env_id}.json").read_text())


def test_a_trained_policy_plays_the_same_episodes(stored, cli):
    quick = "--episodes", 3, "--workers", 1, "--no-tensorboard"
    succeeds(cli, "eval", "--policy", "training", *quick, "--out", "again")
    assert trajectories("again") == trajectories("training/test")


def test_a_training_resumes_from_its_checkpoint(stored, cli):
    more = "--steps", 4096 + 128, "--set", "test_episodes=0"
    before = json.loads(Path("training/history.json").read_text())["validations"]
    succeeds(cli, "train", "--resume", "--out", "training", *more)
    *kept, last = json.loads(Path("training/history.json").read_text())["validations"]
    assert (kept, last[0]) == (before, 4096 + 128)


@pytest.mark.parametrize("config", ["training.yaml", "training/config.yaml"])
def test_a_trainings_config_means_the_same(stored, cli, config):
    short = "--steps", 128, "--set", "test_episodes=0"
    succeeds(cli, "train", config, *short, "--out", "again")
    then, now = (json.loads(Path(f, "policy.json").read_text()) for f in ("training", "again"))
    assert now["env_args"] == then["env_args"]
    assert Shape(**now["shape"]) == Shape(**then["shape"])


@pytest.mark.parametrize("config", ["evaluation.yaml", "evaluation/config.yaml"])
def test_an_evaluations_config_gives_the_same_episodes(stored, cli, config):
    succeeds(cli, "eval", config, "--no-tensorboard", "--out", "again")
    assert trajectories("again") == trajectories("evaluation")


@pytest.mark.slow
@pytest.mark.parametrize("stored", releases_with("exploration"), indirect=True)
def test_an_exploration_plays_the_same_episodes_and_resumes_on_its_route(stored, cli):
    quick = "--episodes", 3, "--workers", 1, "--no-tensorboard"
    succeeds(cli, "eval", "--policy", "exploration", *quick, "--out", "again")
    assert trajectories("again") == trajectories("exploration/test")
    before = torch.load("exploration/checkpoint.pt")
    more = "--steps", before["steps"] + 128, "--set", "test_episodes=0"
    succeeds(cli, "train", "--resume", "--out", "exploration", *more)
    after = torch.load("exploration/checkpoint.pt")
    assert after["steps"] >= before["steps"] + 128
    assert after["notes"]["exploration"] == before["notes"]["exploration"]


@pytest.mark.slow
@pytest.mark.parametrize("stored", releases_with("finetuning"), indirect=True)
def test_a_finetuning_plays_the_same_episodes_and_resumes(stored, cli, empty_home):
    succeeds(cli, "trust", "hf:./model", "short.jinja")
    quick = "--episodes", 3, "--max-turns", 3, "--workers", 1, "--no-tensorboard"
    succeeds(cli, "eval", "--policy", "finetuning", *quick, "--out", "again")
    assert trajectories("again") == trajectories("finetuning/test")
    succeeds(cli, "finetune", "--resume", "--out", "finetuning", "--set", "test_episodes=4")
    assert trajectories("finetuning/test")[:3] == trajectories("again")


def test_reports_are_compared(stored, cli):
    table = succeeds(cli, "compare", "evaluation", "training", "--format", "csv")
    assert "stand-in:uniform" in table and "ppo" in table


def test_a_playthrough_goes_on_with_its_saves_and_objectives(stored):
    with serve(playthroughs="playthroughs", agents="agents.yaml", port=0, pace=0) as url:
        client = Client(url)
        assert client.status()["playthrough"]["name"] == "My game"
        assert client.state()["map"]["map_name"] == "Lab"
        listed = client.request("GET", "/api/agents")["agents"]
        assert [agent["name"] for agent in listed] == ["guide", "model", "mine"]
        client.load("outside")
        assert client.state()["map"]["map_name"] == "Fernwick"
        assert client.request("GET", "/objectives")["objectives"][0]["text"] == "Find the lab"


def cores(folder):
    return {Run(path.parent).manifest.machine.core for path in Path(folder).rglob("manifest.json")}


def test_a_branch_goes_on_with_the_core_of_its_run(stored):
    branch("run", 25, "branch")
    policy = seat(find_policy("random", masks=True), IDS[0], max_steps=80)
    with policy.env, Runner("branch", policy, seed=3) as runner:
        assert runner.play().end_reason == "max_steps"
    assert cores("branch") == cores("run")
    assert verify_run("branch").ok


def test_a_core_that_is_named_is_never_replaced(stored):
    other = "pyboy" if cores("run") == {NAME} else "native"
    policy = seat(find_policy("random", masks=True), IDS[0], max_steps=80, core=other)
    with policy.env, pytest.raises(pokegym.SetupError, match="was recorded with core"):
        Runner("run", policy, seed=3)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_an_evaluation_grows_on_the_core_that_it_began_on(stored, cli, workers):
    before = cores("evaluation")
    succeeds(cli, "eval", "evaluation", "--episodes", 3, "--workers", workers, "--no-tensorboard")
    assert (len(trajectories("evaluation")), cores("evaluation")) == (3, before)
    succeeds(cli, "replay", "evaluation", "--verify")


@pytest.mark.slow
def test_a_training_goes_on_and_is_tested_on_the_core_that_it_began_on(stored, cli):
    before = cores("training")
    for steps in 4096 + 128, 4096 + 256:
        more = "--steps", steps, "--set", f"test_episodes={int(steps > 4096 + 128)}"
        succeeds(cli, "train", "training.yaml", "--resume", "--out", "training", *more)
    assert (len(trajectories("training/test")), cores("training")) == (1, before)
