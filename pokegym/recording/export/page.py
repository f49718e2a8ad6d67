"""A run as one HTML file that needs nothing else."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

import jinja2
from PIL import Image

from pokegym.errors import RomError, SetupError
from pokegym.files import StrPath
from pokegym.images import data_url, encoded, png
from pokegym.recording import units
from pokegym.recording.export.frames import captioned_frames
from pokegym.recording.export.overlay import probabilities
from pokegym.recording.export.visit_map import draw_visits
from pokegym.recording.format.entries import Entry, listed
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay

_MAX_TURN_FRAMES = 2_000  # turns with a frame of their own; the others show the nearest before
_MAX_PICTURE_BYTES = 40 << 20  # of what the policy was shown, in all
_MAP_WIDTH = 1_400  # pixels
_LAID_OUT = {
    *("type", "step", "number", "from_step", "summary", "usage", "kind", "text", "pictures"),
    *("observation", "reasoning", "result", "tool_calls", "probabilities"),
}


def page(
    run: Run, steps: Sequence[int], rom: StrPath | None = None, title: str | None = None
) -> bytes:
    """Returns the page of a span of steps. It has their frames, and those of turns and banners.

    Without a `title`, the page is named after the run's policy.
    """
    items = [item for item in _timeline(run) if steps[0] <= item["step"] <= steps[-1]]
    turns = [item["step"] for item in items if item["type"] in ("turn", "event")]
    banners = [item["step"] for item in items if item["type"] in ("milestone", "restore")]
    wanted = sorted({*steps, *banners, *turns[:: len(turns) // _MAX_TURN_FRAMES + 1]})
    pictures: dict[str, int] = {}
    frames = []
    for frame in captioned_frames(run, wanted, rom):
        move = run.log.move(frame.step)
        index = pictures.setdefault(data_url(png(_paletted(frame.image))), len(pictures))
        pressed = str(move.get("buttons", move["type"]))
        frames.append([frame.step, index, pressed, frame.place, frame.mode, frame.text])
    assets = files(__package__)
    script = assets.joinpath("page.js").read_text("utf-8")
    templates = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    templates.filters.update(amount=units.amount, dollars=units.dollars, readable=_readable)
    html = templates.from_string(assets.joinpath("page.html").read_text("utf-8")).render(
        title=title,
        manifest=run.manifest,
        result=run.result,
        steps=run.steps,
        items=items,
        visit_map=_visit_map(run, steps[-1], rom),
        film={"pictures": list(pictures), "frames": frames},
        script=script,
        script_hash=encoded(hashlib.sha256(script.encode()).digest()),
    )
    return html.encode(errors="replace")


def _visit_map(run: Run, step: int, rom: StrPath | None) -> str | None:
    try:
        with Replay(run, rom, cached=True, render_mode=None) as replay:
            image = draw_visits(
                replay.env.session.game.world, replay.visits(step), width=_MAP_WIDTH
            )
    except (RomError, SetupError):  # a run with stored frames is exported without its game
        return None
    return data_url(png(image.quantize()))


def _timeline(run: Run) -> Iterator[Entry]:
    """Yields banners, turns with their events, and the events of no turn."""
    events: list[Entry] = []
    banners: list[Entry] = []  # a turn is logged at its end, and shown before what it achieved
    turns_left, room = run.log.count("turn"), _MAX_PICTURE_BYTES
    for entry in run.log.entries("event", "turn", "milestone", "restore"):
        entry["more"] = {key: value for key, value in entry.items() if key not in _LAID_OUT}
        if not turns_left or entry["type"] == "restore":
            yield entry
        elif entry["type"] != "turn":
            (events if entry["type"] == "event" else banners).append(entry)
        else:
            shown = []
            for path in map(run.picture, listed(entry.get("pictures"))):
                if path and (room := room - path.stat().st_size) > 0:
                    shown.append(data_url(path.read_bytes()))
            calls = listed(entry.get("tool_calls"))
            own = {"pictures": shown, "tool_calls": calls, "bars": probabilities(entry)}
            yield entry | own | {"events": events}
            yield from banners
            events, banners, turns_left = [], [], turns_left - 1


def _readable(value: Any, indent: int | None = 2) -> str:
    if isinstance(value, str | jinja2.Undefined):
        return str(value)
    return json.dumps(value, indent=indent, ensure_ascii=False)


def _paletted(image: Image.Image) -> Image.Image:
    """Returns the same picture in a third of the bytes, where it has few enough colours."""
    colours = image.getcolors()
    return image.quantize(len(colours), Image.Quantize.MAXCOVERAGE) if colours else image
