"""The first use of the last start, from an empty cache, and its later uses.

python benchmarks/starts.py Red FireRed

Run `pokegym compile` first.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from harness import hardware, print_table

from pokegym.files import HOME_VARIABLE, home
from pokegym.tasks.table import free_play_id
from pokegym.wrappers.make import make_id


def seconds_to_make(game: str) -> str:
    """Returns the time that an env at the last start takes to make and reset."""
    began = time.perf_counter()
    with make_id(free_play_id(game), start="champion", goal=None) as env:
        env.reset(seed=0)
    return f"{time.perf_counter() - began:.1f}"


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="+")
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as empty:
        for kept in ("roms", "native"):
            Path(empty, kept).symlink_to(home() / kept)
        os.environ[HOME_VARIABLE] = empty
        rows = ((game, seconds_to_make(game), seconds_to_make(game)) for game in games)
        print_table(("Game", "First use, s", "Later, s"), rows)
    print(hardware())


if __name__ == "__main__":
    main()
