"""`pokegym compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pokegym.cli.arguments import Json
from pokegym.cli.output import say, show_json, show_table
from pokegym.errors import UsageError
from pokegym.runs import tables

if TYPE_CHECKING:
    from pokegym.runs.report import Report

_FORMATS = ("table", "markdown", "json", "csv")


def compare(
    runs: Annotated[list[Path], typer.Argument(help="Evaluations, their reports, or single runs.")],
    form: Annotated[str, typer.Option("--format", help=", ".join(_FORMATS))] = "table",
    plot: Annotated[Path | None, typer.Option(help="Also draw a PNG, SVG or PDF.")] = None,
    as_json: Json = False,
) -> None:
    """Rank evaluations within each track, by milestones and then cost. Needs no ROM."""
    from pokegym.runs.compare import rank, read_reports

    if form not in _FORMATS:
        raise UsageError.unknown("format", form, _FORMATS)
    reports = [report for path in runs for report in read_reports(path)]
    if plot is not None:
        from pokegym.runs.plot import plot as draw

        draw(rank(reports), plot)
    show_comparison(reports, "json" if as_json else form)


def show_comparison(reports: Sequence["Report"], form: str) -> None:
    """Prints the rankings of reports."""
    from pokegym.runs.compare import rank

    rankings = [ranking.to_json() for ranking in rank(reports)]
    if form == "json":
        show_json({"tracks": rankings})
    elif form != "table":
        print((tables.markdown if form == "markdown" else tables.spreadsheet)(rankings), end="")
    else:
        for ranking in rankings:
            header, rows = tables.cells(ranking)
            say(f"{ranking['title']}\n")
            # The last two columns go below, so that the table fits 80 characters.
            show_table(header[:-2], [row[:-2] for row in rows])
            say()
            for number, *_, episodes, notes in rows:
                say(f"{number}: episodes: {episodes}" + ("" if notes == "-" else f"; {notes}"))
            say()
        say("Brackets are 95% intervals: over training seeds where a row has several.")
