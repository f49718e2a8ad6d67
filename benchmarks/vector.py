"""Sixteen envs on two cores, against independent processes and the usual vector envs.

    python benchmarks/vector.py Red

In each round every contestant plays the same random actions from the same states, so they all
emulate the same frames; the script checks that they do.
"""

import argparse
import itertools
import multiprocessing
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import gymnasium as gym
import numpy as np
import psutil
from gymnasium.vector import AutoresetMode
from harness import hardware, interleave, print_table, ratios, spread

from pokegym.tasks.table import GAMES

ENVS, CORES = 16, 2
SAME_STEP = AutoresetMode.SAME_STEP  # the only mode that SB3 has
BASELINE = "Two independent processes"
RIVALS = {
    BASELINE: "Over independent",
    "Gymnasium's `AsyncVectorEnv`": "Over AsyncVectorEnv",
    "SB3's `SubprocVecEnv`": "Over SubprocVecEnv",
}

Play = Callable[[np.ndarray], int]  # takes actions, steps x envs; returns the frames it ended on


class Stopwatch:
    """A clock that runs only while the work that counts is done.

    Attributes:
        idle: The part of `seconds` for which a core had nothing to do, as a mean over the cores.
    """

    seconds = idle = 0.0

    def __call__(self) -> float:
        return self.seconds

    @contextmanager
    def running(self) -> Iterator[None]:
        idle, began = idle_seconds(), time.perf_counter()
        yield
        self.seconds += time.perf_counter() - began
        self.idle += idle_seconds() - idle


def idle_seconds() -> float:
    """Returns the mean time for which the cores of this process have been idle."""
    times = psutil.cpu_times(percpu=True)
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(len(times))
    return float(np.mean([times[core].idle for core in cores]))


def env_id(game: str) -> str:
    """Returns the id of a game's main task."""
    return f"{GAMES[game][0]}-v0"


def keep_to_two_cores() -> None:
    """Confines this process and its children."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])


def single_env_process(name: str, seeds: range, pipe: Connection) -> None:
    """Plays several envs' shares of a round on one env, one after another, timing the steps."""
    env: Any = gym.make(name)
    snapshots = []
    for seed in seeds:
        env.reset(seed=seed)
        snapshots.append(env.snapshot())
    while True:
        watch, frames = Stopwatch(), 0
        for index, actions in enumerate(pipe.recv()):
            env.restore(snapshots[index])
            with watch.running():
                for action in actions:
                    _, _, terminated, truncated, info = env.step(action)
                    if terminated or truncated:
                        env.reset()
            snapshots[index] = env.snapshot()
            frames += info["frames"]
        pipe.send((watch(), frames))


