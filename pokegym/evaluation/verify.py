"""Checking the reports of evaluations against their runs."""

from pathlib import Path
from statistics import fmean

from pokegym.evaluation.evaluate import EPISODES, episode_folder
from pokegym.evaluation.report import REPORT, Report, course_of
from pokegym.files import refuse_links
from pokegym.recording.format.manifest import Manifest
from pokegym.recording.format.run import Run, is_run
from pokegym.tasks.scores import GAME, STANDARD


def report_mismatches(folder: Path) -> list[str]:
    """Returns where the reports below a folder say something else than their runs do."""
    faults = []
    for path in sorted(folder.rglob(REPORT)):
        if not (path.parent / EPISODES).is_dir():
            continue
        refuse_links(path.parent, REPORT, EPISODES)
        report = Report.read(path)
        if len({episode.seed for episode in report.episodes}) < len(report.episodes):
            faults.append(f"{path} lists a run twice.")
            continue
        manifests = []
        for episode in report.episodes:
            place = episode_folder(path.parent, episode.seed)
            refuse_links(place.parent, place.name)
            run = Run(place) if is_run(place) else None
            if run is None or run.result != episode or not _describes(report, run.manifest):
                faults.append(f"{path} does not agree with the run of seed {episode.seed}.")
            else:
                manifests.append(run.manifest)
        if len(manifests) == len(report.episodes):
            counted, behind = course_of(manifests)
            if report.counted != counted or report.start_milestones not in (None, behind):
                faults.append(f"{path} counts other milestones than its runs do.")
        listed = {episode_folder(path.parent, episode.seed) for episode in report.episodes}
        for place in sorted(set((path.parent / EPISODES).iterdir()) - listed):
            if is_run(place):
                faults.append(f"{path} leaves out the run {place}.")
        written = Report.read_values(path)
        # Release 1.0 wrote the mean of the episodes that had not failed.
        rest = [episode for episode in report.episodes if episode.end_reason != "error"]
        for key, field in (("success_rate", "success"), ("mean_milestones", "score")):
            of_the_rest = fmean(getattr(episode, field) for episode in rest) if rest else None
            if written.get(key) not in (getattr(report, key), of_the_rest):
                faults.append(f"The {key} in {path} does not follow from its episodes.")
        metrics = report.metrics()
        for key in (f"mean_{GAME}", f"mean_{STANDARD}"):
            if written.get(key, metrics[key]) != metrics[key]:
                faults.append(f"The {key} in {path} does not follow from its episodes.")
    return faults


def _describes(report: Report, manifest: Manifest) -> bool:
    return (
        (report.track, report.policy) == (manifest.track, manifest.policy)
        and report.machine == manifest.machine
        and set(report.aids) >= set(manifest.aids)
    )
