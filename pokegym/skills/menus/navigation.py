"""Helpers that move through any menu and advance dialog."""

from collections.abc import Iterable
from functools import lru_cache

from pokegym.emulators import Button
from pokegym.games.game import Look, Script
from pokegym.games.parts import Menu, MenuKind, Mode, Question, Role
from pokegym.games.state import GameState
from pokegym.skills.outcome import impossible, interrupted

_MAX_QUOTED = 40  # characters of a caller's text that a reason repeats
_START_TRIES = 2  # a player who is rolling downhill does not notice the first press


def toward_entry(menu: Menu, index: int) -> Button:
    """Returns the next press that leads to choosing an entry, the last being A."""
    row, column = divmod(menu.cursor, menu.columns)
    to_row, to_column = divmod(index, menu.columns)
    # Left and up come first, because the last row may be short.
    if to_column < column:
        return Button.LEFT
    if to_row != row:
        return Button.UP if to_row < row else Button.DOWN
    return Button.RIGHT if to_column > column else Button.A


def toward_role(menu: Menu, role: Role) -> Button:
    """Returns `toward_entry` for the entry with a role, or B if the menu has none."""
    index = index_of(menu, role)
    return Button.B if index is None else toward_entry(menu, index)


def index_of(menu: Menu, role: Role) -> int | None:
    """Returns the index of the first entry with a role."""
    return next((n for n, entry in enumerate(menu.entries) if entry.role is role), None)


def is_open(state: GameState, *kinds: MenuKind) -> bool:
    """Returns whether a menu of one of some kinds takes input."""
    return state.menu is not None and state.menu.kind in kinds


def asks(state: GameState, *questions: Question) -> bool:
    """Returns whether a yes/no menu asks one of some questions."""
    return state.menu is not None and state.menu.question in questions


def at_choice(state: GameState) -> bool:
    """Returns whether the player has more to do than read on."""
    if state.menu is not None:
        return state.menu.kind is not MenuKind.PAGE
    return state.mode is Mode.OVERWORLD


def situation(state: GameState) -> str:
    """Returns a clause that says what the game is doing, for an outcome's reason."""
    if state.menu is not None and state.menu.kind is not MenuKind.BATTLE:
        return f"the {state.menu.kind} menu is open"
    return {
        Mode.INTRO: "the game has not begun",
        Mode.OVERWORLD: "the player is free to walk",
        Mode.DIALOG: "a dialog is shown",
        Mode.BATTLE: "a battle is on",
    }.get(state.mode, "a scene is playing")


def read_on(look: Look) -> Script:
    """Advances dialog and pages until there is a choice."""
    while not at_choice(state := look()):
        yield Button.B if state.menu else Button.A


def pick(look: Look, kind: MenuKind, entry: int | Role) -> Script:
    """Chooses an entry of the menu that should be open, and reads on to the next choice."""
    yield from select(look, kind, entry)
    yield from read_on(look)


def pick_label(look: Look, label: str) -> Script:
    """Chooses the entry with a label in whatever menu is open, and reads on to the next choice."""
    menu = look().menu
    labels = [entry.label for entry in menu.entries] if menu else []
    if menu is None or label not in labels:
        raise interrupted(f"Expected a menu with {label}, but {situation(look())}.")
    yield from pick(look, menu.kind, labels.index(label))


def offers(state: GameState, role: Role) -> bool:
    """Returns whether the open menu has an entry with a role."""
    return state.menu is not None and index_of(state.menu, role) is not None


def pick_any(look: Look, entry: int | Role) -> Script:
    """Does `pick` in whatever menu is open."""
    menu = look().menu
    yield from pick(look, menu.kind if menu else MenuKind.OTHER, entry)


def set_quantity(look: Look, quantity: int, most: int | None = None) -> Script:
    """Answers the question how many, if it is asked. DOWN wraps round to the most."""
    if is_open(look(), MenuKind.QUANTITY):
        yield from (
            [Button.DOWN] if quantity == most and quantity > 2 else [Button.UP] * (quantity - 1)
        )
        yield Button.A
        yield from read_on(look)


def open_start_menu(look: Look, role: Role) -> Script:
    """Opens the bag or the party, from the overworld or the start menu."""
    for _ in range(_START_TRIES):
        if look().mode is Mode.OVERWORLD:
            yield Button.START
            yield from read_on(look)
    yield from pick(look, MenuKind.START, role)


def select(look: Look, kind: MenuKind, entry: int | Role) -> Script:
    """Chooses an entry of the menu that should be open."""
    button = Button.NONE
    while button is not Button.A:
        menu = look().menu
        if menu is None or menu.kind is not kind:
            raise interrupted(f"Expected the {kind} menu, but {situation(look())}.")
        index = index_of(menu, entry) if isinstance(entry, Role) else entry
        if index is None or index >= len(menu.entries):
            raise interrupted(f"The {kind} menu has no entry {entry}.")
        yield (button := toward_entry(menu, index))


def back_out(look: Look) -> Script:
    """Closes menus until the player is free, or a battle asks for its next turn."""
    while (state := look()).mode is not Mode.OVERWORLD and not is_open(state, MenuKind.BATTLE):
        yield Button.B


def close_bag(look: Look) -> Script:
    """Closes the menus that are left open after an item's use, outside a battle."""
    if look().battle is None and is_open(look(), MenuKind.START, MenuKind.BAG, MenuKind.PARTY):
        yield from back_out(look)


def find(what: str, wanted: int | str, names: Iterable[str]) -> int:
    """Returns the index for an index or a name in any case, or raises `Stop` with the choices."""
    names = list(names)
    if isinstance(wanted, int):
        if 0 <= wanted < len(names):
            return wanted
    else:
        for index, name in enumerate(names):
            if name == wanted or (plain(name) and plain(name) == plain(wanted)):
                return index
        if wanted in map(str, range(len(names))):
            return int(wanted)
    known = ", ".join(f"{index} {name}" for index, name in enumerate(names)) or "none"
    raise impossible(f"There is no {what} {quoted(wanted)}. There are: {known}.")


def find_member(state: GameState, wanted: int | str) -> int:
    """Returns the slot of a party member, given that, its nickname or its species."""
    for slot, member in enumerate(state.party):
        is_nickname = any(plain(str(wanted)) == plain(other.nickname) for other in state.party)
        if not is_nickname and plain(str(wanted)) == plain(member.species):
            return slot
    return find("party member", wanted, (member.nickname for member in state.party))


@lru_cache(4096)
def plain(name: str) -> str:
    """Returns a name without its case, accent, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold().replace("é", "e")))


def quoted(value: object) -> str:
    """Returns a caller's value, cut short, for a reason."""
    text = repr(value)
    return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."
