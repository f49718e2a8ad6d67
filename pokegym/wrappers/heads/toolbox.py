"""The tools that play the game, and which tools a head has."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS
from pokegym.games.parts import Mode
from pokegym.games.state import GameState
from pokegym.skills import SKILLS
from pokegym.skills.menus.navigation import quoted, situation
from pokegym.skills.outcome import Skill, done, refusal
from pokegym.skills.table import define
from pokegym.wrappers.heads import memory_tools
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.replies import InvalidReplyError
from pokegym.wrappers.heads.tool import PreparedCall, Text, Texts, Tool

MAX_BUTTONS = 20  # in one call

BUTTONS = {str(button.name).lower(): button for button in ACTIONS[1:]} | {"wait": Button.NONE}
_MENU_BUTTONS = (Button.START, Button.SELECT)


def toolbox(
    *, skills: Iterable[str], navigation: bool, reads: bool = False, recalls_game: bool = False
) -> dict[str, Tool]:
    """Returns a head's tools by name.

    Args:
        skills: The names of its skills.
        navigation: Whether it has `navigate_to`.
        reads: Whether it can read, search and delete notes.
        recalls_game: Whether it has markers, and can read what it has explored and achieved.
    """
    # `press_buttons` can wait, and every tool costs tokens on every turn.
    tools = [_PRESS, *[_NAVIGATE] * navigation, *(_SKILLS[n] for n in skills if n != "wait")]
    tools += memory_tools.WRITING + memory_tools.READING * reads
    tools += memory_tools.OF_THE_GAME * recalls_game
    return {tool.spec.name: tool for tool in tools}


def _prepare_skill(skill: str, head: Head, /, **arguments: Any) -> PreparedCall:
    return partial(head.skills.call, skill, **arguments)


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
    remark = " Start and select do nothing in this task." * masked
    return done(pressed(count, len(buttons), look()) + remark)


def pressed(count: int, wanted: int, state: GameState) -> str:
    """Returns the result of pressing some buttons."""
    where = f"now in {state.map_name} at ({state.x}, {state.y}), {situation(state)}"
    return f"Pressed {count} of {wanted}; {where}."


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


_PRESS_TEXT = f"Press up to {MAX_BUTTONS} of: {', '.join(BUTTONS)}. A direction moves one tile."
_NAVIGATE_TEXT = "Walk to a cell of the grid, such as E5."
_PRESS = Tool(define("press_buttons", _PRESS_TEXT, buttons=(Texts, ...)), _prepare_presses)
_NAVIGATE = Tool(define("navigate_to", _NAVIGATE_TEXT, cell=(Text, ...)), _prepare_walk)
_SKILLS = {name: Tool(spec, partial(_prepare_skill, name)) for name, spec in SKILLS.items()}
