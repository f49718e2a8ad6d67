"""The open menu, made from the routine that takes input."""

from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered.menus import field, fight, items, party, storage
from pokegym.games.parts import Menu

_BUILDERS = field.BUILDERS | items.BUILDERS | party.BUILDERS | fight.BUILDERS | storage.BUILDERS


def menu(state: BusState, prompt: GameTask) -> Menu | None:
    """Returns the menu that a routine shows, or `None` if it only waits for a press."""
    builder = _BUILDERS.get(prompt.name)
    return builder(state, prompt) if builder else None
