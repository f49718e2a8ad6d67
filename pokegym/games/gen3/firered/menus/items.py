"""The menus of the bag, the shops and the items in the PC."""

from collections.abc import Sequence
from dataclasses import replace

from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered.menus import labels
from pokegym.games.gen3.firered.menus.shapes import (
    Builder,
    ask,
    fixed,
    harmful_yes_no,
    list_rows,
    listed,
    page,
    picked,
    scrolling_list,
)
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.item_effects import BERRY_POUCH, TM_CASE
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

_BAG_USE, _BAG_POCKET = Ram.gBagMenuState + 4, Ram.gBagMenuState + 6
_CASE_USE = Ram.sTMCaseStaticResources + 4
_PURPOSES = {1: Role.GIVE, 2: Role.SELL, 3: Role.DEPOSIT, 4: Role.GIVE}  # by either; else it is USE


def _pocket(state: BusState, pocket: int) -> Menu:
    names = [item.name for item in state.bag if item.pocket == pocket]
    names.append("CANCEL" if pocket < TM_CASE else "CLOSE")
    purpose = _PURPOSES.get(state.bus.u8(_CASE_USE if pocket == TM_CASE else _BAG_USE), Role.USE)
    return replace(listed(MenuKind.BAG, names, list_rows(state)[1]), page=pocket, purpose=purpose)


def _of_item(state: BusState, menu: Menu) -> Menu:
    return replace(menu, item=state.bus.u16(Ram.gSpecialVar_ItemId))


def _actions(names: Sequence[str], pointer: int) -> Builder:
    return lambda state, task: _of_item(
        state, picked(state, MenuKind.ACTIONS, names, state.bus.u32(pointer))
    )


def _tm_actions(state: BusState, task: GameTask) -> Menu:
    picks = state.bus.u32(state.bus.u32(Ram.sTMCaseDynamicResources) + 12)
    return _of_item(state, picked(state, MenuKind.ACTIONS, labels.TM_ACTIONS, picks))


def _stock(state: BusState, task: GameTask) -> Menu:
    rows, cursor = list_rows(state)
    items = state.bus.cartridge.items
    stock = tuple(Entry(items[n].name, price=items[n].price) for _, n in rows if n in items)
    return Menu(MenuKind.WARES, stock + labels.entries(("CANCEL",)), min(cursor, len(stock)))


def _quantity(state: BusState, task: GameTask) -> Menu:
    menu = listed(MenuKind.QUANTITY, [str(state.bus.variable(task, 8))], 0)
    return menu if "ItemPc" in task.name else _of_item(state, menu)


def _quantity_to_buy(state: BusState, task: GameTask) -> Menu:
    menu = listed(MenuKind.QUANTITY, [str(state.bus.variable(task, 1))], 0)
    return replace(menu, item=state.bus.variable(task, 5))


def _item_yes_no(state: BusState, task: GameTask) -> Menu:
    symbols = state.bus.cartridge.symbols
    if state.bus.u32(Ram.sYesNo) in (symbols["sYesNoMenu_Toss"], symbols["sYesNoFuncs_Toss"]):
        return _of_item(state, harmful_yes_no(state, task))
    return ask(state, Question.PURCHASE if state.bus.screen == "CB2_BuyMenu" else Question.OTHER)


_QUANTITY_TASKS = (
    *("Task_SelectQuantityToToss", "Task_SelectQuantityToSell", "Task_SelectQuantityToDeposit"),
    *("Task_QuantitySelect_HandleInput", "Task_Toss_SelectMultiple", "Task_Sell_SelectMultiple"),
    "Task_ItemPcHandleWithdrawMultiple",
)
BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(_QUANTITY_TASKS, _quantity),
    "Task_CallYesOrNoCallback": _item_yes_no,
    "Task_BagMenu_HandleInput": lambda state, task: _pocket(state, state.bus.u8(_BAG_POCKET) % 3),
    "Task_HandleListInput": lambda state, task: _pocket(state, TM_CASE),
    "Task_BerryPouchMain": lambda state, task: _pocket(state, BERRY_POUCH),
    "Task_MoveItemInPocket_HandleInput": page,
    "Task_FieldItemContextMenuHandleInput": _actions(labels.ITEM_ACTIONS, Ram.sContextMenuItemsPtr),
    "Task_NormalContextMenu_HandleInput": _actions(labels.BERRY_ACTIONS, Ram.sContextMenuOptions),
    "Task_ContextMenu_HandleInput": _tm_actions,
    "Task_ShopMenu": fixed(MenuKind.SHOP, labels.SHOP),
    "Task_BuyMenu": _stock,
    "Task_BuyHowManyDialogueHandleInput": _quantity_to_buy,
    "Task_TopMenu_ItemStorageSubmenu_HandleInput": fixed(MenuKind.OTHER, labels.ITEM_STORAGE),
    "Task_ItemPcMain": lambda *shown: replace(scrolling_list(*shown), purpose=Role.WITHDRAW),
    "Task_ItemPcMoveItemModeRun": page,
    "Task_ItemPcSubmenuRun": fixed(MenuKind.ACTIONS, labels.STORED_ITEM_ACTIONS),
}
