"""A run's folder, for reading. Nothing here needs a ROM."""

import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pokegym.errors import StateError, UsageError
from pokegym.files import StrPath, refuse_links, user_path
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.log import Log
from pokegym.recording.format.manifest import EpisodeResult, Manifest
from pokegym.tasks.scores import COURSE, GAME

MANIFEST, LOG, MEMORY = "manifest.json", "log.jsonl", "memory.bin"
MAX_MEMORY_BYTES = 64 << 20  # of one copy of a policy's memory, unpacked


@dataclass(frozen=True)
class Checkpoint:
    """A saved step from which the game, the episode and the policy can resume.

    Attributes:
        step: Its step in the run.
        reason: `"start"`, `"milestone"`, `"map"`, `"interval"`, `"restore"` or `"request"`.
        name: The name of the milestone, the map or the save.
        path: Its snapshot file, which any env on the same ROM can restore.
    """

    step: int
    reason: str
    name: str
    path: Path

    @property
    def thumbnail(self) -> Path:
        """Its PNG. It is missing if the game was not being drawn."""
        return self.path.with_suffix(".png")


def step_file(folder: Path, kind: str, step: int) -> Path:
    """Returns the path of a step's file among `"checkpoints"`, `"states"` or `"frames"`."""
    return folder / kind / f"{step:07d}{'.png' if kind == 'frames' else '.snapshot'}"


def is_run(folder: Path) -> bool:
    """Returns whether a folder claims to hold a run."""
    return (folder / MANIFEST).is_file()


def find_runs(folder: StrPath) -> list[Path]:
    """Returns the folder if it is a run, or else the runs below it, by seed."""
    folder = user_path(folder)
    if is_run(folder):
        return [folder]
    found = [path.parent for path in folder.rglob(MANIFEST) if path.with_name(LOG).is_file()]
    if not found:
        cause = "holds no run" if folder.is_dir() else "is not a folder"
        raise UsageError(f"{folder} {cause}. Make a run with pokegym eval or pokegym play.")
    return sorted(found, key=lambda path: (path.parent, len(path.name), path.name))


def pick_run(folder: StrPath, seed: int | None = None) -> "Run":
    """Returns a folder's run of a seed; by default that which got furthest, ended or not."""
    runs = (run for run in map(Run, find_runs(folder)) if seed in (None, run.manifest.seed))
    if (best := max(runs, key=_run_rank, default=None)) is None:
        raise UsageError(f"{folder} holds no run with the seed {seed}.")
    return best


def _run_rank(run: "Run") -> tuple[float, ...]:
    """Ranks by milestones. Of equals, that which ended soonest leads, or else the longest."""
    result, scoring = run.result, run.manifest.scoring
    gained = result.milestones if result else {e["name"] for e in run.log.entries("milestone")}
    scores = (scoring.count(key, gained) for key in (COURSE, GAME))
    standing = scoring.standing(bool(result and result.success), *scores)
    ended = bool(result and not result.resumable)
    return *standing, run.steps > 0, ended, -run.steps if ended else run.steps


def as_run(run: "Run | StrPath") -> "Run":
    """Returns a run that is given as itself or as its folder."""
    return run if isinstance(run, Run) else Run(run)


