"""Kills and full disks."""

import os
import random
import signal
import subprocess
import sys
import time

import psutil
import pytest

from pokegym import SetupError
from pokegym.recording.format.run import LOG, Run, is_run
from pokegym.recording.replay.verify import verify_run
from pokegym.recording.runner import Runner

resource = pytest.importorskip("resource")

# Forks a player for each line of input, which spares twenty imports. It reports each finished turn.
PLAYERS = """
import os, sys
from pokegym.evaluation.find_policy import find_policy
from pokegym.recording.rules import Rules
from pokegym.recording.rules import Storage
from pokegym.recording.runner import Runner
from pokegym.recording.attach import seat

policy = find_policy("tests.recording.players:Talker")
seat(policy, "PokegymPracticeGBA-v0", max_steps=None, stall_steps=None)
for _ in sys.stdin:
    if not (child := os.fork()):
        rules = Rules(storage=Storage(checkpoint_seconds=0.01))
        episode = Runner(sys.argv[1], policy, seed=0, rules=rules)
        os.write(1, b"%d\\n" % os.getpid())
        while episode.result is None:
            episode.step()
            os.write(1, b"%d\\n" % len(policy.history))
        os._exit(0)
    os.wait()
    os.write(1, b"dead\\n")
"""


def talker(player):
    return player("Talker", "PokegymPracticeGBA-v0", max_steps=None, stall_steps=None)


@pytest.mark.slow
def test_twenty_kills_lose_at_most_the_turn_in_progress(player, tmp_path):
    rng, finished = random.Random(0), 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", PLAYERS, tmp_path], **pipes) as players:
        for kill in range(20):
            players.stdin.write("\n")
            pid = int(players.stdout.readline())
            if kill % 5 == 0:  # however busy the machine is, some turns get done
                finished = int(players.stdout.readline())
            time.sleep(rng.uniform(0, 0.12))
            os.kill(pid, signal.SIGKILL)
            finished = max([finished, *map(int, iter(players.stdout.readline, "dead\n"))])
            assert len(Run(tmp_path).turns()) >= finished
    policy = talker(player)
    with Runner(tmp_path, policy) as episode:
        usage = episode.recorder.usage
        assert len(policy.history) == usage["turns"] >= finished > 0
        assert usage["turns"] <= usage["input_tokens"] / 100 <= usage["turns"] + 20
        episode.step()
    assert verify_run(Run(tmp_path)).ok


def test_a_log_cut_at_any_byte_opens(player, tmp_path):
    policy = talker(player)
    with Runner(tmp_path, policy) as episode:
        episode.play(lambda: len(policy.history) == 3)
    whole = (tmp_path / LOG).read_bytes()
    for size in sorted([0, *random.Random(0).sample(range(len(whole)), 12)], reverse=True):
        (tmp_path / LOG).write_bytes(whole[:size])
        with Runner(tmp_path, policy) as episode:
            episode.step()
        assert verify_run(Run(tmp_path)).ok


@pytest.mark.parametrize("room", [0, 3_000, 30_000])
def test_a_full_disk_is_one_line_and_the_run_resumes(player, tmp_path, room):
    """The kernel refuses to grow any file past `room` bytes."""
    policy, limits = talker(player), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(SetupError, match="Cannot write"), Runner(tmp_path, policy) as run:
            run.play()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    begun = len(getattr(policy, "history", ()))
    with Runner(tmp_path, policy) as episode:
        assert len(policy.history) >= begun - 1
        episode.step()
    assert verify_run(Run(tmp_path)).ok
    assert not list(tmp_path.rglob("*.partial"))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_a_killed_evaluation_leaves_no_worker_and_resumes(cli, tmp_path, monkeypatch):
    arguments = "--policy tests.recording.players:Faulty --policy-arg fault=hang --max-steps 30"
    command = [sys.executable, "-m", "pokegym", "eval", "PokegymPracticeGBA-v0", *arguments.split()]
    with subprocess.Popen(
        [*command, "--workers", "2", "--episodes", "2", "--out", tmp_path]
    ) as evaluation:
        while evaluation.poll() is None and not list(tmp_path.rglob("seed-1/*/*.snapshot")):
            time.sleep(0.02)
        refusal = cli("eval", tmp_path)
        workers, patience = psutil.Process(evaluation.pid).children(), 400
        evaluation.kill()
    assert "being written already" in refusal[2]
    while any(map(is_alive, workers)):
        assert (patience := patience - 1)
        time.sleep(0.05)
    monkeypatch.setenv("MENDED", "1")
    assert cli("eval", tmp_path, "--workers", 1, "--no-tensorboard")[0] == 0


@pytest.mark.slow
def test_ctrl_c_ends_an_evaluation_whose_worker_is_stuck(tmp_path):
    arguments = "--policy tests.recording.players:Faulty --policy-arg fault=hang --max-steps 30"
    command = [sys.executable, "-m", "pokegym", "eval", "PokegymPracticeGBA-v0", *arguments.split()]
    command += "--workers", "2", "--episodes", "2", "--out", tmp_path
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as evaluation:
        run = tmp_path / "episodes/seed-1"
        while evaluation.poll() is None and not (is_run(run) and Run(run).steps >= 20):
            time.sleep(0.1)
        evaluation.send_signal(signal.SIGINT)
        assert "Resume with" in evaluation.communicate(timeout=100)[1]  # it would sleep for longer
    assert evaluation.returncode == 130
