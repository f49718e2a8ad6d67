"""`pokegym train`."""

import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import progress

from pokegym.cli.arguments import EnvArgs
from pokegym.cli.output import INTERRUPTED, console, fail, say, show_table
from pokegym.cli.scores import show_comparison
from pokegym.config.flags import merged, parse_pairs
from pokegym.evaluation import tables
from pokegym.files import new_folder, user_path
from pokegym.recording import units
from pokegym.tasks.table import IDS

if TYPE_CHECKING:
    from pokegym.evaluation.report import Report
    from pokegym.train.config import Training

_LINES = 10  # of progress, where the output is no terminal


def train(
    env: Annotated[
        str | None, typer.Argument(metavar="ENV_OR_CONFIG", help="An env id, or a YAML file.")
    ] = None,
    steps: Annotated[
        str | None, typer.Option(metavar="N", help="Total env steps, such as 1e6.")
    ] = None,
    num_envs: Annotated[int | None, typer.Option(help="The number of parallel envs.")] = None,
    seed: Annotated[int | None, typer.Option(help="The training seed.")] = None,
    backend: Annotated[
        str | None, typer.Option(help="The library: sb3 (default) or rllib.")
    ] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Ray cluster, for RLlib and the test.")
    ] = None,
    env_arg: EnvArgs = None,
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="K=V", help="Set a config key, such as ppo.gamma=0.997."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The output folder.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Resume the training in --out.")] = False,
) -> None:
    """Train PPO, keep the best network, and test it against random play on held-out seeds."""
    from pokegym.evaluation.compare import rank
    from pokegym.train import pipeline, sweep
    from pokegym.train.overrides import config_values
    from pokegym.train.storage.folder import claim_grid

    flags = {"num_envs": num_envs, "seed": seed, "backend": backend}
    changes: dict[str, Any] = {key: value for key, value in flags.items() if value is not None}
    changes |= {"env_args": parse_pairs(env_arg)} | ({"ray": {"address": ray}} if ray else {})
    settings = parse_pairs([*([f"steps={steps}"] if steps else []), *(setting or ())], "--set")
    given = merged(changes, settings)
    values = config_values(env, out, resume, given)
    trainings = sweep.expand(values, env if env not in IDS else "")
    first = next(iter(trainings.values()))
    pipeline.check_installed(first)
    folder = user_path(out) if out else new_folder(first.env, first.algorithm)
    path = shlex.quote(str(folder))
    if "" in trainings:
        train_and_score(first, folder, resume=resume)
        say(f"\nCurves:  tensorboard --logdir {path}\nWatch:   pokegym play --policy {path}")
    else:
        claim_grid(folder, values, trainings, resume)
        run = partial(train_and_score, grid_folder=folder)
        if reports := pipeline.train_grid(trainings, folder, resume, run, say):
            show_comparison(rank(reports), "table")
        say(
            f"\nCurves:  tensorboard --logdir {path}\n"
            f"Figure:  pokegym compare {path} --curves curves.pdf"
        )


def train_and_score(
    config: "Training",
    folder: Path,
    *,
    resume: bool = False,
    grid_folder: Path | None = None,
    skip_baselines: bool = False,
) -> "list[Report]":
    """Trains with a progress bar, then prints and returns the test scores."""
    from pokegym.train.pipeline import train_and_test
    from pokegym.train.storage.folder import CONFIG

    try:
        with _progress_bar(config, folder) as callbacks:
            best, reports = train_and_test(
                config, folder, skip_baselines=skip_baselines, resume=resume, **callbacks
            )
    except KeyboardInterrupt:
        begun = grid_folder or (folder / CONFIG).exists()
        command = f"pokegym train --resume --out {shlex.quote(str(grid_folder or folder))}"
        fail(f"Interrupted. Go on with: {command}" if begun else "Interrupted before it began.")
        raise typer.Exit(INTERRUPTED) from None
    say(f"The best network by validation is that of step {best:,}.")
    scales = reports[0].scoring.shown if reports else []
    rows = [
        (
            report.policy.name + f" on {report.track.env}" * bool(config.other_envs),
            tables.rate(metrics["success_rate"], metrics["success_interval"]),
            *(tables.score(metrics, scale.key) for scale in scales),
            units.amount(metrics["totals"]["steps"] / len(report.episodes)),
        )
        for report in reports
        for metrics in [report.metrics()]
    ]
    if rows:
        say(f"\nOn unseen seeds ({config.test_episodes}), with 95% intervals:")
        show_table(("Policy", "Success", *(scale.title for scale in scales), "Mean steps"), rows)
    return reports


@contextmanager
def _progress_bar(config: "Training", folder: Path) -> Iterator[dict[str, Any]]:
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
        yield {"on_start": on_start, "on_progress": on_progress}
