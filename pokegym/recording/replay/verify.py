"""Verifying a run by replaying it from its manifest and log."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from pokegym.envs.components import UNOBSERVED
from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason
from pokegym.errors import SetupError
from pokegym.files import StrPath
from pokegym.recording.describe import milestones_ahead, start_name, start_record
from pokegym.recording.format.entries import Entry, restore_aid
from pokegym.recording.format.run import Run, as_run
from pokegym.recording.replay.origin import has_users_goal, standard_start
from pokegym.recording.replay.player import Replay
from pokegym.recording.replay.seeker import DivergedError
from pokegym.tasks.named_starts import start_names
from pokegym.tasks.scores import Scoring

StartKind = Literal["standard", "outside", "unconfirmed"]

_ORIGINS = {
    "standard": "power-on and the standard {}",
    "outside": "an outside state",
    "unconfirmed": "power-on and an earlier version's {}, which cannot be confirmed",
}


@dataclass(frozen=True)
class Verdict:
    """The result of `verify_run`.

    Attributes:
        steps: The run's last step.
        differs_at: The first step that differs from the record, or `None`.
        start: `"standard"` for a built-in start, `"outside"` for a user's file, or `"unconfirmed"`
            for an earlier version's start that cannot be rebuilt. `None` if the run differs.
        message: The result as a sentence.
        users_goal: Whether the goal was a function of the user's. The presses are then verified,
            and the step at which they met that goal is taken on trust.
    """

    steps: int
    differs_at: int | None
    start: StartKind | None
    message: str
    users_goal: bool = False

    @property
    def ok(self) -> bool:
        """Whether the run is as recorded."""
        return self.differs_at is None


def verify_run(run: Run | StrPath, *, rom: StrPath | None = None) -> Verdict:
    """Replays a run from power-on, and checks its RAM, milestones and result against the record.

    Args:
        run: The run, or its folder. Only the manifest and the log are needed.
        rom: The path of the ROM, if it is not imported.

    Raises:
        StateError: The run is damaged.
        RomError: The run was recorded on a different ROM.
        SetupError: The run was recorded on a different core or fast path.
    """
    run = as_run(run)
    claims: dict[int, list[Entry]] = defaultdict(list)
    for entry in run.log.entries("hash", "milestone"):
        claims[entry["step"]].append(entry)
    gained: dict[str, tuple[int, int]] = {}  # each milestone's step and frames
    try:
        with Replay(run, rom, checkpoints=False, render_mode=None, **UNOBSERVED) as replay:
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
        return Verdict(run.steps, error.step, None, str(error), has_users_goal(run))
    origin, restores = _ORIGINS[start].format(run.manifest.start.name), run.log.count("restore")
    message = f"{run.steps:,} steps match, from {origin}; milestones: {len(gained)}"
    message += f", restores: {restores}." if restores else "."
    if users_goal := has_users_goal(run):
        message += " The goal is the user's own function, so its success is taken on trust."
    return Verdict(run.steps, None, start, message, users_goal)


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
    ours = start_record(standard_start(run, env.session))
    if (record.presses, record.milestones) == (ours.presses, ours.milestones):
        return "standard"
    if record.version > ours.version:
        raise SetupError(f"The start of {run.folder} is from a newer pokegym. Upgrade to check it.")
    if record.version == ours.version:
        raise DivergedError(0, f"the start is not the {name} that pokegym makes")
    # An earlier guide's start cannot be made again. It must at least not lie further on.
    behind = {*ours.milestones, *Scoring.of(run.manifest.machine.game, {}, ours.milestones).missed}
    ahead = [m.name for m in env.session.game.milestones if m.in_order and m.name not in behind]
    if passed := list(filter(env.episode.progress.has, ahead)):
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
