"""Whether the game waits for the player, and which of its routines takes input.

The game has no flag for this. Each screen reads the joypad in a routine of its own, often in only
some of its states, so the tables here name those routines and states.
"""

from collections.abc import Callable, Container
from struct import Struct

from pokegym.games.gen3 import battle, dialog
from pokegym.games.gen3.bus import Bus, GameTask
from pokegym.games.gen3.firered import demos
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.firered.tiles import SLOPES

Guard = Callable[[Bus, GameTask], bool]

_AVATAR = Struct("<3xBxBB")  # stage of the step, object, whether steps are prevented
_OBJECT = Struct("<B27xBxB5x")  # flags, action, behaviour of its tile
_BETWEEN_TILES = 1
_HAS_ACTION = 0x40
_IDLE_ACTIONS = frozenset((*range(8), *range(0x21, 0x25)))  # facing a way; bumping into a wall

_CURSOR_ROUTINE = 0x10  # offset in sMapCursor
_CHOOSING_TOWN = 4  # a state of sFlyMap
_SCRIPT_RUNNING = 0
_SCRIPT_IN_ROUTINE = 2
_BATTLE_BOX_STATE = Ram.gBattleScripting + 0x1E
_BATTLE_LEARN_STATE = Ram.gBattleScripting + 0x1F
_BATTLE_COMMANDS = {  # opcode -> name, its state variable, the states that read the joypad
    0x5A: ("learn-move", _BATTLE_LEARN_STATE, (1,)),
    0x5B: ("stop-learning", _BATTLE_LEARN_STATE, (1,)),
    0x67: ("battle-yes-no", Ram.gBattleCommunication, (1,)),
    0x6C: ("level-up-box", _BATTLE_BOX_STATE, (6, 8)),
    0xF3: ("nickname", Ram.gBattleCommunication, (1,)),
}
_BATTLE_CONTROLLERS = (
    "HandleInputChooseAction (player)",
    "HandleInputChooseAction (oak)",
    "HandleInputChooseAction (safari)",
    "HandleInputChooseMove",
    "OakOldManHandleInputChooseMove",
    "HandleInputChooseTarget",
    "HandleMoveSwitching",
)
_CURTAINS = (  # tasks that open or close a screen without a fade
    *("Task_AnimateWin0v", "Task_PCScreenEffect_TurnOn", "Task_PCScreenEffect_TurnOff"),
)
_START_MENU_STAGES = {
    "StartCB_HandleInput": "start-menu",
    "SaveDialogCB_AskSaveHandleInput": "save-yes-no",
    "SaveDialogCB_AskOverwriteOrReplacePreviousFileHandleInput": "save-yes-no",
}


def _always(bus: Bus, task: GameTask) -> bool:
    return True


def _variable(index: int, states: Container[int]) -> Guard:
    return lambda bus, task: bus.variable(task, index) in states


def _field(pointer: int, offset: int, states: Container[int]) -> Guard:
    return lambda bus, task: bus.u8(bus.u32(pointer) + offset) in states


def _after_fanfare(bus: Bus, task: GameTask) -> bool:
    return not bus.u16(Ram.sFanfareCounter)


def _screen_is_open(bus: Bus, task: GameTask) -> bool:
    return all(other.name not in _CURTAINS for other in bus.tasks())


def _evolution_asks(bus: Bus, task: GameTask) -> bool:
    return (bus.variable(task, 0), bus.variable(task, 6)) == (22, 4)


