"""`pokegym eval`."""

import importlib.util
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import progress

from pokegym.cli import models
from pokegym.cli.arguments import EnvArgs, Json, PolicyArgs, new_folder, parse_pairs
from pokegym.cli.output import console, fail, printable, say, show_json, show_table
from pokegym.errors import PokegymError, UsageError
from pokegym.runs import tables

if TYPE_CHECKING:
    from pokegym.runs.config import Evaluation
    from pokegym.runs.manifest import Result
    from pokegym.runs.report import Report
    from pokegym.runs.workers import OnProgress

_INTERRUPTED = 130  # the shell's exit status for Ctrl-C
_REDRAW_SECONDS = 0.1


def evaluate(
    env: Annotated[
        str | None, typer.Argument(help="An env id, a YAML config, or a folder to resume.")
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            help="random, guide, a training folder, PROVIDER:MODEL, blind:FOLDER or "
            "module:Class. Repeatable."
        ),
    ] = None,
    policy_arg: PolicyArgs = None,
    episodes: Annotated[int | None, typer.Option(help="[default: 10]")] = None,
    seed: Annotated[int | None, typer.Option(help="The first episode's.  [default: 0]")] = None,
    max_steps: Annotated[int | None, typer.Option(help="Presses an episode.")] = None,
    max_turns: Annotated[int | None, typer.Option(help="Turns an episode.")] = None,
    budget: Annotated[
        float | None, typer.Option(metavar="USD", help="Split evenly over the episodes.")
    ] = None,
    env_arg: EnvArgs = None,
    rollbacks: Annotated[
        int | None,
        typer.Option(metavar="N", help="On a blackout or stall, go back up to N times."),
    ] = None,
    frames: Annotated[bool, typer.Option("--frames", help="Store every picture.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, max=256, help="Processes.")] = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on a Ray cluster; `local` starts one."),
    ] = None,
    tensorboard: Annotated[bool, typer.Option(help="Log to TensorBoard, if installed.")] = True,
    out: Annotated[Path | None, typer.Option(help="The folder; the same one resumes.")] = None,
    as_json: Json = False,
    head: models.Head = None,
    show: models.Show = None,
    base_url: models.BaseUrl = None,
    system: models.System = None,
    effort: models.Effort = None,
    temperature: models.Temperature = None,
    max_tokens: models.MaxTokens = None,
    price: models.Price = None,
    escalate: models.Escalate = None,
) -> None:
    """Score a policy on fixed seeds, or several head to head. Every episode is recorded."""
    from pokegym.runs import evaluation
    from pokegym.runs.config import Evaluation

    values, resumed = _starting_point(env)
    options = parse_pairs(policy_arg, "--policy-arg")
    flags = {"episodes": episodes, "seed": seed, "max_steps": max_steps, "max_turns": max_turns}
    values |= {k: v for k, v in (flags | {"budget": budget}).items() if v is not None}
    if policy:
        values["policies"] = [{"policy": name} for name in policy]
    if not values.get("policies"):
        raise UsageError("Name a policy, such as --policy random.")
    for entrant in values["policies"]:
        entrant["policy_args"] = entrant.get("policy_args", {}) | options
    models.give_flags(
        values["policies"],
        head=head,
        show=show,
        base_url=base_url,
        system=system,
        effort=effort,
        temperature=temperature,
        max_tokens=max_tokens,
        price=price,
        escalate=escalate,
    )
    if escalate and not values.get("supervisor"):
        values["supervisor"] = {"rollbacks": 0, "stall_steps": models.STALL_STEPS}
    values["env_args"] = values.get("env_args", {}) | parse_pairs(env_arg)
    if rollbacks is not None:
        values["supervisor"] = (values.get("supervisor") or {}) | {"rollbacks": rollbacks}
    if frames:
        values["storage"] = values.get("storage", {}) | {"frames": True}
    config = Evaluation.checked(values)
    out = out or resumed or new_folder(config.env or "", *(e.policy for e in config.policies[:3]))
    reports, play = [], None
    if ray is not None:
        from pokegym.train.ray_evaluation import player

        play = player(ray)
    try:
        for entry, folder in evaluation.entries(config, out):
            with redirect_stdout(sys.stderr), _progress_bar(entry) as on_progress:
                report = evaluation.evaluate(entry, folder, workers, on_progress, play)
            reports.append(report)
            if not report.scored:
                raise PokegymError(
                    f"Every episode failed: {report.episodes[0].error}\nThe traceback is in "
                    f"{evaluation.episode_folder(folder, report.episodes[0].seed)}/log.jsonl."
                )
            if tensorboard and importlib.util.find_spec("tensorboard"):
                _write_board(entry, folder, report)
            if not as_json:
                _show_report(report, folder)
    except KeyboardInterrupt:
        fail(f"Interrupted. Resume with: pokegym eval {out}")
        raise typer.Exit(_INTERRUPTED) from None
    if len(reports) > 1:
        from pokegym.cli.compare import show_comparison

        show_comparison(reports, "json" if as_json else "table")
    elif as_json:
        show_json(reports[0].to_json() | {"folder": str(out)})


