"""What all figures share: their look, their colours and their files."""

import io
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, product
from pathlib import Path
from typing import Any

from pokegym.errors import UsageError, needs_extra
from pokegym.evaluation.compare import Ranking
from pokegym.files import write_file
from pokegym.recording.format.manifest import Track

with needs_extra("reports"):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

PAGE_WIDTH = 7.0  # inches: both columns of a paper, at which the text has its nominal size
AIDED = " *"  # follows the name of a policy that had aids

_FORMATS = (".png", ".svg", ".pdf")
_LABEL_WIDTH, _LABEL_LINES = 48, 3
# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"
_DASHES = "-", "--", "-."
_STYLE: Any = {
    "text.parse_math": False,
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.3,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
}


@contextmanager
def new_figure(path: Path, width: float, height: float) -> Iterator[Figure]:
    """Yields a figure, and then writes it in the format that the file's name gives."""
    if path.suffix.lower() not in _FORMATS:
        raise UsageError.unknown("plot format", path.suffix, _FORMATS)
    file = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        yield (figure := Figure(figsize=(width, height), layout="constrained"))
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=200)
    write_file(path, file.getvalue())


def line_styles(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Returns a colour and a dash for each name."""
    styles = ({"color": colour, "linestyle": dash} for dash, colour in product(_DASHES, _COLOURS))
    return dict(zip(dict.fromkeys(names), cycle(styles), strict=False))


def row_styles(rankings: Iterable[Ranking]) -> dict[str, dict[str, Any]]:
    """Returns the style of each row by its name, the same in every figure of these rows."""
    rows = [row for ranking in rankings for row in ranking.rows]
    rows.sort(key=lambda row: (row.reports[0].policy.training_seed is None, row.label))
    return line_styles(row.label for row in rows)


def fitted(name: str, is_aided: bool = False) -> str:
    """Returns a name on a few short lines."""
    wrapper = textwrap.TextWrapper(_LABEL_WIDTH, max_lines=_LABEL_LINES, placeholder=" …")
    return wrapper.fill(name) + AIDED * is_aided


def track_title(track: Track, inches: float = PAGE_WIDTH) -> str:
    """Returns a track on lines that fit a figure."""
    return textwrap.fill(str(track), int(14 * inches), max_lines=3, placeholder=" …")