_PLAIN_TASKS = (
    # The field, the PC and shops
    *("Task_MultichoiceMenu_HandleInput", "Hask_MultichoiceGridMenu_HandleInput"),
    *("Task_ListMenuHandleInput", "Task_HandleDaycareLevelMenuInput", "Task_CallYesOrNoCallback"),
    *("Task_LinkupAwaitConnection", "Task_TopMenuHandleInput (player_pc)"),
    *("Task_TopMenu_ItemStorageSubmenu_HandleInput", "Task_MailboxPcHandleInput"),
    *("Task_MailSubmenuHandleInput", "Task_MoveToBagYesNoMenuHandleInput"),
    *("Task_ItemPcMoveItemModeRun", "Task_ItemPcSubmenuRun"),
    *("Task_ItemPcHandleWithdrawMultiple", "Task_ItemPcWaitButtonAndFinishWithdrawMultiple"),
    *("Task_ItemPcWaitButtonWithdrawMultipleFailed", "gTask_ItemPcWaitButtonAndExitSubmenu"),
    *("Task_ShopMenu", "Task_BuyMenu", "Task_BuyHowManyDialogueHandleInput"),
    "Task_ReturnToItemListAfterItemPurchase",
    # The bag, the TM case and the berry pouch
    *("Task_MoveItemInPocket_HandleInput", "Task_FieldItemContextMenuHandleInput"),
    *("Task_SelectQuantityToToss", "Task_SelectQuantityToSell", "Task_SelectQuantityToDeposit"),
    *("Task_WaitAB_RedrawAndReturnToBag", "Task_WaitAButtonAndCloseContextMenu"),
    *("Task_WaitPressAB_AfterSell", "Task_BattleUse_StatBooster_WaitButton_ReturnToBattle"),
    *("Task_HandleListInput", "Task_ContextMenu_HandleInput", "Task_WaitButtonAfterErrorPrint"),
    *("Task_QuantitySelect_HandleInput", "Task_AfterSale_ReturnToList"),
    *("Task_BerryPouchMain", "Task_NormalContextMenu_HandleInput", "Task_Toss_SelectMultiple"),
    *("Task_WaitButtonThenTossBerries", "Task_WaitButtonBeforeDialogueWindowDestruction"),
    *("Task_Sell_SelectMultiple", "Task_SellBerries_WaitButton"),
    # The party
    *("Task_HandleChooseMonInput", "Task_HandleSelectionMenuInput", "Task_CancelAfterAorBPress"),
    *("Task_HandleRestoreWhichMoveInput", "Task_DisplayLevelUpStatsPg2"),
    *("Task_HandleReplaceMoveYesNoInput", "Task_HandleStopLearningMoveYesNoInput"),
    *("Task_HandleSwitchItemsYesNoInput", "Task_HandleSwitchItemsFromBagYesNoInput"),
    *("Task_HandleSendMailToPCYesNoInput", "Task_HandleLoseMailMessageYesNoInput"),
    *("Task_HandleFieldMoveExitAreaYesNoInput", "Task_HandleCancelChooseMonYesNoInput"),
    # The beginning and the end
    *("Task_HandleMenuInput", "Task_SaveErrorStatus_RunPrinterThenWaitButton"),
    *("Task_ControlsGuide_HandleInput", "Task_OakSpeech_HandleGenderInput"),
    *("Task_OakSpeech_HandleRivalNameInput", "Task_OakSpeech_HandleConfirmNameInput"),
    *("Task_Hof_ExitOnKeyPressed", "Task_HofPC_HandleInput", "Task_HofPC_ExitOnButtonPress"),
)
RECORD_BOARDS = (
    "Task_ShowBerryCrushRankings",
    "Task_ShowPokemonJumpRecords",
    "Task_ShowDodrioBerryPickingRecords",
)
STORAGE_TASKS = {  # of the PC's boxes, with the states that read the joypad
    "Task_PokeStorageMain": (0, 3, 6),
    "Task_OnSelectedMon": (2, 6),
    "Task_WithdrawMon": (1,),
    "Task_DepositMenu": (1, 4),
    "Task_ReleaseMon": (1, 4, 5, 9, 10, 12, 13),
    "Task_ShowMarkMenu": (1,),
    "Task_GiveMovingItemToMon": (3,),
    "Task_ItemToBag": (2, 3),
    "Task_SwitchSelectedItem": (3,),
    "Task_ShowItemInfo": (4,),
    "Task_CloseBoxWhileHoldingItem": (1, 2),
    "Task_PrintCantStoreMail": (2,),
    "Task_HandleBoxOptions": (2,),
    "Task_HandleWallpapers": (2, 4),
    "Task_JumpBox": (1,),
    "Task_OnCloseBoxPressed": (1, 2),
    "Task_OnBPressed": (1, 2),
}
_TASKS: dict[str, Guard] = {
    **{name: _field(Ram.gStorage, 0, states) for name, states in STORAGE_TASKS.items()},
    **dict.fromkeys(_PLAIN_TASKS, _always),
    "Task_YesNoMenu_HandleInput": _variable(2, (5,)),
    "Task_PCMainMenu": _variable(0, (2, 3)),
    **dict.fromkeys(RECORD_BOARDS, _variable(0, (2,))),
    "Task_Fishing": _variable(0, (7,)),
    "Task_BagMenu_HandleInput": _screen_is_open,
    "Task_ItemPcMain": _screen_is_open,
    "Task_DisplayLevelUpStatsPg1": _after_fanfare,
    "Task_TryLearnNewMoves": _after_fanfare,
    "Task_LearnNextMoveOrClosePartyMenu": _after_fanfare,
    "Task_EvolutionScene": _evolution_asks,
    "Task_PikachuIntro_HandleInput": lambda bus, task: bus.u8(Ram.gMain + 0x438) == 1,
    "Task_NamingScreen": _field(Ram.sNamingScreen, 0x1E10, (2, 7)),
    "Task_OptionMenu": _field(Ram.sOptionMenuPtr, 0x10, (2,)),
    "Task_TrainerCard": _field(Ram.sTrainerCardDataPtr, 0, (10, 11)),
    "Task_InputHandler_Info": _field(Ram.sMonSummaryScreen, 0x3270, (2,)),
    "Task_HandleInput_SelectMove": _field(Ram.sMonSummaryScreen, 0x3288, (0,)),
    "Task_InputHandler_SelectOrForgetMove": _field(Ram.sMonSummaryScreen, 0x3288, (2,)),
    "Task_PokedexScreen": _field(Ram.sPokedexScreenData, 1, (6,)),
    "Task_DexScreen_NumericalOrder": _field(Ram.sPokedexScreenData, 1, (6,)),
    "Task_DexScreen_CharacteristicOrder": _field(Ram.sPokedexScreenData, 1, (6,)),
    "Task_DexScreen_CategorySubmenu": _field(Ram.sPokedexScreenData, 1, (5, 17, 23)),
    "Task_DexScreen_ShowMonPage": _field(Ram.sPokedexScreenData, 1, (5, 9)),
    "Task_DexScreen_RegisterMonToPokedex": _field(Ram.sPokedexScreenData, 1, (11,)),
    "Task_UseItem_Normal": _field(Ram.sPSAWork, 0x92, (12,)),
    "Task_EvoStone_CantEvolve": _field(Ram.sPSAWork, 0x92, (8,)),
}
# Screens that are taken to read the joypad whenever they neither fade nor print.
PAGES = (
    *("CB2_Intro", "CB2_TitleScreenRun", "CB2_RunClearSaveDataScreen"),
    *("CB2_RegionMap", "MainCB2_FameCheckerMain", "TeachyTvCallback"),
    *("CB2_Diploma", "CB2_EasyChatScreen", "CB2_RunShowMailCB", "CB2_RunSlotMachine"),
    *("CB2_MoveRelearner", "CB2_EggHatch_1", "MainCB2 (battle_records)"),
)