class Run:
    """Reads a recorded run as it is when opened. It needs no ROM.

    Example:
        ```python
        run = Run("runs/one")
        print(run.steps, run.result)
        ```

    Args:
        folder: The run's folder. Another process may still be writing to it.

    Attributes:
        folder: The run's folder.
        manifest: How the run was set up, with the keys of `manifest.json` as attributes.
        steps: Its last step.

    Raises:
        UsageError: The folder holds no run.
        StateError: The run is damaged, or from a newer pokegym.
    """

    def __init__(self, folder: StrPath) -> None:
        self.folder = user_path(folder)
        if not is_run(self.folder):
            raise UsageError(f"{self.folder} holds no run. Make one with pokegym eval or play.")
        refuse_links(self.folder, MANIFEST, LOG)
        self.manifest = Manifest.read(self.folder / MANIFEST)
        self.log = Log(self.folder / LOG)
        self.steps = self.log.steps

    def catch_up(self) -> bool:
        """Reads what has been written since, and returns whether the log has grown."""
        if not self.log.catch_up():
            return False
        self.manifest, self.steps = Manifest.read(self.folder / MANIFEST), self.log.steps
        for name in ("result", "checkpoints", "_logged_checkpoints"):
            vars(self).pop(name, None)
        return True

    @cached_property
    def result(self) -> EpisodeResult | None:
        """How the episode ended, or `None` if it has not."""
        end = self.log.last("end")
        if end is None or end["step"] < self.steps:
            return None
        return EpisodeResult.checked(end.get("result"), self.log.path)

    @cached_property
    def checkpoints(self) -> list[Checkpoint]:
        """The checkpoints on disk, in order of step."""
        return sorted(self._logged_checkpoints, key=lambda each: each.step)

    @property
    def saves(self) -> dict[str, Checkpoint]:
        """The checkpoints that were asked for, by name. A later one replaces its namesake."""
        return {each.name: each for each in self._logged_checkpoints if each.reason == "request"}

    @cached_property
    def _logged_checkpoints(self) -> list[Checkpoint]:
        folder, found = self.folder / "checkpoints", list[Checkpoint]()
        paths = () if folder.is_symlink() else folder.glob("*.snapshot")
        present = {path.name for path in paths if not path.is_symlink()}
        for entry in self.log.entries("checkpoint"):
            step, reason = entry["at" if "at" in entry else "step"], str(entry.get("reason"))
            if "was" in entry:
                found = [
                    each for each in found if (each.reason, each.name) != (reason, entry["was"])
                ]
            if (path := step_file(self.folder, "checkpoints", step)).name in present:
                found.append(Checkpoint(step, reason, str(entry.get("name")), path))
        return found

    @property
    def cost_usd(self) -> float:
        """The dollars that the policy has spent."""
        return sum(entry["amounts"].get("cost_usd", 0) for entry in self.log.entries("usage"))

    @property
    def has_frames(self) -> bool:
        """Whether its pictures are stored, so that it can be seen without a ROM."""
        return bool(self.frame(0) and self.frame(self.steps))

    def turns(self) -> list[Entry]:
        """Returns the policy's turns as log entries, each with its `events`."""
        turns, events = [], []
        for entry in self.log.entries("event", "turn"):
            if entry["type"] == "event":
                events.append(entry)
            else:
                turns.append(entry | {"events": events})
                events = []
        return turns

    def memory(self, until: int) -> tuple[int, dict[str, Any]] | None:
        """Returns the last step up to `until` at which the policy's memory was kept, and that."""
        entry, path = self.log.last("memory", until), self.folder / MEMORY
        if entry is None or not self.own_file(path):
            return None
        try:
            with path.open("rb") as file:
                file.seek(entry["offset"])
                packed = file.read(min(entry["size"], MAX_MEMORY_BYTES))
            text = (stream := zlib.decompressobj()).decompress(packed, MAX_MEMORY_BYTES)
            if not stream.eof:
                raise ValueError(f"a memory is cut, or of more than {MAX_MEMORY_BYTES:,} bytes")
            match json.loads(text):
                case {"attachments": dict()} as memory:
                    return entry["step"], dict(memory)
            raise ValueError("it holds something else than memories")
        except (OSError, ValueError, RecursionError, zlib.error) as error:
            raise StateError(f"{path} is damaged ({error}).") from None

    def picture(self, name: object) -> Path | None:
        """Returns the file of a picture that a turn names, if the run has it."""
        return self.own_file(self.folder / "pictures" / Path(str(name)).name)

    def frame(self, step: int) -> Path | None:
        """Returns the stored frame of a step, if there is one."""
        return self.own_file(step_file(self.folder, "frames", step))

    def own_file(self, path: Path) -> Path | None:
        """Returns a path if it is a file of this run, and no link to somewhere else."""
        try:
            inside = path.is_file() and path.resolve().is_relative_to(self.folder.resolve())
        except (OSError, ValueError):
            return None
        return path if inside else None

    def check_step(self, step: int) -> int:
        """Returns a step if the run has it."""
        if self.steps < 0:
            raise StateError(f"{self.folder} was stopped before its first step.")
        if not 0 <= step <= self.steps:
            raise UsageError(f"{self.folder} has steps 0 to {self.steps:,}, not {step:,}.")
        return step
