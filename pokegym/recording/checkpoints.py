"""Writing a run's checkpoints: when one is due, and which to drop to stay within the disk limit."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image

from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv
from pokegym.files import write_file
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.images import png
from pokegym.recording.format.run import Checkpoint, step_file
from pokegym.recording.rules import Storage

_KEPT = ("start", "milestone", "request")  # reasons of checkpoints that are never dropped
_MAP_COST_FACTOR = 50  # a change of map earns one after this many times the cost of the last
_THINNED_TO = 0.95  # of the limit, so that thinning is rare


def caption(state: GameState) -> dict[str, str]:
    """Returns the caption of a frame."""
    place = f"{state.map_name} ({state.x}, {state.y})"
    return {"place": place, "mode": state.mode.value, "text": state.dialog or ""}


def thumbnail(picture: Pixels) -> bytes:
    """Returns the file of a picture at half its size."""
    return png(Image.fromarray(picture).reduce(2).quantize(32, Image.Quantize.FASTOCTREE))


def _write(checkpoint: Checkpoint, snapshot: Snapshot) -> None:
    snapshot.save(checkpoint.path)
    if snapshot.picture is not None:
        write_file(checkpoint.thumbnail, thumbnail(snapshot.picture))


class Checkpoints:
    """The checkpoints of a run that is being written."""

    def __init__(self, folder: Path, storage: Storage, present: Iterable[Checkpoint]) -> None:
        self._folder, self._storage = folder, storage
        self._sizes: dict[int, int] = {}  # bytes, by step
        self._kept: set[int] = set()
        for checkpoint in present:
            self._note(checkpoint)
        for path in (folder / "checkpoints").glob("*"):
            if not (path.stem.isdecimal() and int(path.stem) in self._sizes):
                path.unlink()  # left by a kill, before the log could name it
        self._cost = 0.0  # seconds that the last one took
        self._taken_at = time.monotonic()
        self._work_at = time.process_time()

    def due(self, new_map: bool) -> str | None:
        """Returns why a checkpoint is due now, if one is."""
        waited, interval = time.monotonic() - self._taken_at, self._storage.checkpoint_seconds
        if new_map and waited >= _MAP_COST_FACTOR * self._cost:
            return "map"
        # What bounds a seek is the work since the last, and not the time spent waiting for a model.
        if waited >= interval and time.process_time() - self._work_at >= interval:
            return "interval"
        return None

    def take(self, env: PokemonEnv, step: int, reason: str, name: str) -> Checkpoint:
        """Writes a checkpoint of the current step."""
        began = time.monotonic()
        checkpoint = Checkpoint(step, reason, name, step_file(self._folder, "checkpoints", step))
        _write(checkpoint, env.snapshot())
        self._note(checkpoint)
        self._thin()
        self._taken_at, self._work_at = time.monotonic(), time.process_time()
        self._cost = self._taken_at - began
        return checkpoint

    def keep(self, step: int, name: str, snapshot: Callable[[], Snapshot]) -> Checkpoint:
        """Makes a save of any step. It calls `snapshot` only if that step has no checkpoint."""
        checkpoint = Checkpoint(step, "request", name, step_file(self._folder, "checkpoints", step))
        if not checkpoint.path.exists():
            _write(checkpoint, snapshot())
        self._note(checkpoint)
        return checkpoint

    def _note(self, checkpoint: Checkpoint) -> None:
        files = checkpoint.path, checkpoint.thumbnail
        self._sizes[checkpoint.step] = sum(path.stat().st_size for path in files if path.exists())
        if checkpoint.reason in _KEPT:
            self._kept.add(checkpoint.step)

    def _thin(self) -> None:
        """Deletes the most closely spaced checkpoints, so that every step stays near one."""
        limit, total = self._storage.checkpoint_megabytes * 1e6, sum(self._sizes.values())
        if total <= limit:
            return
        while total > limit * _THINNED_TO:
            steps = sorted(self._sizes)
            gaps = zip(steps, steps[1:], steps[2:], strict=False)
            spare = [(after - before, at) for before, at, after in gaps if at not in self._kept]
            if not spare:
                return
            _, step = min(spare)
            total -= self._sizes.pop(step)
            path = step_file(self._folder, "checkpoints", step)
            path.unlink(missing_ok=True)
            path.with_suffix(".png").unlink(missing_ok=True)
