"""Watching any policy for blackouts and stalls, and deciding when to roll it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason
from pokegym.policies import Note
from pokegym.recording.format.entries import Entry
from pokegym.recording.rules import Supervision

_STALL_STEPS = 2_000  # where neither the supervision nor the env sets a limit


@dataclass(frozen=True)
class Intervention:
    """A note to the policy, and perhaps a rollback."""

    note: Note
    to: int | None = None  # the step to roll back to
    earlier: tuple[Note, ...] = ()  # notes of earlier attempts, which a rollback makes it forget


class Supervisor:
    """Detects failures. Its state is attached to the episode, so it rewinds with the game."""

    def __init__(self, env: PokemonEnv, supervision: Supervision) -> None:
        self._env, self._rollbacks = env, supervision.rollbacks
        self._stall_steps = supervision.stall_steps or env.episode.stall_steps or _STALL_STEPS
        self.set_state({})

    def get_state(self) -> dict[str, int]:
        """Returns its state."""
        return dict(self._seen)

    def set_state(self, state: dict[str, int]) -> None:
        """Restores a state from `get_state`."""
        # `safe` is the step at which the action that gained the last milestone ended.
        self._seen = dict.fromkeys(("safe", "milestones", "stalls", "failed"), 0) | state

    def failed(self) -> None:
        """Records a failure, so that the next milestone counts as a recovery."""
        self._seen["failed"] = 1

    def review(self, restores: Sequence[Entry]) -> Intervention | None:
        """Checks the state after an action, given the run's restores so far."""
        episode, seen = self._env.episode, self._seen
        progress = episode.progress
        seen.setdefault("blackouts", progress.blackouts)  # earlier ones do not count
        fainted = progress.blackouts > seen["blackouts"] or episode.end_reason is EndReason.BLACKOUT
        stalls = progress.stalled_for // self._stall_steps
        stalled = stalls > seen["stalls"] or episode.end_reason is EndReason.STALLED
        seen["blackouts"], seen["stalls"] = progress.blackouts, stalls
        if episode.end_reason in (EndReason.GOAL, EndReason.MAX_STEPS):
            return None
        if fainted or stalled:
            self.failed()
            return self._on_failure(fainted, restores)
        if len(progress.milestones) > seen["milestones"]:
            seen["safe"], seen["milestones"] = progress.steps, len(progress.milestones)
            if seen["failed"]:
                seen["failed"] = 0
                return Intervention(Note("recovered", f"You reached {[*progress.milestones][-1]}."))
        return None

    def _on_failure(self, fainted: bool, restores: Sequence[Entry]) -> Intervention:
        episode, state, safe = self._env.episode, self._env.game_state(), self._seen["safe"]
        progress = episode.progress
        text = (
            f"Your whole party fainted in {state.map_name}."
            if fainted
            else f"{progress.stalled_for} steps brought no new tile, event or level; they ended "
            f"in {state.map_name} at ({state.x}, {state.y})."
        )
        earlier = tuple(
            Note(entry["reason"], entry["note"])
            for entry in restores
            if entry["to"] == safe and entry["reason"] in ("blackout", "stall")
        )
        kind: Literal["blackout", "stall"] = "blackout" if fainted else "stall"
        attempt = len(earlier) + 1
        # The restore and the waits that follow it are steps too.
        fits = episode.max_steps is None or progress.steps + 1 + attempt < episode.max_steps
        if attempt > self._rollbacks or not fits:
            return Intervention(Note(kind, text))
        place = next((n for n, at in reversed(progress.milestones.items()) if at <= safe), None)
        back = f"The game went back to {place or 'the start'}"
        text += f" {back}: retry {attempt} of {self._rollbacks}."
        return Intervention(Note(kind, text), safe, earlier)
