"""`pokegym demo`."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.output import say
from pokegym.cli.train import train_and_score
from pokegym.files import new_folder, user_path

DEMO = {
    "env": "PokegymPractice-v0",
    "env_args": {"goal": "exit-house", "max_steps": 256},
    "steps": 20_000,
    "test_episodes": 20,
}
_SHOWN_EPISODES = 3


def demo(out: Annotated[Path | None, typer.Option(help="The output folder.")] = None) -> None:
    """Train PPO on the practice game, which needs no ROM, and show it beside random play."""
    from pokegym.evaluation import side_by_side
    from pokegym.evaluation.history import TEST
    from pokegym.train.config import Training
    from pokegym.train.pipeline import check_installed
    from pokegym.train.storage.folder import RANDOM

    config = Training.with_defaults(DEMO)
    check_installed(config)
    folder = user_path(out) if out else new_folder("demo")
    trained, _ = train_and_score(config, folder)
    sides = {"PPO": folder / TEST, "Random play": folder / RANDOM}
    seeds = [episode.seed for episode in trained.episodes[:_SHOWN_EPISODES]]
    side_by_side.write_side_by_side(folder / "demo.gif", sides, seeds)
    pokegym = _program("pokegym")
    say(
        "\nThese are results on pokegym's own practice game, not on Pokémon.\n"
        f"  The two side by side:  {folder / 'demo.gif'}\n"
        f"  The curves:            {_program('tensorboard')} --logdir {shlex.quote(str(folder))}\n"
        "\nNext, with your own ROM:\n"
        f"  {pokegym} roms import PATH\n"
        f"  {pokegym} train PokemonFireRed-LeaveHouse-v0"
    )


def _program(name: str) -> str:
    """Returns how to call a program of this environment, which `make demo` does not activate."""
    own = Path(sys.executable).with_name(name)
    if shutil.which(name) == str(own) or not own.exists():
        return name
    return shlex.quote(str(own.relative_to(Path.cwd()) if own.is_relative_to(Path.cwd()) else own))
