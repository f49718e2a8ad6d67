"""One score for each policy over several tasks: the interquartile mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pokegym.errors import UsageError
from pokegym.evaluation.compare import Ranking, Row
from pokegym.evaluation.statistics import stratified_iqm


@dataclass(frozen=True)
class Aggregate:
    """The policies that have a score on every track, best first, and the names of the others."""

    tracks: list[str]
    rows: list[dict[str, Any]]
    left_out: list[str]


def aggregate(rankings: Sequence[Ranking]) -> Aggregate:
    """Combines the rows that have the same name on each track."""
    if len(rankings) < 2:
        raise UsageError(
            f"--aggregate needs several tracks, and there is only {rankings[0].track}."
        )
    by_name = [{row.label: row for row in each.rows if not row.failed} for each in rankings]
    names = dict.fromkeys(row.label for ranking in rankings for row in ranking.rows)
    shared = [name for name in names if all(name in rows for rows in by_name)]
    if not shared:
        raise UsageError(
            "No policy has a score on every track. Give fewer folders, or one name to the rows "
            "that belong together, with --rename."
        )
    rows = [_combined(name, [rows[name] for rows in by_name]) for name in shared]
    rows.sort(key=lambda row: (-round(row["milestones"], 9), -row["success"]))
    tracks = [str(ranking.track) for ranking in rankings]
    return Aggregate(tracks, rows, [name for name in names if name not in shared])


def _combined(name: str, rows: list[Row]) -> dict[str, Any]:
    reports = [report for row in rows for report in row.reports]
    if empty := next((report for report in reports if not report.max_milestones), None):
        raise UsageError(f"{empty.track} has no score to aggregate, as it starts past its goal.")
    tasks = [row.reports for row in rows]
    scores = {
        "success": [[[float(e.success) for e in r.episodes] for r in runs] for runs in tasks],
        "milestones": [
            [[e.score / r.max_milestones for e in r.episodes] for r in runs] for runs in tasks
        ],
    }
    found: dict[str, Any] = {"name": name}
    for key, values in scores.items():
        found[key], found[f"{key}_interval"] = stratified_iqm(values)
    return found | {
        "runs": [len(runs) for runs in tasks],
        "aids": sorted({aid for report in reports for aid in report.aids}),
    }
