"""The progress, reward, observation and termination of one episode."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, Protocol

from pokegym.envs.checked import raise_user_error
from pokegym.envs.observations import Array, ObservationPart
from pokegym.errors import StateError, UsageError
from pokegym.games.game import Game, Milestone
from pokegym.games.state import GameState
from pokegym.tasks.goals import AnyGoal, OwnGoal, find_goal, is_users
from pokegym.tasks.progress import Progress
from pokegym.tasks.rewards import RewardTerm

Observation = dict[str, Array]
Info = dict[str, Any]
StepOutcome = tuple[float, bool, bool, Info]  # reward, terminated, truncated and info
StepResult = tuple[Observation, float, bool, bool, Info]

_GOAL_KEYS = "_goal", "default_goal"


class EndReason(StrEnum):
    """Why an episode ended.

    `GOAL` and `BLACKOUT` set `terminated`. `MAX_STEPS` and `STALLED` set `truncated`.
    """

    GOAL = "goal"
    BLACKOUT = "blackout"
    MAX_STEPS = "max_steps"
    STALLED = "stalled"


class HasState(Protocol):
    """An object whose state is saved in snapshots."""

    def get_state(self) -> Any:
        """Returns the state as JSON values."""

    def set_state(self, state: Any) -> None:
        """Restores what `get_state` returned."""


class Episode:
    """Turns game states into observations, rewards and episode endings. It is reused on reset.

    Attributes:
        start_milestones: The milestones of the env's default start; used before the first reset.
        default_goal: The goal of every episode that is not given its own.
        start_name: Where the current episode began.
        progress: The current episode's progress.
        end_reason: Why the episode ended, or `None`.
        reward_keys: The keys of the reward terms in `info`.
        attachments: Wrappers whose state is saved in snapshots, by name.
    """

    progress: Progress

    def __init__(
        self,
        game: Game,
        terms: Mapping[str, RewardTerm],
        parts: Mapping[str, ObservationPart],
        *,
        goal: AnyGoal | None,
        max_steps: int | None,
        stall_steps: int | None,
        ends_on_blackout: bool,
    ) -> None:
        self.game, self.terms, self.parts = game, terms, parts
        self._goal = self.default_goal = goal
        self.start_name = ""
        self.start_milestones: Collection[str] = ()
        self.max_steps, self.stall_steps = max_steps, stall_steps
        self.ends_on_blackout = ends_on_blackout
        self.end_reason: EndReason | None = None
        self.attachments: dict[str, HasState] = {}
        self._keyed_terms = [(f"reward_{name}", term) for name, term in terms.items()]
        self.reward_keys = [key for key, _ in self._keyed_terms]

    @property
    def goal(self) -> AnyGoal | None:
        """The goal, or `None` if none is set or the start has already reached it."""
        behind = getattr(self, "progress", self).start_milestones
        return None if self._goal is None or self._goal.name in behind else self._goal

    @goal.setter
    def goal(self, goal: AnyGoal | None) -> None:
        self._goal = self.default_goal = goal

    @property
    def has_default_goal(self) -> bool:
        """False if the current episode was given a goal of its own."""
        return self._goal is self.default_goal

    @property
    def own_goal(self) -> OwnGoal | None:
        """The goal, if it is none of the game's milestones."""
        return self._goal if isinstance(self._goal, OwnGoal) else None

    @property
    def course(self) -> Sequence[AnyGoal]:
        """The milestones up to the goal, or all with no goal. Nothing leads up to an `own_goal`."""
        story, goal = self.game.milestones, self._goal
        if goal is None:
            return story
        return [goal] if isinstance(goal, OwnGoal) else story[: story.index(goal) + 1]

    def has_passed(self, goal: AnyGoal | None, behind: Collection[str]) -> bool:
        """Returns whether a start with these milestones has reached a milestone, or missed it."""
        if goal is None or isinstance(goal, OwnGoal):
            return False
        story = self.game.milestones
        later = story[story.index(goal) + 1 :] if goal.optional else ()
        return goal.name in behind or any(m.in_order and m.name in behind for m in later)

    def begin(
        self, state: GameState, start_name: str, known: Iterable[str], goal: AnyGoal | None
    ) -> None:
        """Starts an episode. `known` lists milestones that the start has already reached."""
        self.start_name, self._goal = start_name, goal
        self.progress = Progress(self.game, state, known=known, own_goal=self.own_goal)
        self.end_reason = None
        self._reset_terms(state)
        for part in self.parts.values():
            part.reset(state)

    def judge(self, state: GameState, frames: int) -> StepOutcome:
        """Counts a step that ran `frames` frames and led to `state`, and returns its outcome."""
        progress = self.progress
        had_begun = progress.has_begun
        progress.update(state, frames)
        if progress.has_begun and not had_begun:  # the start was a demo; count from here
            self._reset_terms(state)
        rewards = {}
        for key, term in self._keyed_terms if progress.counts(state) else ():
            try:
                value = term(state, progress)
            except Exception as error:
                raise_user_error(term, error)
            try:
                rewards[key] = float(term.weight * value) or 0.0  # never a negative weight's -0.0
            except TypeError:
                raise _no_number(term, value) from None
        reward = sum(rewards.values(), 0.0)
        if not math.isfinite(reward):
            for key, term in self._keyed_terms:
                if not math.isfinite(rewards[key]):
                    raise _no_number(term, rewards[key])
        self.end_reason = reason = self._ending(state)
        terminated = reason in (EndReason.GOAL, EndReason.BLACKOUT)
        truncated = reason is not None and not terminated
        return reward, terminated, truncated, self.info(rewards)

    def observe(self, state: GameState) -> Observation:
        """Returns the observation."""
        progress = self.progress
        return {name: part(state, progress) for name, part in self.parts.items()}

    def info(self, rewards: dict[str, float] | None = None) -> Info:
        """Returns the `info` of a step with these rewards, or of a reset."""
        return {
            "frames": self.progress.frames,
            "milestones_reached": len(self.progress.milestones),
            "is_success": self.end_reason is EndReason.GOAL,
            "end_reason": self.end_reason and self.end_reason.value,
            "start": self.start_name,
            "goal": self._goal and self._goal.name,
            **(rewards or dict.fromkeys(self.reward_keys, 0.0)),
        }

    def get_state(self) -> dict[str, Any]:
        """Returns the episode's state as JSON values."""
        progress, story = self.progress, {milestone.name for milestone in self.game.milestones}
        return {
            "start": self.start_name,
            **({} if self.has_default_goal else {"goal": self._goal and self._goal.name}),
            "behind": [*progress.start_milestones, *(m for m in progress.milestones if m in story)],
            "progress": progress.get_state(),
            **{
                kind: {name: component.get_state() for name, component in components.items()}
                for kind, components in self._components().items()
            },
        }

    def check_state(self, saved: dict[str, Any]) -> None:
        """Checks that `set_state` would succeed, without changing the episode.

        Raises:
            StateError: The progress, or a term, part or wrapper, rejects its saved state.
        """
        for name, component, memory in self._saved_states(saved):
            present = component.get_state()
            try:
                component.set_state(memory)
            except Exception as error:
                raise StateError(
                    f"The snapshot's memory of {name!r} does not fit this env's ({error!r}). "
                    "Give the snapshot as start= to begin a new episode from its game."
                ) from error
            finally:
                component.set_state(present)

    def set_state(self, saved: dict[str, Any], state: GameState) -> None:
        """Restores what `get_state` returned. Reward weights and limits are not restored."""
        start = str(saved.get("start", "snapshot"))
        self.begin(state, start, saved.get("behind", ()), self.saved_goal(saved))
        if "progress" not in saved:  # a start state: the episode begins here
            return
        for _, component, memory in self._saved_states(saved):
            component.set_state(memory)
        self.end_reason = self._ending(state)

    def saved_goal(self, saved: dict[str, Any]) -> AnyGoal | None:
        """Returns the goal that a saved episode was given at its reset, or else the default."""
        if (name := saved.get("goal")) is None:
            return None if "goal" in saved else self.default_goal
        for known in filter(None, (self.default_goal, self._goal)):
            if known.name == name:
                return known
        if not isinstance(name, str) or ":" in name or is_users(name):  # a file may name no code
            raise StateError(
                f"The snapshot's goal {name!s:.100} is a function. Reset with that goal first."
            )
        return find_goal(self.game, name)

    def __getstate__(self) -> dict[str, Any]:
        """Keeps a milestone by its name, since lambdas do not pickle."""
        goals = {key: vars(self)[key] for key in _GOAL_KEYS}
        return vars(self) | {k: g.name for k, g in goals.items() if isinstance(g, Milestone)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self).update({k: state[k] and find_goal(self.game, state[k]) for k in _GOAL_KEYS})

    def _reset_terms(self, state: GameState) -> None:
        for term in self.terms.values():
            try:
                term.reset(state)
            except Exception as error:
                raise_user_error(term, error)

    def _saved_states(self, saved: dict[str, Any]) -> Iterator[tuple[str, HasState, Any]]:
        if "progress" in saved:
            yield "progress", self.progress, saved["progress"]
        for kind, components in self._components().items():
            for name in components.keys() & saved.get(kind, {}).keys():
                yield name, components[name], saved[kind][name]

    def _components(self) -> dict[str, Mapping[str, HasState]]:
        return {
            "rewards": self.terms,
            "observations": self.parts,
            "attachments": self.attachments,
            "goals": {goal.name: goal} if (goal := self.own_goal) else {},
        }

    def _ending(self, state: GameState) -> EndReason | None:
        progress = self.progress
        if self._goal and self._goal.name in progress.milestones:
            return EndReason.GOAL
        if self.ends_on_blackout and (state.blacking_out or self._missed_goal(state)):
            return EndReason.BLACKOUT
        if self.max_steps is not None and progress.steps >= self.max_steps:
            return EndReason.MAX_STEPS
        if self.stall_steps is not None and progress.stalled_for >= self.stall_steps:
            return EndReason.STALLED
        return None

    def _missed_goal(self, state: GameState) -> bool:
        """Returns whether an optional battle was lost. That is no blackout, but it is final."""
        if self._goal is None or not self._goal.optional or state.in_demo:
            return False
        return bool(state.party) and not any(member.hp for member in state.party)


def _no_number(term: RewardTerm, value: object) -> UsageError:
    return UsageError(f"{type(term).__name__} gave {value!r}; a term must return a finite number.")
