"""`pokegym train`."""

import importlib
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import progress

from pokegym.cli.arguments import EnvArgs, new_folder, parse_pairs
from pokegym.cli.output import console, fail, say, show_table
from pokegym.errors import UsageError, needs_extra
from pokegym.files import user_path
from pokegym.tasks.table import IDS

if TYPE_CHECKING:
    from pokegym.evaluation.report import Report
    from pokegym.train.config import Training
    from pokegym.train.trainer import OnProgress

_INTERRUPTED = 130  # exit status
_LINES = 10  # of progress, where the output is no terminal
_PACKAGES = "torch", "stable_baselines3", "sb3_contrib", "tensorboard"  # of either back end


def train(
    env: Annotated[
        str | None, typer.Argument(metavar="ENV_OR_CONFIG", help="An env id, or a YAML file.")
    ] = None,
    steps: Annotated[str | None, typer.Option(metavar="N", help="Such as 80000 or 1e6.")] = None,
    num_envs: Annotated[int | None, typer.Option(help="Envs that play at once.")] = None,
    seed: Annotated[int | None, typer.Option(help="The training seed.")] = None,
    backend: Annotated[str | None, typer.Option(help="sb3, the default, or rllib.")] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Ray cluster, for RLlib and the test.")
    ] = None,
    env_arg: EnvArgs = None,
    setting: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="K=V", help="Any key of the config, such as ppo.gamma=0.997."
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The training's folder.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the training in --out.")
    ] = False,
) -> None:
    """Train PPO, keep the best network, and score it beside random play on unseen seeds."""
    from pokegym.train import sweep
    from pokegym.train.storage.folder import claim_grid

    flags = {"num_envs": num_envs, "seed": seed, "backend": backend}
    changes: dict[str, Any] = {key: value for key, value in flags.items() if value is not None}
    changes |= {"env_args": parse_pairs(env_arg)} | ({"ray": {"address": ray}} if ray else {})
    settings = parse_pairs([*([f"steps={steps}"] if steps else []), *(setting or ())], "--set")
    given = sweep.merged(changes, settings)
    values = sweep.overridden(_starting_point(env, out, resume, given), given)
    trainings = sweep.expand(values, env if env not in IDS else "")
    first = next(iter(trainings.values()))
    check_installed(first)
    folder = user_path(out) if out else new_folder(first.env, first.algorithm)
    path = shlex.quote(str(folder))
    if "" in trainings:
        train_and_score(first, folder, resume=resume)
        say(f"\nCurves:  tensorboard --logdir {path}\nWatch:   pokegym play --policy {path}")
    else:
        claim_grid(folder, values, trainings, resume)
        _train_grid(trainings, folder, resume)
        say(f"\nCurves:  tensorboard --logdir {path}")


def check_installed(config: "Training") -> None:
    """Names the extra that a training lacks, before any folder is made."""
    with needs_extra("rllib" if config.backend == "rllib" else "train"):
        for package in _PACKAGES:
            importlib.import_module(package)


def _train_grid(trainings: "dict[str, Training]", folder: Path, resume: bool) -> None:
    """Does each training that is not finished, and ranks them all."""
    from pokegym.cli.scores import show_comparison
    from pokegym.train import final_test
    from pokegym.train.storage.folder import CONFIG

    reports: list[Report] = []
    rivalled: set[str] = set()  # the recipes that random play and a blind replay stand beside
    for number, (name, config) in enumerate(trainings.items(), 1):
        say(f"{number} of {len(trainings)}: {name}")
        begun = resume and (folder / name / CONFIG).exists()
        alone = config.recipe() in rivalled
        found = final_test.saved_scores(config, folder / name, alone)
        found = found or train_and_score(
            config, folder / name, resume=begun, grid_folder=folder, alone=alone
        )
        if found and (found[0].success_rate or not config.blind_replay):
            rivalled.add(config.recipe())
        reports += found
        say()
    if reports:
        show_comparison(reports, "table")


