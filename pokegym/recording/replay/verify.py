"""Checking a run's every claim, from its manifest and log alone."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason
from pokegym.errors import SetupError
from pokegym.evaluation.evaluate import EPISODES, episode_folder
from pokegym.evaluation.report import REPORT, Report
from pokegym.files import StrPath, refuse_links
from pokegym.recording.describe import milestones_ahead, start_name, start_record
from pokegym.recording.format.entries import Entry, restore_aid
from pokegym.recording.format.manifest import Manifest
from pokegym.recording.format.run import Run, as_run, is_run
from pokegym.recording.replay.player import Replay
from pokegym.recording.replay.seeker import DivergedError
from pokegym.tasks.journey import start_names
from pokegym.tasks.starts import StartFinder

StartKind = Literal["standard", "outside", "unconfirmed"]

_ORIGINS = {
    "standard": "power-on and the standard {}",
    "outside": "an outside state",
    "unconfirmed": "power-on and an earlier version's {}, which cannot be confirmed",
}


@dataclass(frozen=True)
class Verdict:
    """What a verification found.

    Attributes:
        steps: The run's last step.
        differs_at: The first step that is not as recorded; `None` if all are.
        start: `"standard"` if it is the one that this version makes, `"outside"` for a file of the
            user's, `"unconfirmed"` for another that an earlier version is said to have made;
            `None` if the run differs.
        message: The finding, as a sentence.
    """

    steps: int
    differs_at: int | None
    start: StartKind | None
    message: str

    @property
    def ok(self) -> bool:
        """Whether the run is as recorded."""
        return self.differs_at is None


def verify_run(run: Run | StrPath, *, rom: StrPath | None = None) -> Verdict:
    """Plays a run from power-on, and compares RAM, milestones and result with the record.

    Args:
        run: The run, or its folder. Only its manifest and log are needed.
        rom: Its ROM, if that is not among those imported.

    Raises:
        StateError: The run is damaged.
        RomError: The ROM is another.
        SetupError: The core or the fast path is another.
    """
    run = as_run(run)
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
                    start = _check_start(run, replay.env)
                for claim in claims.get(step, ()):
                    _check_claim(claim, replay.env, gained)
            _check_result(run, replay.env, gained)
    except DivergedError as error:
        return Verdict(run.steps, error.step, None, str(error))
    origin, restores = _ORIGINS[start].format(run.manifest.start.name), run.log.count("restore")
    message = f"{run.steps:,} steps match, from {origin}; milestones: {len(gained)}"
    message += f", restores: {restores}." if restores else "."
    return Verdict(run.steps, None, start, message)


def report_faults(folder: Path) -> list[str]:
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
        for episode in report.episodes:
            place = episode_folder(path.parent, episode.seed)
            refuse_links(place.parent, place.name)
            run = Run(place) if is_run(place) else None
            if run is None or run.result != episode or not _describes(report, run.manifest):
                faults.append(f"{path} does not agree with the run of seed {episode.seed}.")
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
    return faults


def _describes(report: Report, manifest: Manifest) -> bool:
    return (
        (report.track, report.policy) == (manifest.track, manifest.policy)
        and (report.machine, report.counted) == (manifest.machine, manifest.counted)
        and set(report.aids) >= set(manifest.aids)
    )


def _check_start(run: Run, env: PokemonEnv) -> StartKind:
    """Any other start than the track's, such as a trained party, would make a feat of nothing."""
    record, settings = run.manifest.start, run.manifest.track.settings
    name = settings.get("start", env.task.start)
    if settings.get("fidelity", "fast") != env.session.fidelity:
        raise DivergedError(0, f"the fidelity is {env.session.fidelity}, and not the track's")
    if record.presses is None:
        if name != start_name(env.start):
            raise DivergedError(0, f"the start is an outside state, and not {name}")
        return "outside"
    if name != record.name or name not in start_names(env.session.game):
        raise DivergedError(0, f"the start is {record.name}, and not the track's {name}")
    ours = start_record(StartFinder(env.session, settings.get("starter")).find(name))
    if (record.presses, record.milestones) == (ours.presses, ours.milestones):
        return "standard"
    if record.version > ours.version:
        raise SetupError(f"The start of {run.folder} is from a newer pokegym. Upgrade to check it.")
    if record.version == ours.version:
        raise DivergedError(0, f"the start is not the {name} that pokegym makes")
    # An earlier guide's start cannot be made again. It must at least not lie further on.
    story = env.session.game.milestones
    ahead = story[start_names(env.session.game).index(name) :]
    if passed := [m.name for m in ahead if m.in_order and env.episode.progress.has(m.name)]:
        raise DivergedError(0, f"the start is not {name}, for it is past {passed[-1]}")
    return "unconfirmed"


def _check_claim(claim: Entry, env: PokemonEnv, gained: dict[str, tuple[int, int]]) -> None:
    if claim["type"] == "hash" and claim.get("ram") != env.session.emulator.memory.digest():
        raise DivergedError(claim["step"], "the RAM has another hash")
    where = claim["step"], claim.get("frames")
    if claim["type"] == "milestone" and gained.get(claim["name"]) != where:
        raise DivergedError(claim["step"], f"{claim['name']} is not reached there")


def _check_result(run: Run, env: PokemonEnv, gained: dict[str, tuple[int, int]]) -> None:
    if not set(map(restore_aid, run.log.entries("restore"))) <= set(run.manifest.aids):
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
    claims = vars(result) | {"reached": {n: (r.steps, r.frames) for n, r in result.reached.items()}}
    for key, value in found.items():
        if (claimed := claims[key]) != value:
            raise DivergedError(run.steps, f"the result has {key} {claimed}, the replay {value}")
