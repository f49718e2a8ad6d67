"""The kinds of menu that many screens share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from struct import Struct

from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered.menus import labels
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

Builder = Callable[[BusState, GameTask], Menu]

CURSOR = Ram.sMenu + 2
MOST_ENTRIES = 64
YES_NO = labels.entries(("YES", "NO"))

_LAST_ENTRY = Ram.sMenu + 4
_LIST = Struct("<I8xH10xHH")  # entries, their number, entries scrolled away, row of the cursor
_LIST_ENTRY = Struct("<Ii")  # label, value


def listed(kind: MenuKind, names: Iterable[str], cursor: int, columns: int = 1) -> Menu:
    """Returns a menu of these labels, with its cursor on one of them."""
    entries = labels.entries(tuple(names))
    return Menu(kind, entries, max(min(cursor, len(entries) - 1), 0), columns)


def entry_count(state: BusState) -> int:
    """Returns the number of entries in the menu that the game opened last."""
    return min(state.bus.u8(_LAST_ENTRY) + 1, MOST_ENTRIES)


def page(state: BusState, task: GameTask) -> Menu:
    """Returns a screen with nothing to choose."""
    return Menu(MenuKind.PAGE)


def fixed(kind: MenuKind, names: Sequence[str]) -> Builder:
    """Returns the builder of a menu whose entries never change."""
    return lambda state, task: listed(kind, names, state.bus.u8(CURSOR))


def picked(state: BusState, kind: MenuKind, names: Sequence[str], picks: int) -> Menu:
    """Returns a menu whose entries are the `names` at a list of indexes in memory."""
    chosen = (
        names[n] if n < len(names) else "?" for n in state.bus.read(picks, entry_count(state))
    )
    return listed(kind, chosen, state.bus.u8(CURSOR))


def ask(state: BusState, question: Question, cursor: int = CURSOR) -> Menu:
    """Returns a yes/no menu, whose cursor lies at the address `cursor`."""
    return Menu(MenuKind.YES_NO, YES_NO, min(state.bus.u8(cursor), 1), question=question)


def yes_no(question: Question = Question.OTHER, cursor: int = CURSOR) -> Builder:
    """Returns the builder of a yes/no menu that always asks the same."""
    return lambda state, task: ask(state, question, cursor)


def harmful_yes_no(state: BusState, task: GameTask) -> Menu:
    """Returns a yes/no menu whose YES an agent must avoid."""
    return replace(ask(state, Question.OTHER), entries=(Entry("YES", Role.HARMFUL), YES_NO[1]))


def list_rows(state: BusState) -> tuple[list[tuple[int, int]], int]:
    """Returns the label and value of each entry of the scrolling list, and its cursor."""
    bus = state.bus
    lists = [task.data for task in bus.tasks() if task.name == "ListMenuDummyTask"]
    entries, count, above, row = bus.unpack(_LIST, lists[-1] if lists else 0)
    raw = bus.read(entries, min(count, MOST_ENTRIES) * _LIST_ENTRY.size)
    return list(_LIST_ENTRY.iter_unpack(raw)), above + row


def scrolling_list(state: BusState, task: GameTask) -> Menu:
    """Returns the scrolling list, by its own labels."""
    rows, cursor = list_rows(state)
    return listed(MenuKind.OTHER, (state.bus.text(label) for label, _ in rows), cursor)
