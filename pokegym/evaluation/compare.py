"""Ranking evaluations within their tracks. It needs no ROM."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise
from statistics import fmean
from typing import Any

from pokegym.errors import UsageError
from pokegym.evaluation.report import Report, score_keys, scores_of
from pokegym.evaluation.statistics import (
    Interval,
    are_equal,
    bootstrap,
    difference,
    score_interval,
    student,
    wilson,
)
from pokegym.evaluation.tables import distinct_name
from pokegym.recording.format.manifest import EpisodeResult, Track
from pokegym.tasks.scores import COURSE, GAME, SCORES, Scale, Scoring


@dataclass
class Row:
    """One policy: a report, or one for each of its training seeds."""

    reports: list[Report]
    label: str = ""

    @property
    def episodes(self) -> list[EpisodeResult]:
        """Every episode, errors included."""
        return [episode for report in self.reports for episode in report.episodes]

    @property
    def failed(self) -> bool:
        """Whether an episode ended in an error, which leaves the row without a score."""
        return any(report.failed for report in self.reports)

    @property
    def over_seeds(self) -> bool:
        """Whether its intervals are over training seeds, and not over episodes."""
        return len(self.reports) > 1

    @property
    def cost(self) -> float:
        """Dollars an episode."""
        return fmean(report.mean_cost for report in self.reports)

    @cached_property
    def scoring(self) -> Scoring:
        """The milestones that each score counts."""
        return _scoring_of(self.reports)

    @cached_property
    def samples(self) -> dict[str, list[float]]:
        """The independent samples of `"success"`, and of each of `SCORES`."""
        each = {"success": [[float(e.success) for e in report.episodes] for report in self.reports]}
        for key, scale in self.scoring.scales.items():
            each[key] = [[*map(float, scores_of(r.episodes, scale))] for r in self.reports]
        found = {k: list(map(fmean, v)) if self.over_seeds else v[0] for k, v in each.items()}
        return {key: [] if self.failed else found.get(key, []) for key in ("success", *SCORES)}

    def mean(self, key: str) -> float | None:
        """Returns the mean of the samples."""
        return fmean(samples) if (samples := self.samples[key]) else None

    def interval(self, key: str) -> Interval | None:
        """Returns the interval of a mean score; for seeds that agree, that of their episodes."""
        if not (scores := self.samples[key]):
            return None
        scale = self.scoring.scales[key]
        if self.over_seeds and not are_equal(scores):
            found = student(scores)
            return found and (max(found[0], 0), min(found[1], len(scale.names)))
        return score_interval(scores_of(self.episodes, scale), len(scale.names))

    @cached_property
    def success_interval(self) -> Interval | None:
        """The interval of the success rate.

        Seeds that agree do not make it narrower than their episodes allow.
        """
        scored = [] if self.failed else [episode.success for episode in self.episodes]
        pooled = wilson(sum(scored), len(scored))
        if pooled and self.over_seeds and (spread := student(self.samples["success"])):
            return max(min(pooled[0], spread[0]), 0), min(max(pooled[1], spread[1]), 1)
        return pooled

    def milestones_at(self, amount: int, key: str) -> float:
        """Returns the mean of a score after so many presses."""
        return fmean(report.milestones_at(amount, score=key) or 0 for report in self.reports)

    def to_json(self) -> dict[str, Any]:
        """Returns its metrics."""
        first, metrics = self.reports[0], [report.metrics() for report in self.reports]
        seeds = [report.policy.training_seed for report in self.reports]
        return {
            "name": self.label,
            "settings": first.policy.settings,
            "aids": sorted(first.aids),
            "caps": first.caps,
            "machine": first.machine.model_dump(),
            "warnings": list(dict.fromkeys(w for each in self.reports for w in each.warnings)),
            "training_seeds": [seed for seed in seeds if seed is not None],
            "episodes": len(self.episodes),
            "interval_over": "training seeds" if self.over_seeds else "episodes",
            **{name: value for key in SCORES for name, value in self._metrics_of(key).items()},
            "success_rate": self.mean("success"),
            "success_interval": self.success_interval,
            "mean_steps": fmean(episode.steps for episode in self.episodes),
            "mean_cost_usd": self.cost,
            **{key: sum(each[key] for each in metrics) for key in ("capped", "errors")},
        }

    def _metrics_of(self, key: str) -> dict[str, Any]:
        if (scale := self.scoring.scales.get(key)) is None:
            return dict.fromkeys(score_keys(key))
        bounds = [
            fmean(each) for each in zip(*(r.bounds(scale) for r in self.reports), strict=True)
        ]
        values = self.mean(key), self.interval(key), bounds, scale.most
        return dict(zip(score_keys(key), values, strict=True))


@dataclass
class Ranking:
    """The rows of one track, best first: by `Scoring.standing`, then cost, then steps."""

    track: Track
    rows: list[Row] = field(default_factory=list)

    @property
    def shown(self) -> list[Scale]:
        """The scores to print."""
        return _scoring_of([report for row in self.rows for report in row.reports]).shown

    def to_json(self, *, every_pair: bool = False) -> dict[str, Any]:
        """Returns the rows, and the lead of each over the next, or over every one below it."""
        rows = self.rows
        pairs = combinations(rows, 2) if every_pair else pairwise(rows)
        return {
            "track": self.track.model_dump(),
            "title": str(self.track),
            "scores": [{"key": s.key, "title": s.title, "max": s.most} for s in self.shown],
            "rows": [
                {"rank": None if row.failed else rank} | row.to_json()
                for rank, row in enumerate(rows, 1)
            ],
            "differences": [_difference(a, b) for a, b in pairs],
        }


def rank(reports: Iterable[Report]) -> list[Ranking]:
    """Returns a ranking for each track among the reports. The same episodes count once."""
    rankings: dict[str, Ranking] = {}
    for report in {_episodes_of(each): each for each in reports}.values():
        key = json.dumps(report.track.model_dump(), sort_keys=True)
        rows = rankings.setdefault(key, Ranking(report.track)).rows
        if row := next((row for row in rows if _is_another_seed(row, report)), None):
            row.reports.append(report)
        else:
            rows.append(Row([report]))
    for ranking in rankings.values():
        ranking.rows.sort(key=_order)
        _label(ranking, rankings.values())
    return list(rankings.values())


def edit_rows(
    rankings: list[Ranking], renames: Iterable[str] = (), drops: Iterable[str] = ()
) -> list[Ranking]:
    """Returns rankings without some rows, and with others renamed by texts such as `OLD=NEW`."""
    labels = list(dict.fromkeys(row.label for ranking in rankings for row in ranking.rows))
    names, drops = dict(_rename(text, labels) for text in renames), list(drops)
    if unknown := [label for label in drops if label not in labels]:
        raise UsageError.unknown("row", unknown[0], labels)
    edited = []
    for ranking in rankings:
        kept = (row for row in ranking.rows if row.label not in drops)
        rows = [Row(row.reports, names.get(row.label, row.label)) for row in kept]
        if len({row.label for row in rows}) < len(rows):
            raise UsageError(f"--rename gives two rows of {ranking.track} the same name.")
        edited += [Ranking(ranking.track, rows)] if rows else []
    if not edited:
        raise UsageError("--drop leaves no row.")
    return edited


def _rename(text: str, labels: list[str]) -> tuple[str, str]:
    """Splits `OLD=NEW`, either of which may hold an equals sign itself."""
    for label in sorted(labels, key=len, reverse=True):
        if text.startswith(f"{label}=") and (new := text[len(label) + 1 :].strip()):
            return label, new
    old, _, new = text.rpartition("=")
    if not (old and new.strip()):
        raise UsageError(f"--rename takes OLD=NEW, not {text!r}.")
    raise UsageError.unknown("row", old, labels)


def _episodes_of(report: Report) -> str:
    """Returns a report without its times, which are all that differs when it is played again."""
    timeless = {"seconds": True, "reached": True}
    exclude: Any = dict.fromkeys(("pokegym", "start_milestones", "policy_report"), True)
    exclude["episodes"] = {"__all__": timeless}
    return json.dumps(report.model_dump(mode="json", exclude=exclude), sort_keys=True)


def _scoring_of(reports: list[Report]) -> Scoring:
    """Prefers a report that records what its start had reached."""
    return min(reports, key=lambda report: report.start_milestones is None).scoring


def _order(row: Row) -> tuple[float, ...]:
    standing = row.scoring.standing(*(row.mean(key) or 0 for key in ("success", COURSE, GAME)))
    steps = fmean(episode.steps for episode in row.episodes)
    return row.failed, *(-each for each in standing), row.cost, steps


def _is_another_seed(row: Row, report: Report) -> bool:
    first, seeds = row.reports[0], [each.policy.training_seed for each in row.reports]
    return (
        None not in (*seeds, report.policy.training_seed)
        and report.policy.training_seed not in seeds
        and (first.policy.name, first.policy.settings)
        == (report.policy.name, report.policy.settings)
        and (sorted(first.aids), first.caps) == (sorted(report.aids), report.caps)
        and first.machine == report.machine
    )


def _label(ranking: Ranking, rankings: Iterable[Ranking]) -> None:
    """Names each row, with what tells it from its namesakes, and its core where those differ."""
    policies = [
        row.reports[0].policy
        for other in rankings
        if other.track.env == ranking.track.env
        for row in other.rows
        # A network's recipe covers its track, so it always differs from that on another.
        if other is ranking or row.reports[0].policy.training_seed is None
    ]
    mixed = len({row.reports[0].machine for row in ranking.rows}) > 1
    taken: list[str] = []
    for row in ranking.rows:
        me = row.reports[0].policy
        namesakes = [policy.settings for policy in policies if policy.name == me.name]
        label = distinct_name(me.name, me.settings, namesakes)
        taken.append(label := f"{label} on {row.reports[0].machine.label}" if mixed else label)
        row.label = label if taken.count(label) == 1 else f"{label} #{taken.count(label)}"


def _difference(a: Row, b: Row) -> dict[str, Any]:
    lead: dict[str, Any] = {"of": a.label, "over": b.label}
    for key in ("success", *SCORES):
        mine, theirs = a.mean(key), b.mean(key)
        lead[key] = None if mine is None or theirs is None else mine - theirs
    lead["success_interval"] = _newcombe(a, a.success_interval, b, b.success_interval, "success")
    for key in SCORES:
        scores = a.samples[key], b.samples[key]
        if any(map(are_equal, scores)):
            found = _newcombe(a, a.interval(key), b, b.interval(key), key)
        else:
            found = (student if a.over_seeds or b.over_seeds else bootstrap)(*scores)
        lead[f"{key}_interval"] = found
    return lead


def _newcombe(
    a: Row, of_a: Interval | None, b: Row, of_b: Interval | None, key: str
) -> Interval | None:
    return of_a and of_b and difference(fmean(a.samples[key]), of_a, fmean(b.samples[key]), of_b)
