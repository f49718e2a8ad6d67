"""The open menu, made from the routine that has the pad."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from struct import Struct

from pokegym.games.firered import battle, labels, people
from pokegym.games.firered.bus import Moment, Task
from pokegym.games.firered.map_names import OAKS_LAB
from pokegym.games.firered.symbols import Ram
from pokegym.games.firered.waiting import PAGES, RECORD_BOARDS
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

Builder = Callable[[Moment, Task], Menu | None]

_CURSOR = Ram.sMenu + 2
_LAST_ENTRY = Ram.sMenu + 4
_MENU_WINDOW = Ram.sMenu + 5
_COLUMNS = Ram.sMenu + 9
_BATTLE_CURSOR = Ram.gBattleCommunication + 1
_LIST = Struct("<I8xH10xHH")  # entries, their number, entries scrolled away, row of the cursor
_LIST_ENTRY = Struct("<Ii")  # label, value
_CHOICES = Struct("<IB3x")  # entries, their number
_PARTY_MENU = Struct("<9xBBB")  # cursor, second cursor, purpose
_SECOND_CURSOR_PURPOSES = (8, 10)  # to swap places; to give HP
_PARTY_ACTIONS = 0xF  # offset in sPartyMenuInternal
_TYPED_TEXT = 0x1800  # offset in sNamingScreen
_FORGET_MOVES = 0x3258  # offset in sMonSummaryScreen
_STORAGE_MENU = 0xC70  # offset in gStorage
_STORAGE_WINDOW = 0xCAC  # offset in gStorage
_PICKER_STAGE, _PICKER_ASKS_TO_QUIT = 4, 4  # offset in sEasyChatScreen; its value
_BAG_POCKET = Ram.gBagMenuState + 6
_TM_CASE, _BERRY_POUCH = 3, 4  # pockets
_PC_CHOICES = 0xFF
_MOST_ENTRIES = 64
_YES_NO = labels.entries(("YES", "NO"))


def menu(state: Moment, prompt: Task) -> Menu | None:
    """Returns the menu that a routine shows, or `None` if it only waits for a press."""
    builder = _BUILDERS.get(prompt.name)
    return builder(state, prompt) if builder else None


def _menu(kind: MenuKind, names: Iterable[str], cursor: int, columns: int = 1) -> Menu:
    entries = labels.entries(tuple(names))
    return Menu(kind, entries, max(min(cursor, len(entries) - 1), 0), columns)


def _count(state: Moment) -> int:
    return min(state.bus.u8(_LAST_ENTRY) + 1, _MOST_ENTRIES)


def _page(state: Moment, task: Task) -> Menu:
    return Menu(MenuKind.PAGE)


def _fixed(kind: MenuKind, names: Sequence[str]) -> Builder:
    return lambda state, task: _menu(kind, names, state.bus.u8(_CURSOR))


def _picked(state: Moment, kind: MenuKind, names: Sequence[str], picks: int) -> Menu:
    """Returns a menu whose entries are the `names` at a list of indexes in memory."""
    chosen = (names[n] if n < len(names) else "?" for n in state.bus.read(picks, _count(state)))
    return _menu(kind, chosen, state.bus.u8(_CURSOR))


def _actions(names: Sequence[str], pointer: int) -> Builder:
    return lambda state, task: _picked(state, MenuKind.ACTIONS, names, state.bus.u32(pointer))


def _ask(state: Moment, question: Question, cursor: int = _CURSOR) -> Menu:
    return Menu(MenuKind.YES_NO, _YES_NO, min(state.bus.u8(cursor), 1), question=question)


def _yes_no(question: Question = Question.OTHER, cursor: int = _CURSOR) -> Builder:
    return lambda state, task: _ask(state, question, cursor)


def _harmful_yes_no(state: Moment, task: Task) -> Menu:
    return replace(_ask(state, Question.OTHER), entries=(Entry("YES", Role.HARMFUL), _YES_NO[1]))


def _word_picker(state: Moment, task: Task) -> Menu:
    """B does not leave this screen, but brings up a question whose YES does."""
    if state.bus.u8(state.bus.u32(Ram.sEasyChatScreen) + _PICKER_STAGE) != _PICKER_ASKS_TO_QUIT:
        return Menu(MenuKind.PAGE)
    return replace(_ask(state, Question.OTHER), entries=(Entry("YES", Role.CANCEL), _YES_NO[1]))


def _quantity(variable: int) -> Builder:
    return lambda state, task: _menu(
        MenuKind.QUANTITY, [str(state.bus.variable(task, variable))], 0
    )


def _script_yes_no(state: Moment, task: Task) -> Menu:
    sprite = people.addressed_sprite(state.bus)
    if "a nickname" in (state.dialog or ""):
        return _ask(state, Question.NICKNAME)
    if sprite == people.NURSE:
        return _ask(state, Question.HEAL)
    starter = sprite == people.BALL and state.map_id == OAKS_LAB
    return _ask(state, Question.STARTER if starter else Question.OTHER)


def _item_yes_no(state: Moment, task: Task) -> Menu:
    symbols = state.bus.cartridge.symbols
    if state.bus.u32(Ram.sYesNo) in (symbols["sYesNoMenu_Toss"], symbols["sYesNoFuncs_Toss"]):
        return _harmful_yes_no(state, task)
    return _ask(state, Question.PURCHASE if state.bus.screen == "CB2_BuyMenu" else Question.OTHER)


def _choices(state: Moment, task: Task) -> Menu:
    bus, number = state.bus, state.bus.variable(task, 7)
    if number == _PC_CHOICES:
        return _menu(MenuKind.OTHER, labels.pc(state, _count(state)), bus.u8(_CURSOR))
    table = bus.cartridge.symbols["sMultichoiceLists"]
    entries, count = bus.unpack(_CHOICES, table + number * _CHOICES.size)
    names = [bus.text(bus.u32(entries + 8 * n)) for n in range(min(count, _MOST_ENTRIES))]
    if number == 0 or names == ["YES", "NO"]:
        return _script_yes_no(state, task)
    return _menu(MenuKind.OTHER, names, bus.u8(_CURSOR))


def _grid(state: Moment, task: Task) -> Menu:
    # The task does not keep the list's number, but the script has just read it.
    bus = state.bus
    number = bus.u8(bus.u32(Ram.sGlobalScriptContext + 8) - 3)
    entries = bus.u32(bus.cartridge.symbols["sMultichoiceLists"] + number * _CHOICES.size)
    names = [bus.text(bus.u32(entries + 8 * n)) for n in range(_count(state))]
    return _menu(MenuKind.OTHER, names, bus.u8(_CURSOR), max(bus.u8(_COLUMNS), 1))


def _list_rows(state: Moment) -> tuple[list[tuple[int, int]], int]:
    """Returns the label and value of each entry of the scrolling list, and its cursor."""
    bus = state.bus
    lists = [task.data for task in bus.tasks() if task.name == "ListMenuDummyTask"]
    entries, count, above, row = bus.unpack(_LIST, lists[-1] if lists else 0)
    raw = bus.read(entries, min(count, _MOST_ENTRIES) * _LIST_ENTRY.size)
    return list(_LIST_ENTRY.iter_unpack(raw)), above + row


def _list(state: Moment, task: Task) -> Menu:
    rows, cursor = _list_rows(state)
    return _menu(MenuKind.OTHER, (state.bus.text(label) for label, _ in rows), cursor)


def _pocket(state: Moment, pocket: int) -> Menu:
    names = [item.name for item in state.bag if item.pocket == pocket]
    names.append("CANCEL" if pocket < _TM_CASE else "CLOSE")
    return replace(_menu(MenuKind.BAG, names, _list_rows(state)[1]), page=pocket)


def _wares(state: Moment, task: Task) -> Menu:
    rows, cursor = _list_rows(state)
    items = state.bus.cartridge.items
    wares = tuple(Entry(items[n].name, price=items[n].price) for _, n in rows if n in items)
    return Menu(MenuKind.WARES, wares + labels.entries(("CANCEL",)), min(cursor, len(wares)))


def _start(state: Moment, task: Task) -> Menu:
    opened = _picked(state, MenuKind.START, labels.START, Ram.sStartMenuOrder)
    named = (Entry(state.player_name) if not entry.label else entry for entry in opened.entries)
    return replace(opened, entries=tuple(named))


def _party(state: Moment, task: Task) -> Menu:
    first, second, purpose = state.bus.unpack(_PARTY_MENU, Ram.gPartyMenu)
    cursor = second if purpose in _SECOND_CURSOR_PURPOSES else first
    members = tuple(Entry(member.nickname) for member in state.party)
    return Menu(MenuKind.PARTY, members + labels.entries(("CANCEL",)), min(cursor, len(members)))


def _party_actions(state: Moment, task: Task) -> Menu:
    picks = state.bus.u32(Ram.sPartyMenuInternal) + _PARTY_ACTIONS
    return _picked(state, MenuKind.ACTIONS, labels.PARTY_ACTIONS, picks)


def _move_to_restore(state: Moment, task: Task) -> Menu:
    slot = state.bus.unpack(_PARTY_MENU, Ram.gPartyMenu)[0]
    moves = state.party[slot].moves if slot < len(state.party) else ()
    return _menu(MenuKind.OTHER, (move.name for move in moves), state.bus.u8(_CURSOR))


def _tm_actions(state: Moment, task: Task) -> Menu:
    picks = state.bus.u32(state.bus.u32(Ram.sTMCaseDynamicResources) + 12)
    return _picked(state, MenuKind.ACTIONS, labels.TM_ACTIONS, picks)


def _forget(state: Moment, task: Task) -> Menu:
    """Lists the four moves and then the new one, which gives up learning it."""
    bus, moves = state.bus, state.bus.cartridge.moves
    ids = (bus.u16(bus.u32(Ram.sMonSummaryScreen) + _FORGET_MOVES + 2 * n) for n in range(4))
    names = [moves[n].name for n in ids if n in moves]
    return _menu(MenuKind.FORGET, [*names, "CANCEL"], bus.u8(Ram.sMoveSelectionCursorPos))


def _keyboard(state: Moment, task: Task) -> Menu:
    typed = state.bus.text(state.bus.u32(Ram.sNamingScreen) + _TYPED_TEXT, 16)
    return Menu(MenuKind.KEYBOARD, (Entry(typed),))


def _storage(state: Moment, task: Task) -> Menu:
    """Returns a menu over the PC's boxes. The boxes themselves are a page."""
    bus = state.bus
    window = bus.u8(_MENU_WINDOW)
    storage = bus.u32(Ram.gStorage)
    if bus.u8(Ram.gWindows + 12 * window) > 3:  # the last menu's window is gone
        return Menu(MenuKind.PAGE)
    if window == bus.u8(Ram.sYesNoWindowId) and _count(state) == 2:
        releasing = any(other.name == "Task_ReleaseMon" for other in bus.tasks())
        return _harmful_yes_no(state, task) if releasing else _ask(state, Question.OTHER)
    if window != bus.u8(storage + _STORAGE_WINDOW):
        return Menu(MenuKind.PAGE)
    picks = (bus.u8(storage + _STORAGE_MENU + 8 * n + 4) for n in range(min(_count(state), 7)))
    texts = bus.cartridge.symbols["sMenuTexts"]
    return _menu(
        MenuKind.ACTIONS, (bus.text(bus.u32(texts + 4 * n)) for n in picks), bus.u8(_CURSOR)
    )


