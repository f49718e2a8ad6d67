"""From power-on into play."""

from typing import cast

from pokegym.emulators import Button
from pokegym.errors import StateError
from pokegym.games.game import Look, Script
from pokegym.games.gen1.state import Gen1State
from pokegym.games.gen1.waiting import Loop
from pokegym.games.parts import Menu, Mode

_TEXT_DELAY, _FAST_TEXT, _NO_ANIMATIONS = 0x07, 0x01, 0x80  # in OPTIONS
_HAS_SAVE = 2  # value of SAVE_STATUS
_FIRST_PRESET_NAME = 1  # entry


def new_game(look: Look) -> Script:
    """Plays `Game.new_game`."""
    while (state := cast(Gen1State, look())).mode is not Mode.OVERWORLD:
        menu, options = state.menu, state.ram[state.at.OPTIONS]
        fast = options & _TEXT_DELAY == _FAST_TEXT
        still = options & _NO_ANIMATIONS
        if menu is None or not menu.entries:
            yield _go_on(state)
        elif state.wait and state.wait.loop is Loop.OPTIONS:
            if not fast:
                yield _towards(menu, 0, Button.LEFT)
            else:
                yield Button.B if still else _towards(menu, 1, Button.RIGHT)
        elif _at_main_menu(state):  # it ends with a new game and the options
            yield _towards(menu, len(menu.entries) - (2 if fast and still else 1), Button.A)
        else:
            yield _towards(menu, _FIRST_PRESET_NAME, Button.A)


def continue_game(look: Look) -> Script:
    """Plays `Game.continue_game`."""
    while (state := cast(Gen1State, look())).mode is not Mode.OVERWORLD:
        if _at_main_menu(state) and state.ram[state.at.SAVE_STATUS] != _HAS_SAVE:
            raise StateError(
                "The game finds no valid save in this battery file; use one saved in Red or Blue."
            )
        yield _go_on(state)


def _at_main_menu(state: Gen1State) -> bool:
    return state.wait is not None and state.wait.callers[:1] == (state.stack.code.MAIN_MENU_CALLER,)


def _go_on(state: Gen1State) -> Button:
    """A press that nothing waits for could land in a menu that is about to open."""
    return Button.A if state.wait else Button.NONE


def _towards(menu: Menu, entry: int, then: Button) -> Button:
    if menu.cursor == entry:
        return then
    return Button.DOWN if menu.cursor < entry else Button.UP
