"""An evaluation on TensorBoard, under the same tags for every policy. It needs no torch."""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from pokegym.errors import needs_extra
from pokegym.evaluation.config import Evaluation
from pokegym.evaluation.evaluate import episode_folder
from pokegym.evaluation.report import Report
from pokegym.files import StrPath, replacing, user_path, writing
from pokegym.images import gif, png
from pokegym.recording.export.visit_map import draw_visits
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.tasks.scores import COURSE, GAME, STANDARD

MAP_WIDTH = 1_000  # pixels

_CURVE_POINTS = 100
_VIDEO_FRAMES, _VIDEO_STEPS, _VIDEO_FPS = 150, 3_000, 10


def write_board(
    logdir: StrPath,
    report: Report,
    *,
    step: int = 0,
    run: Run | None = None,
    rom: StrPath | None = None,
    hyperparameters: Mapping[str, Any] | None = None,
) -> None:
    """Writes an evaluation to TensorBoard. It needs the `reports` extra.

    Args:
        logdir: The log folder. Use one for each evaluation.
        report: The evaluation's report.
        step: The training step at which the `eval/` scalars are logged.
        run: An episode to log as a video and a map of visited tiles.
        rom: The path of its ROM, if that is not imported.
        hyperparameters: Values to log besides the track, the aids and the policy's settings.
    """
    with needs_extra("reports"):
        from tensorboard.compat.proto.event_pb2 import Event
        from tensorboard.plugins.hparams.summary_v2 import hparams_pb
        from tensorboard.summary.writer.event_file_writer import EventFileWriter

    summaries = [(step, _scalars(_metrics(report))), *_curves(report)]
    # With an empty id, a row is named by its folder and not by a hash.
    summaries.append((0, hparams_pb(_hyperparameters(report, hyperparameters or {}), trial_id="")))
    if run is not None:
        with Replay(run, rom) as replay:
            summaries += [(step, _video(replay)), (step, _visited(replay))]
    with writing(logdir):
        writer = EventFileWriter(str(user_path(logdir).absolute()))
        for at, summary in summaries:
            writer.add_event(Event(wall_time=time.time(), step=at, summary=summary))
        writer.close()


def _metrics(report: Report) -> dict[str, float | None]:
    """The hyperparameter table opens on the first five tags by name, so `eval/` has few."""
    metrics, count = report.metrics(), len(report.episodes)
    means = {f"mean_{key}": total / count for key, total in metrics["totals"].items()}
    headline = {key: means.pop(key) for key in ("mean_steps", "mean_cost_usd")}
    headline |= {key: metrics[key] for key in ("success_rate", "mean_milestones")}
    details = means | {key: metrics[key] for key in ("capped", "errors")}
    if report.failed:
        return {"eval_details/errors": metrics["errors"]}
    reached = metrics["by_milestone"]
    if report.scoring.is_open:
        headline[f"mean_{GAME}"] = metrics[f"mean_{GAME}"]
        details[f"mean_{STANDARD}"] = metrics[f"mean_{STANDARD}"]
        reached |= metrics["by_other_milestone"]
    return {
        **{f"eval/{key}": value for key, value in headline.items()},
        **{f"eval_details/{key}": value for key, value in details.items()},
        **{f"eval_reached/{name}": each["rate"] for name, each in reached.items()},
    }


def _curves(report: Report) -> Iterator[tuple[int, Any]]:
    keys = list(report.scoring.scales) if report.scoring.is_open else [COURSE]
    for unit, word in (("steps", "presses"), ("frames", "frames")):
        longest = max(getattr(episode, unit) for episode in report.episodes)
        for at in np.unique(np.linspace(0, longest, _CURVE_POINTS + 1).astype(int)).tolist():
            means = {f"progress/{k}_by_{word}": report.milestones_at(at, unit, k) for k in keys}
            yield at, _scalars(means)


def _scalars(values: Mapping[str, float | None]) -> Any:
    return {"value": [{"tag": t, "simple_value": v} for t, v in values.items() if v is not None]}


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
    return {k: v if isinstance(v, int | float) else str(v) for k, v in values.items()}


def _video(replay: Replay) -> Any:
    last = min(replay.run.steps, _VIDEO_STEPS)
    frames = replay.frames(0, last, every=last // _VIDEO_FRAMES + 1)
    images = [Image.fromarray(frame.picture) for frame in frames]
    return _image("eval/video", images[0], gif(images, 1000 / _VIDEO_FPS))


def _visited(replay: Replay) -> Any:
    sheet = draw_visits(replay.env.session.game.world, replay.visits(), width=MAP_WIDTH)
    return _image("eval/visited_tiles", sheet, png(sheet))


def _image(tag: str, size: Image.Image, data: bytes) -> Any:
    image = {"height": size.height, "width": size.width, "colorspace": 3}
    return {"value": [{"tag": tag, "image": image | {"encoded_image_string": data}}]}


def write_evaluation(config: Evaluation, folder: Path, report: Report) -> None:
    """Replaces the TensorBoard log in an evaluation's folder, with a video of its best episode."""
    best = None if report.failed else Run(episode_folder(folder, report.best.seed))
    rom = (config.env_args | config.policies[0].env_args).get("rom")
    with replacing(folder / "tensorboard") as new:
        write_board(new, report, run=best, rom=rom)