def train_and_score(
    config: "Training",
    folder: Path,
    *,
    resume: bool = False,
    grid_folder: Path | None = None,
    alone: bool = False,
) -> "list[Report]":
    """Trains with a progress bar, then prints and returns the test scores."""
    from pokegym.evaluation import tables
    from pokegym.train import final_test, trainer
    from pokegym.train.storage.folder import CONFIG

    try:
        with _progress_bar(config, folder) as (on_start, on_progress):
            card = trainer.train(
                config, folder, resume=resume, on_start=on_start, on_progress=on_progress
            )
        say(f"The best network by validation is that of step {card.steps:,}.")
        reports = final_test.score(config, card, folder, alone) if config.test_episodes else []
    except KeyboardInterrupt:
        begun = grid_folder or (folder / CONFIG).exists()
        command = f"pokegym train --resume --out {shlex.quote(str(grid_folder or folder))}"
        fail(f"Interrupted. Go on with: {command}" if begun else "Interrupted before it began.")
        raise typer.Exit(_INTERRUPTED) from None
    rows = [
        (
            report.policy.name,
            tables.rate(figures["success_rate"], figures["success_interval"]),
            tables.mean(figures["mean_milestones"], figures["milestones_interval"]),
            tables.amount(figures["totals"]["steps"] / len(report.episodes)),
        )
        for report in reports
        for figures in [report.figures()]
    ]
    if rows:
        say(f"\nOn {config.test_episodes} unseen seeds, with 95% intervals:")
        show_table(("Policy", "Success", "Milestones", "Mean steps"), rows)
    return reports


def _starting_point(
    target: str | None, out: Path | None, resume: bool, given: dict[str, Any]
) -> dict[str, Any]:
    """Returns the values that the flags, which are `given`, override."""
    from pokegym.train.storage.folder import saved_values
    from pokegym.train.sweep import merged

    if target and target not in IDS and user_path(target).is_dir():
        command = f"pokegym train --resume --out {shlex.quote(target)}"
        raise UsageError(f"{target} is a folder. To go on with a training: {command}")
    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the training.")
    if not resume and target is None:
        raise UsageError("Name an env, such as PokegymPractice-v0, or a config file.")
    values = _named(target, given) if target else {}
    return merged(saved_values(out, merged(values, given)), values) if resume and out else values


def _named(target: str, given: dict[str, Any]) -> dict[str, Any]:
    from pokegym.train.storage.folder import read_config

    if target in IDS:
        return {"env": target}
    path = user_path(target)
    if path.suffix.lower() in (".yaml", ".yml", ".json") or path.exists():
        return read_config(path, given)
    if re.fullmatch(r"[\w.]+:\w+", target):
        raise UsageError(f"A task needs a game. Give an id of it, and --set task={target}")
    raise UsageError.unknown("env id", target, IDS)


@contextmanager
def _progress_bar(
    config: "Training", folder: Path
) -> Iterator[tuple[Callable[[int], None], "OnProgress"]]:
    """Yields `on_start` and `on_progress`. Nothing is printed for a training that cannot begin."""
    stderr, total, lines = console(stderr=True), config.steps, 0
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,.0f} steps{task.description}"),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=stderr,
        refresh_per_second=2,
        disable=not stderr.is_terminal,
    )
    task = bar.add_task("", total=total)

    def on_start(steps: int) -> None:
        nonlocal lines
        lines = steps * _LINES // total
        resumed = f", from step {steps:,}" if steps else ""
        say(f"Training {config.method} on {config.env} for {total:,} steps in {folder}{resumed}")
        bar.reset(task, completed=steps)
        shown.enter_context(bar)

    def on_progress(steps: int, success: float | None) -> None:
        nonlocal lines
        text = "" if success is None else f", {success:.0%} success"
        bar.update(task, completed=steps, description=text)
        if not stderr.is_terminal and steps * _LINES // total > lines:
            lines = steps * _LINES // total
            stderr.print(f"{steps:,} steps{text}")

    with ExitStack() as shown:
        yield on_start, on_progress
