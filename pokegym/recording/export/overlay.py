"""A panel beside the picture: how far the run has come, and what the policy had in mind."""

import textwrap
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from operator import itemgetter

from PIL import Image, ImageDraw, ImageFont

from pokegym.recording import units
from pokegym.recording.export.frames import CaptionedFrame
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.run import Run

_WIDTH, _LEAST_HEIGHT, _MARGIN, _LINE = 320, 288, 12, 18  # pixels
_COLUMNS = 44  # characters
_BARS = 5
_BACK, _INK, _FAINT = "#14171c", "#eee", "#9aa4b2"
_GOOD, _BAD, _BAR = "#6ad18f", "#f0a060", "#2f5f9e"


def probabilities(turn: Entry) -> list[tuple[str, float]]:
    """Returns a turn's options with their probabilities, the likeliest first."""
    given = turn.get("probabilities")
    pairs = given.items() if isinstance(given, Mapping) else ()
    shares = [(name, p) for name, p in pairs if isinstance(p, int | float) and 0 <= p <= 1]
    return sorted(shares, key=lambda pair: -pair[1])


class Overlay:
    """Draws the panels of one run."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._turns = list(run.log.entries("turn"))
        self._banners = list(run.log.entries("milestone", "restore"))
        self._font = ImageFont.load_default(13)

    def __call__(self, frame: CaptionedFrame) -> Image.Image:
        """Returns a frame with its panel."""
        left, height = frame.image.width + _MARGIN, max(frame.image.height, _LEAST_HEIGHT)
        sheet = Image.new("RGB", (frame.image.width + _WIDTH, height), _BACK)
        sheet.paste(frame.image)
        draw, top = ImageDraw.Draw(sheet), _MARGIN
        for text, colour, share in self._lines(frame):
            if share:
                right = left - 2 + share * (_WIDTH - 2 * _MARGIN)
                draw.rectangle((left - 2, top, right, top + _LINE - 3), _BAR)
            draw.text((left, top), text, colour, self._font)
            top += _LINE
        return sheet

    def _lines(self, frame: CaptionedFrame) -> list[tuple[str, str, float]]:
        run, move = self._run, self._run.log.move(frame.step)
        lines = [
            *_wrapped(run.manifest.policy.name, _INK, 1),
            *_wrapped(f"Step {frame.step:,}: {move.get('buttons', move['type'])}", _INK, 1),
            *_wrapped(f"{frame.place}, {frame.mode}", _FAINT, 2),
        ]
        if passed := bisect_right(self._banners, frame.step, key=itemgetter("step")):
            banner = self._banners[passed - 1]
            if banner["type"] == "milestone":
                lines += _wrapped(f"Reached {banner['name']} at {banner['step']:,}", _GOOD, 1)
            else:
                lines += _wrapped(f"Went back at {banner['step']:,}: {banner['reason']}", _BAD, 1)
        if (index := bisect_left(self._turns, frame.step, key=itemgetter("step"))) < len(
            self._turns
        ):
            turn = self._turns[index]
            cost = turn["usage"].get("cost_usd")
            lines += [("", _INK, 0)]
            lines += _wrapped(f"Turn {index + 1}: {turn['summary']}", _INK, 2)
            lines += [
                (_plain(f"{p:.0%}  {name}"), _INK, p) for name, p in probabilities(turn)[:_BARS]
            ]
            lines += _wrapped(units.dollars(cost) if cost else "", _FAINT, 1)
            lines += _wrapped(str(turn.get("reasoning") or ""), _FAINT, 8)
        return lines


def _wrapped(text: str, colour: str, most: int) -> list[tuple[str, str, float]]:
    lines = textwrap.wrap(_plain(text), _COLUMNS, max_lines=most, placeholder="...")
    return [(line, colour, 0) for line in lines]


def _plain(text: str) -> str:
    """Pillow's own font has ASCII only, so accents are dropped."""
    letters = unicodedata.normalize("NFKD", text[:1000]).encode("ascii", "ignore").decode()
    return " ".join(letters.split())