def takes_input(bus: Bus) -> bool:
    """Returns whether the game would notice a press now."""
    if demos.in_recap(bus):
        return bus.screen == "CB2_Overworld" and not bus.fading
    if bus.free_to_walk:
        return _stands_free(bus)
    if not bus.screen:
        return False
    window = dialog.busy_window(bus)
    if window is not None:
        return dialog.waits_for_press(bus, window)
    asking = prompt(bus)
    # The menu of moves uses a fade to make its target glow.
    return asking is not None and (asking.name in _BATTLE_CONTROLLERS or not bus.fading)


def prompt(bus: Bus) -> GameTask | None:
    """Returns the routine that reads the joypad, other than a text printer or walking."""
    if not bus.screen:
        return None
    if bus.screen == "BattleMainCB2" and (asking := _battle_prompt(bus)):
        return asking
    if bus.screen == "CB2_RegionMap" and bus.u32(Ram.sFlyMap):
        moving = bus.routine(bus.u32(Ram.sMapCursor) + _CURSOR_ROUTINE) == "MoveMapCursor"
        flying = any(task.name == "Task_FlyMap" for task in bus.tasks())
        ready = flying and not moving and bus.u8(bus.u32(Ram.sFlyMap)) == _CHOOSING_TOWN
        return GameTask("Task_FlyMap") if ready else None
    if bus.screen in PAGES or bus.screen == "CB2_InGameTrade":  # a trade is a dialog: it takes A
        return GameTask(bus.screen) if _screen_is_open(bus, GameTask(bus.screen)) else None
    for task in bus.tasks():
        if task.name == "Task_StartMenuHandleInput":
            return _start_menu_prompt(bus, task)
        if task.name == "task50_save_game":  # the Cable Club's offer to save
            stage = _START_MENU_STAGES.get(bus.routine(Ram.sSaveDialogCB))
            return GameTask(stage) if stage else None
        if task.name == "Task_ContinueTaskAfterMessagePrints" and dialog.busy_window(bus) is None:
            task = task._replace(name=bus.routine(Ram.sMessageNextTask))  # it calls that each frame
        if task.name in _TASKS and _TASKS[task.name](bus, task):
            return task
    return GameTask("script") if bus.screen == "CB2_Overworld" and _script_waits(bus) else None


