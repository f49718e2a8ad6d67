"""An evaluation on TensorBoard, under the same tags for every policy. It needs no torch."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pokegym.errors import SetupError, needs_extra
from pokegym.evaluation.report import Report
from pokegym.files import StrPath, user_path
from pokegym.recording.checkpoints import png
from pokegym.recording.export.video import gif
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.wrappers.pictures import map_picture

with needs_extra("reports"):
    from tensorboard.compat.proto.event_pb2 import Event
    from tensorboard.compat.proto.summary_pb2 import Summary
    from tensorboard.plugins.hparams.summary_v2 import hparams_pb
    from tensorboard.summary.writer.event_file_writer import EventFileWriter

_CURVE_POINTS = 100
_VIDEO_FRAMES, _VIDEO_STEPS, _VIDEO_FPS = 150, 3_000, 10
_MAPS, _MAP_SCALE, _MARGIN = 24, 6, 16  # the last two in pixels


def write_board(
    logdir: StrPath,
    report: Report,
    *,
    step: int = 0,
    run: Run | None = None,
    rom: StrPath | None = None,
    hyperparameters: Mapping[str, Any] | None = None,
) -> None:
    """Adds an evaluation to a TensorBoard folder, which should hold no other.

    Args:
        logdir: The folder.
        report: The evaluation.
        step: The x of its `eval/` values: the steps that the policy has trained for.
        run: An episode to show as a video and a map of visited tiles.
        rom: Its ROM, if that is not among those imported.
        hyperparameters: More hyperparameters than the track, the aids and the policy's settings.
    """
    summaries = [(step, _scalars(_figures(report))), *_curves(report)]
    summaries.append((0, _hyperparameters(report, hyperparameters or {})))
    if run is not None:
        with Replay(run, rom) as replay:
            summaries += [(step, _video(replay)), (step, _visited(replay))]
    try:
        writer = EventFileWriter(str(user_path(logdir).absolute()))
        for at, summary in summaries:
            writer.add_event(Event(wall_time=time.time(), step=at, summary=summary))
        writer.close()
    except OSError as cause:
        raise SetupError(f"Cannot write {logdir}: {cause.strerror}.") from cause


def _figures(report: Report) -> dict[str, float | None]:
    """The hyperparameter table opens on the first five tags by name, so `eval/` has few."""
    figures, count = report.figures(), len(report.episodes)
    means = {f"mean_{key}": total / count for key, total in figures["totals"].items()}
    headline = {key: means.pop(key) for key in ("mean_steps", "mean_cost_usd")}
    headline |= {key: figures[key] for key in ("success_rate", "mean_milestones")}
    details = means | {key: figures[key] for key in ("capped", "errors")}
    if report.failed:
        return {"eval_details/errors": figures["errors"]}
    return {
        **{f"eval/{key}": value for key, value in headline.items()},
        **{f"eval_details/{key}": value for key, value in details.items()},
        **{f"eval_reached/{name}": each["rate"] for name, each in figures["by_milestone"].items()},
    }


def _curves(report: Report) -> Iterator[tuple[int, Any]]:
    for unit, word in (("steps", "presses"), ("frames", "frames")):
        longest = max(getattr(episode, unit) for episode in report.episodes)
        for at in np.unique(np.linspace(0, longest, _CURVE_POINTS + 1).astype(int)).tolist():
            yield at, _scalars({f"progress/milestones_by_{word}": report.milestones_at(at, unit)})


def _scalars(values: Mapping[str, float | None]) -> Any:
    found = {tag: value for tag, value in values.items() if value is not None}
    return Summary(value=[Summary.Value(tag=tag, simple_value=v) for tag, v in found.items()])


def _hyperparameters(report: Report, more: Mapping[str, Any]) -> Any:
    track, policy = report.track, report.policy
    values = {
        "policy": policy.name,
        "env": track.env,
        "view": track.view,
        "aids": ", ".join(report.aids) or "none",
        "episodes": len(report.episodes),
        "core": report.machine.core,
        "revision": report.machine.revision,
        "warnings": " ".join(report.warnings) or "none",
        **track.settings,
        **report.caps,
        **policy.settings,
        **more,
    }
    plain = {k: v if isinstance(v, int | float) else str(v) for k, v in values.items()}
    return hparams_pb(plain, trial_id="")  # so that a row is named by its folder, and not a hash


def _video(replay: Replay) -> Any:
    last = min(replay.run.steps, _VIDEO_STEPS)
    frames = replay.frames(0, last, every=last // _VIDEO_FRAMES + 1)
    images = [Image.fromarray(frame.picture) for frame in frames]
    return _image("eval/video", images[0], gif(images, _VIDEO_FPS))


def _visited(replay: Replay) -> Any:
    replay.seek(replay.run.steps)
    world, visits = replay.env.session.game.world, replay.env.episode.progress.visits
    font, cards = ImageFont.load_default(11), []
    for map_id, counts in list(visits.items())[-_MAPS:]:
        name = world.map_names[map_id]
        picture = Image.fromarray(map_picture(world.map(map_id), counts, scale=_MAP_SCALE))
        size = max(picture.width, int(font.getlength(name))) + _MARGIN, picture.height + 2 * _MARGIN
        cards.append(card := Image.new("RGB", size, "white"))
        ImageDraw.Draw(card).text((0, 0), name, "black", font)
        card.paste(picture, (0, _MARGIN))
    sheet = _shelved(cards)
    return _image("eval/visited_tiles", sheet, png(sheet))


def _shelved(cards: list[Image.Image]) -> Image.Image:
    """Returns pictures in rows, on a sheet that is a little wider than high."""
    area = sum(card.width * card.height for card in cards)
    width = max([int((2 * area) ** 0.5), _MARGIN, *(card.width for card in cards)])
    corners, x, y, bottom = [], 0, 0, _MARGIN
    for card in cards:
        if x + card.width > width:
            x, y = 0, bottom
        corners.append((x, y))
        x, bottom = x + card.width, max(bottom, y + card.height)
    sheet = Image.new("RGB", (width, bottom), "white")
    for card, corner in zip(cards, corners, strict=True):
        sheet.paste(card, corner)
    return sheet


def _image(tag: str, size: Image.Image, data: bytes) -> Any:
    image = Summary.Image(
        height=size.height, width=size.width, colorspace=3, encoded_image_string=data
    )
    return Summary(value=[Summary.Value(tag=tag, image=image)])
