"""The open menu. The routine that called the input loop tells which one it is.

A comment that names a symbol is held to it by a test, as in `addresses`.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from pokegym.games.gen1 import text
from pokegym.games.gen1.pokemon import PARTY_SIZE
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen1.red.waiting import Loop, Wait
from pokegym.games.gen1.tables import Tables
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

Callers = tuple[int, ...]
Reader = Callable[[Tables, bytes, Callers], Menu]

MAIN_MENU = 0x5B87  # MainMenu.next2+40

_ROLES = {
    "USE": Role.USE,
    "SWITCH": Role.SWITCH,
    "BUY": Role.BUY,
    **dict.fromkeys(("CANCEL", "QUIT", "LOG OFF", "SEE YA!", "NO THANKS"), Role.CANCEL),
    **dict.fromkeys(("TOSS", "TOSS ITEM", "RELEASE PKMN", "CHANGE BOX"), Role.HARMFUL),
}
_START_ROLES = (
    *(Role.OTHER, Role.PARTY, Role.BAG, Role.OTHER),
    *(Role.HARMFUL, Role.HARMFUL, Role.CANCEL),
)
_QUESTIONS = {
    0x51BE: Question.STARTER,  # OaksLabMonChoiceMenu+11
    0x651D: Question.NICKNAME,  # AskName+50
    0x7003: Question.HEAL,  # DisplayPokemonCenterDialogue_.skipShallWeHealYourPokemon+3
    0x6D8E: Question.PURCHASE,  # DisplayPokemartDialogue_.buyMenuLoop+85
    0x6F1C: Question.LEARN_MOVE,  # TryingToLearn+21
    0x6EEE: Question.STOP_LEARNING,  # AbandonLearning+20
    0x49EB: Question.SWITCH,  # EnemySendOutFirstMon.next3+99
    0x47BB: Question.NEXT_POKEMON,  # DoUseNextMonDialogue.displayYesNoBox+14
}
_HARMFUL_QUESTIONS = (
    0x7779,  # SaveTheGame_YesOrNo+17
    0x78AA,  # ChangeBox+9
    0x5694,  # BillsPCRelease.loop+18
    0x6727,  # TossItem_+54
)
_PLAIN_QUESTION = 0x3630  # DisplayYesNoChoice+8

_ROWS = 18  # characters
_SINGLE_SPACED = 0x02  # in MENU_LAYOUT
_POKEMON_LIST, _PRICED_LIST, _ITEM_LIST = 0, 2, 3  # values of LIST_TYPE
_LONGEST_LIST = 50  # entries: the items in the PC
_SAFARI = 2  # value of BATTLE_TYPE
_OPTION_ROWS = {3: 1, 8: 6, 13: 11, 16: 16}  # of the cursor, and of its heading
_CANCEL = Entry("CANCEL", Role.CANCEL)


def read_menu(tables: Tables, ram: bytes, high: bytes, wait: Wait) -> Menu | None:
    """Returns the menu that an input loop serves, if it serves one."""
    match wait.loop:
        case Loop.MENU:
            read = _READERS.get(wait.callers[0]) if wait.callers else None
            if read:
                return read(tables, ram, wait.callers)
            spacing = 1 if high[at.MENU_LAYOUT] & _SINGLE_SPACED else 2
            return _column(MenuKind.OTHER, tables, ram, wait.callers, spacing)
        case Loop.QUANTITY:
            return Menu(MenuKind.QUANTITY, (Entry(str(ram[at.QUANTITY])),))
        case Loop.KEYBOARD:
            return Menu(MenuKind.KEYBOARD, (Entry(text.name_at(ram, at.TYPED_TEXT)),))
        case Loop.OPTIONS:
            return _options(ram)
        case Loop.PAGE:
            return Menu(MenuKind.PAGE)
        case Loop.TEXT if not text.has_text_box(ram):
            return Menu(MenuKind.PAGE)
    return None


def _menu(kind: MenuKind, entries: Iterable[Entry], cursor: int) -> Menu:
    listed = tuple(entries)
    return Menu(kind, listed, max(min(cursor, len(listed) - 1), 0))


def _labels(ram: bytes, count: int, spacing: int = 2) -> list[str]:
    rows = range(ram[at.MENU_TOP], _ROWS, spacing)[:count]
    return [text.on_screen(ram, row, ram[at.MENU_LEFT] + 1) for row in rows]


def _column(kind: MenuKind, _: Tables, ram: bytes, __: Callers, spacing: int = 2) -> Menu:
    labels = _labels(ram, ram[at.MENU_LAST] + 1, spacing)
    entries = (Entry(label, _ROLES.get(label, Role.OTHER)) for label in labels)
    return _menu(kind, entries, ram[at.MENU_CURSOR])


def _start(_: Tables, ram: bytes, __: Callers) -> Menu:
    # Its `MENU_LAST` is one past the end, and its first entry comes with the Pokédex.
    labels = _labels(ram, min(ram[at.MENU_LAST], len(_START_ROLES)))
    roles = _START_ROLES[len(_START_ROLES) - len(labels) :]
    return _menu(MenuKind.START, map(Entry, labels, roles), ram[at.MENU_CURSOR])


def _yes_no(_: Tables, ram: bytes, callers: Callers) -> Menu:
    # Three words of the text box's own come first, and a fourth if a shared routine asks.
    asker = next((word for word in callers[4:] if word != _PLAIN_QUESTION), 0)
    roles = (Role.HARMFUL if asker in _HARMFUL_QUESTIONS else Role.YES, Role.NO)
    menu = _menu(MenuKind.YES_NO, map(Entry, _labels(ram, 2), roles), ram[at.MENU_CURSOR])
    return replace(menu, question=_QUESTIONS.get(asker, Question.OTHER))


def _battle(column: int, _: Tables, ram: bytes, __: Callers) -> Menu:
    if ram[at.BATTLE_TYPE] == _SAFARI:
        spans, roles = ((2, 13), (14, 19)), (Role.OTHER, Role.OTHER, Role.OTHER, Role.RUN)
    else:
        spans, roles = ((10, 15), (16, 19)), (Role.FIGHT, Role.PARTY, Role.BAG, Role.RUN)
    labels = [text.on_screen(ram, row, *span) for row in (14, 16) for span in spans]
    cursor = 2 * (ram[at.MENU_CURSOR] & 1) + column
    return Menu(MenuKind.BATTLE, tuple(map(Entry, labels, roles)), cursor, columns=2)


def _move_entries(tables: Tables, ram: bytes) -> list[Entry]:
    numbers = ram[at.MENU_MOVES : at.MENU_MOVES + 4].partition(b"\0")[0]
    return [Entry(tables.move(number).name) for number in numbers]


def _moves(tables: Tables, ram: bytes, _: Callers) -> Menu:
    # The same menu picks the move to mimic, and the one to give PP to. It counts from 1.
    kind = MenuKind.OTHER if ram[at.MOVE_MENU_TYPE] else MenuKind.MOVES
    return _menu(kind, _move_entries(tables, ram), ram[at.MENU_CURSOR] - 1)


def _forget(tables: Tables, ram: bytes, _: Callers) -> Menu:
    return _menu(MenuKind.FORGET, _move_entries(tables, ram), ram[at.MENU_CURSOR])


def _nicknames(ram: bytes, start: int, count: int) -> list[Entry]:
    return [Entry(text.name_at(ram, start + i * text.NAME_SIZE)) for i in range(count)]


def _party(_: Tables, ram: bytes, __: Callers) -> Menu:
    entries = _nicknames(ram, at.PARTY_NICKNAMES, min(ram[at.PARTY_COUNT], PARTY_SIZE))
    return _menu(MenuKind.PARTY, entries, ram[at.MENU_CURSOR])


def _list(tables: Tables, ram: bytes, _: Callers) -> Menu:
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
    return _menu(kind, [*entries, _CANCEL], ram[at.LIST_SCROLL] + ram[at.MENU_CURSOR])


def _pokedex(tables: Tables, ram: bytes, _: Callers) -> Menu:
    seen = int.from_bytes(ram[at.DEX_SEEN : at.DEX_SEEN + 19], "little")
    names = {s.dex_number: s.name for s in tables.species.values() if seen << 1 >> s.dex_number & 1}
    entries = (Entry(names.get(n, "-")) for n in range(1, ram[at.DEX_LAST_SEEN] + 1))
    return _menu(MenuKind.OTHER, entries, ram[at.LIST_SCROLL] + ram[at.MENU_CURSOR])


def _options(ram: bytes) -> Menu:
    labels = [text.on_screen(ram, row, 1) for row in _OPTION_ROWS.values()]
    entries = (Entry(label, _ROLES.get(label, Role.HARMFUL)) for label in labels)
    return _menu(MenuKind.OTHER, entries, sum(row < ram[at.MENU_TOP] for row in _OPTION_ROWS))


_actions = partial(_column, MenuKind.ACTIONS)
_READERS: dict[int, Reader] = {
    0x2AF5: _start,  # RedisplayStartMenu.loop+3
    0x760A: _yes_no,  # DisplayTwoOptionMenu.notNoYesMenu+7
    0x4F68: partial(_battle, 0),  # DisplayBattleMenu.leftColumn_WaitForInput+18
    0x4FA8: partial(_battle, 1),  # DisplayBattleMenu.rightColumn_WaitForInput+19
    0x5336: _moves,  # SelectMenuItem.select+8
    0x6F7C: _forget,  # TryingToLearn.loop+67
    0x1467: _party,  # HandlePartyMenuInput+13
    0x2C87: _list,  # DisplayListMenuIDLoop.notOldManBattle+6
    0x421D: _pokedex,  # HandlePokedexListMenu.skipGettingName+31
    0x7527: partial(_column, MenuKind.SHOP),  # DoBuySellQuitMenu+61
    0x710B: _actions,  # StartMenu_Pokemon.storeMenuVariables+21
    0x737A: _actions,  # StartMenu_Item.choseItem+59
    0x5136: _actions,  # PartyMenuOrRockOrRun.partyMonWasSelected+29
    0x5792: _actions,  # DisplayDepositWithdrawMenu.loop+3
}
