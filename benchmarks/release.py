"""This code against release 1.0, with default settings, taking turns in one run.

    git worktree add ../release-1.0 9eaf675
    python benchmarks/release.py ../release-1.0 [GAME ...] [--others] [--training]

Run `pokegym compile` first. `--others` adds other projects' envs; see others.py.
`--training` times `pokegym train` in place of the envs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from contestant import ENVS
from harness import hardware, print_table, ratios, spread

HERE = Path(__file__).parent
RANDOM_SECONDS, TRAINING_SECONDS = 1.5, 15  # of one round


class Contestant:
    """A script that answers each job with its steps a second, and waits between jobs."""

    def __init__(self, stack: ExitStack, script: str, code: Path) -> None:
        command, pipe = [sys.executable, str(HERE / script)], subprocess.PIPE
        variables = os.environ | {"PYTHONPATH": str(code.absolute())}
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=variables)
        self._process = stack.enter_context(process)

    def __call__(self, *job: object) -> float:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(job), file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())


def record(game: str, code: Path, seeds: range, folder: Path) -> list[str]:
    """Records journeys in another process, so that a contestant's cache has not seen them."""
    paths = [str(folder / f"{game}-{code.name}-{seed}") for seed in seeds]
    with ExitStack() as stack:
        recorder = Contestant(stack, "contestant.py", code)
        for seed, path in zip(seeds, paths, strict=True):
            recorder("record", game, seed, path)
    return paths


def rows(game: str, baseline: Path, rounds: int, folder: Path) -> Iterator[list[str]]:
    """Yields a row for each kind of play and of stepping. One round before them warms up."""
    # Release 1.0 has no cache that a repeat would flatter, and takes long to record a journey.
    (old_journey,) = record(game, baseline, range(1), folder)
    journeys = record(game, HERE.parent, range(rounds + 1), folder)
    for play in ("random", "journey"):
        for count in (1, ENVS):
            with ExitStack() as stack:
                old, new = (Contestant(stack, "contestant.py", c) for c in (baseline, HERE.parent))
                one_thread = Contestant(stack, "contestant.py", HERE.parent)
                turns = []
                for journey in journeys:
                    what = RANDOM_SECONDS if play == "random" else journey
                    old_what = RANDOM_SECONDS if play == "random" else old_journey
                    warms_up_only = play == "journey" and not turns
                    turns.append(
                        (
                            0 if warms_up_only else old(play, game, count, None, old_what),
                            new(play, game, count, None, what),
                            one_thread(play, game, count, 1, what) if count > 1 else 0,
                        )
                    )
            olds, news, singles = zip(*turns[1:], strict=True)
            yield [
                *(game, "`env.step`" if count == 1 else f"`make_vec`, {count} envs", play),
                *(spread(olds), spread(news), spread(ratios(news, olds), 1)),
                f"{turns[0][1]:,.0f}",
                spread(ratios(news, singles), 2) if count > 1 else "",
            ]


def training_row(game: str, baseline: Path, rounds: int) -> list[str]:
    """Returns a row for the default training, without and with `overlap`."""
    job = "train", game, TRAINING_SECONDS
    with ExitStack() as stack:
        old, new = (Contestant(stack, "contestant.py", code) for code in (baseline, HERE.parent))
        turns = [(old(*job), new(*job), new(*job, "overlap=true")) for _ in range(rounds)]
    olds, *news = zip(*turns, strict=True)
    cells = [(spread(each), spread(ratios(each, olds), 1)) for each in news]
    return [game, spread(olds), *cells[0], *cells[1]]


def other_rows(experiments: Path, rounds: int) -> Iterator[list[str]]:
    """Yields a row for each other project's env, beside ours in the same game."""
    for game, name in (("FireRed", "pygba"), ("Red", "PokemonRedExperiments")):
        with ExitStack() as stack:
            other = Contestant(stack, "others.py", HERE.parent)
            ours = Contestant(stack, "contestant.py", HERE.parent)
            turns = [
                (
                    other(name, str(experiments), RANDOM_SECONDS),
                    ours("random", game, 1, None, RANDOM_SECONDS),
                )
                for _ in range(rounds + 1)
            ]
        theirs, own = zip(*turns[1:], strict=True)
        yield [game, name, spread(theirs), spread(own), spread(ratios(own, theirs), 1)]


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("games", nargs="*", default=["FireRed", "Red"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--others", type=Path, help="a checkout of PokemonRedExperiments")
    parser.add_argument("--training", action="store_true")
    flags = parser.parse_args()
    header = "Game", "Call", "Play", "Release 1.0", "Now", "Ratio", "First round", "Over one thread"
    if flags.training:
        trained = (training_row(game, flags.baseline, flags.rounds) for game in flags.games)
        print_table(("Game", "Release 1.0", "Now", "Ratio", "With `overlap`", "Ratio"), trained)
    else:
        with tempfile.TemporaryDirectory() as folder:
            each = (rows(game, flags.baseline, flags.rounds, Path(folder)) for game in flags.games)
            print_table(header, (row for game_rows in each for row in game_rows))
    if flags.others:
        header_of_others = "Game", "Other env", "Its steps/s", "pokegym", "Ratio"
        print_table(header_of_others, other_rows(flags.others, flags.rounds))
    print(f"Steps a second: medians of {flags.rounds} rounds, with quartiles. {hardware()}.")


if __name__ == "__main__":
    main()
