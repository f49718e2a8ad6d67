"""The open menu. The routine that called the input loop tells which one it is."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from pokegym.games.gen1 import text
from pokegym.games.gen1.battle import SAFARI
from pokegym.games.gen1.pokemon import PARTY_SIZE
from pokegym.games.gen1.tables import Tables, towns
from pokegym.games.gen1.waiting import Loop, Wait
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

Callers = tuple[int, ...]
Reader = Callable[[Tables, bytes, Callers], Menu]

_ROLES = {
    "USE": Role.USE,
    "SWITCH": Role.SWITCH,
    "BUY": Role.BUY,
    "SELL": Role.SELL,
    **dict.fromkeys(("DEPOSIT", "DEPOSIT PKMN", "DEPOSIT ITEM"), Role.DEPOSIT),
    **dict.fromkeys(("WITHDRAW", "WITHDRAW PKMN", "WITHDRAW ITEM"), Role.WITHDRAW),
    **dict.fromkeys(("CANCEL", "QUIT", "LOG OFF", "SEE YA!", "NO THANKS"), Role.CANCEL),
    **dict.fromkeys(("TOSS", "TOSS ITEM", "RELEASE PKMN", "CHANGE BOX"), Role.HARMFUL),
}
_START_ROLES = (
    *(Role.OTHER, Role.PARTY, Role.BAG, Role.OTHER),
    *(Role.HARMFUL, Role.HARMFUL, Role.CANCEL),
)
_ROWS = 18  # characters
_SINGLE_SPACED = 0x02  # in MENU_LAYOUT
_POKEMON_LIST, _PRICED_LIST, _ITEM_LIST = 0, 2, 3  # values of LIST_TYPE
_ITEM_PARTY_MENUS = (1, 3, 5)  # values of PARTY_MENU_TYPE: medicine, a TM, a stone
_LONGEST_LIST = 50  # entries: the items in the PC
_OPTION_ROWS = {3: 1, 8: 6, 13: 11, 16: 16}  # of the cursor, and of its heading
_CANCEL = Entry("CANCEL", Role.CANCEL)


def read_menu(tables: Tables, ram: bytes, high: bytes, wait: Wait) -> Menu | None:
    """Returns the menu that an input loop serves, if it serves one."""
    at = tables.addresses
    match wait.loop:
        case Loop.MENU:
            name = tables.routines.MENUS.get(wait.callers[0]) if wait.callers else None
            if name:
                return _READERS[name](tables, ram, wait.callers)
            spacing = 1 if high[at.MENU_LAYOUT] & _SINGLE_SPACED else 2
            return _column(MenuKind.OTHER, tables, ram, wait.callers, spacing)
        case Loop.QUANTITY:
            number = Entry(str(ram[at.QUANTITY]))
            return Menu(MenuKind.QUANTITY, (number,), item=ram[at.CHOSEN_ITEM])
        case Loop.KEYBOARD:
            return Menu(MenuKind.KEYBOARD, (Entry(text.name_at(ram, at.TYPED_TEXT)),))
        case Loop.OPTIONS:
            return _options(tables, ram)
        case Loop.FLY:
            return _fly(tables, ram)
        case Loop.PAGE:
            return Menu(MenuKind.PAGE)
        case Loop.TEXT if not text.has_text_box(ram):
            return Menu(MenuKind.PAGE)
    return None


def _menu(kind: MenuKind, entries: Iterable[Entry], cursor: int) -> Menu:
    listed = tuple(entries)
    return Menu(kind, listed, max(min(cursor, len(listed) - 1), 0))


def _labels(tables: Tables, ram: bytes, count: int, spacing: int = 2) -> list[str]:
    at = tables.addresses
    rows = range(ram[at.MENU_TOP], _ROWS, spacing)[:count]
    return [text.on_screen(ram, row, ram[at.MENU_LEFT] + 1) for row in rows]


def _column(kind: MenuKind, tables: Tables, ram: bytes, _: Callers, spacing: int = 2) -> Menu:
    at = tables.addresses
    labels = _labels(tables, ram, ram[at.MENU_LAST] + 1, spacing)
    entries = (Entry(label, _ROLES.get(label, Role.OTHER)) for label in labels)
    return _menu(kind, entries, ram[at.MENU_CURSOR])


def _start(tables: Tables, ram: bytes, _: Callers) -> Menu:
    at = tables.addresses
    # Its `MENU_LAST` is one past the end, and its first entry comes with the Pokédex.
    labels = _labels(tables, ram, min(ram[at.MENU_LAST], len(_START_ROLES)))
    roles = _START_ROLES[len(_START_ROLES) - len(labels) :]
    return _menu(MenuKind.START, map(Entry, labels, roles), ram[at.MENU_CURSOR])


def _yes_no(tables: Tables, ram: bytes, callers: Callers) -> Menu:
    at, code = tables.addresses, tables.routines
    # Three words of the text box's own come first, and a fourth if a shared routine asks.
    asker = next((word for word in callers[4:] if word != code.PLAIN_QUESTION), 0)
    roles = (Role.HARMFUL if asker in code.HARMFUL_QUESTIONS else Role.YES, Role.NO)
    menu = _menu(MenuKind.YES_NO, map(Entry, _labels(tables, ram, 2), roles), ram[at.MENU_CURSOR])
    item = ram[at.CHOSEN_ITEM] if asker in code.ITEM_QUESTIONS else 0
    return replace(menu, question=code.QUESTIONS.get(asker, Question.OTHER), item=item)


def _item_actions(tables: Tables, ram: bytes, callers: Callers) -> Menu:
    menu = _column(MenuKind.ACTIONS, tables, ram, callers)
    return replace(menu, item=ram[tables.addresses.CHOSEN_ITEM])


def _member_actions(tables: Tables, ram: bytes, callers: Callers) -> Menu:
    menu = _column(MenuKind.ACTIONS, tables, ram, callers)
    return replace(menu, member=min(ram[tables.addresses.CHOSEN_MEMBER], PARTY_SIZE - 1))


def _battle(column: int, tables: Tables, ram: bytes, _: Callers) -> Menu:
    at = tables.addresses
    if ram[at.BATTLE_TYPE] == SAFARI:
        spans, roles = ((2, 13), (14, 19)), (Role.BALL, Role.BAIT, Role.ROCK, Role.RUN)
    else:
        spans, roles = ((10, 15), (16, 19)), (Role.FIGHT, Role.PARTY, Role.BAG, Role.RUN)
    labels = [text.on_screen(ram, row, *span) for row in (14, 16) for span in spans]
    cursor = 2 * (ram[at.MENU_CURSOR] & 1) + column
    return Menu(MenuKind.BATTLE, tuple(map(Entry, labels, roles)), cursor, columns=2)


def _move_entries(tables: Tables, ram: bytes) -> list[Entry]:
    at = tables.addresses
    numbers = ram[at.MENU_MOVES : at.MENU_MOVES + 4].partition(b"\0")[0]
    return [Entry(tables.move(number).name) for number in numbers]


def _moves(tables: Tables, ram: bytes, _: Callers) -> Menu:
    at = tables.addresses
    # The same menu picks the move to mimic, and the one to give PP to. It counts from 1.
    kind = MenuKind.OTHER if ram[at.MOVE_MENU_TYPE] else MenuKind.MOVES
    return _menu(kind, _move_entries(tables, ram), ram[at.MENU_CURSOR] - 1)


def _forget(tables: Tables, ram: bytes, _: Callers) -> Menu:
    at = tables.addresses
    menu = _menu(MenuKind.FORGET, _move_entries(tables, ram), ram[at.MENU_CURSOR])
    return replace(menu, move=ram[at.NEW_MOVE])


def _nicknames(ram: bytes, start: int, count: int) -> list[Entry]:
    return [Entry(text.name_at(ram, start + i * text.NAME_SIZE)) for i in range(count)]


def _party(tables: Tables, ram: bytes, _: Callers) -> Menu:
    at = tables.addresses
    entries = _nicknames(ram, at.PARTY_NICKNAMES, min(ram[at.PARTY_COUNT], PARTY_SIZE))
    menu = _menu(MenuKind.PARTY, entries, ram[at.MENU_CURSOR])
    if 0 < ram[at.MEMBER_TO_SWAP] <= PARTY_SIZE:
        return replace(menu, purpose=Role.SWITCH, member=ram[at.MEMBER_TO_SWAP] - 1)
    if ram[at.PARTY_MENU_TYPE] in _ITEM_PARTY_MENUS:  # this menu overwrites CHOSEN_ITEM
        stack = ram[at.LIST_SCROLL] + ram[at.BAG_CURSOR]
        return replace(menu, purpose=Role.USE, item=ram[at.BAG + 1 + 2 * stack])
    return menu


def _list(tables: Tables, ram: bytes, callers: Callers) -> Menu:
    at = tables.addresses
    start = int.from_bytes(ram[at.LIST : at.LIST + 2], "little") - at.WORK_RAM
    count = min(ram[start], _LONGEST_LIST) if 0 <= start < len(ram) else 0
    kind, style = MenuKind.OTHER, ram[at.LIST_TYPE]
    size = 2 if style == _ITEM_LIST else 1
    items = [tables.item(number) for number in ram[start + 1 : start + 1 + count * size : size]]
    if style == _POKEMON_LIST:
        names = at.BOX_NICKNAMES if start == at.BOX_COUNT else at.PARTY_NICKNAMES
        entries = _nicknames(ram, names, count)
    elif style == _PRICED_LIST:
        kind, entries = MenuKind.WARES, [Entry(item.name, price=item.price) for item in items]
    else:
        kind, entries = MenuKind.BAG if start == at.BAG else kind, [Entry(i.name) for i in items]
    menu = _menu(kind, [*entries, _CANCEL], ram[at.LIST_SCROLL] + ram[at.MENU_CURSOR])
    purposes = filter(None, map(tables.routines.LIST_PURPOSES.get, callers))
    return replace(menu, purpose=next(purposes, Role.OTHER))


def _pokedex(tables: Tables, ram: bytes, _: Callers) -> Menu:
    at = tables.addresses
    seen = int.from_bytes(ram[at.DEX_SEEN : at.DEX_SEEN + 19], "little")
    names = {s.dex_number: s.name for s in tables.species.values() if seen << 1 >> s.dex_number & 1}
    entries = (Entry(names.get(n, "-")) for n in range(1, ram[at.DEX_LAST_SEEN] + 1))
    return _menu(MenuKind.OTHER, entries, ram[at.LIST_SCROLL] + ram[at.MENU_CURSOR])


def _options(tables: Tables, ram: bytes) -> Menu:
    at = tables.addresses
    labels = [text.on_screen(ram, row, 1) for row in _OPTION_ROWS.values()]
    entries = (Entry(label, _ROLES.get(label, Role.HARMFUL)) for label in labels)
    return _menu(MenuKind.OTHER, entries, sum(row < ram[at.MENU_TOP] for row in _OPTION_ROWS))


def _pc(tables: Tables, ram: bytes, callers: Callers) -> Menu:
    menu = _column(MenuKind.OTHER, tables, ram, callers)
    roles = zip(menu.entries, (Role.BOXES, Role.STORED_ITEMS), strict=False)
    return replace(menu, entries=(*(Entry(e.label, role) for e, role in roles), *menu.entries[2:]))


def _vending(tables: Tables, ram: bytes, callers: Callers) -> Menu:
    menu = _column(MenuKind.OTHER, tables, ram, callers)
    prices = {item.name: item.price for item in tables.items.values()}
    return replace(menu, entries=tuple(replace(e, price=prices.get(e.label)) for e in menu.entries))


def _fly(tables: Tables, ram: bytes) -> Menu:
    """UP goes on to the next town, so they are listed backwards."""
    at = tables.addresses
    names = towns(tables, ram)[::-1]
    shown = text.decode(ram[at.SHOWN_NAME : at.SHOWN_NAME + text.COLUMNS])
    cursor = next((n for n, name in enumerate(names) if name.upper() == shown), 0)
    return _menu(MenuKind.FLY, map(Entry, names), cursor)


_READERS: dict[str, Reader] = {
    "start": _start,
    "yes-no": _yes_no,
    "battle-left": partial(_battle, 0),
    "battle-right": partial(_battle, 1),
    "moves": _moves,
    "forget": _forget,
    "party": _party,
    "list": _list,
    "pokedex": _pokedex,
    "shop": partial(_column, MenuKind.SHOP),
    "actions": partial(_column, MenuKind.ACTIONS),
    "item-actions": _item_actions,
    "member-actions": _member_actions,
    "pc": _pc,
    "vending": _vending,
}
