"""Plotting test scores: each track's progress within an episode, and the aggregate."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pokegym.errors import needs_extra
from pokegym.evaluation.aggregate import Aggregate
from pokegym.evaluation.compare import Ranking
from pokegym.evaluation.figures import style
from pokegym.tasks.scores import Scale

with needs_extra("reports"):
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_ROW_HEIGHT = 0.24  # inches


def plot_scores(rankings: Sequence[Ranking], path: Path) -> None:
    """Draws, for each track and score, its mean by presses and its interval at the end."""
    shown = [(ranking, scale) for ranking in rankings for scale in ranking.shown]
    heights = [max(2.2, 0.7 + _ROW_HEIGHT * len(ranking.rows)) for ranking, _ in shown]
    with style.new_figure(path, style.PAGE_WIDTH, sum(heights)) as figure:
        blocks = figure.subfigures(len(shown), squeeze=False, height_ratios=heights)
        for (ranking, scale), block in zip(shown, blocks.flat, strict=True):
            block.suptitle(style.track_title(ranking.track), size="medium")
            curves, scores = block.subplots(1, 2, width_ratios=(3, 2))
            _draw(ranking, scale, curves, scores, style.row_styles(rankings))


def plot_aggregate(found: Aggregate, path: Path) -> None:
    """Draws each policy's interquartile means, with their intervals."""
    rows, styles = found.rows, style.line_styles(sorted(row["name"] for row in found.rows))
    with style.new_figure(path, style.PAGE_WIDTH, 0.9 + _ROW_HEIGHT * len(rows)) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        for key, axes in zip(("milestones", "success"), panels, strict=True):
            for place, row in enumerate(rows):
                _interval(axes, place, row[key], row[f"{key}_interval"], styles[row["name"]])
            axes.set(title=key.capitalize(), xlim=(0, 1))
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        _name_rows(panels[0], [(row["name"], bool(row["aids"])) for row in rows])
        label = f"Interquartile mean over {len(found.tracks)} tasks, with its 95% interval"
        figure.supxlabel(label, size="medium")


def _draw(ranking: Ranking, scale: Scale, curves: Axes, scores: Axes, styles: Any) -> None:
    rows, key, most = ranking.rows, scale.key, len(scale.names) or 1
    label = "Mean milestones" if scale.title == "Milestones" else f"{scale.title}: mean milestones"
    for place, row in enumerate(rows):
        gains = {step for episode in row.episodes for step in episode.milestones.values()}
        presses = sorted({1, *gains, max(episode.steps for episode in row.episodes)})
        if (score := row.mean(key)) is not None:
            curve = [row.milestones_at(at, key) for at in presses]
            curves.step(presses, curve, where="post", **styles[row.label])
            _interval(scores, place, score, row.interval(key), styles[row.label])
    curves.set(xscale="log", xlabel="Presses", ylabel=label, ylim=(0, most * 1.04))
    curves.xaxis.set_major_formatter("{x:,.0f}")
    curves.xaxis.set_minor_formatter("")
    scores.set(xlabel=f"{label}, 95% interval", xlim=(0, most))
    _name_rows(scores, [(row.label, bool(row.reports[0].aids)) for row in rows])
    for axis in (curves.yaxis, scores.xaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))


def _interval(axes: Axes, place: int, mean: float, bounds: Any, look: dict[str, Any]) -> None:
    axes.plot(bounds or (mean, mean), (place, place), clip_on=False, **look)
    axes.plot(mean, place, "o", color=look["color"], clip_on=False)


def _name_rows(axes: Axes, names: Sequence[tuple[str, bool]]) -> None:
    axes.set_yticks(range(len(names)), [style.fitted(*each) for each in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    if any(is_aided for _, is_aided in names):
        axes.set_title("* with aids", loc="right", size="small")
