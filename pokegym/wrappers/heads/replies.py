"""A model's reply, and parsers for the tool calls and JSON in its text."""

import json
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

_MAX_BROKEN = 100  # objects that are passed over; each try may read the whole text
_OPENING = re.compile(r'\{(?=\s*"[^"]{0,200}"\s*:)')  # of an object, with its first key
_THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_XML_CALL = re.compile(r"([^<>\n]{1,100})>(.*?)</function>", re.DOTALL)
_XML_ARGUMENT = re.compile(r"([^<>\n]{1,100})>(.*?)</parameter>", re.DOTALL)
_ARGUMENT_KEYS = "arguments", "parameters", "input", "args"


class InvalidReplyError(Exception):
    """A reply cannot be acted on. The message is for the model."""


@dataclass(frozen=True)
class Call:
    """A tool call, such as `Call("goto", {"x": 3, "y": 5})`.

    Attributes:
        name: The name of the tool.
        arguments: A mapping, or its JSON text.
    """

    name: str
    arguments: Any = None

    @classmethod
    def of(cls, value: Any) -> "Call":
        """Reads a mapping with `name` and `arguments`, bare or inside `function`."""
        if isinstance(value, Call):
            return value
        if isinstance(value, Mapping) and isinstance(value.get("function"), Mapping):
            value = value["function"]
        if not isinstance(value, Mapping) or not isinstance(value.get("name"), str):
            raise InvalidReplyError('An action is an object with "name" and "arguments".')
        if any(key in value for key in _ARGUMENT_KEYS):
            return cls(value["name"], arguments_in(value))
        return cls(value["name"], {k: v for k, v in value.items() if k != "name"})

    def mapping(self) -> dict[str, Any]:
        """Returns the arguments."""
        arguments = self.arguments or {}
        while isinstance(arguments, str):  # some servers encode them twice
            try:
                arguments = json.loads(arguments.strip() or "null", strict=False) or {}
            except (ValueError, RecursionError):
                raise InvalidReplyError("The arguments are not valid JSON.") from None
        if not isinstance(arguments, Mapping):
            raise InvalidReplyError("The arguments must be a JSON object.")
        return dict(arguments)


@dataclass(frozen=True)
class Reply:
    """A model's full reply, as an action for a head.

    Attributes:
        text: The text that the model wrote.
        calls: Its tool calls.
        probabilities: A weight for each option, by letter or id.
        forecast: The probability that the player's Pokémon faints this turn.
        fault: If not empty, the reason to treat the reply as invalid, such as hitting a token cap.
    """

    text: str = ""
    _: KW_ONLY
    calls: tuple[Call, ...] = ()
    probabilities: Mapping[str, float] | None = None
    forecast: float | None = None
    fault: str = ""

    @classmethod
    def of(cls, value: object) -> "Reply":
        """Returns any action of a head as a reply."""
        if isinstance(value, Reply):
            return value
        if isinstance(value, str | None):
            return cls(value or "")
        items: list[Any] = list(value) if isinstance(value, list | tuple) else [value]
        if all(isinstance(item, Call) for item in items):
            return cls(calls=tuple(items))
        try:
            return cls(json.dumps(value, default=float))
        except (TypeError, ValueError, RecursionError):
            return cls(fault=f"A reply is text or JSON, not a {type(value).__name__}.")


def arguments_in(call: Mapping[str, Any]) -> Any:
    """Returns a call's arguments, under whichever of the usual keys they come."""
    return next((call[key] for key in _ARGUMENT_KEYS if key in call), None)


def written_calls(text: str) -> list[Call]:
    """Returns the calls that a model wrote as text: in Qwen's XML, or as JSON."""

    def elements(text: str, tag: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
        matches = map(pattern.match, text.split(f"<{tag}=")[1:])
        return ((match[1].strip(), match[2].strip()) for match in matches if match)

    calls = [
        Call(name, dict(elements(body, "parameter", _XML_ARGUMENT)))
        for name, body in elements(without_thinking(text), "function", _XML_CALL)
    ]
    return calls or [Call.of(v) for v in json_objects(text) if "name" in v or "function" in v]


def without_thinking(text: str) -> str:
    """Returns text without the thinking that some models write into it."""
    # Where a chat template has opened the thinking, only its end is in the reply.
    return _THINKING.sub("", text).rpartition("</think>")[2].strip()


def json_objects(text: str) -> Iterator[dict[str, Any]]:
    """Yields the outermost JSON objects in text, whatever prose, tags or fences surround them."""
    text, decoder, end, broken = without_thinking(text), json.JSONDecoder(strict=False), 0, 0
    while broken < _MAX_BROKEN and (opening := _OPENING.search(text, end)):
        try:
            value, end = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            end, broken = opening.end(), broken + 1
        else:
            yield value


def last_answer(text: str) -> dict[str, Any]:
    """Returns the last JSON object in a text that has an `action`, as the JSON head asks for."""
    if not (found := [value for value in json_objects(text) if value.get("action")]):
        raise InvalidReplyError('It holds no JSON object with "reasoning" and "action".')
    return found[-1]


def answered_calls(answer: dict[str, Any], tools: Container[str]) -> list[Call]:
    """Returns the calls of such an object, whose action may also be a tool's name, or buttons."""
    action = answer["action"]
    if isinstance(action, str) and action in tools:
        return [Call(action, answer.get("arguments"))]
    actions = action if isinstance(action, list) else [action]
    if all(isinstance(each, str) for each in actions):
        return [Call("press_buttons", {"buttons": actions})]
    return [Call.of(each) for each in actions]
