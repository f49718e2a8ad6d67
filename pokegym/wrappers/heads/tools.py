"""The heads whose replies call tools, either natively or in JSON text."""

import json
from collections.abc import Sequence
from typing import Any

import gymnasium as gym

from pokegym.errors import UsageError
from pokegym.skills import SKILLS, Option, Result
from pokegym.skills.menus.navigation import quoted
from pokegym.skills.outcome import Skill
from pokegym.wrappers.heads import replies
from pokegym.wrappers.heads.head import Head, Turn
from pokegym.wrappers.heads.replies import Call, InvalidReplyError, Reply
from pokegym.wrappers.heads.tool import PreparedCall, signature
from pokegym.wrappers.heads.toolbox import BUTTONS, press, toolbox

MAX_CALLS = 4  # in one reply

_WAIT = Call("press_buttons", {"buttons": ["wait"]})
_GAME = (
    "You are playing a Pokémon game. Reach the goal. Positions are (x, y); x grows to the right "
    "and y downwards. Give people, moves and menu entries by name or number."
)


class ToolsHead(Head):
    """A head in which the model calls tools.

    ```python
    env = ToolsHead(gym.make("PokemonRed-v0"))
    observation, info = env.reset(seed=0)
    env.step(Call("press_buttons", {"buttons": ["down", "a"]}))
    ```

    An action is a `Reply`, `Call`s, mappings with `name` and `arguments`, or text that contains
    such objects. The calls run in order until one is interrupted or impossible. `info` gains
    `tool_calls` and `reasoning`.

    Args:
        env: An env in any view.
        skills: If true, each skill is a tool.
        navigation: If true, `navigate_to` is a tool.
        **keywords: The arguments of `Head`.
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
        # Each tool costs tokens in every turn, and the first badge needs only the first ones.
        names = tuple(SKILLS) if self.plays_late_game else self.base.tables.skills
        self._toolbox = toolbox(
            skills=names if skills else (),
            navigation=navigation,
            reads=bool(self.context.listed),
            recalls_game=self._recalls_game,
        )
        self.tools = tuple(tool.schema() for tool in self._toolbox.values())
        self._instructions = f"{_GAME} Each turn, say why in a sentence and call a tool."

    def reply_for(self, option: Option) -> Reply | None:
        given = {name: value for name, value in option.arguments.items() if value is not None}
        call = _WAIT if option.skill == "wait" else Call(option.skill, given)
        return self.reply_with([call]) if call.name in self._toolbox else None

    def reply_with(self, calls: Sequence[Call], reasoning: str = "") -> Reply:
        """Returns the reply that makes some calls."""
        return Reply(reasoning, calls=tuple(calls))

    def message(self, reply: Reply) -> dict[str, Any]:
        calls = [{"type": "function", "function": _as_json(call)} for call in reply.calls]
        return super().message(reply) | ({"tool_calls": calls} if calls else {})

    def _calls(self, reply: Reply, turn: Turn) -> Sequence[Call]:
        turn.info["reasoning"] = reply.text
        if calls := reply.calls or replies.written_calls(reply.text):
            return calls
        raise InvalidReplyError("It calls no tool. Call one.")

    def _plan(self, reply: Reply, turn: Turn) -> Skill:
        turn.info |= {"tool_calls": [], "reasoning": ""}
        calls = self._calls(reply, turn)
        if len(calls) > MAX_CALLS:
            raise InvalidReplyError(f"Make {MAX_CALLS} calls at most, not {len(calls)}.")
        prepared, checked = [], []
        for call in calls:
            if call.name not in self._toolbox:
                raise InvalidReplyError(f"There is no tool {quoted(call.name)}.")
            tool = self._toolbox[call.name]
            arguments = tool.typed(call.mapping())
            if fault := tool.spec.fault(arguments):
                raise InvalidReplyError(fault)
            try:
                prepared.append(tool.prepare(self, **tool.spec.validate(arguments)))
            except (InvalidReplyError, UsageError) as error:
                raise InvalidReplyError(f"{call.name}: {error}") from None
            checked.append({"name": call.name, "arguments": arguments})
        turn.info["tool_calls"], turn.action = checked, describe_calls(checked)
        return _in_order(prepared, turn)

    def _default(self, turn: Turn) -> Skill:
        if self._has_skills:
            option = self._rng().choice(self._all_options())
            turn.action = option.id
            return _in_order([lambda: self.skills.call(option.skill, **option.arguments)], turn)
        turn.action = self._rng().choice(list(BUTTONS))
        return press(self, [BUTTONS[turn.action]])


class JsonHead(ToolsHead):
    """A `ToolsHead` for models without tool calling. `instructions` lists the tools.

    A reply contains `{"reasoning": ..., "action": {"name": ..., "arguments": {...}}}`. The action
    may also be a list of calls, or buttons such as `"up up a"`.
    """

    def __init__(self, env: gym.Env[Any, Any], **keywords: Any) -> None:
        super().__init__(env, **keywords)
        actions = "\n".join(map(signature, self.tools))
        self.tools = ()
        self._instructions = f"{_GAME}\nActions:\n{actions}\nReply with one JSON object: {_EXAMPLE}"

    def reply_with(self, calls: Sequence[Call], reasoning: str = "") -> Reply:
        first, *others = actions = list(map(_as_json, calls))
        answer = {"reasoning": reasoning} if reasoning else {}
        action = {"action": actions if others else first}
        return Reply(json.dumps(answer | action, ensure_ascii=False))

    def _calls(self, reply: Reply, turn: Turn) -> Sequence[Call]:
        answer = replies.last_answer(reply.text)
        turn.info["reasoning"] = str(answer.get("reasoning", ""))
        return replies.answered_calls(answer, self._toolbox)


_EXAMPLE = json.dumps(
    {"reasoning": "why", "action": {"name": "press_buttons", "arguments": {"buttons": ["up", "a"]}}}
)


def _as_json(call: Call) -> dict[str, Any]:
    return {"name": call.name, "arguments": call.mapping()}


def _in_order(prepared: Sequence[PreparedCall], turn: Turn) -> Skill:
    for call in prepared:
        turn.outcomes.append((yield from call()))
        if turn.outcomes[-1].result is not Result.DONE:
            break
    return turn.outcomes[-1]


def describe_calls(calls: list[dict[str, Any]]) -> str:
    """Returns calls as a turn's title, such as `press_buttons(up a)`."""
    return "; ".join(
        f"{c['name']}({', '.join(map(_word, c['arguments'].values()))})" for c in calls
    )


def _word(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
