"""The menus of the PC's boxes."""

from dataclasses import replace

from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered import save
from pokegym.games.gen3.firered.menus import labels
from pokegym.games.gen3.firered.menus.shapes import (
    CURSOR,
    Builder,
    ask,
    entry_count,
    fixed,
    harmful_yes_no,
    listed,
    page,
)
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.firered.waiting import STORAGE_TASKS
from pokegym.games.gen3.pokemon import BOX_COUNT, BOX_SIZE, PARTY_SIZE
from pokegym.games.parts import Menu, MenuKind, Question, Role

_ACTIONS, _MOST_ACTIONS = 0xC70, 7  # offset in gStorage
_CHOSEN_BOX = 0x244  # offset in sChooseBoxMenu
_BOX_NAMES, _NAME_SIZE = 0x8344, 9  # offset in the storage
_IN_BOX, _IN_PARTY, _ON_TITLE = range(3)  # values of sCursorArea
_COLUMNS = 6
_PURPOSES = {0: Role.WITHDRAW, 1: Role.DEPOSIT}


def _title(state: BusState, number: int) -> Menu:
    start = state.bus.u32(Ram.gPokemonStoragePtr) + _BOX_NAMES + number % BOX_COUNT * _NAME_SIZE
    return replace(listed(MenuKind.BOX, [state.bus.text(start, _NAME_SIZE)], 0), page=number)


def _boxes(state: BusState, task: GameTask) -> Menu:
    bus = state.bus
    area, cursor = bus.u8(Ram.sCursorArea), bus.u8(Ram.sCursorPosition)
    number = bus.u8(bus.u32(Ram.gPokemonStoragePtr)) % BOX_COUNT
    if area == _ON_TITLE:
        return _title(state, number)
    if area == _IN_BOX:
        names = {each.slot: each.nickname for each in save.box(bus, number)}
        menu = listed(MenuKind.BOX, (names.get(n, "") for n in range(BOX_SIZE)), cursor, _COLUMNS)
    elif area == _IN_PARTY:
        party = [*(each.nickname for each in state.party), *[""] * PARTY_SIZE][:PARTY_SIZE]
        menu = listed(MenuKind.BOX, [*party, "CANCEL"], cursor)
    else:
        menu = listed(MenuKind.BOX, ("PARTY POKéMON", "CLOSE BOX"), cursor, columns=2)
    return replace(menu, page=number)


def _choose_box(state: BusState, task: GameTask) -> Menu:
    return _title(state, state.bus.u8(state.bus.u32(Ram.sChooseBoxMenu) + _CHOSEN_BOX))


def _actions(state: BusState, task: GameTask) -> Menu:
    bus, count = state.bus, min(entry_count(state), _MOST_ACTIONS)
    picks = (bus.u8(bus.u32(Ram.gStorage) + _ACTIONS + 8 * n + 4) for n in range(count))
    texts = bus.cartridge.symbols["sMenuTexts"]
    return listed(
        MenuKind.ACTIONS, (bus.text(bus.u32(texts + 4 * n)) for n in picks), bus.u8(CURSOR)
    )


def _ask(state: BusState, task: GameTask) -> Menu:
    return ask(state, Question.OTHER)


# By task and state. In the other states that read the joypad, a message waits for a press.
_BY_STATE: dict[tuple[str, int], Builder] = {
    ("Task_PokeStorageMain", 0): _boxes,
    ("Task_OnSelectedMon", 2): _actions,
    ("Task_HandleBoxOptions", 2): _actions,
    ("Task_HandleWallpapers", 2): _actions,
    ("Task_HandleWallpapers", 4): _actions,
    ("Task_DepositMenu", 1): _choose_box,
    ("Task_JumpBox", 1): _choose_box,
    ("Task_ReleaseMon", 1): harmful_yes_no,
    ("Task_CloseBoxWhileHoldingItem", 1): _ask,
    ("Task_OnCloseBoxPressed", 2): _ask,
    ("Task_OnBPressed", 2): _ask,
}


def _storage(state: BusState, task: GameTask) -> Menu:
    stage, use = (state.bus.u8(state.bus.u32(Ram.gStorage) + offset) for offset in (0, 1))
    menu = _BY_STATE.get((task.name, stage), page)(state, task)
    return replace(menu, purpose=_PURPOSES.get(use, Role.OTHER))


BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(STORAGE_TASKS, _storage),
    "Task_PCMainMenu": fixed(MenuKind.OTHER, labels.STORAGE),
}
