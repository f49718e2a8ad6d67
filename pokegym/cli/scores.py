"""Printing evaluations: their progress, one's report, and a comparison of several."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from rich import progress

from pokegym.cli.output import console, note, printable, say, show_json, show_table
from pokegym.evaluation import tables
from pokegym.recording import units

if TYPE_CHECKING:
    from pokegym.evaluation.aggregate import Aggregate
    from pokegym.evaluation.compare import Ranking
    from pokegym.evaluation.report import Report
    from pokegym.evaluation.workers import OnProgress
    from pokegym.recording.format.manifest import EpisodeResult

_REDRAW_SECONDS = 0.1
_DOCUMENTS = {"markdown": tables.markdown, "latex": tables.latex}


@contextmanager
def progress_bar(name: str, episodes: int) -> Iterator["OnProgress"]:
    """Shows an evaluation's progress on a terminal, and yields the function to tell it to."""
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
        task, due = bar.add_task(printable(name), total=episodes, steps=0), 0.0

        def on_progress(result: "EpisodeResult | None", steps: int) -> None:
            nonlocal due
            if result is not None or time.monotonic() > due:
                bar.update(task, advance=result is not None, steps=steps)
                due = time.monotonic() + _REDRAW_SECONDS

        yield on_progress


def show_budget(name: str, dollars: float) -> None:
    """Prints what a policy may spend, if that is limited."""
    if math.isfinite(dollars):
        note(f"{name} may spend {units.dollars(dollars)}. --budget USD or unlimited changes that.")


def show_report(report: "Report", folder: Path) -> None:
    """Prints the metrics of one evaluation."""
    metrics, count = report.metrics(), len(report.episodes)
    aids = f"; aids: {', '.join(report.aids)}" if report.aids else ""
    head = report.policy.settings.get("head")
    say(f"{report.policy.name}{f' (head={head})' if head else ''} on {report.track}{aids}\n")
    paid = bool(metrics["totals"]["cost_usd"])
    scoring = report.scoring
    others = metrics["by_other_milestone"] if scoring.is_open else {}
    rows = [
        (
            name if report.counted.get(name) else f"({name})",
            tables.rate(each["rate"], each["interval"]),
            *(units.amount(each[f"median_{key}"]) for key in ("steps", "frames")),
            units.amount(each["median_seconds"], 1),
            *[units.dollars(each["median_cost_usd"])] * paid,
        )
        for name, each in (metrics["by_milestone"] | others).items()
        if name not in scoring.missed
    ]
    if rows:
        show_table(("Milestone", "Reached", "Steps", "Frames", "Seconds", *["Cost"] * paid), rows)
    scores = {s.title: tables.heading(tables.score(metrics, s.key), s.most) for s in scoring.shown}
    marks = metrics["milestones_at_presses"]
    ends = ", ".join(f"{n} {reason}" for reason, n in metrics["end_reasons"].items())
    totals = {key: total for key, total in metrics["totals"].items() if total}
    lines = {
        "Success": tables.rate(metrics["success_rate"], metrics["success_interval"]),
        **dict(list(scores.items())[:1]),
        "By presses": ", ".join(f"{tables.mean(v)} at {int(k):,}" for k, v in marks.items()),
        **scores,
        "Episodes": f"{count} ({ends}); {metrics['distinct_trajectories']} distinct",
        "Totals": ", ".join(f"{key} {round(total, 4):,}" for key, total in totals.items()),
    }
    if metrics["capped"] or metrics["errors"]:
        (low, high), (least, most) = metrics["success_bounds"], metrics["milestones_bounds"]
        lines["Cut short"] = (
            f"{metrics['capped']} at a cap, {metrics['errors']} by an error; played out, success "
            f"is {low:.0%} to {high:.0%} and milestones {least:.2f} to {most:.2f}"
        )
    if not report.max_milestones:
        lines["Milestones"] = "no score, since the start has reached them all"
    if report.failed:
        lines |= dict.fromkeys(("Success", *scores), "no score, since episodes failed")
    if report.failed or not report.max_milestones:
        del lines["By presses"]
    own = dict(report.policy_report)
    if "llm" in own:
        from pokegym.policies.llm import metrics as model_metrics

        own |= model_metrics.lines(own.pop("llm"))
    say()
    for label, text in (lines | own | {"Saved in": folder}).items():
        say(f"{label:<11} {text}")
    say("Brackets are 95% intervals; the table gives medians of those that got there.\n")


def show_aggregate(found: "Aggregate", form: str) -> None:
    """Prints the scores over several tracks."""
    title, table = (
        f"Interquartile mean over {len(found.tracks)} tasks",
        tables.aggregate_cells(found.rows),
    )
    if form == "json":
        show_json(asdict(found))
    elif form == "csv":
        print(tables.aggregate_spreadsheet(found.rows), end="")
    elif form in _DOCUMENTS:
        print(_DOCUMENTS[form]({title: table}), end="")
    else:
        say("\n  ".join([f"{title}:", *found.tracks]) + "\n")
        show_table(*table)
        say("\nMilestones are a share of each task's own. Brackets are 95% intervals.")


def show_comparison(found: Sequence["Ranking"], form: str, unfinished: Sequence[Path] = ()) -> None:
    """Prints rankings."""
    rankings = [ranking.to_json(every_pair=form == "json") for ranking in found]
    if form == "json":
        show_json({"tracks": rankings, "unfinished": list(map(str, unfinished))})
    elif form == "csv":
        print(tables.spreadsheet(rankings), end="")
    elif form in _DOCUMENTS:
        print(_DOCUMENTS[form]({each["title"]: tables.cells(each) for each in rankings}), end="")
    else:
        for ranking in rankings:
            header, rows = tables.cells(ranking)
            say(f"{ranking['title']}\n")
            # What else a row has goes below, so that the table fits 80 characters.
            kept, below = [0, 1, 2, -5, -4, -3], [*range(4, len(header) - 5), -2, 3]
            show_table([header[i] for i in kept], [[row[i] for i in kept] for row in rows])
            say()
            for row in rows:
                named = [f"{header[i].lower()}: {row[i]}" for i in below if row[i] != "-"]
                remarks = named if row[-1] == "-" else [*named, row[-1]]
                say(f"{row[1] if row[0] == '-' else row[0]}: {'; '.join(remarks)}")
            say()
        if len(rankings) > 1:
            say("Each track is ranked apart: its id, view or settings make it another problem.")
        say("Brackets are 95% intervals: over training seeds where a row has several.")
