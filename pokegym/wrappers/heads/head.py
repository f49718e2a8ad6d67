"""The base class of heads."""

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import gymnasium as gym

from pokegym.envs.episode import Info, StepResult
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.snapshot import Snapshot
from pokegym.skills import Option, Outcome
from pokegym.skills.outcome import Skill, refusal
from pokegym.wrappers.heads import explored
from pokegym.wrappers.heads.context import ContextName, estimate_tokens, find_context
from pokegym.wrappers.heads.history import TurnHistory
from pokegym.wrappers.heads.memory import HeadMemory
from pokegym.wrappers.heads.replies import InvalidReplyError, Reply
from pokegym.wrappers.heads.template import PromptTemplate
from pokegym.wrappers.text import MAX_TEXT, AnyText, RenderedObservation, Show, TextRenderer
from pokegym.wrappers.text_lines import clip, listed
from pokegym.wrappers.views import View

MAX_RESULT = 300  # characters of the last turn's result that are shown
MAX_GAME_TEXT = 300  # likewise of what the game said during it
_FRAMING_TOKENS = 100  # kept free for a longer way to ask, and for a provider's framing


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
        hints: If false, the goal leaves out the next milestone.
        context: `"small"` or `"large"`: how much of the past and of the memory the text holds.
        history: How many past turns it keeps, in place of the context's. With 0 it keeps none.
        prompt_tokens: The limit on the estimated tokens of instructions, tools and text, in place
            of the context's.
        system: Text to put before the instructions.
        template: A file of Jinja blocks that replace parts of the prompt.

    Attributes:
        context: The sizes of the prompt's parts.
        memory: Its notes, objectives, markers and past turns.
        tools: Each tool's `name`, `description` and `parameters`, for a tool-calling API.
    """

    _instructions: str  # the default ones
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
        hints: bool = True,
        context: ContextName = "small",
        history: int | None = None,
        prompt_tokens: int | None = None,
        system: str | None = None,
        template: StrPath | PromptTemplate | None = None,
    ) -> None:
        if fallback_after is not None and (type(fallback_after) is not int or fallback_after < 1):
            raise UsageError(f"fallback_after must be 1 or more, or None; not {fallback_after!r}.")
        if not isinstance(template, PromptTemplate):
            template = PromptTemplate() if template is None else PromptTemplate.read(template)
        View.__init__(self, env)
        self.renderer = TextRenderer(self.base, show, grid, scale, hints)
        self.context = find_context(
            context, late=self.plays_late_game, history=history, prompt_tokens=prompt_tokens
        )
        self._template, self._system = template, system
        self._recalls_game = bool(self.context.listed) and show != "picture"
        self.observation_space, self.action_space = self.renderer.space, AnyText()
        self.memory, self._fallback_after = HeadMemory(), fallback_after
        self.base.episode.attachments["head"] = self

    @cached_property
    def instructions(self) -> str:
        """The system prompt. It is the same on every turn."""
        game = self.base.session.rom.release.title
        own = self._template.render("instructions", self._instructions, game=game, tools=self.tools)
        return "\n".join(filter(None, (self._system, own)))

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
        fault, fallback, place = "", False, self.base.game_state().map_name
        is_asked, memory.read = self.is_asking, []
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
        self.note_turn(place if is_asked else None, turn.action, reason, text)
        info |= {"action": turn.action, "invalid": bool(fault), "fallback": fallback}
        info |= {"reason": reason, "text": text} | turn.info
        return self.look(), reward, terminated, truncated, info

    def note_turn(self, place: str | None, action: str, reason: str, heard: str) -> None:
        """Remembers a turn that began on a map. With `None`, it stays out of the history."""
        memory = self.memory
        memory.last = " -> ".join(filter(None, (clip(action, 100), clip(reason, MAX_RESULT))))
        memory.heard = clip(heard, MAX_GAME_TEXT, keep_end=True)
        if place is not None and self.context.history:
            memory.history.add_turn(place, memory.last, self.context)

    def reply_for(self, option: Option) -> Reply | None:
        """Returns a reply that takes a legal option, or `None` if this head has none."""
        raise NotImplementedError

    def message(self, reply: Reply) -> dict[str, Any]:
        """Returns a reply as the assistant's message in a chat."""
        return {"role": "assistant", "content": reply.text}

    def look(self) -> RenderedObservation:
        """Returns the current observation."""
        return self.renderer.with_picture(self.prompt())

    @property
    def is_asking(self) -> bool:
        """Whether the next step needs a reply."""
        return True

    def prompt(self, messages: Sequence[str] = ()) -> str:
        """Returns the observation's text, with any messages from a person or a supervisor."""
        lines = [*self.renderer.lines(with_map=self._with_map), *self._lines()]
        past = self.memory.history if self.context.history else TurnHistory()
        question = self._question()
        text = past.prompt("\n".join(lines), self._room - estimate_tokens(question), messages)
        if self._template.has("observation"):
            variables = {
                "lines": dict(line.partition(": ")[::2] for line in lines if ": " in line),
                "state": self.base.game_state(),
                "memory": self.memory,
                "messages": list(messages),
            }
            text = self._template.render("observation", text, **variables)
            text = "\n".join([*(each for each in messages if each not in text), text])
        return "\n".join(filter(None, (text, question)))

    def chat(self) -> list[dict[str, str]]:
        """Returns the system and the user message of this turn."""
        texts = {"system": self.instructions, "user": self.prompt()}
        return [{"role": role, "content": text} for role, text in texts.items()]

    def summarise(self, text: str) -> None:
        """Replaces the plain summary of `memory.history.folded`, unless the text is empty."""
        history = self.memory.history
        history.summary, history.folded = clip(text, self.context.summary) or history.summary, ""

    def get_state(self) -> dict[str, Any]:
        """Returns the head's state as JSON values."""
        return asdict(self.memory)

    def set_state(self, state: dict[str, Any]) -> None:
        """Restores what `get_state` returned."""
        self.memory = HeadMemory.of(state)

    def _plan(self, reply: Reply, turn: Turn) -> Skill:
        """Returns the presses that a reply asks for, or raises `InvalidReplyError`."""
        raise NotImplementedError

    def _default(self, turn: Turn) -> Skill:
        raise NotImplementedError

    def _question(self) -> str:
        """Returns what ends the prompt, and is never cut."""
        return ""

    @cached_property
    def _room(self) -> int:
        prefix = estimate_tokens(self.instructions, self.tools)
        return self.context.prompt_tokens - prefix - _FRAMING_TOKENS

    def _lines(self) -> Iterator[str]:
        memory, episode, most = self.memory, self.base.episode, self.context.listed
        if self._recalls_game:
            here = self.base.game_state().map_id
            lists = {
                "Done": explored.journal(episode),
                "Exits not yet taken": list(explored.untaken_exits(episode.progress, here)),
                "Markers here": explored.markers_on(memory.markers, here),
            }
            yield from (f"{name}: {listed(each, most)}" for name, each in lists.items() if each)
        if memory.objectives:
            yield f"Objectives: {' | '.join(memory.objectives)}"
        yield from memory.note_lines(self.context.notes, with_older=bool(most))
        rows = {"Last turn": memory.last, "The game said": memory.heard}
        yield from (f"{name}: {text}" for name, text in rows.items() if text)
        yield from memory.read

    def _rng(self) -> random.Random:
        """Returns a generator that depends on the seed and the step alone."""
        return random.Random(f"{self.memory.seed} {self.base.episode.progress.steps}")


_NO_TURN = {"action": "", "invalid": False, "fallback": False}
