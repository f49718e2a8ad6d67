"""Training's speed against the vector env's, and its memory.

    python benchmarks/training.py PokemonRed-LeaveHouse-v0 [--backend rllib]

The vector env takes random actions. Training is whole rounds of playing and learning, with the
default config; validation is left out of the speed, but its envs count in the memory.
"""

import argparse
from contextlib import ExitStack

import psutil
import torch
from harness import hardware, interleave, print_table, ratios, spread
from stable_baselines3.common.logger import Logger

from pokegym.train.backends.protocol import open_envs
from pokegym.train.config import Training
from pokegym.train.metrics import Curves
from pokegym.train.trainer import open_learner
from pokegym.train.validation import validate


def megabytes(but: tuple[int, ...]) -> float:
    """Returns the memory of this process and its children, with shared pages counted once."""
    own = psutil.Process()
    counted = [each for each in (own, *own.children(recursive=True)) if each.pid not in but]
    sizes = [each.memory_full_info() for each in counted]
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("env")
    parser.add_argument("--backend", default="sb3")
    parser.add_argument("--obs-type", default="ram")
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    values = {"env": arguments.env, "backend": arguments.backend}
    config = Training.with_defaults(values | {"env_args": {"obs_type": arguments.obs_type}})
    torch.set_num_threads(1)  # as the trainer does
    with ExitStack() as stack:
        envs = stack.enter_context(open_envs(config, config.num_envs))
        learner = stack.enter_context(open_learner(config))
        validation_envs = stack.enter_context(open_envs(config, config.validation.episodes))
        curves = Curves(Logger(None, []))
        envs.autoreset_mode = "SameStep"  # or a reset would count as a step
        envs.reset(seed=0)
        envs.action_space.seed(0)

        def play() -> int:
            for _ in range(config.ppo.n_steps):
                envs.step(envs.action_space.sample())
            return config.ppo.n_steps * config.num_envs

        def learn() -> int:
            before = learner.steps
            learner.learn(curves, lambda: True)
            return learner.steps - before

        rates = interleave({"env": play, "training": learn}, arguments.rounds)
        validate(learner.network(), validation_envs, config.masked)
        memory = megabytes(but=envs.worker_pids)
    print(f"{config.env}, {config.method}, {config.num_envs} envs; {hardware()}\n")
    share = spread(ratios(rates["training"], rates["env"]), 2)
    print_table(
        ("Vector env, steps/s", "Training, steps/s", "Ratio", "Training's memory, MB"),
        [(spread(rates["env"]), spread(rates["training"]), share, f"{memory:,.0f}")],
    )


if __name__ == "__main__":
    main()
