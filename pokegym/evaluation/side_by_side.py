"""A GIF of two evaluations on the same seeds, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pokegym.evaluation.evaluate import episode_folder
from pokegym.files import write_file
from pokegym.images import gif
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.wrappers.pictures import enlarged

_SCALE, _MARGIN, _CAPTION = 2, 8, 28  # the last two in pixels
_STEP_MILLISECONDS, _END_MILLISECONDS = 120, 1200
_MAX_STEPS = 120  # of one episode
_BACKGROUND = (32, 36, 48)


def write_side_by_side(path: Path, evaluations: Mapping[str, Path], seeds: Sequence[int]) -> None:
    """Shows each evaluation under its caption, for as long as the first one's episodes last."""
    frames: list[Image.Image] = []
    durations: list[int] = []
    for seed in seeds:
        runs = {name: Run(episode_folder(folder, seed)) for name, folder in evaluations.items()}
        steps = min(next(iter(runs.values())).steps, _MAX_STEPS)
        columns = [list(_panels(name, run, steps)) for name, run in runs.items()]
        frames += (_side_by_side(panels) for panels in zip(*columns, strict=True))
        durations += [_STEP_MILLISECONDS] * steps + [_END_MILLISECONDS]
    write_file(path, gif(frames, durations))


def _panels(name: str, run: Run, steps: int) -> Iterator[Image.Image]:
    font = ImageFont.load_default(_CAPTION // 2 + 1)
    with Replay(run) as replay:
        for step in range(steps + 1):
            screen = enlarged(replay.frame(min(step, run.steps)).picture, _SCALE)
            panel = Image.new("RGB", (screen.width, screen.height + _CAPTION), _BACKGROUND)
            panel.paste(screen, (0, _CAPTION))
            draw, middle = ImageDraw.Draw(panel), (_CAPTION - _MARGIN) // 2
            draw.text((0, middle), name, "white", font, anchor="lm")
            reached = next(reversed(replay.env.milestones), "")
            draw.text((screen.width, middle), reached, "palegreen", font, anchor="rm")
            yield panel


def _side_by_side(panels: Sequence[Image.Image]) -> Image.Image:
    width, height = (side + _MARGIN for side in panels[0].size)
    sheet = Image.new("RGB", (width * len(panels) + _MARGIN, height + _MARGIN), _BACKGROUND)
    for column, panel in enumerate(panels):
        sheet.paste(panel, (_MARGIN + column * width, _MARGIN))
    return sheet