def _battle(names: Sequence[str]) -> Builder:
    def build(state: Moment, task: Task) -> Menu:
        cursor = state.bus.u8(Ram.gActionSelectionCursor + task.data)
        return _menu(MenuKind.BATTLE, names, cursor, columns=2)

    return build


def _moves(state: Moment, task: Task) -> Menu:
    fighter = battle.fighter(state.bus, task.data)
    names = [move.name for move in fighter.moves] if fighter else []
    if task.name == "HandleMoveSwitching":  # SELECT has picked a move up, to put it elsewhere
        return _menu(MenuKind.OTHER, names, state.bus.u8(Ram.gMultiUsePlayerCursor), columns=2)
    return _menu(MenuKind.MOVES, names, state.bus.u8(Ram.gMoveSelectionCursor + task.data), 2)


def _target(state: Moment, task: Task) -> Menu:
    """Names only the target that A chooses; any direction moves on to another."""
    target = battle.fighter(state.bus, state.bus.u8(Ram.gMultiUsePlayerCursor) & 3)
    return Menu(MenuKind.OTHER, (Entry(target.nickname),) if target else ())


def _battle_yes_no(state: Moment, task: Task) -> Menu:
    border = state.bus.cartridge.symbols["BattleScript_FaintedMonTryChoose"]
    fainted = state.bus.u32(Ram.gBattlescriptCurrInstr) < border
    return _ask(state, Question.NEXT_POKEMON if fainted else Question.SWITCH, _BATTLE_CURSOR)


