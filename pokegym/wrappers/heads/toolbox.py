"""The tools that a model may call."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS
from pokegym.games.parts import Mode
from pokegym.skills import SKILLS, SkillSpec
from pokegym.skills.menus.navigation import quoted, situation
from pokegym.skills.outcome import Skill, done, refusal
from pokegym.skills.table import define
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.replies import InvalidReplyError
from pokegym.wrappers.text_lines import clip

MAX_BUTTONS = 20  # in one call
MAX_NOTES = 5  # kept; the newest
MAX_OBJECTIVES = 3
MAX_NOTE = 100  # characters of a note or an objective

BUTTONS = {str(button.name).lower(): button for button in ACTIONS[1:]} | {"wait": Button.NONE}
_MENU_BUTTONS = (Button.START, Button.SELECT)

PreparedCall = Callable[[], Skill]

_TOOLS: dict[str, "Tool"] = {}  # every tool by name, for copies and pickles


class Tool:
    """A function that a model may call.

    `prepare` takes the head and the validated arguments, and returns the call to run. It may raise
    `InvalidReplyError` or `UsageError`.
    """

    def __init__(self, spec: SkillSpec, prepare: Callable[..., PreparedCall]) -> None:
        self.spec, self.prepare = spec, prepare
        schema = spec.json_schema()
        self.required: list[str] = schema["required"]
        self.properties = {name: _simple(each) for name, each in schema["properties"].items()}
        _TOOLS[spec.name] = self

    def schema(self) -> dict[str, Any]:
        """Returns the tool in the form that providers take."""
        parameters: dict[str, Any] = {"type": "object", "properties": dict(self.properties)}
        if self.required:
            parameters["required"] = list(self.required)
        spec = self.spec
        return {"name": spec.name, "description": spec.description, "parameters": parameters}

    def __reduce__(self) -> tuple[Any, ...]:
        return _find_tool, (self.spec.name,)  # pydantic's generated models do not pickle

    def typed(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Returns arguments in their schemas' types, where a server spelled them in others."""
        typed = {}
        for name, given in arguments.items():
            value, kind = given, self.properties.get(name, {}).get("type")
            is_optional = kind is not None and name not in self.required
            if isinstance(given, str) and (kind in ("integer", "array") or is_optional):
                with suppress(ValueError, RecursionError):
                    read = json.loads(given)
                    value = read if kind != "string" or read is None else given
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            if not (value is None and is_optional):
                typed[name] = value
        return typed


def toolbox(*, skills: Iterable[str], navigation: bool) -> dict[str, Tool]:
    """Returns a head's tools by name, given the names of its skills."""
    # `press_buttons` can wait, and every tool costs tokens on every turn.
    names = ["press_buttons", *["navigate_to"] * navigation, *(n for n in skills if n != "wait")]
    return {name: _find_tool(name) for name in (*names, "write_note", "set_objectives")}


def signature(schema: Mapping[str, Any]) -> str:
    """Returns a tool's schema as one line, for a model that is told of its tools in words."""
    parameters = schema["parameters"]
    names = [
        name
        + "?" * (name not in parameters.get("required", ()))
        + (": list" if kind["type"] == "array" else "")
        for name, kind in parameters["properties"].items()
    ]
    return f"{schema['name']}({', '.join(names)}): {schema['description']}"


def _find_tool(name: str) -> Tool:
    if name not in _TOOLS:
        Tool(SKILLS[name], lambda head, **given: partial(head.skills.call, name, **given))
    return _TOOLS[name]


def _simple(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Some providers refuse a union of types. A skill also reads a number in a string."""
    if "string" in schema["type"]:
        return {"type": "string"}
    return {key: schema[key] for key in ("type", "items") if key in schema}


def _prepare_presses(head: Head, buttons: list[str]) -> PreparedCall:
    names = " ".join(buttons).lower().replace(",", " ").split()
    if not 1 <= len(names) <= MAX_BUTTONS:
        raise InvalidReplyError(f"Give 1 to {MAX_BUTTONS} buttons, not {len(names)}.")
    if unknown := [name for name in names if name not in BUTTONS]:
        known = ", ".join(BUTTONS)
        raise InvalidReplyError(f"There is no button {quoted(unknown[0])}. There are: {known}.")
    return partial(press, head, [BUTTONS[name] for name in names])


def press(head: Head, buttons: list[Button]) -> Skill:
    """Presses buttons. It stops if a battle begins, since the rest were meant for the map."""
    look, count, masked = head.base.game_state, 0, False
    for button in buttons:
        before = look()
        is_masked = button in _MENU_BUTTONS and not head.base.start_menu
        yield Button.NONE if is_masked else button
        count, masked = count + 1, masked or is_masked
        if look().mode is Mode.BATTLE and before.mode is not Mode.BATTLE:
            break
    state = look()
    where = f"now in {state.map_name} at ({state.x}, {state.y}), {situation(state)}"
    remark = " Start and select do nothing in this task." * masked
    return done(f"Pressed {count} of {len(buttons)}; {where}.{remark}")


def _prepare_walk(head: Head, cell: list[str]) -> PreparedCall:
    x, y = head.renderer.grid().position("".join(cell))
    seen_on = head.base.game_state().map_id

    def walk() -> Skill:
        state = head.base.game_state()
        if state.map_id != seen_on:
            return refusal("That cell is on a map that the player has left.")
        if seen_on in head.world.map_names:  # the screen shows past the map's edge
            area = head.world.map(seen_on)
            past = {"up": y < 0, "down": y >= area.height, "left": x < 0, "right": x >= area.width}
            for link in area.connections:
                if past[link.direction]:
                    return head.skills.goto_map(link.to_map)
        return head.skills.goto(x, y)

    return walk


def _prepare_note(head: Head, text: list[str]) -> PreparedCall:
    return partial(_write_note, head, clip(" ".join(text), MAX_NOTE))


def _write_note(head: Head, note: str) -> Skill:
    yield from ()
    head.memory.notes = [*(old for old in head.memory.notes if old != note), note][-MAX_NOTES:]
    return done("Noted.")


def _prepare_objectives(head: Head, objectives: list[str]) -> PreparedCall:
    objectives = [clip(text, MAX_NOTE) for text in objectives]
    if len(objectives) > MAX_OBJECTIVES:
        raise InvalidReplyError(f"Give {MAX_OBJECTIVES} objectives at most.")

    def write() -> Skill:
        yield from ()
        head.memory.objectives = objectives
        return done("Objectives set.")

    return write


# A model may give one string for a list of them, or a list for a string.
_Texts = Annotated[list[str], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]
_Text = Annotated[_Texts, WithJsonSchema({"type": "string"})]

_PRESS = f"Press up to {MAX_BUTTONS} of: {', '.join(BUTTONS)}. A direction moves one tile."
_NAVIGATE = "Walk to a cell of the grid, such as E5."
_NOTE = f"Keep a short note; the last {MAX_NOTES} stay."
_OBJECTIVES = f"Replace your objectives, {MAX_OBJECTIVES} at most."
_OWN_TOOLS = (
    Tool(define("press_buttons", _PRESS, buttons=(_Texts, ...)), _prepare_presses),
    Tool(define("navigate_to", _NAVIGATE, cell=(_Text, ...)), _prepare_walk),
    Tool(define("write_note", _NOTE, text=(_Text, ...)), _prepare_note),
    Tool(define("set_objectives", _OBJECTIVES, objectives=(_Texts, ...)), _prepare_objectives),
)
