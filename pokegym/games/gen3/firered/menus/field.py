"""The menus of the intro, the start menu, scripts and the PC."""

from dataclasses import replace
from struct import Struct

from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered import people, town_map
from pokegym.games.gen3.firered.map_names import OAKS_LAB
from pokegym.games.gen3.firered.menus import labels
from pokegym.games.gen3.firered.menus.shapes import (
    CURSOR,
    MOST_ENTRIES,
    YES_NO,
    Builder,
    ask,
    entry_count,
    fixed,
    harmful_yes_no,
    listed,
    page,
    picked,
    scrolling_list,
    yes_no,
)
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.firered.waiting import PAGES, RECORD_BOARDS
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

_MAP_CURSOR = Struct("<hh")
_COLUMNS = Ram.sMenu + 9
_CHOICES = Struct("<IB3x")  # entries, their number
_PC_CHOICES = 0xFF
_TYPED_TEXT = 0x1800  # offset in sNamingScreen
_PICKER_STAGE, _PICKER_ASKS_TO_QUIT = 4, 4  # offset in sEasyChatScreen; its value


def _name_choices(state: BusState, task: GameTask) -> Menu:
    table = state.bus.cartridge.symbols["sRivalNameChoices"]
    names = [state.bus.text(state.bus.u32(table + 4 * n)) for n in range(4)]
    return listed(MenuKind.OTHER, ["NEW NAME", *names], state.bus.u8(CURSOR))


def _keyboard(state: BusState, task: GameTask) -> Menu:
    typed = state.bus.text(state.bus.u32(Ram.sNamingScreen) + _TYPED_TEXT, 16)
    return Menu(MenuKind.KEYBOARD, (Entry(typed),))


def _start(state: BusState, task: GameTask) -> Menu:
    opened = picked(state, MenuKind.START, labels.START, Ram.sStartMenuOrder)
    named = (Entry(state.player_name) if not entry.label else entry for entry in opened.entries)
    return replace(opened, entries=tuple(named))


def _script_yes_no(state: BusState, task: GameTask) -> Menu:
    sprite = people.addressed_sprite(state.bus)
    if "a nickname" in (state.dialog or ""):
        return ask(state, Question.NICKNAME)
    if sprite == people.NURSE:
        return ask(state, Question.HEAL)
    starter = sprite == people.BALL and state.map_id == OAKS_LAB
    return ask(state, Question.STARTER if starter else Question.OTHER)


def _choices(state: BusState, task: GameTask) -> Menu:
    bus, number = state.bus, state.bus.variable(task, 7)
    if number == _PC_CHOICES:
        menu = listed(MenuKind.OTHER, labels.pc(state, entry_count(state)), bus.u8(CURSOR))
        roles = zip(menu.entries, (Role.BOXES, Role.STORED_ITEMS), strict=False)
        return replace(menu, entries=(*(Entry(e.label, r) for e, r in roles), *menu.entries[2:]))
    table = bus.cartridge.symbols["sMultichoiceLists"]
    entries, count = bus.unpack(_CHOICES, table + number * _CHOICES.size)
    names = [bus.text(bus.u32(entries + 8 * n)) for n in range(min(count, MOST_ENTRIES))]
    if number == 0 or names == ["YES", "NO"]:
        return _script_yes_no(state, task)
    menu = listed(MenuKind.OTHER, names, bus.u8(CURSOR))
    return replace(menu, entries=tuple(map(_priced, menu.entries)))


def _priced(entry: Entry) -> Entry:
    """Takes the price out of a vending machine's label."""
    name, _, price = entry.label.partition(" ¥")
    return Entry(name, price=int(price)) if price.isdecimal() else entry


def _grid(state: BusState, task: GameTask) -> Menu:
    # The task does not keep the list's number, but the script has just read it.
    bus = state.bus
    number = bus.u8(bus.u32(Ram.sGlobalScriptContext + 8) - 3)
    entries = bus.u32(bus.cartridge.symbols["sMultichoiceLists"] + number * _CHOICES.size)
    names = [bus.text(bus.u32(entries + 8 * n)) for n in range(entry_count(state))]
    return listed(MenuKind.OTHER, names, bus.u8(CURSOR), max(bus.u8(_COLUMNS), 1))


def _word_picker(state: BusState, task: GameTask) -> Menu:
    """B does not leave this screen, but brings up a question whose YES does."""
    if state.bus.u8(state.bus.u32(Ram.sEasyChatScreen) + _PICKER_STAGE) != _PICKER_ASKS_TO_QUIT:
        return Menu(MenuKind.PAGE)
    return replace(ask(state, Question.OTHER), entries=(Entry("YES", Role.CANCEL), YES_NO[1]))


def _fly(state: BusState, task: GameTask) -> Menu:
    x, y = state.bus.unpack(_MAP_CURSOR, state.bus.u32(Ram.sMapCursor))
    cells = town_map.cells(state.bus, state.event_flags)
    return listed(MenuKind.FLY, cells, y * town_map.COLUMNS + x, town_map.COLUMNS)


_PAGE_TASKS = (
    *("Task_OptionMenu", "Task_TrainerCard", "Task_PokedexScreen", "Task_DexScreen_ShowMonPage"),
    *("Task_DexScreen_NumericalOrder", "Task_DexScreen_CharacteristicOrder"),
    *("Task_DexScreen_CategorySubmenu", "Task_DexScreen_RegisterMonToPokedex"),
    *("Task_HofPC_HandleInput", "Task_MailSubmenuHandleInput", "Task_LinkupAwaitConnection"),
)
BUILDERS: dict[str, Builder] = {
    **dict.fromkeys((*PAGES, *RECORD_BOARDS, *_PAGE_TASKS), page),
    "Task_OakSpeech_HandleGenderInput": fixed(MenuKind.OTHER, ("BOY", "GIRL")),
    "Task_OakSpeech_HandleRivalNameInput": _name_choices,
    "Task_OakSpeech_HandleConfirmNameInput": yes_no(),
    "Task_NamingScreen": _keyboard,
    "start-menu": _start,
    "save-yes-no": harmful_yes_no,
    "Task_YesNoMenu_HandleInput": _script_yes_no,
    "Task_MultichoiceMenu_HandleInput": _choices,
    "Hask_MultichoiceGridMenu_HandleInput": _grid,
    "Task_ListMenuHandleInput": scrolling_list,
    "Task_HandleDaycareLevelMenuInput": scrolling_list,
    "CB2_EasyChatScreen": _word_picker,
    "Task_TopMenuHandleInput (player_pc)": fixed(MenuKind.OTHER, labels.OWN_PC),
    "Task_MailboxPcHandleInput": scrolling_list,
    "Task_MoveToBagYesNoMenuHandleInput": yes_no(),
    "Task_FlyMap": _fly,
}
