import os
import signal
import threading
import time

import gymnasium as gym
import numpy as np
import psutil
import pytest
from filelock import FileLock

from pokegym import RewardTerm, RomError, StateError, UsageError
from pokegym.vector import WorkerError
from tests.homes import new_home
from tests.vector.gadgets import CRASH, DAWDLE, EXIT, HANG, RAISE, Saboteur, assert_same, row

pytestmark = pytest.mark.filterwarnings("ignore:The worker of")


def once(tmp_path):
    return lambda env: Saboteur(env, tmp_path / "fuse")


def test_a_dead_worker_is_replaced_and_the_others_go_on(make, tmp_path):
    envs, single = make(3, env_wrappers=once(tmp_path)), gym.make("PokegymPractice-v0")
    reason, words = "worker_died", "killed by SIGKILL"
    envs.set_attr("label", [7, 8, 9])
    before, _ = envs.reset(seed=0)
    single.reset(seed=0)
    kept, failed = envs.worker_pids
    with pytest.warns(RuntimeWarning, match=words):
        observations, _, terminated, truncated, info = envs.step([1, CRASH, 1])
    assert truncated.tolist() == [False, True, True] and not terminated.any()
    assert info["end_reason"].tolist() == [None, reason, reason]
    assert words in info["worker_error"][2]
    assert_same(row(observations, 0), single.step(1)[0])
    assert_same(row(observations, [1, 2]), row(before, [1, 2]))
    assert envs.worker_pids[0] == kept and not psutil.pid_exists(failed)
    observations, _, _, truncated, info = envs.step([2, 2, 2])
    assert_same(row(observations, 0), single.step(2)[0])
    assert not truncated.any() and info["frames"][1:].tolist() == [0, 0]
    assert envs.step([2, 2, 2])[-1]["frames"].all()
    assert envs.get_attr("label") == (7, 8, 9)


def test_a_worker_killed_between_steps_truncates_in_same_step_mode(make):
    envs = make(1, autoreset_mode="SameStep")
    envs.reset(seed=0, options={"start": "exit-house"})
    (town,) = (state.map_id for state in envs.call("game_state"))
    envs.set_reset_options({"start": "exit-house"})
    last = envs.step([3])[0]
    os.kill(envs.worker_pids[0], signal.SIGKILL)
    with pytest.raises(StateError, match="lost its episode"):
        envs.snapshot()
    assert envs.action_masks().shape == (1, 9)
    _, _, _, truncated, info = envs.step([3])
    assert truncated[0] and info["final_info"]["end_reason"][0] == "worker_died"
    assert_same(info["final_obs"][0], row(last, 0))
    assert envs.call("game_state")[0].map_id == town


@pytest.mark.slow
def test_the_others_are_received_while_a_worker_hangs(make, tmp_path):
    envs = make(2, env_wrappers=once(tmp_path), timeout=1.5)
    envs.reset(seed=0)
    envs.send([HANG, 0])
    received = []
    with pytest.raises(WorkerError, match="env 0 made no progress"):
        for _ in range(3000):
            received += envs.recv(1)[-1]["env_index"].tolist()
            time.sleep(0.02)
            envs.send([0], 1)
    assert len(received) > 1 and set(received) == {1}


def test_a_hang_is_an_error_and_no_truncation(make, tmp_path, capfd):
    envs = make(3, env_wrappers=once(tmp_path), timeout=1.5)
    envs.reset(seed=0)
    with pytest.raises(WorkerError, match=r"envs 1-2 made no progress for 1\.5 s"):
        envs.step([1, HANG, 1])
    assert "gadgets.py" in capfd.readouterr().err
    assert not any(map(psutil.pid_exists, envs.worker_pids))


@pytest.mark.slow
@pytest.mark.parametrize("timeout", [60, None])
def test_a_slow_step_finishes_with_a_longer_timeout_or_none(make, timeout):
    envs = make(1, env_wrappers=Saboteur, timeout=timeout)
    envs.set_attr("delay", 2)
    envs.reset(seed=0)
    assert not envs.step([DAWDLE])[3].any()


@pytest.mark.slow
def test_a_large_message_to_a_stopped_worker_does_not_block(make):
    envs = make(1, timeout=1)
    os.kill(envs.worker_pids[0], signal.SIGSTOP)
    with pytest.raises(WorkerError, match="no progress"):
        envs.set_attr("weights", np.arange(1e6))


@pytest.mark.parametrize("how", ["step", "send"])
def test_an_exception_in_a_wrapper_is_raised_in_the_parent(make, tmp_path, how):
    envs = make(3, env_wrappers=once(tmp_path))
    envs.reset(seed=0)
    pids = envs.worker_pids
    with pytest.raises(ZeroDivisionError, match="the wrapper's own words") as raised:
        getattr(envs, how)([1, RAISE, 1])
        envs.recv()
    assert "gadgets.py" in raised.value.__notes__[0]
    envs.reset(seed=0)
    assert not envs.step([1, 1, 1])[3].any() and envs.worker_pids == pids


