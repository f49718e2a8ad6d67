"""Memory over a million random steps of 16 envs, with masks and through many episodes.

python benchmarks/vector_soak.py Red
"""

import argparse
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import gymnasium as gym
import numpy as np
from harness import hardware, print_table
from vector import ENVS, env_id
from vector_scale import megabytes

from pokegym.tasks.table import GAMES

ROWS = 10


def rows(envs: Any, steps: int) -> Iterator[tuple[str, ...]]:
    """Plays, and yields the memory after each tenth of the steps."""
    rng = np.random.default_rng(0)
    envs.reset(seed=0)
    taken = episodes = 0
    for row in range(1, ROWS + 1):
        while taken < steps * row / ROWS:
            _, _, terminated, truncated, _ = envs.step(rng.integers(9, size=ENVS))
            envs.action_masks()
            taken += ENVS
            episodes += int((terminated | truncated).sum())
        yield f"{taken:,}", f"{episodes:,}", f"{megabytes():.1f}"


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--max-steps", type=int, default=2_000, help="of an episode")
    arguments = parser.parse_args()
    name = env_id(arguments.game)
    print(f"{name}, {ENVS} envs. {hardware()}.\n")
    with closing(gym.make_vec(name, ENVS, max_steps=arguments.max_steps)) as envs:
        print_table(("Steps", "Episodes", "Memory, MB"), rows(envs, arguments.steps))


if __name__ == "__main__":
    main()
