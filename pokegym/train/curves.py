"""The training curves, whichever back end plays. Env runners import this, so it needs no torch."""

import time
from collections import defaultdict, deque
from statistics import fmean
from typing import TYPE_CHECKING

from pokegym.envs.episode import Info

if TYPE_CHECKING:
    from stable_baselines3.common.logger import Logger

_WINDOW = 50  # episodes behind each point of a curve

Summary = dict[str, float]  # an episode's figures, by tag


class Tally:
    """Adds up one env's episode."""

    def __init__(self) -> None:
        self._steps = 0
        self._sums: dict[str, float] = defaultdict(float)

    def add(self, info: Info) -> None:
        """Takes note of a step."""
        self._steps += 1
        for key, value in info.items():
            if key.startswith("reward_") and value:
                self._sums[key] += value

    def summary(self, info: Info) -> Summary:
        """Returns the episode's figures, given its last `info`."""
        terms = {key: self._sums[key] for key in info if key.startswith("reward_")}
        return {
            "rollout/length": self._steps,
            "rollout/reward": sum(terms.values()),
            "rollout/success_rate": float(info.get("is_success", False)),
            "rollout/milestones": info.get("milestones_reached", 0),
            **{key.replace("_", "/", 1): value for key, value in terms.items()},
        }


class Curves:
    """Writes the `rollout/` and `reward/` tags, with whatever else the logger has been given.

    Attributes:
        logger: Takes the back end's `train/` tags.
        episodes: The latest episodes, to which the back end appends.
        success: Their rate of success at the last point.
    """

    def __init__(self, logger: "Logger") -> None:
        self.logger = logger
        self.episodes: deque[Summary] = deque(maxlen=_WINDOW)
        self.success: float | None = None
        self._mark = 0.0, 0

    def begin_rollout(self, steps: int) -> None:
        """Starts the clock."""
        self._mark = time.perf_counter(), steps

    def end_rollout(self, steps: int) -> None:
        """Writes a point of each curve."""
        for tag in {tag for episode in self.episodes for tag in episode}:
            mean = fmean(episode[tag] for episode in self.episodes if tag in episode)
            self.logger.record(tag, mean)
        self.success = self.logger.name_to_value.get("rollout/success_rate")
        (then, before), now = self._mark, time.perf_counter()
        self.logger.record("rollout/steps_per_second", (steps - before) / (now - then))
        self.logger.dump(steps)
