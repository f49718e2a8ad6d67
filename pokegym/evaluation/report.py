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
from pokegym.tasks.scores import COURSE, GAME, SCORES, Scale, Scoring, story_of
from pokegym.tasks.table import BEDROOM, IDS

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
        start_milestones: Those that every start had reached; `None` in a report of release 1.0.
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
    start_milestones: tuple[str, ...] | None = None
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
    def of(
        cls, manifests: Sequence[Manifest], episodes: Sequence[EpisodeResult], **fields: Any
    ) -> Self:
        """Returns the report of episodes, given their manifests."""
        manifest, (counted, behind) = manifests[0], course_of(manifests)
        aids = chain(*(each.aids for each in manifests), *(each.aids for each in episodes))
        shared = ("pokegym", "track", "policy", "machine", "caps")
        values = {key: getattr(manifest, key) for key in shared} | {
            "aids": tuple(dict.fromkeys(aids)),
            "counted": counted,
            "start_milestones": behind,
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
        scoring = self.scoring

        def rank(episode: EpisodeResult) -> tuple[float, ...]:
            game = scoring.count(GAME, episode.milestones)
            return *scoring.standing(episode.success, episode.score, game), -episode.steps

        return max(self.episodes, key=rank)

    @property
    def scoring(self) -> Scoring:
        """The milestones that each of its scores counts."""
        behind, (_, task) = self.start_milestones, IDS.get(self.track.env, (None, None))
        if behind is None and self.track.settings.get("start", task and task.start) == BEDROOM:
            behind = ()
        return Scoring.of(self.machine.game, self.counted, behind)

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
    def mean_game_milestones(self) -> float | None:
        """The mean whole-game score, or `None` after an error or from a finished game's start."""
        scale = self.scoring.scales.get(GAME)
        return _mean(scores_of(self.scored, scale)) if scale else None

    @property
    def mean_cost(self) -> float:
        """Dollars an episode, those that ended in an error included."""
        return fmean(episode.cost_usd for episode in self.episodes)

    def milestones_at(self, amount: int, unit: str = "steps", score: str = COURSE) -> float | None:
        """Returns the mean of a score after so many `"steps"` or `"frames"` of an episode."""
        if (scale := self.scoring.scales.get(score)) is None:
            return None
        return _mean(
            scale.count(n for n, spent in episode.reached.items() if getattr(spent, unit) <= amount)
            for episode in self.scored
        )

    def bounds(self, scale: Scale) -> tuple[float, float]:
        """Returns the least and the most that a mean score would be, had no episode been cut."""
        scores = scores_of(self.episodes, scale)
        ended = (episode.end_reason in _ENDINGS for episode in self.episodes)
        best = (s if over else len(scale.names) for s, over in zip(scores, ended, strict=True))
        return fmean(scores), fmean(best)

    def metrics(self) -> dict[str, Any]:
        """Returns the metrics over all episodes, as JSON values."""
        episodes, scored = self.episodes, self.scored
        cut = sum(episode.end_reason not in _ENDINGS for episode in episodes)
        wins, total = sum(episode.success for episode in episodes), len(episodes)
        totals: Counter[str] = Counter()
        for episode in episodes:
            totals.update(episode.totals)
        gained = {name for episode in episodes for name in episode.reached} - self.counted.keys()
        others = [each.name for each in story_of(self.machine.game) if each.name in gained]
        return {
            "success_rate": self.success_rate,
            "success_interval": wilson(wins, len(scored)),
            "success_bounds": (wins / total, (wins + cut) / total),
            **{name: value for key in SCORES for name, value in self._metrics_of(key).items()},
            "capped": cut - len(self.failed),
            "errors": len(self.failed),
            "end_reasons": dict(Counter(episode.end_reason for episode in episodes)),
            "distinct_trajectories": len({episode.trajectory for episode in episodes}),
            "totals": dict(totals),
            "by_milestone": {name: _to_milestone(scored, name) for name in self.counted},
            "by_other_milestone": {name: _to_milestone(scored, name) for name in others},
        }

    def _metrics_of(self, key: str) -> dict[str, Any]:
        if (scale := self.scoring.scales.get(key)) is None:
            return dict.fromkeys((*score_keys(key), f"{key}_at_presses"))
        scores, longest = scores_of(self.scored, scale), max(each.steps for each in self.episodes)
        interval = score_interval(scores, len(scale.names))
        values = _mean(scores), interval, self.bounds(scale), scale.most
        marks = {
            str(mark): self.milestones_at(mark, score=key)
            for before, mark in zip((-1, *PRESS_MARKS), PRESS_MARKS, strict=False)
            if before < longest
        }
        return dict(zip(score_keys(key), values, strict=True)) | {f"{key}_at_presses": marks}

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


def course_of(manifests: Sequence[Manifest]) -> tuple[dict[str, bool], tuple[str, ...]]:
    """Returns what any of some runs counts, and what the start of every one had reached.

    The seed may pick the start, and with it whether a milestone such as `beat-rival` is behind.
    """
    first = manifests[0]
    counted = {name: counts for each in manifests for name, counts in each.counted.items()}
    order = dict.fromkeys([*(each.name for each in story_of(first.machine.game)), *counted])
    behind = set(first.start.milestones).intersection(*(m.start.milestones for m in manifests))
    return (
        {name: counted[name] for name in order if name in counted},
        tuple(name for name in first.start.milestones if name in behind),
    )


def score_keys(key: str) -> tuple[str, str, str, str]:
    """Returns the JSON keys of a score's mean, interval, bounds and maximum."""
    return f"mean_{key}", f"{key}_interval", f"{key}_bounds", f"max_{key}"


def scores_of(episodes: Iterable[EpisodeResult], scale: Scale) -> list[int]:
    """Returns each episode's score on a scale."""
    return [
        each.score if scale.key == COURSE else scale.count(each.milestones) for each in episodes
    ]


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
