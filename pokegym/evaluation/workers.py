"""Playing an evaluation's episodes, in this process or in several."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from multiprocessing import connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from pokegym.errors import SetupError
from pokegym.evaluation.config import PolicyEntry
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy
from pokegym.recording.attach import seat
from pokegym.recording.format.manifest import EpisodeResult
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner

_TICK_SECONDS = 0.2  # between two reports of progress
_STOP_SECONDS = 3  # that a worker has to end its action

# Called with a finished episode's result, or with `None` meanwhile; and with the steps so far.
OnProgress = Callable[[EpisodeResult | None, int], None]


@dataclass(frozen=True)
class EpisodeJob:
    """All that a process needs to play a policy's episodes."""

    entry: PolicyEntry
    env_id: str | None
    env_args: Mapping[str, Any]
    rules: Rules

    def make_policy(self) -> Policy:
        """Returns the policy, with no env yet."""
        policy = find_policy(self.entry.policy, **self.entry.policy_args)
        if self.entry.name:
            policy.profile = replace(policy.profile, name=self.entry.name)
        return policy


def play_here(
    policy: Policy, rules: Rules, folders: Mapping[int, Path], on_progress: OnProgress
) -> None:
    """Plays the episode of each seed in its folder, one after another."""
    blank, steps = policy.get_state(), 0
    for seed, folder in folders.items():
        policy.set_state(blank)  # or an episode would depend on those that its worker played before
        with Runner(folder, policy, seed=seed, rules=rules) as episode:
            while episode.result is None:
                episode.step()
                on_progress(None, steps + episode.steps)
        steps += episode.result.steps
        on_progress(episode.result, steps)


def play_in_workers(
    job: EpisodeJob, folders: Mapping[int, Path], workers: int, on_progress: OnProgress
) -> None:
    """Plays them in processes. At an error or Ctrl-C, each stops after its present action.

    One that has not within a few seconds is killed, which its run survives.
    """
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    stop, steps = context.RawValue(ctypes.c_bool), context.RawArray(ctypes.c_int64, len(folders))
    with ProcessPoolExecutor(workers, context, _start_worker, (job, stop, steps)) as pool:
        try:
            waiting = {pool.submit(_play, i, *item) for i, item in enumerate(folders.items())}
            while waiting:
                done, waiting = wait(waiting, _TICK_SECONDS, FIRST_COMPLETED)
                for result in [future.result() for future in done] or [None]:
                    on_progress(result, sum(steps))
        except BrokenProcessPool:
            raise SetupError(
                "A worker process died, perhaps for lack of memory. Resume with fewer --workers."
            ) from None
        finally:
            stop.value = True
            pool.shutdown(wait=False, cancel_futures=True)
            _end(set(multiprocessing.active_children()) - others)


def _end(processes: Collection[BaseProcess]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    try:
        for process in processes:
            connection.wait([process.sentinel], max(deadline - time.monotonic(), 0))
    finally:  # a second Ctrl-C ends the wait
        for process in processes:
            process.kill()


_worker: dict[str, Any] = {}


def _start_worker(job: EpisodeJob, stop: ctypes.c_bool, steps: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # a policy's prints must not mix with the parent's JSON
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers share the cores already
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _worker.update(job=job, stop=stop, steps=steps)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(index: int, seed: int, folder: Path) -> EpisodeResult | None:
    job, stop, steps = _worker["job"], _worker["stop"], _worker["steps"]
    if stop.value:
        return None
    if "policy" not in _worker:  # made here, since an initializer's error would not come back
        policy = seat(job.make_policy(), job.env_id, **job.env_args)
        _worker.update(policy=policy, blank=policy.get_state())
    _worker["policy"].set_state(_worker["blank"])
    with Runner(folder, _worker["policy"], seed=seed, rules=job.rules) as episode:
        while episode.result is None and not stop.value:
            episode.step()
            steps[index] = episode.steps
        return episode.result
