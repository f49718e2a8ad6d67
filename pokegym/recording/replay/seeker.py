"""Seeking to any step of a run."""

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason, Episode, StepResult
from pokegym.envs.observations import ScreenPart
from pokegym.errors import SetupError, StateError
from pokegym.games.snapshot import Snapshot
from pokegym.recording.describe import machine_of
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.log import check_of
from pokegym.recording.format.run import Run, step_file


class DivergedError(StateError):
    """The replay first differs from the log at `step`."""

    def __init__(self, step: int, cause: str) -> None:
        super().__init__(step, cause)
        self.step = step

    def __str__(self) -> str:
        return f"Step {self.step} differs from the record: {self.args[1]}."


class Seeker:
    """Moves an env along a run, and checks each step against the log."""

    outcome: StepResult  # of the last move that `advance` made

    def __init__(self, run: Run, env: PokemonEnv, *, checkpoints: bool = True) -> None:
        if (found := machine_of(env)) != (wanted := run.manifest.machine):
            key = next(k for k, value in found if value != getattr(wanted, k))
            raise SetupError(
                f"{run.folder} was recorded with {key} {getattr(wanted, key)}, and this is "
                f"{getattr(found, key)}. Use pokegym {run.manifest.pokegym} and the same ROM."
            )
        self.run, self.env = run, env
        self.step: int | None = None  # where the env is
        self._uses_checkpoints = checkpoints
        self._passed: dict[int, Snapshot] = {}  # of the targets
        self.catch_up()

    def catch_up(self) -> None:
        """Records the checkpoints and restores that its run has now."""
        run = self.run
        self._files = {c.step: c.path for c in run.checkpoints} if self._uses_checkpoints else {}
        self._restores = {entry["step"]: entry for entry in run.log.entries("restore")}
        for step, entry in self._restores.items():
            if entry["to"] is not None and entry["to"] >= step:
                raise StateError(f"{run.log.path} is damaged: the restore at step {step}.")
        self._targets = {entry["to"] for entry in self._restores.values()}

    def seek(self, step: int) -> None:
        """Goes to a step from the nearest checkpoint, or from the start where there is none."""
        self.run.check_step(step)
        drawn, session = self.env.session.draws, self.env.session
        # An observation of the screen would have a second emulator draw each step that was not.
        seen = any(isinstance(part, ScreenPart) for part in self.env.episode.parts.values())
        origin = self._load_nearest(step)
        try:
            for at in range(origin + 1, step + 1):
                session.draws = drawn and (seen or at == step or at in self._targets)
                self.advance()
        finally:
            session.draws = drawn

    def advance(self) -> Entry:
        """Makes the next move, and returns its entry."""
        step = 0 if self.step is None else self.step + 1
        env, log, press = self.env, self.run.log, None
        move = log.move(step)
        if (move["type"] == "reset") != (step == 0):
            raise DivergedError(step, "a run has one reset, and begins with it")
        if move["type"] == "press":
            self.outcome = env.press(press := log.press(move))
        elif step == 0:
            observation, info = env.reset(seed=self.run.manifest.seed)
            self.outcome = observation, 0.0, False, False, info
        else:
            observation, info = env.restore(self._target(step, move["to"]))
            self.outcome = observation, 0.0, False, False, info
            keep_spent_counts(env.episode, step, move["frames"])
        self._arrive(step)
        if check_of(env.session.emulator.memory, press) != move.get("check"):
            raise DivergedError(step, f"the {move['type']} or the RAM after it is another")
        return move

    def _arrive(self, step: int) -> None:
        self.step = step
        if step in self._targets and step not in self._passed:
            self._passed[step] = self.env.snapshot()

    def _load_nearest(self, step: int) -> int:
        here = self.step if self.step is not None and self.step <= step else -1
        for at in sorted({*self._files, *self._passed}, reverse=True):
            if here < at <= step:
                try:
                    self.env.restore(self._passed.get(at) or self._files[at])
                except StateError:  # dropped since, or damaged: an earlier one serves
                    del self._files[at]
                    continue
                self._arrive(at)
                return at
        if here < 0:
            self.step = None
        return here

    def _target(self, step: int, to: int | None) -> Snapshot:
        if to is None:
            return outside_state(self.run, step)
        if to not in self._passed:
            self.seek(to)
        return self._passed[to]


def keep_spent_counts(episode: Episode, steps: int, frames: int) -> None:
    """Sets an episode that was just restored to the steps and frames that its run has spent."""
    episode.progress.steps, episode.progress.frames = steps, frames
    if episode.end_reason is None and episode.max_steps is not None and steps >= episode.max_steps:
        episode.end_reason = EndReason.MAX_STEPS


def outside_state(run: Run, step: int) -> Snapshot:
    """Returns the state that a step loads from a file, for no presses made it."""
    path = step_file(run.folder, "states", step)
    if not run.own_file(path):
        raise StateError(f"Step {step} loads a state that no presses made, and {path} is missing.")
    return Snapshot.load(path)