def independent(name: str, watch: Stopwatch, stack: ExitStack) -> Play:
    """Processes that wait for nobody."""
    pipes = []
    for first in range(0, ENVS, ENVS // CORES):
        ours, theirs = multiprocessing.Pipe()
        arguments = name, range(first, first + ENVS // CORES), theirs
        process = multiprocessing.Process(target=single_env_process, args=arguments, daemon=True)
        process.start()
        stack.callback(process.kill)
        pipes.append(ours)

    def play(actions: np.ndarray) -> int:
        for pipe, share in zip(pipes, np.split(actions.T, CORES), strict=True):
            pipe.send(share.tolist())
        seconds, frames = zip(*(pipe.recv() for pipe in pipes), strict=True)
        watch.seconds += sum(seconds) / CORES  # as if the work were split perfectly
        return int(sum(frames))

    return play


def frames_of(info: dict[str, Any]) -> Any:
    """Returns the frames of each env's episode, including one that has just ended."""
    return info["frames"] + info.get("final_info", {}).get("frames", 0)


def lock_step(envs: Any, watch: Stopwatch, masks: bool = False) -> Play:
    """A Gymnasium vector env."""
    envs.reset(seed=0)

    def play(actions: np.ndarray) -> int:
        with watch.running():
            for row in actions:
                info = envs.step(row)[-1]
                if masks:
                    envs.action_masks()
        return int(frames_of(info).sum())

    return play


def first_ready(envs: Any, watch: Stopwatch) -> Play:
    """`send` and `recv`, half of the envs at a time."""
    envs.reset(seed=0)

    def play(actions: np.ndarray) -> int:
        taken, frames, playing = np.zeros(ENVS, int), np.zeros(ENVS, int), np.arange(ENVS)
        under_way = 0
        with watch.running():
            while under_way := under_way + len(playing):
                envs.send(actions[taken[playing], playing], playing)
                info = envs.recv(min(ENVS // 2, under_way))[-1]
                ready = info["env_index"]
                under_way -= len(ready)
                taken[ready] += 1
                frames[ready] = frames_of(info)
                playing = ready[taken[ready] < len(actions)]
        return int(frames.sum())

    return play


def sb3(envs: Any, watch: Stopwatch) -> Play:
    """An SB3 `VecEnv`."""
    envs.seed(0)
    envs.reset()

    def play(actions: np.ndarray) -> int:
        with watch.running():
            for row in actions:
                infos = envs.step(row)[-1]
        return sum(info["frames"] for info in infos)

    return play


def contestants(name: str, watch: Stopwatch, stack: ExitStack) -> dict[str, Play]:
    """Returns them all, ready to play."""
    gym.make(name).close()  # makes the start state, or says what is missing
    baseline = independent(name, watch, stack)
    options = {"autoreset_mode": SAME_STEP, "context": "fork"}
    theirs = stack.enter_context(closing(gym.make_vec(name, ENVS, "async", options)))

    from stable_baselines3.common.vec_env import SubprocVecEnv

    from pokegym.vector.sb3 import SB3VecEnv

    subproc = stack.enter_context(closing(SubprocVecEnv([partial(gym.make, name)] * ENVS, "fork")))

    def ours(**keywords: Any) -> Any:
        envs = gym.make_vec(name, ENVS, autoreset_mode=SAME_STEP, **keywords)
        return stack.enter_context(closing(envs))

    return {
        BASELINE: baseline,
        "`step`": lock_step(ours(), watch),
        "`step`, with masks": lock_step(ours(), watch, masks=True),
        "`step`, on processes": lock_step(ours(backend="processes"), watch),
        "`send` and `recv(8)`": first_ready(ours(), watch),
        "`SB3VecEnv`": sb3(SB3VecEnv(ours()), watch),
        "Gymnasium's `AsyncVectorEnv`": lock_step(theirs, watch),
        "SB3's `SubprocVecEnv`": sb3(subproc, watch),
    }


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--steps", type=int, default=300, help="of each env in a round")
    parser.add_argument("--only", default="", help="the contestants whose name holds this")
    arguments = parser.parse_args()
    keep_to_two_cores()
    watch, shape = Stopwatch(), (arguments.steps, ENVS)
    frames: dict[int, int] = {}
    idle: dict[str, list[float]] = defaultdict(list)

    def take_turn(who: str, play: Play, rounds: Iterator[int]) -> int:
        number = next(rounds)
        actions = np.random.default_rng(number).integers(9, size=shape)
        was_idle, began = watch.idle, watch()
        ended_on = play(actions)
        idle[who].append(100 * (watch.idle - was_idle) / (watch() - began))
        if frames.setdefault(number, ended_on) != ended_on:
            raise SystemExit("The contestants did not play the same game.")
        return actions.size

    with ExitStack() as stack:
        players = contestants(env_id(arguments.game), watch, stack)
        turns = {
            who: partial(take_turn, who, play, itertools.count())
            for who, play in players.items()
            if who == BASELINE or arguments.only in who
        }
        rates = interleave(turns, arguments.rounds, watch)
    rivals = {who: title for who, title in RIVALS.items() if who in rates}
    print(f"{env_id(arguments.game)}, {ENVS} envs. {hardware()}. Medians and quartiles.\n")
    print_table(
        ("", "Steps a second", "Idle, %", *rivals.values()),
        (
            (
                who,
                spread(own),
                "" if who == BASELINE else spread(idle[who][1:]),
                *(spread(ratios(own, rates[rival]), 2) for rival in rivals),
            )
            for who, own in rates.items()
        ),
    )


if __name__ == "__main__":
    main()