def _evolution_yes_no(state: Moment, task: Task) -> Menu:
    learning = state.bus.variable(task, 7) == 5  # YES leads to the list of moves
    return _ask(state, Question.LEARN_MOVE if learning else Question.STOP_LEARNING, _BATTLE_CURSOR)


def _storage_top(state: Moment, task: Task) -> Menu:
    return _menu(MenuKind.OTHER, labels.STORAGE, state.bus.u8(_CURSOR))


def _name_choices(state: Moment, task: Task) -> Menu:
    table = state.bus.cartridge.symbols["sRivalNameChoices"]
    names = [state.bus.text(state.bus.u32(table + 4 * n)) for n in range(4)]
    return _menu(MenuKind.OTHER, ["NEW NAME", *names], state.bus.u8(_CURSOR))


_PAGE_TASKS = (
    *("Task_OptionMenu", "Task_TrainerCard", "Task_InputHandler_Info", "Task_PokedexScreen"),
    *("Task_HandleInput_SelectMove", "Task_DexScreen_NumericalOrder", "Task_DexScreen_ShowMonPage"),
    *("Task_DexScreen_CharacteristicOrder", "Task_DexScreen_CategorySubmenu"),
    *("Task_DexScreen_RegisterMonToPokedex", "Task_HofPC_HandleInput"),
    *("Task_MoveItemInPocket_HandleInput", "Task_ItemPcMoveItemModeRun"),
    *("Task_MailSubmenuHandleInput", "Task_LinkupAwaitConnection", "level-up-box"),
)
_YES_NO_TASKS = (
    *("Task_MoveToBagYesNoMenuHandleInput", "Task_HandleSwitchItemsYesNoInput"),
    *("Task_HandleSwitchItemsFromBagYesNoInput", "Task_HandleSendMailToPCYesNoInput"),
    *("Task_HandleLoseMailMessageYesNoInput", "Task_HandleFieldMoveExitAreaYesNoInput"),
    *("Task_HandleCancelChooseMonYesNoInput", "Task_OakSpeech_HandleConfirmNameInput"),
)
_QUANTITY_TASKS = (
    *("Task_SelectQuantityToToss", "Task_SelectQuantityToSell", "Task_SelectQuantityToDeposit"),
    *("Task_QuantitySelect_HandleInput", "Task_Toss_SelectMultiple", "Task_Sell_SelectMultiple"),
    "Task_ItemPcHandleWithdrawMultiple",
)
_LIST_TASKS = (
    *("Task_ListMenuHandleInput", "Task_HandleDaycareLevelMenuInput", "Task_ItemPcMain"),
    "Task_MailboxPcHandleInput",
)
_BUILDERS: dict[str, Builder] = {
    **dict.fromkeys((*PAGES, *RECORD_BOARDS, *_PAGE_TASKS), _page),
    **dict.fromkeys(_YES_NO_TASKS, _yes_no()),
    **dict.fromkeys(_QUANTITY_TASKS, _quantity(8)),
    **dict.fromkeys(_LIST_TASKS, _list),
    "CB2_EasyChatScreen": _word_picker,
    "start-menu": _start,
    "save-yes-no": _harmful_yes_no,
    "Task_YesNoMenu_HandleInput": _script_yes_no,
    "Task_MultichoiceMenu_HandleInput": _choices,
    "Hask_MultichoiceGridMenu_HandleInput": _grid,
    "Task_CallYesOrNoCallback": _item_yes_no,
    "Task_NamingScreen": _keyboard,
    "Task_OakSpeech_HandleGenderInput": _fixed(MenuKind.OTHER, ("BOY", "GIRL")),
    "Task_OakSpeech_HandleRivalNameInput": _name_choices,
    "Task_ShopMenu": _fixed(MenuKind.SHOP, labels.SHOP),
    "Task_BuyMenu": _wares,
    "Task_BuyHowManyDialogueHandleInput": _quantity(1),
    "Task_TopMenuHandleInput (player_pc)": _fixed(MenuKind.OTHER, labels.OWN_PC),
    "Task_TopMenu_ItemStorageSubmenu_HandleInput": _fixed(MenuKind.OTHER, labels.ITEM_STORAGE),
    "Task_ItemPcSubmenuRun": _fixed(MenuKind.ACTIONS, labels.STORED_ITEM_ACTIONS),
    "Task_PCMainMenu": _storage_top,
    "CB2_PokeStorage": _storage,
    "Task_BagMenu_HandleInput": lambda state, task: _pocket(state, state.bus.u8(_BAG_POCKET) % 3),
    "Task_HandleListInput": lambda state, task: _pocket(state, _TM_CASE),
    "Task_BerryPouchMain": lambda state, task: _pocket(state, _BERRY_POUCH),
    "Task_FieldItemContextMenuHandleInput": _actions(labels.ITEM_ACTIONS, Ram.sContextMenuItemsPtr),
    "Task_NormalContextMenu_HandleInput": _actions(labels.BERRY_ACTIONS, Ram.sContextMenuOptions),
    "Task_ContextMenu_HandleInput": _tm_actions,
    "Task_HandleChooseMonInput": _party,
    "Task_HandleSelectionMenuInput": _party_actions,
    "Task_HandleRestoreWhichMoveInput": _move_to_restore,
    "Task_HandleReplaceMoveYesNoInput": _yes_no(Question.LEARN_MOVE),
    "Task_HandleStopLearningMoveYesNoInput": _yes_no(Question.STOP_LEARNING),
    "Task_InputHandler_SelectOrForgetMove": _forget,
    "Task_EvolutionScene": _evolution_yes_no,
    "HandleInputChooseAction (player)": _battle(labels.BATTLE),
    "HandleInputChooseAction (oak)": _battle(labels.BATTLE),
    "HandleInputChooseAction (safari)": _battle(labels.SAFARI),
    "HandleInputChooseMove": _moves,
    "OakOldManHandleInputChooseMove": _moves,
    "HandleMoveSwitching": _moves,
    "HandleInputChooseTarget": _target,
    "battle-yes-no": _battle_yes_no,
    "learn-move": _yes_no(Question.LEARN_MOVE, _BATTLE_CURSOR),
    "stop-learning": _yes_no(Question.STOP_LEARNING, _BATTLE_CURSOR),
    "nickname": _yes_no(Question.NICKNAME, _BATTLE_CURSOR),
}
