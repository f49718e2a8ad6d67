"""PokemonRedExperiments' own env against ours with its set-up, taking turns in one run.

    python benchmarks/experiments.py ../PokemonRedExperiments

Each is one env that plays random actions from the bedroom. others.py says how to install theirs.
"""

import argparse
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from contestant import for_seconds
from harness import hardware, print_table, ratios, spread
from others import play_randomly

from pokegym.config.yaml_files import read_yaml
from pokegym.train.config import Training
from pokegym.wrappers.chain import wrap_all
from pokegym.wrappers.make import make_id

CONFIG = Path(__file__).parents[1] / "configs/train/red-experiments.yaml"
SECONDS = 2  # of one turn


def ours(**changes: Any) -> Callable[[], float]:
    """Returns a function that times the config's env, with its wrappers and with no step limit."""
    config = Training.with_defaults(read_yaml(CONFIG))
    env = make_id(config.env, **config.all_env_args | {"max_steps": None} | changes)
    env = wrap_all(env, config.env_wrappers(training=True))
    env.reset(seed=0)
    return partial(for_seconds, SECONDS, lambda: (env.step(random.randrange(7)), 1)[1])


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout")
    parser.add_argument("--rounds", type=int, default=7)
    flags = parser.parse_args()
    contestants = {
        "PokemonRedExperiments": partial(play_randomly, "experiments", flags.checkout, SECONDS),
        "pokegym, 24 frames a step": ours(wait_for_input=False),
        "pokegym, as in the config": ours(),
    }
    turns = [[play() for play in contestants.values()] for _ in range(flags.rounds + 1)]
    rates = list(zip(*turns[1:], strict=True))
    rows = zip(contestants, rates, strict=True)
    header = "Env", "Steps/s", "Ratio"
    print_table(header, ((name, spread(r), spread(ratios(r, rates[0]), 1)) for name, r in rows))
    print(f"Medians of {flags.rounds} rounds, with quartiles. {hardware()}.")


if __name__ == "__main__":
    main()
