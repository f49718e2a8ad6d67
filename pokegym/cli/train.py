"""`pokegym train`."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import progress

from pokegym.cli.arguments import EnvArgs, new_folder, parse_pairs
from pokegym.cli.output import console, fail, say, show_table
from pokegym.errors import UsageError
from pokegym.tasks.table import IDS

if TYPE_CHECKING:
    from pokegym.runs.report import Report
    from pokegym.train.config import Training
    from pokegym.train.trainer import OnProgress

_INTERRUPTED = 130  # exit status
_LINES = 10  # of progress, where the output is no terminal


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
    out: Annotated[Path | None, typer.Option(help="The run's folder.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out.")] = False,
) -> None:
    """Train PPO, keep the best network, and score it beside random play on unseen seeds."""
    from pokegym.train import grid

    flags = {"num_envs": num_envs, "seed": seed, "backend": backend}
    changes: dict[str, Any] = {key: value for key, value in flags.items() if value is not None}
    changes |= {"env_args": parse_pairs(env_arg)} | ({"ray": {"address": ray}} if ray else {})
    settings = parse_pairs([*([f"steps={steps}"] if steps else []), *(setting or ())], "--set")
    values = grid.overridden(_starting_point(env, out, resume), grid.merged(changes, settings))
    runs = grid.expand(values, env if env not in IDS else "")
    first = next(iter(runs.values()))
    folder = out or new_folder(first.env, first.algorithm)
    path = shlex.quote(str(folder))
    if "" in runs:
        train_and_score(first, folder, resume)
        say(f"\nCurves:  tensorboard --logdir {path}\nWatch:   pokegym play --policy {path}")
    else:
        grid.claim(folder, values, resume)
        _train_grid(runs, folder)
        say(f"\nCurves:  tensorboard --logdir {path}")


def _train_grid(runs: "dict[str, Training]", folder: Path) -> None:
    """Trains each run that is not finished, and ranks them all."""
    from pokegym.cli.compare import show_comparison
    from pokegym.train import final_test, trainer

    reports: list[Report] = []
    rivalled: set[str] = set()  # the recipes that random play and a blind replay stand beside
    for number, (name, config) in enumerate(runs.items(), 1):
        say(f"Run {number} of {len(runs)}: {name}")
        begun = (folder / name / trainer.CONFIG).exists()
        alone = config.recipe in rivalled
        found = final_test.scores(config, folder / name, alone)
        found = found or train_and_score(config, folder / name, begun, folder, alone)
        if found and (found[0].success_rate or not config.blind_replay):
            rivalled.add(config.recipe)
        shown = [(report.track, report.policy) for report in reports]
        reports += [report for report in found if (report.track, report.policy) not in shown]
        say()
    if reports:
        show_comparison(reports, "table")


def train_and_score(
    config: "Training",
    folder: Path,
    resume: bool = False,
    resume_from: Path | None = None,
    alone: bool = False,
) -> "list[Report]":
    """Trains with a progress bar, then prints and returns the test scores."""
    from pokegym.runs import tables
    from pokegym.train import final_test, trainer

    say(f"Training {config.method} on {config.env} for {config.steps:,} steps in {folder}")
    try:
        with _progress_bar(config.steps) as on_progress:
            card = trainer.train(config, folder, resume=resume, on_progress=on_progress)
        say(f"The best network by validation is that of step {card.steps:,}.")
        reports = final_test.score(config, card, folder, alone) if config.test_episodes else []
    except KeyboardInterrupt:
        path = shlex.quote(str(resume_from or folder))
        fail(f"Interrupted. Go on with: pokegym train --resume --out {path}")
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


def _starting_point(target: str | None, out: Path | None, resume: bool) -> dict[str, Any]:
    """Returns the values that the flags override."""
    from pokegym.runs.yaml_files import read_yaml
    from pokegym.train.grid import GRID, merged

    values: dict[str, Any] = {}
    if resume:
        from pokegym.train.trainer import saved_config

        if out is None:
            raise UsageError("--resume needs --out, the folder of the run.")
        kept = out.expanduser() / GRID
        values = read_yaml(kept) if kept.is_file() else saved_config(out).model_dump()
    if target in IDS:
        return values | {"env": target}
    if target is None:
        if not resume:
            raise UsageError("Name an env, such as PokegymPractice-v0, or a config file.")
        return values
    path = Path(target).expanduser()
    if path.suffix.lower() in (".yaml", ".yml", ".json") or path.exists():
        return merged(values, read_yaml(path))
    raise UsageError.unknown("env id", target, IDS)


@contextmanager
def _progress_bar(total: int) -> Iterator["OnProgress"]:
    stderr = console(stderr=True)
    with progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,.0f} steps{task.description}"),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=stderr,
        refresh_per_second=2,
        disable=not stderr.is_terminal,
    ) as bar:
        task, lines = bar.add_task("", total=total), 0

        def on_progress(steps: int, success: float | None) -> None:
            nonlocal lines
            text = "" if success is None else f", {success:.0%} success"
            bar.update(task, completed=steps, description=text)
            if not stderr.is_terminal and steps * _LINES // total > lines:
                lines = steps * _LINES // total
                stderr.print(f"{steps:,} steps{text}")

        yield on_progress
