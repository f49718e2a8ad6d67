"""Runs as button-level trajectories for imitation. Replay rebuilds the observations."""

import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from pokegym import trust
from pokegym.envs.env import ACTIONS
from pokegym.envs.episode import Observation
from pokegym.errors import UsageError
from pokegym.files import StrPath, write_file
from pokegym.recording.format.run import Run, as_run
from pokegym.recording.replay.player import Replay

MAX_ARRAY_BYTES = 1 << 30  # before compression

_MAX_NAME = 200  # characters of a policy's name in a row
_OWN_KEYWORDS = ("obs_type", "observations", "spaces", "rewards", "tile_maps")  # seen and paid


@dataclass(frozen=True)
class Transition:
    """One button press of a run, with the observation before it.

    Attributes:
        observation: The observation before the press.
        action: The action in the `buttons` view, or -1 for several buttons at once.
        reward: The reward for the press.
        terminated: As `env.step` returns it.
        truncated: As `env.step` returns it.
        first: Whether it directly follows a reset or a restore.
        undone: Whether a later restore undid it.
        seed: The episode's seed.
        step: Its step in the run.
        hold: Frames for which the buttons were held.
        frames: Frames that the press took in all.
    """

    observation: Observation
    action: int
    reward: float
    terminated: bool
    truncated: bool
    first: bool
    undone: bool
    seed: int
    step: int
    hold: int
    frames: int


def transitions(
    run: Run | StrPath, *, rom: StrPath | None = None, **env_args: Any
) -> Iterator[Transition]:
    """Replays a run of any view, and yields a `Transition` for each button press.

    Example:
        ```python
        pairs = [(t.observation, t.action) for t in transitions("runs/one", obs_type="ram")]
        ```

    Args:
        run: The run, or its folder.
        rom: The path of the ROM, if it is not imported.
        **env_args: Env keywords that select another observation or reward.

    Raises:
        UsageError: The run names a custom observation part or reward term that is not trusted.
    """
    run = as_run(run)
    own = {
        k: v for k, v in run.manifest.env_args.items() if k in _OWN_KEYWORDS and k not in env_args
    }
    trust.check(own, run.folder, env_args)
    kept, first = _kept(run), True
    env_args = {"obs_type": "both", "render_mode": None} | own | env_args
    with Replay(run, rom, **env_args) as replay:
        replay.advance()
        for step in range(1, run.steps + 1):
            observation = replay.outcome[0]
            move = replay.advance()
            if move["type"] != "press":
                first = True
            elif (press := run.log.press(move)).frames:
                action = ACTIONS.index(press.buttons) if press.buttons in ACTIONS else -1
                _, reward, terminated, truncated, _ = replay.outcome
                flags = terminated, truncated, first, not kept[step]
                where = run.manifest.seed, step, press.hold, press.frames
                yield Transition(observation, action, reward, *flags, *where)
                first = False


def write_arrays(runs: Iterable[Run], path: Path, rom: StrPath | None, **env_args: Any) -> int:
    """Writes an `.npz` with an array for each field and each `obs.NAME`. Returns the row count.

    The arrays `policy` and `run` hold each row's policy name and its run's relative folder.
    """
    runs = list(runs)
    if len({run.manifest.track.env for run in runs}) > 1:
        raise UsageError("These runs are of different envs. Export one evaluation at a time.")
    if len({str(run.manifest.env_args.get("obs_type", "both")) for run in runs}) > 1:
        env_args = {"obs_type": "both"} | env_args
    root = Path(os.path.commonpath([run.folder.absolute().parent for run in runs]))
    columns: dict[str, list[Any]] = defaultdict(list)
    folders = {run: run.folder.absolute().relative_to(root).as_posix() for run in runs}
    whose = {run: (run.manifest.policy.name[:_MAX_NAME], folders[run]) for run in runs}
    shapes: dict[str, tuple[int, ...]] = {}
    rows = ((run, row) for run in runs for row in transitions(run, rom=rom, **env_args))
    for run, row in rows:
        found = {name: part.shape for name, part in row.observation.items()}
        if (shapes := shapes or found) != found:
            raise UsageError(
                f"{run.folder} has other observation parts than the runs before it. Export one "
                "policy's folder at a time."
            )
        if not columns:
            size = sum(part.nbytes for part in row.observation.values())
            size += 2 * np.array(list(whose.values())).itemsize
            if (total := size * sum(run.steps for run in runs)) > MAX_ARRAY_BYTES:
                raise UsageError(
                    f"The arrays would take {total >> 20:,} MiB; the limit is "
                    f"{MAX_ARRAY_BYTES >> 20:,}. Pick one --seed, or --env-arg obs_type=ram."
                )
        for name, part in row.observation.items():
            columns[f"obs.{name}"].append(part)
        for field in fields(row)[1:]:
            columns[field.name].append(getattr(row, field.name))
        for name, text in zip(("policy", "run"), whose[run], strict=True):
            columns[name].append(text)
    arrays: dict[str, Any] = {name: np.array(values) for name, values in columns.items()}
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    write_file(path, file.getvalue())
    return len(columns["step"])


def _kept(run: Run) -> np.typing.NDArray[np.bool_]:
    """Returns which steps lie on the way from the start to the last."""
    kept, end = np.zeros(run.steps + 1, np.bool_), run.steps
    for restore in reversed(list(run.log.entries("restore"))):
        if restore["step"] <= end:
            kept[restore["step"] : end + 1] = True
            end = -1 if restore["to"] is None else restore["to"]
    kept[: end + 1] = True
    return kept