def test_the_seeds_are_a_tuple_as_in_gymnasium(make, backend):
    envs = make(3, backend=backend)
    envs.reset(seed=5)
    assert envs.np_random_seed == (5, 6, 7)
    assert [type(each) for each in envs.np_random] == [np.random.Generator] * 3


@pytest.mark.slow
def test_workers_with_a_users_part_leave_quietly(python, tmp_path):
    process = python("""
        import subprocess, sys
        import gymnasium as gym, pokegym
        part = "tests.vector.gadgets:Where"
        gym.make_vec("PokegymPractice-v0", 2, workers=2, observations=part).reset(seed=0)
        command = "-m pokegym eval PokegymPractice-v0 --policy random --episodes 2 --workers 2"
        more = "--max-steps", "5", "--env-arg", f"observations={part}"
        subprocess.run([sys.executable, *command.split(), *more], check=True)
    """)
    errors = process.communicate(timeout=200)[1]
    assert process.returncode == 0 and "excepthook" not in errors, errors


def test_repeated_deaths_are_an_error(make):
    envs = make(1, env_wrappers=Saboteur, autoreset_mode="SameStep", restarts=1)
    envs.reset(seed=0)
    assert envs.step([EXIT])[3].all()
    with pytest.raises(WorkerError, match="status 7"):
        envs.step([EXIT])
    assert not any(map(psutil.pid_exists, envs.worker_pids))
    with pytest.raises(UsageError, match="closed"):
        envs.reset()


def test_a_fault_in_a_users_term_is_raised_at_once(make):
    class Broken(RewardTerm):
        def __call__(self, state, progress):
            return state.party[0].hp

    envs = make(1, rewards=Broken)
    envs.reset(seed=0)
    with pytest.raises(UsageError, match="Broken raised IndexError"):
        envs.step([0])


def test_failures_far_apart_are_forgiven(make, monkeypatch):
    monkeypatch.setattr("pokegym.vector.processes.pool.PROBATION", 5)
    envs = make(1, env_wrappers=Saboteur, autoreset_mode="SameStep", restarts=1)
    envs.reset(seed=0)
    truncations = [envs.step([action])[3][0] for action in [EXIT, *[0] * 5, EXIT]]
    assert truncations == [True, *[False] * 5, True]


@pytest.mark.slow
def test_waiting_for_a_start_state_is_no_hang(make, tmp_path, monkeypatch):
    monkeypatch.setenv("POKEGYM_HOME", new_home(tmp_path))
    envs = make(1, timeout=1)
    pids, (folder,) = envs.worker_pids, (tmp_path / "starts").iterdir()
    lock = FileLock(folder / "leave-bedroom.lock", thread_local=False)
    lock.acquire()  # as another process does while it makes that start
    threading.Timer(2, lock.release).start()
    envs.reset(options={"start": "leave-bedroom"})
    assert not lock.is_locked and envs.worker_pids == pids


def test_without_a_rom_the_error_is_that_of_make(tmp_path, monkeypatch, backend):
    monkeypatch.setenv("POKEGYM_HOME", new_home(tmp_path))
    monkeypatch.delenv("POKEGYM_ROM_DIR", raising=False)
    children = set(psutil.Process().children())
    with pytest.raises(RomError) as single:
        gym.make("PokemonRed-v0")
    with pytest.raises(RomError) as vector:
        gym.make_vec("PokemonRed-v0", 2, backend=backend)
    assert str(vector.value) == str(single.value)
    assert set(psutil.Process().children()) <= children


def test_an_interrupt_in_mid_message_costs_only_the_episodes(make, monkeypatch):
    def receive_and_be_interrupted(process):
        process.socket.recv(5)
        raise KeyboardInterrupt

    envs = make(1)
    envs.reset(seed=0)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            "pokegym.vector.processes.process.Process.receive", receive_and_be_interrupted
        )
        envs.step([1])
    assert envs.step([1])[-1]["end_reason"][0] == "interrupted"


def test_the_env_outlives_an_interrupt_and_the_thread_that_made_it(make):
    made = []
    maker = threading.Thread(target=lambda: made.append(make(1, env_wrappers=Saboteur)))
    maker.start()
    maker.join()
    (envs,), pids = made, made[0].worker_pids
    envs.reset(seed=0)
    expected = envs.step([1])
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        while True:
            envs.step([DAWDLE])
    envs.reset(seed=0)
    assert_same(envs.step([1]), expected)
    assert envs.worker_pids == pids
