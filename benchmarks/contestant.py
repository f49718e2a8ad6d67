"""One contestant of release.py, in a process of its own.

It reads a job from each line of its input, and prints the steps a second. It uses only what
release 1.0 documents, so it runs on either release.
"""

import json
import pickle
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

import pokegym
from pokegym.tasks import Guide

ENVS = 16
BUTTONS = [
    pokegym.Button[name]
    for name in ("NONE", "UP", "DOWN", "LEFT", "RIGHT", "A", "B", "START", "SELECT")
]


def record(game: str, seed: int, path: str) -> float:
    """Saves the guide's way to the badge in equal stretches, each a snapshot and its actions."""
    with gym.make(f"Pokemon{game}-v0", max_steps=None, stall_steps=None) as env:
        base: Any = env.unwrapped
        env.reset(seed=seed)
        guide, actions, stretches = Guide(base.session), [], []
        while not actions or not env.step(actions[-1])[2]:
            actions.append(BUTTONS.index(guide.next_button()))
        env.reset(seed=seed)
        length = (len(actions) - 1) // ENVS
        for start in range(0, ENVS * length, length):
            stretches.append((base.snapshot().to_bytes(), actions[start : start + length]))
            for action in stretches[-1][1]:
                env.step(action)
    Path(path).write_bytes(pickle.dumps(stretches))
    return 0


@cache
def make(game: str, play: str, num_envs: int, workers: int | None) -> Any:
    """Returns an env, or a vector env if `num_envs` is above 1. Each kind of play has its own."""
    name = f"Pokemon{game}-v0"
    env = gym.make_vec(name, num_envs, workers=workers) if num_envs > 1 else gym.make(name)
    env.reset(seed=0)
    return env


def for_seconds(seconds: float, step: Callable[[], int]) -> float:
    """Returns the steps a second of a function that returns how many it took."""
    began, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < seconds:
        steps += step()
    return steps / elapsed


def play_randomly(game: str, num_envs: int, workers: int | None, seconds: float) -> float:
    """Goes on from where the last round ended. Resets are timed too."""
    env, rng = make(game, "random", num_envs, workers), np.random.default_rng()
    batches = list(rng.integers(len(BUTTONS), size=(4096, num_envs)))

    def step_one() -> int:
        if any(env.step(random.randrange(len(BUTTONS)))[2:4]):
            env.reset()
        return 1

    def step_all() -> int:
        return len(env.step(random.choice(batches))[1])

    return for_seconds(seconds, step_all if num_envs > 1 else step_one)


def replay(game: str, num_envs: int, workers: int | None, path: str) -> float:
    """Plays a recorded journey: one env plays it all, and a vector env one stretch in each."""
    env, stretches = make(game, "journey", num_envs, workers), pickle.loads(Path(path).read_bytes())
    snapshots = [pokegym.Snapshot.from_bytes(data) for data, _ in stretches]
    actions = np.array([actions for _, actions in stretches])
    env.unwrapped.restore(snapshots if num_envs > 1 else snapshots[0])
    steps = list(actions.T) if num_envs > 1 else actions.ravel().tolist()
    began = time.perf_counter()
    for action in steps:
        env.step(action)
    return actions.size / (time.perf_counter() - began)


def train(game: str, seconds: float, *changes: str) -> float:
    """Runs the default training, and returns its speed by its own curve, less two rollouts."""
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    settings = [f"minutes={seconds / 60}", "test_episodes=0", "validation.episodes=1", *changes]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-m", "pokegym", "train", f"Pokemon{game}-v0"]
        command += ["--out", folder, *(f"--set={each}" for each in settings)]
        subprocess.run(command, check=True, capture_output=True)
        events = EventAccumulator(f"{folder}/tensorboard").Reload()
    _, first, *_, last = events.Scalars("rollout/steps_per_second")
    return (last.step - first.step) / (last.wall_time - first.wall_time)


if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        job = {"record": record, "random": play_randomly, "journey": replay, "train": train}[name]
        print(job(*arguments), flush=True)
