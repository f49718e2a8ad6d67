"""Checking a run's every claim, from its manifest and log alone."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason
from pokegym.files import StrPath
from pokegym.runs.describe import milestones_ahead
from pokegym.runs.evaluation import episode_folder
from pokegym.runs.log import Entry
from pokegym.runs.manifest import Manifest
from pokegym.runs.replay import Replay
from pokegym.runs.report import REPORT, Report
from pokegym.runs.run import Run, is_run
from pokegym.runs.seeker import DivergedError


@dataclass(frozen=True)
class Verdict:
    """What a verification found.

    Attributes:
        steps: The run's last step.
        differs_at: The first step that is not as recorded; `None` if all are.
        message: The finding, as a sentence.
    """

    steps: int
    differs_at: int | None
    message: str

    @property
    def ok(self) -> bool:
        """Whether the run is as recorded."""
        return self.differs_at is None


def verify_run(run: Run, *, rom: StrPath | None = None) -> Verdict:
    """Plays a run from power-on, and compares RAM, milestones and result with the record.

    Raises:
        RomError: The ROM is another.
        SetupError: The core or the fast path is another.
    """
    claims: dict[int, list[Entry]] = defaultdict(list)
    for entry in run.log.entries("hash", "milestone"):
        claims[entry["step"]].append(entry)
    gained: dict[str, tuple[int, int]] = {}  # each milestone's step and frames
    try:
        with Replay(run, rom, checkpoints=False, render_mode=None) as replay:
            frames = 0
            for step in range(run.steps + 1):
                ended = replay.env.episode.end_reason
                move, progress = replay.advance(), replay.env.episode.progress
                if ended is not None and move["type"] == "press":
                    raise DivergedError(step, f"the episode had ended by {ended.value}")
                if move["type"] == "press":
                    frames += move["frames"]
                    gained |= dict.fromkeys(progress.new_milestones, (step, frames))
                elif progress.frames != frames:
                    raise DivergedError(step, "the restore refunds frames")
                if step == 0:
                    _check_start(run, replay.env)
                for claim in claims.get(step, ()):
                    _check_claim(claim, replay.env, gained)
            _check_result(run, replay.env, gained)
    except DivergedError as error:
        return Verdict(run.steps, error.step, str(error))
    start, restores = run.manifest.start, run.log.count("restore")
    origin = "an outside state" if start.presses is None else f"power-on and {start.name}"
    message = f"{run.steps:,} steps match, from {origin}; milestones: {len(gained)}"
    return Verdict(run.steps, None, message + (f", restores: {restores}." if restores else "."))


def report_faults(folder: Path) -> list[str]:
    """Returns where the reports below a folder say something else than their runs do."""
    faults = []
    for path in sorted(folder.rglob(REPORT)):
        if not (path.parent / "episodes").is_dir():
            continue
        report = Report.read(path)
        for episode in report.episodes:
            place = episode_folder(path.parent, episode.seed)
            run = Run(place) if is_run(place) else None
            if run is None or run.result != episode or not _describes(report, run.manifest):
                faults.append(f"{path} does not agree with the run of seed {episode.seed}.")
        listed = {episode_folder(path.parent, episode.seed) for episode in report.episodes}
        for place in sorted(set((path.parent / "episodes").iterdir()) - listed):
            if is_run(place):
                faults.append(f"{path} leaves out the run {place}.")
        written = json.loads(path.read_bytes())
        for key in ("success_rate", "mean_milestones"):
            if written.get(key) != getattr(report, key):
                faults.append(f"The {key} in {path} does not follow from its episodes.")
    return faults


def _describes(report: Report, manifest: Manifest) -> bool:
    return (
        (report.track, report.policy) == (manifest.track, manifest.policy)
        and report.counted == manifest.milestones
        and set(report.aids) >= set(manifest.aids)
    )


def _check_start(run: Run, env: PokemonEnv) -> None:
    """A start that lies further on than its track says would make a short way look like a feat."""
    name = str(run.manifest.track.settings.get("start", env.task.start))
    story = [milestone.name for milestone in env.session.game.milestones]
    if run.manifest.start.presses is None:
        if "#" not in name:
            raise DivergedError(0, f"the start is an outside state, and not {name}")
        return
    ahead = env.session.game.milestones[story.index(name) + 1 if name in story else 0 :]
    if passed := [m.name for m in ahead if m.in_order and env.episode.progress.has(m.name)]:
        raise DivergedError(0, f"the start is not {name}, for it is past {passed[-1]}")


def _check_claim(claim: Entry, env: PokemonEnv, gained: dict[str, tuple[int, int]]) -> None:
    if claim["type"] == "hash" and claim.get("ram") != env.session.emulator.memory.digest():
        raise DivergedError(claim["step"], "the RAM has another hash")
    where = claim["step"], claim.get("frames")
    if claim["type"] == "milestone" and gained.get(str(claim.get("name"))) != where:
        raise DivergedError(claim["step"], f"{claim.get('name')} is not reached there")


def _check_result(run: Run, env: PokemonEnv, gained: dict[str, tuple[int, int]]) -> None:
    if run.log.count("restore") and not {"rollback", "outside state"} & set(run.manifest.aids):
        raise DivergedError(run.steps, "the log has restores that the aids do not declare")
    if (result := run.result) is None:
        return
    episode, counted = env.episode, milestones_ahead(env)
    milestones = {name: gained[name] for name in episode.progress.milestones if name in gained}
    found = {
        "seed": run.manifest.seed,
        "steps": run.steps,
        "frames": episode.progress.frames,
        "milestones": {name: step for name, (step, _) in milestones.items()},
        "reached": milestones,
        "score": sum(counted.get(name, False) for name in milestones),
        "success": episode.end_reason is EndReason.GOAL,
        "restores": run.log.count("restore"),
    }
    claims = dict(result) | {"reached": {n: (r.steps, r.frames) for n, r in result.reached.items()}}
    for key, value in found.items():
        if (claimed := claims[key]) != value:
            raise DivergedError(run.steps, f"the result has {key} {claimed}, the replay {value}")