def _stands_free(bus: Bus) -> bool:
    """Returns whether the player has been left standing for a whole frame.

    The game gives the player an idle action only after it has found no trainer, script or encounter
    to start. Scripts and warps clear that action, so there is no free frame between two of them.
    """
    stage, index, prevented = bus.unpack(_AVATAR, Ram.gPlayerAvatar)
    flags, action, behaviour = bus.unpack(_OBJECT, Ram.gObjectEvents + index * _OBJECT.size)
    idle = flags & _HAS_ACTION and action in _IDLE_ACTIONS and stage != _BETWEEN_TILES
    return bool(idle or behaviour in SLOPES) and not prevented  # one steers while rolling


def _script_waits(bus: Bus) -> bool:
    return (
        bus.u8(Ram.sGlobalScriptContextStatus) == _SCRIPT_RUNNING
        and bus.u8(Ram.sGlobalScriptContext + 1) == _SCRIPT_IN_ROUTINE
        and bus.routine(Ram.sGlobalScriptContext + 4) == "WaitForAorBPress"
    )


def _start_menu_prompt(bus: Bus, task: GameTask) -> GameTask | None:
    stage = bus.routine(Ram.sStartMenuCallback)
    if stage == "StartCB_Save2":
        stage = bus.routine(Ram.sSaveDialogCB)
    ready = bus.variable(task, 0) and stage in _START_MENU_STAGES
    return GameTask(_START_MENU_STAGES[stage]) if ready else None


def _battle_prompt(bus: Bus) -> GameTask | None:
    """Returns a battler's menu, with the battler as its data, or a question of the battle."""
    for battler in (battle.PLAYER, battle.PARTNER):
        name = battle.controller(bus, battler)
        if name in _BATTLE_CONTROLLERS:
            return GameTask(name, battler)
    command = _BATTLE_COMMANDS.get(bus.u8(bus.u32(Ram.gBattlescriptCurrInstr)))
    return GameTask(command[0]) if command and bus.u8(command[1]) in command[2] else None
