"""What an env costs besides emulating: its own Python, a reset, and memory.

Run: python benchmarks/costs.py
"""

import argparse
import copy
import multiprocessing
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, cast

import gymnasium as gym
import psutil
from harness import hardware, print_table, spread

from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.games.parts import Mode
from pokegym.tasks.guide import Guide

STEPS = 2500  # of each kind of play
REPEATS = 20
FURTHER_ENVS = 4
MEGABYTE = 1e6

Row = tuple[object, ...]


def make(title: str) -> PokemonEnv:
    """Returns the env with its default observation, reset."""
    env_args: dict[str, Any] = {"wait_for_input": False, "max_steps": None, "stall_steps": None}
    env = cast(PokemonEnv, gym.make(f"Pokemon{title}-v0", **env_args).unwrapped)
    env.reset(seed=0)
    return env


def python_rows(title: str) -> Iterator[Row]:
    """Yields the time in `env.step` that is not in `Session.step`: state, observation, reward.

    The guide reads a copy of each state, so that it decodes nothing on the env's behalf.
    """
    with make(title) as env:
        session, inside = env.session, [0.0]
        press = session.step

        def timed_press(*args: Any, **kwargs: Any) -> Any:
            began = time.perf_counter()
            done = press(*args, **kwargs)
            inside[0] = time.perf_counter() - began
            return done

        session.step = timed_press  # type: ignore[method-assign]
        memory, rng = session.emulator.memory, random.Random(0)
        aside = copy.copy(session)
        aside.state = lambda: session.game.decode(memory.frozen())  # type: ignore[method-assign]
        guide = Guide(aside)
        players: dict[str, Callable[[], int]] = {
            "random": lambda: rng.randrange(len(ACTIONS)),
            "guide": lambda: ACTIONS.index(guide.next_button()),
        }
        for player, choose in players.items():
            env.reset(seed=0)
            costs = defaultdict(list)
            for _ in range(STEPS):
                action, began = choose(), time.perf_counter()
                env.step(action)
                microseconds = (time.perf_counter() - began - inside[0]) * 1e6
                costs["all"].append(microseconds)
                costs[env.game_state().mode.value].append(microseconds)
            for mode in ("all",) if player == "random" else ("all", *_MODES):
                mean = round(statistics.fmean(costs[mode]))
                yield title, player, mode, len(costs[mode]), spread(costs[mode]), mean


_MODES = (Mode.OVERWORLD.value, Mode.DIALOG.value, Mode.BATTLE.value)


def milliseconds(work: Callable[[], object]) -> str:
    """Returns the time that a call takes."""
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        work()
        times.append((time.perf_counter() - began) * 1e3)
    return spread(times, 1)


def reset_row(title: str) -> Row:
    """Returns the times of a reset, a snapshot and a restore."""
    with make(title) as env:
        snapshot = env.snapshot()
        return title, *map(milliseconds, (env.reset, env.snapshot, lambda: env.restore(snapshot)))


def measure_memory(title: str) -> Row:
    """Returns this process's resident memory with one env, and what each further env adds."""
    envs, sizes = [], []
    for _ in range(1 + FURTHER_ENVS):
        envs.append(env := make(title))
        for action in random.Random(0).choices(range(len(ACTIONS)), k=100):
            env.step(action)
        sizes.append(psutil.Process().memory_info().rss / MEGABYTE)
    return title, round(sizes[0]), round((sizes[-1] - sizes[0]) / FURTHER_ENVS)


def memory_rows(titles: Iterable[str]) -> Iterator[Row]:
    """Yields each game's memory, from a new process."""
    for title in titles:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            yield process.submit(measure_memory, title).result()


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["FireRed", "Red"])
    titles = parser.parse_args().games
    header = "Game", "Policy", "Mode", "Steps", "Python a step, µs", "Mean, µs"
    print_table(header, (row for title in titles for row in python_rows(title)))
    print_table(("Game", "Reset, ms", "Snapshot, ms", "Restore, ms"), map(reset_row, titles))
    print_table(("Game", "Process with one env, MB", "Each further env, MB"), memory_rows(titles))
    print(f"Medians, with quartiles. {hardware()}.")


if __name__ == "__main__":
    main()
