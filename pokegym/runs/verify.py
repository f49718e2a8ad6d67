"""Checking a run's every claim, from its manifest and log alone."""

from collections import defaultdict
from dataclasses import dataclass

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason
from pokegym.files import StrPath
from pokegym.runs.log import Entry
from pokegym.runs.manifest import milestones_ahead
from pokegym.runs.replay import DivergedError, Replay
from pokegym.runs.run import Run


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


def verify(run: Run, rom: StrPath | None = None) -> Verdict:
    """Plays a run from power-on, and compares RAM, milestones and result with the record.

    Raises:
        RomError: The ROM is another.
        SetupError: The core or the fast path is another.
    """
    claims: dict[int, list[Entry]] = defaultdict(list)
    for entry in run.log.entries("hash", "milestone"):
        claims[entry["step"]].append(entry)
    try:
        with Replay(run, rom, checkpoints=False, render_mode=None) as replay:
            frames, gained = 0, {}
            for step in range(run.steps + 1):
                move, progress = replay.advance(), replay.env.episode.progress
                if move["type"] == "press":
                    frames += move["frames"]
                    gained |= dict.fromkeys(progress.new_milestones, step)
                elif progress.frames != frames:
                    raise DivergedError(step, "the restore refunds frames")
                for claim in claims.get(step, ()):
                    _check_claim(claim, replay.env, gained)
            _check_result(run, replay.env, gained)
    except DivergedError as error:
        return Verdict(run.steps, error.step, str(error))
    start, restores = run.manifest.start, run.log.count("restore")
    origin = "an outside state" if start.presses is None else f"power-on and {start.name}"
    message = f"{run.steps:,} steps match, from {origin}; milestones: {len(gained)}"
    return Verdict(run.steps, None, message + (f", restores: {restores}." if restores else "."))


def _check_claim(claim: Entry, env: PokemonEnv, gained: dict[str, int]) -> None:
    if claim["type"] == "hash" and claim.get("ram") != env.session.emulator.memory.digest():
        raise DivergedError(claim["step"], "the RAM has another hash")
    if claim["type"] == "milestone" and gained.get(str(claim.get("name"))) != claim["step"]:
        raise DivergedError(claim["step"], f"{claim.get('name')} is not reached there")


def _check_result(run: Run, env: PokemonEnv, gained: dict[str, int]) -> None:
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
        "milestones": milestones,
        "score": sum(counted.get(name, False) for name in milestones),
        "success": episode.end_reason is EndReason.GOAL,
        "restores": run.log.count("restore"),
    }
    for key, value in found.items():
        if (claimed := getattr(result, key)) != value:
            raise DivergedError(run.steps, f"the result has {key} {claimed}, the replay {value}")
