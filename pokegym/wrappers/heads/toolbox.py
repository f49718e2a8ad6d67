"""The tools that a model may call: their schemas, their checks and their presses."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS
from pokegym.errors import UsageError
from pokegym.games.parts import Mode
from pokegym.skills import SKILLS, SkillSpec
from pokegym.skills.menus.navigation import quoted, situation
from pokegym.skills.outcome import Skill, done, refusal
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.replies import InvalidReplyError
from pokegym.wrappers.text_lines import clip

MAX_BUTTONS = 20  # in one call
MAX_NOTES = 5  # kept; the newest
MAX_OBJECTIVES = 3
MAX_NOTE = 100  # characters of a note or an objective

BUTTONS = {str(button.name).lower(): button for button in ACTIONS[1:]} | {"wait": Button.NONE}
_MENU_BUTTONS = (Button.START, Button.SELECT)
_TEXT = {"type": "string"}

Deed = Callable[[], Skill]


@dataclass(frozen=True)
class Tool:
    """Something that a model may call.

    Attributes:
        name: Its name.
        description: What it does.
        properties: The JSON Schema of each argument.
        required: The arguments that must be given.
        prepare: Checks the arguments and returns the deed, or raises `InvalidReplyError`.
    """

    name: str
    description: str
    properties: Mapping[str, Mapping[str, Any]]
    required: tuple[str, ...]
    prepare: Callable[[Head, dict[str, Any]], Deed]

    def schema(self) -> dict[str, Any]:
        """Returns it as providers take it."""
        parameters: dict[str, Any] = {"type": "object", "properties": dict(self.properties)}
        if self.required:
            parameters["required"] = list(self.required)
        return {"name": self.name, "description": self.description, "parameters": parameters}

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


def toolbox(*, skills: bool, navigation: bool) -> dict[str, Tool]:
    """Returns the tools by name."""
    # `press_buttons` can wait, and every tool costs tokens on every turn.
    specs = [spec for spec in SKILLS.values() if skills and spec.name != "wait"]
    tools = [_PRESS, *[_NAVIGATE] * navigation, *map(_skill_tool, specs), _NOTE, _OBJECTIVES]
    return {tool.name: tool for tool in tools}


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


def _prepare_skill(name: str, head: Head, arguments: dict[str, Any]) -> Deed:
    if fault := SKILLS[name].fault(arguments):
        raise InvalidReplyError(fault)
    return partial(head.skills.call, name, **arguments)


def _skill_tool(spec: SkillSpec) -> Tool:
    # Some providers refuse a union of types, and a skill reads a number in a string.
    properties = {p.name: _TEXT if str in p.types else {"type": "integer"} for p in spec.parameters}
    required = tuple(p.name for p in spec.parameters if p.required)
    return Tool(
        spec.name, spec.description, properties, required, partial(_prepare_skill, spec.name)
    )


def _texts(arguments: dict[str, Any], name: str) -> list[str]:
    """Returns a tool's only argument, which is a string or a list of them, as a list."""
    if list(arguments) != [name]:
        raise InvalidReplyError(f"This tool takes one argument, {name}.")
    values = arguments[name] if isinstance(arguments[name], list) else [arguments[name]]
    if not all(isinstance(value, str) for value in values):
        raise InvalidReplyError(f"{name} must hold text, not {quoted(arguments[name])}.")
    return values


def _prepare_presses(head: Head, arguments: dict[str, Any]) -> Deed:
    names = " ".join(_texts(arguments, "buttons")).lower().replace(",", " ").split()
    if not 1 <= len(names) <= MAX_BUTTONS:
        raise InvalidReplyError(f"Give 1 to {MAX_BUTTONS} buttons, not {len(names)}.")
    if unknown := [name for name in names if name not in BUTTONS]:
        known = ", ".join(BUTTONS)
        raise InvalidReplyError(f"There is no button {quoted(unknown[0])}. There are: {known}.")
    return partial(press, head, [BUTTONS[name] for name in names])


def press(head: Head, buttons: list[Button]) -> Skill:
    """Presses buttons, and stops where a battle begins: the rest were meant for the map."""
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


def _prepare_walk(head: Head, arguments: dict[str, Any]) -> Deed:
    try:
        x, y = head.sight.grid().position("".join(_texts(arguments, "cell")))
    except UsageError as error:
        raise InvalidReplyError(str(error)) from None
    seen_on = head.base.game_state().map_id

    def walk() -> Skill:
        state = head.base.game_state()
        if state.map_id != seen_on:
            return refusal("That cell is on a map that the player has left.")
        area = head.world.map(seen_on) if seen_on in head.world.map_names else None
        for link in area.connections if area else ():  # the screen shows past the map's edge
            assert area is not None
            beyond = {
                "up": y < 0,
                "down": y >= area.height,
                "left": x < 0,
                "right": x >= area.width,
            }
            if beyond[link.direction]:
                return head.skills.goto_map(link.to_map)
        return head.skills.goto(x, y)

    return walk


def _prepare_note(head: Head, arguments: dict[str, Any]) -> Deed:
    note = clip(" ".join(_texts(arguments, "text")), MAX_NOTE)

    def write() -> Skill:
        yield from ()
        notes = head.memory.notes
        notes[:] = [*(old for old in notes if old != note), note][-MAX_NOTES:]
        return done("Noted.")

    return write


def _prepare_objectives(head: Head, arguments: dict[str, Any]) -> Deed:
    objectives = [clip(text, MAX_NOTE) for text in _texts(arguments, "objectives")]
    if len(objectives) > MAX_OBJECTIVES:
        raise InvalidReplyError(f"Give {MAX_OBJECTIVES} objectives at most.")

    def write() -> Skill:
        yield from ()
        head.memory.objectives = objectives
        return done("Objectives set.")

    return write


def _own_tool(
    name: str,
    description: str,
    prepare: Callable[[Head, dict[str, Any]], Deed],
    **properties: Mapping[str, Any],
) -> Tool:
    return Tool(name, description, properties, tuple(properties), prepare)


_TEXTS = {"type": "array", "items": _TEXT}
_PRESS = _own_tool(
    "press_buttons",
    f"Press up to {MAX_BUTTONS} of: {', '.join(BUTTONS)}. A direction moves one tile.",
    _prepare_presses,
    buttons=_TEXTS,
)
_NAVIGATE = _own_tool(
    "navigate_to", "Walk to a cell of the grid, such as E5.", _prepare_walk, cell=_TEXT
)
_NOTE = _own_tool(
    "write_note", f"Keep a short note; the last {MAX_NOTES} stay.", _prepare_note, text=_TEXT
)
_OBJECTIVES = _own_tool(
    "set_objectives",
    f"Replace your objectives, {MAX_OBJECTIVES} at most.",
    _prepare_objectives,
    objectives=_TEXTS,
)
