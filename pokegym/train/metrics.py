"""The training curves, whichever back end plays. Env runners import this, so it needs no torch."""

import time
from collections import defaultdict, deque
from statistics import fmean
from typing import TYPE_CHECKING

from pokegym.envs.episode import Info

if TYPE_CHECKING:
    from stable_baselines3.common.logger import Logger

WINDOW = 50  # episodes behind each point of a curve
_MAIN_TAGS = "rollout/success_rate", "rollout/milestones", "rollout/length", "rollout/reward"
_BY_START = "start_success/"

Summary = dict[str, float]  # an episode's metrics, by tag


class EpisodeStats:
    """Accumulates the statistics of one env's episode."""

    def __init__(self) -> None:
        self._steps = 0
        self._sums: dict[str, float] = defaultdict(float)

    def add(self, info: Info) -> None:
        """Records a step."""
        self._steps += 1
        for key, value in info.items():
            if key.startswith("reward_") and value:
                self._sums[key] += value

    def summary(self, info: Info) -> Summary:
        """Returns the episode's metrics, given its last `info`."""
        terms = {key: self._sums[key] for key in info if key.startswith("reward_")}
        return {
            "rollout/length": self._steps,
            "rollout/reward": sum(terms.values()),
            "rollout/success_rate": float(info.get("is_success", False)),
            "rollout/milestones": info.get("milestones_reached", 0),
            f"{_BY_START}{info.get('start')}": float(info.get("is_success", False)),
            **{key.replace("_", "/", 1): value for key, value in terms.items()},
        }


class Curves:
    """Writes the curves of the training episodes, with whatever else the logger has been given."""

    def __init__(self, logger: "Logger", *, by_start: bool = False) -> None:
        self._splits = by_start  # even before a second start has had an episode
        self.logger = logger  # takes the back end's `train/` tags
        self.ended = 0  # episodes so far
        self.means: list[float] = []  # of `_MAIN_TAGS`, at the last point
        self._episodes: deque[Summary] = deque(maxlen=WINDOW)
        self._by_start: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=WINDOW))
        self._starts: deque[str] = deque(maxlen=WINDOW)
        self._running: defaultdict[int, EpisodeStats] = defaultdict(EpisodeStats)  # by env
        self._mark = 0.0, 0

    @property
    def success(self) -> float | None:
        """The latest episodes' rate of success."""
        return self.means[0] if self.means else None

    @property
    def success_by_start(self) -> dict[str, float]:
        """That of the latest episodes from each start."""
        return {name: fmean(wins) for name, wins in self._by_start.items()}

    def add(self, *episodes: Summary) -> None:
        """Records episodes that have ended."""
        for episode in map(dict, episodes):
            for tag in [tag for tag in episode if tag.startswith(_BY_START)]:
                self._starts.append(name := tag.removeprefix(_BY_START))
                self._by_start[name].append(episode.pop(tag))
            self._episodes.append(episode)
        self.ended += len(episodes)

    def add_step(self, env: int, info: Info, done: bool) -> None:
        """Counts a step of one env."""
        self._running[env].add(info)
        if done:
            self.add(self._running.pop(env).summary(info))

    def add_exploration(
        self, steps: int, *, has_won: bool, milestones: int, length: int, cells: int
    ) -> None:
        """Writes a point for exploration's archive and its best trajectory."""
        for name, value in {"milestones": milestones, "length": length, "cells": cells}.items():
            self.logger.record(f"exploration/{name}", value)
        self.means = [float(has_won), milestones, length]
        self.logger.dump(steps)

    def begin_rollout(self, steps: int) -> None:
        """Starts the clock."""
        self._mark = time.perf_counter(), steps

    def end_rollout(self, steps: int) -> None:
        """Writes a point of each curve."""
        episodes, recorded = self._episodes, self.logger.name_to_value
        for tag in {tag for episode in episodes for tag in episode}:
            self.logger.record(tag, fmean(episode[tag] for episode in episodes if tag in episode))
        for name, success in (
            self.success_by_start.items() if self._splits or len(self._by_start) > 1 else ()
        ):
            self.logger.record(f"{_BY_START}{name}", success)
            self.logger.record(f"start_share/{name}", self._starts.count(name) / len(self._starts))
        self.means = [recorded[tag] for tag in _MAIN_TAGS if episodes]
        (then, before), now = self._mark, time.perf_counter()
        self.logger.record("rollout/steps_per_second", (steps - before) / (now - then))
        self.logger.dump(steps)
