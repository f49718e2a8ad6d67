"""Lists the legal options in a state."""

import math

from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.battle.turns import TURN_MENUS
from pokegym.skills.menus.navigation import at_choice
from pokegym.skills.options.battle import in_battle
from pokegym.skills.options.menus import in_menu
from pokegym.skills.options.option import WAIT, Option, OptionKind, offer
from pokegym.skills.options.overworld import in_overworld

__all__ = ["MAX_OPTIONS", "MORE", "WAIT", "Option", "OptionKind", "legal_options", "page_of"]

MAX_OPTIONS = 32  # on a page
MORE = "more"  # the id of the option that turns the page


def legal_options(world: World, state: GameState) -> list[Option]:
    """Returns the legal options in a state. There is at least one, and the order is fixed.

    Args:
        world: The game's maps and moves: `session.game.world`.
        state: The current state.
    """
    if not state.takes_input:
        options = []
    elif not at_choice(state):
        options = [offer(OptionKind.CONTINUE, "Read on.", "advance_dialog")]
    elif state.menu is None:
        options = list(in_overworld(world, state))
    elif state.battle is not None and state.menu.kind in TURN_MENUS:
        options = list(in_battle(world, state, state.battle, state.menu))
    else:
        options = list(in_menu(world, state, state.menu))
    return options or [WAIT]


def page_of(options: list[Option], page: int) -> list[Option]:
    """Returns all the options if they fit on a page; else a page of them, which ends with `MORE`.

    The first page follows the last.
    """
    if len(options) <= MAX_OPTIONS:
        return options
    size = MAX_OPTIONS - 1
    pages = math.ceil(len(options) / size)
    page %= pages
    text = f"See other options (this is page {page + 1} of {pages})."
    return [*options[page * size :][:size], Option(MORE, text, OptionKind.CONTINUE, "wait")]
