"""An evaluation's `report.json`: its episodes and their metrics."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean, median
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from pokegym.config.record import FORMAT_VERSION, FreeValues, Record, Total
from pokegym.envs.episode import EndReason
from pokegym.evaluation.statistics import score_interval, wilson
from pokegym.files import StrPath, user_path, write_file
from pokegym.recording.format.manifest import (
    Counted,
    EpisodeResult,
    Machine,
    Manifest,
    PolicyRecord,
    Reached,
    Track,
)
from pokegym.recording.format.run import Run

REPORT = "report.json"
PRESS_MARKS = (100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)

_MAX_WARNINGS = 20
_ENDINGS = {reason.value for reason in EndReason}


class Report(Record):
    """One policy's results on one track. It holds no game data, so it can be published.

    Example:
        ```python
        report = Report.read("runs/random")
        print(report.success_rate, report.mean_milestones)
        ```

    Attributes:
        track: The env id, the view, and any settings that change the problem.
        policy: The policy's name, settings and training seed.
        aids: The help that the policy had.
        episodes: The result of each episode, in order of seed.
        counted: For each milestone up to the goal, whether it counts in the score.
        caps: Each episode's limits on turns and dollars.
        warnings: The policy's warnings from all episodes.
        policy_report: What `Policy.report` returned.
    """

    MAX_BYTES: ClassVar[int] = 256 << 20  # enough for the most episodes of an evaluation

    format: int = FORMAT_VERSION
    pokegym: str
    track: Track
    policy: PolicyRecord
    aids: tuple[str, ...]
    machine: Machine
    counted: Counted
    caps: dict[str, Total] = Field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    policy_report: FreeValues = Field(default_factory=dict)
    episodes: Annotated[list[EpisodeResult], Field(min_length=1)]

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """Reads a `report.json`, given itself or its folder.

        Raises:
            StateError: It is missing, too large, damaged, or from a newer pokegym.
        """
        path = user_path(path)
        return super().read(path / REPORT if path.is_dir() else path)

    @classmethod
    def of(cls, manifest: Manifest, episodes: Sequence[EpisodeResult], **fields: Any) -> Self:
        """Returns the report of episodes, given the manifest of any one."""
        aids = chain(manifest.aids, *(episode.aids for episode in episodes))
        shared = ("pokegym", "track", "policy", "machine", "counted", "caps")
        values = {key: getattr(manifest, key) for key in shared} | {
            "aids": tuple(dict.fromkeys(aids)),
            "episodes": sorted(episodes, key=lambda episode: episode.seed),
        }
        return cls.checked(values | fields, f"The run {manifest.id:.40}")

    @property
    def failed(self) -> list[EpisodeResult]:
        """The episodes that ended in an error."""
        return [episode for episode in self.episodes if episode.end_reason == "error"]

    @property
    def scored(self) -> list[EpisodeResult]:
        """The episodes behind every estimate. If any failed there are none: the rest are biased."""
        return [] if self.failed else self.episodes

    @property
    def best(self) -> EpisodeResult:
        """The episode that came furthest, soonest."""
        return max(self.episodes, key=lambda each: (each.score, -each.steps))

    @property
    def max_milestones(self) -> int:
        """The highest score that an episode can have."""
        return sum(self.counted.values())

    @property
    def success_rate(self) -> float | None:
        """The fraction of episodes that reached the goal, or `None` if any ended in an error."""
        return _mean(episode.success for episode in self.scored)

    @property
    def mean_milestones(self) -> float | None:
        """The mean score, or `None` if any episode ended in an error."""
        return _mean(episode.score for episode in self.scored)

    @property
    def mean_cost(self) -> float:
        """Dollars an episode, those that ended in an error included."""
        return fmean(episode.cost_usd for episode in self.episodes)

    def milestones_at(self, amount: int, unit: str = "steps") -> float | None:
        """Returns the mean score after so many `"steps"` or `"frames"` of an episode."""
        return _mean(
            sum(
                getattr(spent, unit) <= amount and self.counted.get(name, False)
                for name, spent in episode.reached.items()
            )
            for episode in self.scored
        )

    def metrics(self) -> dict[str, Any]:
        """Returns the metrics over all episodes, as JSON values."""
        episodes, scored = self.episodes, self.scored
        ended = [episode for episode in episodes if episode.end_reason in _ENDINGS]
        cut, longest = len(episodes) - len(ended), max(episode.steps for episode in episodes)
        wins, total = sum(episode.success for episode in episodes), len(episodes)
        best = sum(episode.score for episode in ended) + cut * self.max_milestones
        totals: Counter[str] = Counter()
        for episode in episodes:
            totals.update(episode.totals)
        return {
            "success_rate": self.success_rate,
            "success_interval": wilson(wins, len(scored)),
            "success_bounds": (wins / total, (wins + cut) / total),
            "mean_milestones": self.mean_milestones,
            "milestones_interval": score_interval(
                [each.score for each in scored], self.max_milestones
            ),
            "milestones_bounds": (fmean(episode.score for episode in episodes), best / total),
            "max_milestones": self.max_milestones,
            "capped": cut - len(self.failed),
            "errors": len(self.failed),
            "end_reasons": dict(Counter(episode.end_reason for episode in episodes)),
            "distinct_trajectories": len({episode.trajectory for episode in episodes}),
            "totals": dict(totals),
            "milestones_at_presses": {
                str(mark): self.milestones_at(mark)
                for before, mark in zip((-1, *PRESS_MARKS), PRESS_MARKS, strict=False)
                if before < longest
            },
            "by_milestone": {name: _to_milestone(scored, name) for name in self.counted},
        }

    def to_json(self) -> dict[str, Any]:
        """Returns the report and its metrics as JSON values."""
        values = self.model_dump(mode="json")
        episodes = values.pop("episodes")
        return values | self.metrics() | {"episodes": episodes}

    def write(self, path: Path) -> None:
        """Writes the file, with a line for each key and each episode."""
        values = self.to_json()
        episodes = ",\n  ".join(map(json.dumps, values.pop("episodes")))
        head = "".join(f" {json.dumps(key)}: {json.dumps(item)},\n" for key, item in values.items())
        write_file(path, f'{{\n{head} "episodes": [\n  {episodes}\n ]\n}}\n'.encode())


def warnings_of(runs: Iterable[Run]) -> tuple[str, ...]:
    """Returns the distinct warnings in the logs of runs."""
    events = (event for run in runs for event in run.log.entries("event"))
    texts = dict.fromkeys(event["text"] for event in events if event["kind"] == "warning")
    if (more := len(texts) - _MAX_WARNINGS) > 0:
        return *list(texts)[:_MAX_WARNINGS], f"The episodes' logs hold {more:,} more warnings."
    return tuple(texts)


def _to_milestone(episodes: Sequence[EpisodeResult], name: str) -> dict[str, Any]:
    spent = [episode.reached[name] for episode in episodes if name in episode.reached]
    return {
        "reached": len(spent),
        "rate": len(spent) / len(episodes) if episodes else None,
        "interval": wilson(len(spent), len(episodes)),
        **{
            f"median_{key}": median(getattr(each, key) for each in spent) if spent else None
            for key in Reached.model_fields
        },
    }


def _mean(values: Iterable[float]) -> float | None:
    return fmean(found) if (found := list(values)) else None
