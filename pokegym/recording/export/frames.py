"""A run's pictures: stored ones where it has them, or else rebuilt from the buttons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

from pokegym.emulators import Console
from pokegym.errors import StateError, UsageError
from pokegym.files import StrPath
from pokegym.recording.checkpoints import caption
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.wrappers.pictures import ScreenGrid, enlarged

_LONG_SPAN, _MANY_CHECKPOINTS, _CLIP_STRIDE = 5_000, 40, 2


@dataclass(frozen=True)
class CaptionedFrame:
    """The picture, place, mode and text of one and the same frame."""

    step: int
    image: Image.Image
    place: str
    mode: str
    text: str


def every_nth(run: Run, first: int, last: int | None, every: int | None, most: int) -> list[int]:
    """Returns every nth step and the last; without `every`, about `most` of them at most."""
    last = run.check_step(run.steps if last is None else last)
    if run.check_step(first) > last:
        raise UsageError(f"The first step, {first:,}, is after the last, {last:,}.")
    return [*range(first, last, every or (last - first) // most + 1), last]


def after_checkpoints(run: Run, steps: list[int]) -> list[int]:
    """Returns about as many steps of the same span, but quick to reach if the span is long.

    Evenly spaced steps need all presses replayed, and a clip after each checkpoint only a few.
    """
    first, last = steps[0], steps[-1]
    starts = [each.step for each in run.checkpoints if first <= each.step < last]
    if run.has_frames or last - first < _LONG_SPAN or len(starts) < _MANY_CHECKPOINTS:
        return steps
    starts = starts[:: len(starts) // len(steps) + 1]
    length = _CLIP_STRIDE * (len(steps) // len(starts))
    clips = (range(start, min(start + length, last), _CLIP_STRIDE) for start in starts)
    return sorted({first, last}.union(*clips))


def captioned_frames(
    run: Run, steps: Iterable[int], rom: StrPath | None = None, scale: int = 1, grid: bool = False
) -> Iterator[CaptionedFrame]:
    """Yields the frames of steps, enlarged; with `grid`, the cells on foot are labelled."""
    if run.has_frames and not grid:
        yield from (_stored(run, step, scale) for step in steps)
        return
    with Replay(run, rom) as replay:
        for frame in map(replay.frame, steps):
            if grid and frame.state.battle is None:
                cells = ScreenGrid.of(frame.state, replay.env.session.emulator.console)
                image = Image.fromarray(cells.overlay(frame.picture, scale=scale))
            else:
                image = enlarged(frame.picture, scale)
            yield CaptionedFrame(frame.step, image, **caption(frame.state))


def _stored(run: Run, step: int, scale: int) -> CaptionedFrame:
    try:
        with Image.open(run.frame(step) or "", formats=["PNG"]) as image:
            if image.width > Console.GBA.width or image.height > Console.GBA.height:
                raise ValueError("it is larger than any screen")
            place, mode, text = (str(image.info.get(key, "")) for key in ("place", "mode", "text"))
            pixels = np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise StateError(
            f"The stored frame of step {step} is missing or damaged. Delete "
            f"{run.folder / 'frames'} to have the frames rebuilt from the ROM."
        ) from None
    return CaptionedFrame(step, enlarged(pixels, scale), place, mode, text)
