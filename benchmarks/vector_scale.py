"""160 envs against 16 on two cores: speed, and the memory of each further env.

    python benchmarks/vector_scale.py Red

In a round the small vector env plays, sixteen at a time, the episodes that the large one plays.
"""

import argparse
import itertools
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import psutil
from harness import hardware, interleave, print_table, ratios, spread
from vector import STEPS, Stopwatch, env_id, keep_to_two_cores

from pokegym.tasks.table import GAMES

FEW, MANY = 16, 160


def megabytes(envs: Any) -> float:
    """Returns the workers' memory: their proportional set sizes, and their in-memory files."""
    total, files = 0, {}
    for pid in envs.worker_pids:
        total += psutil.Process(pid).memory_full_info().pss
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            if str(descriptor.readlink()).startswith("/memfd:"):
                files[descriptor.stat().st_ino] = descriptor.stat().st_size
    return (total + sum(files.values())) / 1e6


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    keep_to_two_cores()
    name, watch, steps = env_id(arguments.game), Stopwatch(), STEPS.get(arguments.game, 60) // 3

    def play(envs: Any, rounds: Iterator[int]) -> int:
        number = next(rounds)
        actions = np.random.default_rng(number).integers(9, size=(steps, MANY))
        for first in range(0, MANY, envs.num_envs):
            envs.reset(seed=number * MANY + first)
            with watch.running():
                for row in actions[:, first : first + envs.num_envs]:
                    envs.step(row)
        return actions.size

    with closing(gym.make_vec(name, FEW)) as few, closing(gym.make_vec(name, MANY)) as many:
        turns = {str(each.num_envs): partial(play, each, itertools.count()) for each in (few, many)}
        small, large = interleave(turns, arguments.rounds, watch).values()
        least, most = megabytes(few), megabytes(many)
    further = (most - least) / (MANY - FEW)
    print(f"{name}. {hardware()}. Medians and quartiles.\n")
    print_table(
        ("Envs", "Steps a second", f"Over {FEW} envs", "Workers' memory, MB", "Each further env"),
        [
            (FEW, spread(small), "", f"{least:,.0f}", ""),
            (
                MANY,
                spread(large),
                spread(ratios(large, small), 2),
                f"{most:,.0f}",
                f"{further:.1f}",
            ),
        ],
    )


if __name__ == "__main__":
    main()
