"""The time of a reset, a snapshot and a restore.

Run: python benchmarks/costs.py
"""

import argparse
import itertools
import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
from harness import hardware, print_table, spread

REPEATS = 200
STEPS = 500  # of random play before the snapshot


def milliseconds(work: Callable[[], object]) -> str:
    """Returns the time that a call takes."""
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        work()
        times.append((time.perf_counter() - began) * 1e3)
    return spread(times, 2)


def row(title: str, core: str) -> tuple[str, ...]:
    """Returns the three times. Each reset has a new seed."""
    with gym.make(f"Pokemon{title}-v0", core=core) as env:
        base: Any = env.unwrapped
        seeds = itertools.count()
        resets = milliseconds(lambda: env.reset(seed=next(seeds)))
        for _ in range(STEPS):
            env.step(env.action_space.sample())
        snapshot = base.snapshot()
        return title, resets, *map(milliseconds, (base.snapshot, lambda: base.restore(snapshot)))


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["FireRed", "Red"])
    parser.add_argument("--core", default="native")
    flags = parser.parse_args()
    header = "Game", "Reset, ms", "Snapshot, ms", "Restore, ms"
    print_table(header, (row(title, flags.core) for title in flags.games))
    print(f"Medians of {REPEATS} calls, with quartiles. {hardware()}.")


if __name__ == "__main__":
    main()
