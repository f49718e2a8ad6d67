"""Lets the guide finish the game from each saved state in a folder, and prints how it fares.

python benchmarks/guide.py Red FOLDER
"""

import argparse
from pathlib import Path

from harness import print_table

from pokegym.envs.components import UNOBSERVED
from pokegym.errors import PokegymError
from pokegym.tasks import Guide
from pokegym.tasks.table import GAMES
from pokegym.wrappers.make import make_id

MAX_STEPS = 100_000


def finish(game: str, path: Path) -> tuple[str, str, str, str, str]:
    """Returns a state's name and badges, whether the guide won, its steps and its blackouts."""
    with make_id(f"{GAMES[game][0]}-Champion-v0", start=path, **UNOBSERVED) as wrapped:
        env = wrapped.unwrapped
        env.reset(seed=0)
        guide, progress, badges = Guide(env.session), env.episode.progress, env.game_state().badges
        steps = 0
        while not progress.has("champion") and steps < MAX_STEPS:
            env.press(guide.next_button())
            steps += 1
        won = "yes" if progress.has("champion") else "no"
        return path.name, str(len(badges)), won, f"{steps:,}", str(progress.blackouts)


def main() -> None:
    """Runs the states that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=Path)
    flags = parser.parse_args()
    rows = [finish(flags.game, path) for path in sorted(flags.folder.iterdir())]
    print_table(["State", "Badges", "Champion", "Steps", "Blackouts"], rows)


if __name__ == "__main__":
    try:
        main()
    except PokegymError as error:
        raise SystemExit(str(error)) from None
