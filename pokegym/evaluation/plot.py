"""Plotting a comparison: for each track and score, progress within an episode and at its end."""

import io
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path

from pokegym.errors import UsageError, needs_extra
from pokegym.evaluation.compare import Ranking
from pokegym.files import write_file
from pokegym.tasks.scores import Scale

with needs_extra("reports"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

_FORMATS = (".png", ".svg", ".pdf")
_LABEL_WIDTH, _LABEL_LINES = 48, 3
_STYLE = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}


def plot(rankings: Sequence[Ranking], path: Path) -> None:
    """Writes the picture, in the format that the file's name gives."""
    if path.suffix.lower() not in _FORMATS:
        raise UsageError.unknown("plot format", path.suffix, _FORMATS)
    file = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")
        shown = [(ranking, scale) for ranking in rankings for scale in ranking.shown]
        figure = Figure(figsize=(11, 3.6 * len(shown)), layout="constrained")
        panels = figure.subplots(len(shown), 2, squeeze=False, width_ratios=(3, 2))
        for (ranking, scale), (curves, scores) in zip(shown, panels, strict=True):
            _draw(ranking, scale, curves, scores)
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=120)
    write_file(path, file.getvalue())


def _draw(ranking: Ranking, scale: Scale, curves: Axes, scores: Axes) -> None:
    rows, key, most = ranking.rows, scale.key, len(scale.names) or 1
    label = "Mean milestones" if scale.title == "Milestones" else f"{scale.title}: mean milestones"
    for place, row in enumerate(rows):
        colour, episodes = f"C{place}", row.episodes
        gains = {step for episode in episodes for step in episode.milestones.values()}
        presses = sorted({1, *gains, max(episode.steps for episode in episodes)})
        if (score := row.mean(key)) is not None:
            curve = [row.milestones_at(at, key) for at in presses]
            curves.step(presses, curve, colour, where="post")
            scores.plot(row.interval(key) or (score, score), (place, place), colour)
            scores.plot(score, place, f"{colour}o", clip_on=False)
    curves.set(xscale="log", xlabel="Presses", ylabel=label, ylim=(0, most * 1.04))
    curves.xaxis.set_major_formatter("{x:,.0f}")
    curves.xaxis.set_minor_formatter("")
    curves.set_title(str(ranking.track), loc="left")
    scores.set(xlabel=f"{label}, 95% interval", xlim=(0, most), ylim=(len(rows) - 0.5, -0.5))
    fit = textwrap.TextWrapper(_LABEL_WIDTH, max_lines=_LABEL_LINES, placeholder=" …").fill
    labels = [fit(row.label) + " *" * bool(row.reports[0].aids) for row in rows]
    scores.set_yticks(range(len(rows)), labels)
    for place, tick in enumerate(scores.get_yticklabels()):
        tick.set_color(f"C{place}")
    if any(row.reports[0].aids for row in rows):
        scores.set_title("* with aids", loc="right", size="small")
    for axis in (curves.yaxis, scores.xaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
        axis.grid(alpha=0.3)
