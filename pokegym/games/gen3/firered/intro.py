"""The ways from power-on to a player who stands free."""

from collections.abc import Iterator
from typing import cast

from pokegym.emulators import Button
from pokegym.errors import StateError
from pokegym.games.game import Look, Script
from pokegym.games.gen3.firered import demos, save
from pokegym.games.gen3.firered.state import FireRedState
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import MenuKind, Mode

_MOST_STEPS = 400  # a new game takes about a quarter of this
_LOADED_SAVES = (1, 0xFF)  # gSaveFileStatus: sound; damaged, with a sound older copy
_TEXT_SPEED, _BATTLE_SCENE = 0, 1  # rows of the options screen
_OPTIONS_CURSOR = 0xE  # offset in sOptionMenuPtr
_WANTED_OPTIONS = {_TEXT_SPEED: 2, _BATTLE_SCENE: 1}  # fast; off
_OPTIONS_MASK, _FAST_WITHOUT_SCENES = 0x407, 0x402  # the same, as the save block holds them


def new_game(look: Look) -> Script:
    """Plays the intro, then sets the options."""
    for state in _states(look):
        if state.mode is Mode.OVERWORLD:
            break
        if state.menu and state.menu.kind is MenuKind.KEYBOARD:
            yield Button.START  # accepting an empty name takes a preset one
        elif state.menu and state.menu.entries[:1] and state.menu.entries[0].label == "NEW NAME":
            yield Button.DOWN
        elif state.prompt and state.prompt.name == "Task_HandleMenuInput":
            yield Button.DOWN  # past CONTINUE, which is there with a battery save
        yield Button.A

    for state in _states(look):
        options = state.bus.u16(state.blocks.second + save.OPTIONS)
        done = options & _OPTIONS_MASK == _FAST_WITHOUT_SCENES
        if state.mode is Mode.OVERWORLD:
            if done:
                return
            yield Button.START
        elif state.menu is None:
            yield Button.NONE
        elif state.menu.kind is not MenuKind.START:
            yield _next_option(state)
        elif done:  # the game remembers the cursor, which should not rest on a harmful entry
            yield Button.DOWN if state.menu.cursor else Button.B
        else:
            yield Button.A if state.menu.entries[state.menu.cursor].label == "OPTION" else Button.UP


def continue_game(look: Look) -> Script:
    """Chooses CONTINUE and skips the recap."""
    for state in _states(look):
        bus = state.bus
        if state.mode is Mode.OVERWORLD:
            return
        past_title = bus.screen in ("CB2_MainMenu", "CB2_NewGameScene")
        if past_title and bus.u16(Ram.gSaveFileStatus) not in _LOADED_SAVES:
            raise StateError(
                "The game finds no valid save in this battery save. Use one that FireRed or"
                " LeafGreen wrote with SAVE."
            )
        yield Button.B if demos.in_recap(bus) or state.mode is not Mode.INTRO else Button.A


def _next_option(state: FireRedState) -> Button:
    screen = state.bus.u32(Ram.sOptionMenuPtr)
    for row, wanted in _WANTED_OPTIONS.items():
        if state.bus.u16(screen + 2 * row) != wanted:
            return Button.RIGHT if state.bus.u16(screen + _OPTIONS_CURSOR) == row else Button.DOWN
    return Button.B


def _states(look: Look) -> Iterator[FireRedState]:
    for _ in range(_MOST_STEPS):
        yield cast(FireRedState, look())
    raise StateError(f"The game did not get past its opening in {_MOST_STEPS} steps.")
