"""Finding reports and runs in files and folders."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pokegym.errors import UsageError
from pokegym.evaluation.evaluate import CONFIG, EPISODES
from pokegym.evaluation.history import HISTORY, TEST, History
from pokegym.evaluation.report import REPORT, Report, warnings_of
from pokegym.files import StrPath, user_path
from pokegym.recording.format.manifest import EpisodeResult, Manifest
from pokegym.recording.format.run import LOG, MANIFEST, Run


@dataclass
class Scores:
    """One report for each evaluation or group of loose runs, and the paths with no score yet."""

    reports: list[Report] = field(default_factory=list)
    unfinished: list[Path] = field(default_factory=list)
    _files: dict[int, Path] = field(default_factory=dict)  # by the `id` of a report

    def add_file(self, path: Path) -> None:
        """Reads a report."""
        self.reports.append(report := Report.read(path))
        self._files[id(report)] = path.absolute()

    def history(self, report: Report) -> History | None:
        """Returns the curves of the training whose final test a report is, if it is one."""
        path = self._files.get(id(report))
        is_test = path and path.parent.name.partition("-")[0] == TEST
        if path and is_test and (file := path.parent.with_name(HISTORY)).is_file():
            return History.read(file)
        return None


def find_reports(paths: Iterable[StrPath]) -> Scores:
    """Returns the scores in and below some paths, or raises `UsageError` if there are none."""
    scores = Scores()
    pools: dict[str, dict[tuple[str, str], tuple[Run, EpisodeResult]]] = {}
    for path in map(user_path, paths):
        reports, begun, runs = _search(path)
        if not (reports or begun or runs):
            raise UsageError(f"{path} holds no evaluation or run. Make one with pokegym eval.")
        for report in reports:
            scores.add_file(report)
        scores.unfinished += begun
        for run in map(Run, runs):
            if run.folder != path and _is_free_play(run):
                continue
            if (result := run.result) is None:
                scores.unfinished.append(run.folder)
            else:  # a run that is given twice, or copied, counts once
                pool = pools.setdefault(_pool_of(run.manifest), {})
                pool[run.manifest.id, result.trajectory] = run, result
    for pool in pools.values():
        pooled, results = zip(*pool.values(), strict=True)
        manifests = [run.manifest for run in pooled]
        scores.reports.append(Report.of(manifests, results, warnings=warnings_of(pooled)))
    scores.unfinished = list(dict.fromkeys(scores.unfinished))
    if not scores.reports:
        raise UsageError(_why_none(scores.unfinished))
    return scores


def _search(path: Path) -> tuple[list[Path], list[Path], list[Path]]:
    """Returns the reports, the unfinished evaluations, and the runs that are of no evaluation."""
    if not path.is_dir():
        return [path], [], []
    reports, begun, runs = [], [], []
    for name, folders, files in os.walk(path):
        folder = Path(name)
        folders.sort()
        if MANIFEST in files and LOG in files:
            runs.append(folder)
            folders.clear()
        elif REPORT in files:
            reports.append(folder / REPORT)
        elif CONFIG in files and EPISODES in folders:
            begun.append(folder)
        else:
            continue
        if EPISODES in folders:
            folders.remove(EPISODES)
    return reports, begun, runs


def _is_free_play(run: Run) -> bool:
    """Play with no limit is left off rather than ended, and is no attempt at a score."""
    unlimited = run.manifest.track.settings.get("max_steps", 1) is None
    return unlimited and (run.result is None or run.result.resumable)


def _pool_of(manifest: Manifest) -> str:
    shared = manifest.model_dump(include={"track", "policy", "machine"})
    return json.dumps([shared, manifest.caps], sort_keys=True)


def _why_none(unfinished: list[Path]) -> str:
    if not unfinished:
        return "There is only free play here, which has no score."
    if ((first := unfinished[0]) / CONFIG).is_file():
        return f"{first} is unfinished. Resume it with: pokegym eval {first}"
    return f"{first} has not ended, so it has no score yet."
