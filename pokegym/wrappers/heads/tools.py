"""The heads whose replies call tools: by a provider's tool calls, or in JSON."""

import json
from collections.abc import Sequence
from typing import Any

import gymnasium as gym

from pokegym.skills import Result, legal_options
from pokegym.skills.menus.navigation import quoted
from pokegym.skills.outcome import Skill
from pokegym.wrappers.heads.head import Head, Turn
from pokegym.wrappers.heads.replies import (
    Call,
    InvalidReplyError,
    Reply,
    answered_calls,
    last_answer,
    written_calls,
)
from pokegym.wrappers.heads.toolbox import BUTTONS, Deed, press, signature, toolbox

MAX_CALLS = 4  # in one reply

_GAME = (
    "You are playing a Pokémon game. Reach the goal. Positions are (x, y); x grows to the right "
    "and y downwards. Give people, moves and menu entries by name or number."
)


class ToolsHead(Head):
    """A reply calls tools, which run in order until one is interrupted or impossible.

    `step` takes a `Reply`, `Call`s, mappings with `name` and `arguments`, or text that holds
    such objects. `info` gains `tool_calls` and `reasoning`.

    Args:
        env: An env in any view.
        skills: Whether the skills are among the tools.
        navigation: Whether `navigate_to` is.
        **keywords: Those of `Head`.
    """

    def __init__(
        self,
        env: gym.Env[Any, Any],
        *,
        skills: bool = True,
        navigation: bool = True,
        **keywords: Any,
    ) -> None:
        gym.utils.RecordConstructorArgs.__init__(
            self, skills=skills, navigation=navigation, **keywords
        )
        super().__init__(env, **keywords)
        self._has_skills = skills
        self._toolbox = toolbox(skills=skills, navigation=navigation)
        self.tools = tuple(tool.schema() for tool in self._toolbox.values())
        self.instructions = f"{_GAME} Each turn, say why in a sentence and call a tool."

    def _calls(self, reply: Reply, turn: Turn) -> Sequence[Call]:
        turn.info["reasoning"] = reply.text
        if calls := reply.calls or written_calls(reply.text):
            return calls
        raise InvalidReplyError("It calls no tool. Call one.")

    def _plan(self, reply: Reply, turn: Turn) -> Skill:
        turn.info |= {"tool_calls": [], "reasoning": ""}
        calls = self._calls(reply, turn)
        if len(calls) > MAX_CALLS:
            raise InvalidReplyError(f"Make {MAX_CALLS} calls at most, not {len(calls)}.")
        deeds, checked = [], []
        for call in calls:
            if call.name not in self._toolbox:
                raise InvalidReplyError(f"There is no tool {quoted(call.name)}.")
            arguments = self._toolbox[call.name].typed(call.mapping())
            try:
                deeds.append(self._toolbox[call.name].prepare(self, arguments))
            except InvalidReplyError as error:
                named = str(error).startswith((f"{call.name} has ", f"{call.name} needs "))
                raise InvalidReplyError(str(error) if named else f"{call.name}: {error}") from None
            checked.append({"name": call.name, "arguments": arguments})
        turn.info["tool_calls"], turn.action = checked, "; ".join(map(_in_words, checked))
        return _in_order(deeds, turn)

    def _default(self, turn: Turn) -> Skill:
        if self._has_skills:
            option = self._dice().choice(legal_options(self.world, self.base.game_state()))
            turn.action = option.id
            return _in_order([lambda: self.skills.call(option.skill, **option.arguments)], turn)
        turn.action = self._dice().choice(list(BUTTONS))
        return press(self, [BUTTONS[turn.action]])


class JsonHead(ToolsHead):
    """The same tools for a model that has no tool calls: `instructions` lists them.

    A reply holds `{"reasoning": ..., "action": {"name": ..., "arguments": {...}}}`. The action may
    also be a list of such calls, or buttons such as `"up up a"`.
    """

    def __init__(self, env: gym.Env[Any, Any], **keywords: Any) -> None:
        super().__init__(env, **keywords)
        actions = "\n".join(map(signature, self.tools))
        self.tools = ()
        self.instructions = f"{_GAME}\nActions:\n{actions}\nReply with one JSON object: {_EXAMPLE}"

    def _calls(self, reply: Reply, turn: Turn) -> Sequence[Call]:
        answer = last_answer(reply.text)
        turn.info["reasoning"] = str(answer.get("reasoning", ""))
        return answered_calls(answer, self._toolbox)


_EXAMPLE = json.dumps(
    {"reasoning": "why", "action": {"name": "press_buttons", "arguments": {"buttons": ["up", "a"]}}}
)


def _in_order(deeds: Sequence[Deed], turn: Turn) -> Skill:
    for deed in deeds:
        turn.outcomes.append((yield from deed()))
        if turn.outcomes[-1].result is not Result.DONE:
            break
    return turn.outcomes[-1]


def _in_words(call: dict[str, Any]) -> str:
    values = (" ".join(v) if isinstance(v, list) else str(v) for v in call["arguments"].values())
    return f"{call['name']}({', '.join(values)})"
