"""A training's `history.json`. It holds nothing of the game, and can be published."""

import json
import platform
import re
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from pokegym.config.record import Record
from pokegym.cpus import usable_cpus
from pokegym.files import write_file

HISTORY, TEST = "history.json", "test"  # in a training's folder; the second holds its final test

_MAX_POINTS = 120  # of the training episodes' curve
_DIGITS = 3


class Point(NamedTuple):
    """Means over some episodes, after so many steps and seconds of training."""

    steps: int
    seconds: float
    stage: str
    success_rate: float
    milestones: float
    length: float
    reward: float | None = None  # the return, which release 1.0 did not keep


def hardware() -> str:
    """Returns the processor, the usable cores and the version of Python."""
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.machine())
    return f"{processor}, {usable_cpus()} cores, Python {platform.python_version()}"


class History(Record):
    """A training's curves. The last validation has its total steps and seconds."""

    format: int = 1
    hardware: str = Field(default_factory=hardware)
    rollouts: list[Point] = Field(default_factory=list)  # spread evenly over the training
    validations: list[Point] = Field(default_factory=list)

    def add_rollout(self, point: Point) -> None:
        """Adds a point, and drops the most crowded one if that makes too many."""
        points = self.rollouts
        points.append(_rounded(point))
        if len(points) > _MAX_POINTS:
            inner = range(1, len(points) - 1)
            del points[min(inner, key=lambda i: points[i + 1].steps - points[i - 1].steps)]

    def add_validation(self, point: Point) -> None:
        """Adds a point."""
        self.validations.append(_rounded(point))

    def write(self, path: Path) -> None:
        """Writes the file, with a line for each point."""
        text = re.sub(r"(?=\[\d+, \d)", "\n ", json.dumps(self.model_dump())).replace(
            ", null]", "]"
        )
        write_file(path, text.replace(" \n", "\n").encode() + b"\n")


def _rounded(point: Point) -> Point:
    steps, seconds, stage = point[:3]
    means: Any = point[3:]
    return Point(
        steps, round(seconds, 1), stage, *(mean and round(mean, _DIGITS) for mean in means)
    )
