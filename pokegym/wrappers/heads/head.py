"""The base class of heads."""

import copy
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

import gymnasium as gym

from pokegym.envs.episode import Info, StepResult
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.snapshot import Snapshot
from pokegym.skills import Outcome
from pokegym.skills.outcome import Skill, refusal
from pokegym.wrappers.heads.replies import InvalidReplyError, Reply
from pokegym.wrappers.text import MAX_TEXT, AnyText, RenderedObservation, Show, TextRenderer
from pokegym.wrappers.text_lines import clip
from pokegym.wrappers.views import View

MAX_RESULT = 300  # characters of the last turn's result that are shown
MAX_GAME_TEXT = 300  # likewise of what the game said during it


@dataclass
class HeadMemory:
    """A head's state, which snapshots include."""

    seed: int = 0
    last: str = ""
    heard: str = ""
    invalid_in_a_row: int = 0
    notes: list[str] = field(default_factory=list)
    objectives: list[str] = field(default_factory=list)


@dataclass
class Turn:
    """What a turn has done so far; the episode may end it at any press."""

    action: str = ""
    outcomes: list[Outcome] = field(default_factory=list)
    info: Info = field(default_factory=dict)


class Head(View, gym.utils.RecordConstructorArgs):
    """The base of wrappers in which one step is one turn of a language model.

    The reward is summed over the turn's presses. An invalid reply presses nothing and costs one
    step, and the next observation explains the error. `info` gains `action` (as text), `invalid`,
    `fallback`, `presses`, `result`, `reason` and `text`.

    Args:
        env: An env in any view.
        show: `"text"`, `"picture"` or `"both"`.
        grid: If true, the picture has labelled and tinted cells.
        scale: The factor by which the picture is enlarged, from 1 to 8.
        fallback_after: Take a random legal action from this many invalid replies in a row on.

    Attributes:
        instructions: The system prompt. It is the same on every turn.
        tools: Each tool's `name`, `description` and `parameters`, for a tool-calling API.
    """

    instructions: str
    tools: tuple[dict[str, Any], ...] = ()
    _with_map = True

    def __init__(
        self,
        env: gym.Env[Any, Any],
        *,
        show: Show = "text",
        grid: bool = False,
        scale: int = 3,
        fallback_after: int | None = None,
    ) -> None:
        if fallback_after is not None and (type(fallback_after) is not int or fallback_after < 1):
            raise UsageError(f"fallback_after must be 1 or more, or None; not {fallback_after!r}.")
        gym.utils.RecordConstructorArgs.__init__(
            self, show=show, grid=grid, scale=scale, fallback_after=fallback_after
        )
        View.__init__(self, env)
        self.renderer = TextRenderer(self.base, show, grid, scale)
        self.observation_space, self.action_space = self.renderer.space, AnyText()
        self.memory, self._fallback_after = HeadMemory(), fallback_after
        self.base.episode.attachments["head"] = self

    @property
    def plays_late_game(self) -> bool:
        """Whether the episode may go on past the milestones of the standard score."""
        goal = self.base.episode.goal
        return goal is None or not (goal.scored or goal.optional)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[RenderedObservation, Info]:
        _, info = super().reset(seed=seed, options=options)
        self.memory = HeadMemory(int(copy.deepcopy(self.np_random).integers(2**53)))
        return self.look(), info | _NO_TURN

    def restore(self, snapshot: Snapshot | StrPath) -> tuple[RenderedObservation, Info]:
        """Restores a snapshot, and returns its observation and `info`."""
        before, self.memory = self.memory, HeadMemory()  # a snapshot may be of an env with no head
        try:
            _, info = super().restore(snapshot)
        except BaseException:
            self.memory = before
            raise
        return self.look(), info | _NO_TURN

    def step(self, action: Any) -> StepResult:
        """Plays a reply, given as text, parsed JSON, `Call`s or a `Reply`."""
        reply, turn, memory = Reply.of(action), Turn(), self.memory
        fault, fallback = "", False
        try:
            if reply.fault or len(reply.text) > MAX_TEXT:
                raise InvalidReplyError(reply.fault or "It is too long.")
            skill = self._plan(reply, turn)
            memory.invalid_in_a_row = 0
        except InvalidReplyError as error:
            fault = f"Invalid reply: {error}"
            memory.invalid_in_a_row += 1
            fallback = 0 < (self._fallback_after or 0) <= memory.invalid_in_a_row
            skill = self._default(turn) if fallback else refusal("Nothing was pressed.")
        _, reward, terminated, truncated, info = self.run(skill)
        reasons = [outcome.reason for outcome in turn.outcomes]
        if [info["reason"]] != reasons[-1:]:
            reasons.append(info["reason"])
        taken = "A default was taken." if fallback else ""
        reason = " ".join(filter(None, (fault, taken, *reasons)))
        text = " ".join(filter(None, (outcome.text for outcome in turn.outcomes)))
        memory.last = " -> ".join(filter(None, (clip(turn.action, 100), clip(reason, MAX_RESULT))))
        memory.heard = clip(text, MAX_GAME_TEXT, keep_end=True)
        info |= {"action": turn.action, "invalid": bool(fault), "fallback": fallback}
        info |= {"reason": reason, "text": text} | turn.info
        return self.look(), reward, terminated, truncated, info

    def look(self) -> RenderedObservation:
        """Returns the current observation."""
        return self.renderer.look(self._lines(), with_map=self._with_map)

    def get_state(self) -> dict[str, Any]:
        """Returns the head's state as JSON values."""
        return asdict(self.memory)

    def set_state(self, state: dict[str, Any]) -> None:
        """Restores what `get_state` returned."""
        self.memory = HeadMemory(**copy.deepcopy(state))

    def _plan(self, reply: Reply, turn: Turn) -> Skill:
        """Returns the presses that a reply asks for, or raises `InvalidReplyError`."""
        raise NotImplementedError

    def _default(self, turn: Turn) -> Skill:
        raise NotImplementedError

    def _lines(self) -> Iterator[str]:
        memory = self.memory
        rows = {
            "Objectives": " | ".join(memory.objectives),
            "Notes": " | ".join(memory.notes),
            "Last turn": memory.last,
            "The game said": memory.heard,
        }
        return (f"{name}: {text}" for name, text in rows.items() if text)

    def _rng(self) -> random.Random:
        """Returns a generator that depends on the seed and the step alone."""
        return random.Random(f"{self.memory.seed} {self.base.episode.progress.steps}")


_NO_TURN = {"action": "", "invalid": False, "fallback": False}
