"""`pokegym compare`."""

from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.arguments import Json
from pokegym.cli.output import note
from pokegym.cli.scores import show_comparison
from pokegym.errors import UsageError
from pokegym.files import user_path

_FORMATS = ("table", "markdown", "json", "csv")


def compare(
    paths: Annotated[
        list[Path], typer.Argument(help="Evaluations, reports, runs, or folders of them.")
    ],
    form: Annotated[
        str, typer.Option("--format", metavar="|".join(_FORMATS), help="The output format.")
    ] = "table",
    plot: Annotated[Path | None, typer.Option(help="Also plot to this PNG, SVG or PDF.")] = None,
    as_json: Json = False,
) -> None:
    """Rank evaluations within each track, by milestones and then cost. Needs no ROM."""
    from pokegym.evaluation.compare import rank
    from pokegym.evaluation.find_reports import find_reports

    if form not in _FORMATS:
        raise UsageError.unknown("format", form, _FORMATS)
    scores = find_reports(paths)
    for path in scores.unfinished:
        note(f"Left out, for it is unfinished: {path}")
    if plot is not None:
        from pokegym.evaluation.plot import plot as draw

        draw(rank(scores.reports), user_path(plot))
    show_comparison(scores.reports, "json" if as_json else form, scores.unfinished)