def _starting_point(target: str | None) -> tuple[dict[str, Any], Path | None]:
    """Returns the values that the flags override, and the folder if one is to be resumed."""
    from pokegym.runs.config import Evaluation
    from pokegym.runs.evaluation import CONFIG
    from pokegym.tasks.table import IDS

    if target is None or target in IDS:
        return {"env": target}, None
    path = Path(target).expanduser()
    if path.is_dir():
        if not (path / CONFIG).is_file() or (path / "policy.json").is_file():
            raise UsageError(f"{path} holds no evaluation to resume. A policy goes in --policy.")
        return Evaluation.read(path / CONFIG).model_dump(), path
    if path.suffix.lower() in (".yaml", ".yml", ".json") or path.exists():
        return Evaluation.read(path).model_dump(), None
    raise UsageError.unknown("env id", target, IDS)


@contextmanager
def _progress_bar(config: "Evaluation") -> Iterator["OnProgress"]:
    stderr = console(stderr=True)
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("episodes, {task.fields[steps]:,} steps"),
        progress.TimeElapsedColumn(),
        console=stderr,
        transient=True,
        disable=not stderr.is_terminal,
    ) as bar:
        name = printable(config.policies[0].name or config.policies[0].policy)
        task, due = bar.add_task(name, total=config.episodes, steps=0), 0.0

        def on_progress(result: "Result | None", steps: int) -> None:
            nonlocal due
            if result is not None or time.monotonic() > due:
                bar.update(task, advance=result is not None, steps=steps)
                due = time.monotonic() + _REDRAW_SECONDS

        yield on_progress


def _write_board(config: "Evaluation", folder: Path, report: "Report") -> None:
    from pokegym.runs.board import write_board
    from pokegym.runs.evaluation import episode_folder
    from pokegym.runs.run import Run

    best = max(report.scored, key=lambda episode: (episode.score, -episode.steps))
    rom = (config.env_args | config.policies[0].env_args).get("rom")
    shutil.rmtree(folder / "tensorboard", ignore_errors=True)  # of the evaluation that this extends
    write_board(folder / "tensorboard", report, run=Run(episode_folder(folder, best.seed)), rom=rom)


def _show_report(report: "Report", folder: Path) -> None:
    figures, count = report.figures(), len(report.episodes)
    aids = f"; aids: {', '.join(report.aids)}" if report.aids else ""
    say(f"{report.policy.name} on {report.track}{aids}\n")
    paid = bool(figures["totals"]["cost_usd"])
    rows = [
        (
            name if report.counted[name] else f"({name})",
            tables.rate(each["rate"], each["interval"]),
            *(tables.amount(each[f"median_{key}"]) for key in ("steps", "frames")),
            tables.amount(each["median_seconds"], 1),
            *[tables.dollars(each["median_cost_usd"])] * paid,
        )
        for name, each in figures["by_milestone"].items()
    ]
    show_table(("Milestone", "Reached", "Steps", "Frames", "Seconds", *["Cost"] * paid), rows)
    score = tables.mean(figures["mean_milestones"], figures["milestones_interval"])
    marks = figures["milestones_at_presses"]
    ends = ", ".join(f"{n} {reason}" for reason, n in figures["end_reasons"].items())
    totals = {key: total for key, total in figures["totals"].items() if total}
    lines = {
        "Success": tables.rate(figures["success_rate"], figures["success_interval"]),
        "Milestones": f"{score} of {report.max_milestones}",
        "By presses": ", ".join(f"{tables.mean(v)} at {int(k):,}" for k, v in marks.items()),
        "Episodes": f"{count} ({ends}); {figures['distinct_trajectories']} distinct",
        "Totals": ", ".join(f"{key} {round(total, 4):,}" for key, total in totals.items()),
    }
    if figures["capped"] or figures["errors"]:
        (low, high), (least, most) = figures["success_bounds"], figures["milestones_bounds"]
        lines["Cut short"] = (
            f"{figures['capped']} at a cap, {figures['errors']} by an error; played out, success "
            f"is {low:.0%} to {high:.0%} and milestones {least:.2f} to {most:.2f}"
        )
    if errors := [episode.error for episode in report.episodes if episode.error]:
        lines["First error"] = errors[0]
    own = dict(report.policy_report)
    if "llm" in own:
        from pokegym.policies.llm import figures as model_figures

        own |= model_figures.lines(own.pop("llm"))
    say()
    for label, text in (lines | own | {"Saved in": folder}).items():
        say(f"{label:<11} {text}")
    say("Brackets are 95% intervals; the table gives medians of those that got there.\n")
