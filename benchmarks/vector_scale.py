"""1,024 envs against 16 on two cores: speed, and the memory of each further env.

    python benchmarks/vector_scale.py Red

In a round the small vector env plays as many episodes as the large one, sixteen at a time.
"""

import argparse
import itertools
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
import psutil
from harness import hardware, interleave, print_table, ratios, spread
from vector import Stopwatch, env_id, keep_to_two_cores

from pokegym.tasks.table import GAMES

FEW, MANY = 16, 1024
STEPS = 30  # of each env in a round


def megabytes() -> float:
    """Returns this process's resident memory."""
    return psutil.Process().memory_info().rss / 1e6


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    keep_to_two_cores()
    name, watch = env_id(arguments.game), Stopwatch()

    def play(envs: Any, rounds: Iterator[int]) -> int:
        number = next(rounds)
        actions = np.random.default_rng(number).integers(9, size=(STEPS, MANY))
        for first in range(0, MANY, envs.num_envs):
            envs.reset(seed=number * MANY + first)
            with watch.running():
                for row in actions[:, first : first + envs.num_envs]:
                    envs.step(row)
        return actions.size

    with closing(gym.make_vec(name, FEW)) as few:
        play(few, itertools.count(2 * arguments.rounds + 2))
        least = megabytes()
        with closing(gym.make_vec(name, MANY)) as many:
            # Each plays other rounds, or the second would find the first's states in the cache.
            turns = {
                "few": partial(play, few, itertools.count(0, 2)),
                "many": partial(play, many, itertools.count(1, 2)),
            }
            small, large = interleave(turns, arguments.rounds, watch).values()
            most = megabytes()
    further = (most - least) / MANY
    print(f"{name}. {hardware()}. Medians and quartiles.\n")
    print_table(
        ("Envs", "Steps a second", f"Over {FEW} envs", "Memory, MB", "Each further env"),
        [
            (FEW, spread(small), "", f"{least:,.0f}", ""),
            (
                MANY,
                spread(large),
                spread(ratios(large, small), 2),
                f"{most:,.0f}",
                f"{further:.2f}",
            ),
        ],
    )


if __name__ == "__main__":
    main()
