"""`pokegym compare`."""

from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.arguments import Json
from pokegym.cli.output import note
from pokegym.cli.scores import show_aggregate, show_comparison
from pokegym.errors import UsageError
from pokegym.files import user_path

_FORMATS = ("table", "markdown", "json", "csv", "latex")


def compare(
    paths: Annotated[
        list[Path], typer.Argument(help="Evaluations, reports, runs, or folders of them.")
    ],
    form: Annotated[
        str, typer.Option("--format", metavar="|".join(_FORMATS), help="The output format.")
    ] = "table",
    plot: Annotated[
        Path | None, typer.Option(help="Also plot the scores to this PNG, SVG or PDF.")
    ] = None,
    curves: Annotated[
        Path | None, typer.Option(help="Also plot the trainings' learning curves to this file.")
    ] = None,
    metric: Annotated[
        list[str] | None,
        typer.Option(metavar="success|milestones|return", help="Curves of only these. Repeatable."),
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="steps|hours", help="Curves against only this.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(metavar="training|validation", help="The episodes that the curves are of."),
    ] = None,
    aggregate: Annotated[
        bool, typer.Option("--aggregate", help="Give the interquartile mean over the tracks.")
    ] = False,
    rename: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Rename a row. Repeatable.")
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave a row out. Repeatable.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rank evaluations within each track, by milestones and then cost. Needs no ROM."""
    from pokegym.evaluation.aggregate import aggregate as over_tracks
    from pokegym.evaluation.compare import edit_rows, rank
    from pokegym.evaluation.find_reports import find_reports

    if form not in _FORMATS:
        raise UsageError.unknown("format", form, _FORMATS)
    if curves is None and (metric or by or source):
        raise UsageError("--metric, --by and --source are for --curves FILE. Add that flag.")
    scores, form = find_reports(paths), "json" if as_json else form
    for path in scores.unfinished:
        note(f"Left out, for it is unfinished: {path}")
    rankings = edit_rows(rank(scores.reports), rename or (), drop or ())
    overall = over_tracks(rankings) if aggregate else None
    if curves is not None:
        from pokegym.evaluation.figures.learning_curves import plot_curves

        plot_curves(rankings, scores.history, user_path(curves), metric, by, source)
    if plot is not None:
        from pokegym.evaluation.figures.scores import plot_aggregate, plot_scores

        plot_aggregate(overall, user_path(plot)) if overall else plot_scores(
            rankings, user_path(plot)
        )
    if overall is None:
        show_comparison(rankings, form, scores.unfinished)
        return
    for name in overall.left_out:
        note(f"Left out, for it lacks a score on some track: {name}")
    show_aggregate(overall, form)
