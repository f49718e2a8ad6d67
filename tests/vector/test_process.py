"""The vector env in whole programs, as users write and end them."""

import os
import signal
import sys
import time
from pathlib import Path

import gymnasium as gym
import psutil
import pytest

from pokegym.cpus import usable_cpus
from tests.homes import new_home

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and /dev/shm")

PROGRAM = """
import multiprocessing, sys
import gymnasium as gym
import pokegym

BONUS = 1.5

class Bonus(pokegym.RewardTerm):
    def __call__(self, state, progress):
        return BONUS

class Halve(gym.RewardWrapper):
    def reward(self, reward):
        return reward / 2

def play():
    rewards = {"by_class": Bonus, "by_name": "__main__:Bonus"}
    envs = gym.make_vec("PokegymPractice-v0", 2, workers=1, rewards=rewards, env_wrappers=[Halve])
    envs.reset(seed=0)
    print(envs.step([0, 0])[1].tolist(), flush=True)
"""
IN_A_CHILD = """
if __name__ == "__main__":
    multiprocessing.set_start_method({!r})
    child = multiprocessing.Process(target=play, daemon=True)
    child.start()
    child.join()
"""


def has_ended(pid, seconds=10):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "as_file"),
    [
        pytest.param("multiprocessing.set_start_method('spawn'); play()", True, id="no guard"),
        pytest.param("play()", False, id="no file, as in a notebook"),
        pytest.param(IN_A_CHILD.format("spawn"), True, id="inside a spawned daemon"),
        pytest.param(IN_A_CHILD.format("forkserver"), True, id="inside a forkserver's daemon"),
    ],
)
def test_a_programs_own_classes_reach_the_workers(python, ending, as_file):
    assert python(PROGRAM + ending, as_file).communicate(timeout=90) == ("[1.5, 1.5]\n", "")


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_nothing_outlives_the_parent_even_a_stuck_worker(python, tmp_path, how):
    parent = python(f"""
        import signal, gymnasium as gym, pokegym
        from tests.vector.gadgets import HANG, Saboteur
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stick = lambda env: Saboteur(env, {str(tmp_path / "stuck")!r})
        envs = gym.make_vec("PokegymPractice-v0", 2, workers=2, env_wrappers=stick)
        envs.reset(seed=0)
        print(*envs.worker_pids, flush=True)
        envs.step([HANG, 0])
    """)
    workers = list(map(int, parent.stdout.readline().split()))
    while not (tmp_path / "stuck").exists():
        assert parent.poll() is None
        time.sleep(0.05)
    assert [child.pid for child in psutil.Process(parent.pid).children(True)] == workers
    for pid in (parent.pid, *workers):  # memory without a name goes with its last process
        lines = Path(f"/proc/{pid}/maps").read_text().splitlines()
        shared = [line for line in lines if line.split()[1] == "rw-s"]
        assert shared and all("/memfd:" in line for line in shared)
    os.killpg(parent.pid, how)
    _, errors = parent.communicate(timeout=30)
    assert all(map(has_ended, workers))
    assert errors.count("Traceback") == (how == signal.SIGINT)


def test_a_fork_that_exits_leaves_the_workers_alone(python, backend):
    parent = python(f"""
        import os, sys, warnings, gymnasium as gym, pokegym
        envs = gym.make_vec("PokegymPractice-v0", 2, workers=2, backend={backend!r})
        envs.reset(seed=0)
        if os.fork() == 0:
            sys.exit()
        os.wait()
        print(envs.step([0, 0])[3])
    """)
    assert parent.communicate(timeout=60)[0] == "[False False]\n"


def test_closing_closes_the_wrappers_and_ends_the_workers(make, tmp_path):
    class Farewell(gym.Wrapper):
        def close(self):
            (tmp_path / str(self.unwrapped.env_index)).touch()
            super().close()

    envs = make(3, workers=None, env_wrappers=Farewell)
    assert len(envs.worker_pids) == min(usable_cpus(), 3)
    envs.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0", "1", "2"]
    assert not any(map(psutil.pid_exists, envs.worker_pids))


def test_a_cache_made_beforehand_is_only_read(make, tmp_path, monkeypatch):
    def listing():
        paths = (path for path in (tmp_path, *tmp_path.rglob("*")) if not path.is_symlink())
        return {path: path.stat().st_mtime_ns for path in paths}

    monkeypatch.setenv("POKEGYM_HOME", new_home(tmp_path))
    gym.make("PokegymPractice-v0", start="exit-house").close()
    before = listing()
    for path in before:
        path.chmod(0o555)
    try:
        envs = make(2, workers=1, start="exit-house")
        envs.reset(seed=0, options=[None, {"start": "leave-bedroom"}])
        assert envs.step([1, 1])[-1]["frames"].all()
        assert not psutil.Process(envs.worker_pids[0]).net_connections("inet")
        assert listing() == before
    finally:
        for path in before:
            path.chmod(0o755)
