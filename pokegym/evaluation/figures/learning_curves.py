"""Plotting learning curves: a line for each row, with a band over its training seeds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokegym.errors import UsageError, needs_extra
from pokegym.evaluation.compare import Ranking, Row
from pokegym.evaluation.figures import style
from pokegym.evaluation.history import History, Point
from pokegym.evaluation.report import Report

with needs_extra("reports"):
    from matplotlib.axes import Axes
    from matplotlib.figure import SubFigure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

METRICS = {"success": "success_rate", "milestones": "milestones", "return": "reward"}  # in `Point`
AXES = {"steps": "Training steps", "hours": "Hours of training"}
SOURCES = "training", "validation"

_PANEL_WIDTH, _PANEL_HEIGHT = 3.3, 1.65  # inches; the first is one column of a paper
_LEGEND_COLUMNS = 4

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Band:
    """A metric over several seeds. Past `all_until`, a stopped seed keeps its last value."""

    x: Floats
    mean: Floats
    low: Floats
    high: Floats
    all_until: float


def band(seeds: Sequence[Sequence[Point]], metric: str, by: str) -> Band | None:
    """Returns the mean and the range of the seeds, or `None` if one of them lacks the metric."""
    curves = []
    for points in seeds:
        pairs = [
            (p.steps if by == "steps" else p.seconds / 3600, getattr(p, METRICS[metric]))
            for p in points
        ]
        if not (pairs := [pair for pair in pairs if pair[1] is not None]):
            return None
        curves.append(np.array(pairs, np.float64).T)
    grid = np.unique(np.concatenate([x for x, _ in curves]))
    grid = grid[grid >= max(x[0] for x, _ in curves)]
    values = np.array([np.interp(grid, x, y) for x, y in curves])
    return Band(grid, values.mean(0), values.min(0), values.max(0), min(x[-1] for x, _ in curves))


def plot_curves(
    rankings: Sequence[Ranking],
    history_of: Callable[[Report], History | None],
    path: Path,
    metrics: Sequence[str] | None = None,
    axes: Sequence[str] | None = None,
    source: str | None = None,
) -> None:
    """Draws a block of panels for each track that has trainings.

    The curves are of training episodes, unless a training had aids: those episodes may begin near
    the goal, or be the guide's.
    """
    metrics, axes = _chosen("metric", metrics, METRICS), _chosen("axis", axes, AXES)
    tracks = [(ranking, found) for ranking in rankings if (found := _trained(ranking, history_of))]
    if not tracks:
        raise UsageError(
            "--curves needs the folder of a training that has had its final test, or of a grid."
        )
    aids = {aid for _, rows in tracks for row, _ in rows for aid in row.reports[0].aids}
    (source,) = _chosen("source", [source or SOURCES[bool(aids - {"masks"})]], SOURCES)
    width, styles = min(style.PAGE_WIDTH, _PANEL_WIDTH * len(metrics)), style.row_styles(rankings)
    columns = max(int(_LEGEND_COLUMNS * width / style.PAGE_WIDTH), 1)
    heights = [_PANEL_HEIGHT * len(axes) + 0.55 + 0.17 * -(-len(r) // columns) for _, r in tracks]
    with style.new_figure(path, width, sum(heights)) as figure:
        blocks = figure.subfigures(len(tracks), squeeze=False, height_ratios=heights)
        for (ranking, rows), block in zip(tracks, blocks.flat, strict=True):
            block.suptitle(style.track_title(ranking.track, width), size="medium")
            panels = block.subplots(len(axes), len(metrics), squeeze=False, sharey="col")
            for (i, j), panel in np.ndenumerate(panels):
                for row, histories in rows:
                    points = [
                        h.rollouts if source == SOURCES[0] else h.validations for h in histories
                    ]
                    _draw(panel, band(points, metrics[j], axes[i]), styles[row.label])
                _label(panel, metrics[j], axes[i])
            _legend(block, [row for row, _ in rows], styles, source, columns)


def _chosen(what: str, names: Sequence[str] | None, known: Any) -> list[str]:
    if unknown := [name for name in names or () if name not in known]:
        raise UsageError.unknown(what, unknown[0], known)
    return list(dict.fromkeys(names or known))


def _trained(
    ranking: Ranking, history_of: Callable[[Report], History | None]
) -> list[tuple[Row, list[History]]]:
    """Returns the rows that have curves, each with those of its reports that do."""
    found = []
    for row in ranking.rows:
        if pairs := [(each, history) for each in row.reports if (history := history_of(each))]:
            found.append((Row([each for each, _ in pairs], row.label), [h for _, h in pairs]))
    return found


def _draw(panel: Axes, found: Band | None, look: dict[str, Any]) -> None:
    if found is None:
        return
    colour, x, mean = look["color"], found.x, found.mean
    whole, held = x <= found.all_until, x >= found.all_until
    panel.fill_between(x, found.low, found.high, color=colour, alpha=0.18, linewidth=0)
    panel.plot(x[whole], mean[whole], marker="o" if len(x) == 1 else "", **look)
    panel.plot(x[held], mean[held], color=colour, linestyle=":")


def _label(panel: Axes, metric: str, by: str) -> None:
    panel.set(xlabel=AXES[by], ylabel=metric.capitalize(), xlim=(0, None))
    panel.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    panel.xaxis.set_major_formatter(EngFormatter(sep="") if by == "steps" else "{x:g}")
    if not panel.lines:
        panel.text(0.5, 0.5, "Not recorded", ha="center", color="grey", transform=panel.transAxes)
    if metric == "success":
        panel.set_ylim(-0.02, 1.02)
        panel.yaxis.set_major_formatter(PercentFormatter(1))


def _legend(block: SubFigure, rows: list[Row], styles: Any, source: str, columns: int) -> None:
    counts = {len(row.reports) for row in rows}
    labels = [
        style.fitted(row.label, bool(row.reports[0].aids))
        + f" ({len(row.reports)})" * (len(counts) > 1)
        for row in rows
    ]
    seeds = "(n) seeds" if len(counts) > 1 else f"{max(counts)} seeds"
    title = f"{source.capitalize()} episodes" + (
        f": mean and range of {seeds}" if counts != {1} else ", one seed"
    )
    title += "; * with aids" * any(row.reports[0].aids for row in rows)
    handles = [Line2D([], [], **styles[row.label]) for row in rows]
    block.legend(
        handles,
        labels,
        title=title,
        loc="outside lower center",
        ncols=columns,
        title_fontsize="small",
    )
