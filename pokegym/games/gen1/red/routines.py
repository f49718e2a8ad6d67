"""The addresses of the code by which the call stack of Red and Blue is read.

Each line's comment names its symbol, as in `addresses`.
"""

from pokegym.games.gen1.waiting import CodeSpan, Loop
from pokegym.games.parts import Question, Role

PLAY = CodeSpan(0x00, 0x03A6, 0x5E9).span  # EnterMap
LOADING = CodeSpan(0x00, 0x03A6, 0x59).span  # EnterMap
OVERWORLD = CodeSpan(0x00, 0x03FF, 0x238).span  # OverworldLoop
POLLING = CodeSpan(0x00, 0x03FF, 0x5A).span  # OverworldLoop
STANDING = CodeSpan(0x00, 0x04CD, 0x1E).span  # OverworldLoopLessDelay.noDirectionButtonsPressed
TALKING = CodeSpan(0x00, 0x047D, 0x50).span  # OverworldLoopLessDelay.displayDialogue
WARP_CHECK = CodeSpan(0x00, 0x06B4, 0x81).span  # CheckWarpsNoCollision
EDGE_CHECK = CodeSpan(0x00, 0x07BA, 0x10F).span  # CheckMapConnections
RUNS_SCRIPT = CodeSpan(0x00, 0x041A).start  # OverworldLoopLessDelay+24
OPENS_TEXT = CodeSpan(0x00, 0x292B).start  # DisplayTextID+11
INTERRUPT = CodeSpan(0x00, 0x2024, 0x96).span  # VBlank
SLEEPING = CodeSpan(0x00, 0x20B4).start  # DelayFrame.halt+1
READS_PAD = CodeSpan(0x00, 0x3834).start  # JoypadLowSensitivity+3
DRAWS_CURSOR = CodeSpan(0x00, 0x3AD6).start  # HandleMenuInput_.loop1+7
PAUSING = CodeSpan(0x00, 0x373C).start  # DelayFrames+3
TITLE = CodeSpan(0x01, 0x42B7, 0x1DF).span  # PrepareTitleScreen
MAIN_MENU = CodeSpan(0x01, 0x5AF2, 0x10D).span  # MainMenu

# These two save a pair of registers on entry, which tells their addresses from stray data.
SHARED_LOOPS = {
    CodeSpan(0x00, 0x3872, 0x1F): Loop.TEXT,  # WaitForTextScrollButtonPress.loop
    CodeSpan(0x00, 0x3ACF, 0x32): Loop.MENU,  # HandleMenuInput_.loop1
}
OTHER_LOOPS = {
    CodeSpan(0x00, 0x29DF): Loop.TEXT,  # AfterDisplayingTextID+9
    CodeSpan(0x00, 0x38A2): Loop.TEXT,  # ManualTextScroll+10
    CodeSpan(0x00, 0x2D89, 0x19): Loop.QUANTITY,  # DisplayChooseQuantityMenu.waitForKeyPressLoop
    CodeSpan(0x01, 0x65FF, 0x18): Loop.KEYBOARD,  # DisplayNamingScreen.inputLoop
    CodeSpan(0x01, 0x5EF5, 0x0A): Loop.OPTIONS,  # DisplayOptionMenu.getJoypadStateLoop
    CodeSpan(0x01, 0x5BBA, 0x17): Loop.PAGE,  # MainMenu.inputLoop
    CodeSpan(0x10, 0x4423, 0x09): Loop.PAGE,  # ShowPokedexDataInternal.waitForButtonPress
    CodeSpan(0x1C, 0x4EC8, 0x0D): Loop.PAGE,  # DisplayTownMap.inputLoop
    CodeSpan(0x1C, 0x5004, 0x0F): Loop.FLY,  # LoadTownMap_Fly.inputLoop
    CodeSpan(0x00, 0x12FB): Loop.FILM,  # CheckForUserInterruption+3
    CodeSpan(0x0D, 0x74C6, 0x19): Loop.FILM,  # SlotMachine_SpinWheels.loop2
}
# Calls in those loops that switch banks, and save their own in the next word.
FAR_CALLS = (
    CodeSpan(0x01, 0x660B).start,  # DisplayNamingScreen.inputLoop+12
    CodeSpan(0x01, 0x5BC4).start,  # MainMenu.inputLoop+10
)

# The places to which a menu returns
MAIN_MENU_CALLER = 0x5B87  # MainMenu.next2+40
QUESTIONS = {
    0x51BE: Question.STARTER,  # OaksLabMonChoiceMenu+11
    0x651D: Question.NICKNAME,  # AskName+50
    0x7003: Question.HEAL,  # DisplayPokemonCenterDialogue_.skipShallWeHealYourPokemon+3
    0x6D8E: Question.PURCHASE,  # DisplayPokemartDialogue_.buyMenuLoop+85
    0x6F1C: Question.LEARN_MOVE,  # TryingToLearn+21
    0x6EEE: Question.STOP_LEARNING,  # AbandonLearning+20
    0x49EB: Question.SWITCH,  # EnemySendOutFirstMon.next3+99
    0x47BB: Question.NEXT_POKEMON,  # DoUseNextMonDialogue.displayYesNoBox+14
}
HARMFUL_QUESTIONS = (
    0x7779,  # SaveTheGame_YesOrNo+17
    0x78AA,  # ChangeBox+9
    0x5694,  # BillsPCRelease.loop+18
    0x6727,  # TossItem_+54
)
ITEM_QUESTIONS = (
    0x64BF,  # ItemUseTMHM.printBootedUpMachineText+23
    0x6727,  # TossItem_+54
)
LIST_PURPOSES = {
    0x732B: Role.USE,  # StartMenu_Item.notInCableClubRoom+27
    0x504E: Role.USE,  # DisplayBagMenu+18
    0x6CAE: Role.SELL,  # DisplayPokemartDialogue_.sellMenuLoop+37
    0x79C8: Role.DEPOSIT,  # PlayerPCDeposit.loop+29
    0x7A45: Role.WITHDRAW,  # PlayerPCWithdraw.loop+29
    0x7AC3: Role.HARMFUL,  # PlayerPCToss.loop+30
    0x55D1: Role.DEPOSIT,  # BillsPCDeposit.boxNotFull+6
    0x563D: Role.WITHDRAW,  # BillsPCWithdraw.partyNotFull+6
    0x5688: Role.HARMFUL,  # BillsPCRelease.loop+6
}
PLAIN_QUESTION = 0x3630  # DisplayYesNoChoice+8

# The name of the reader in `menus` for each caller of the menu loop.
MENUS = {
    0x2AF5: "start",  # RedisplayStartMenu.loop+3
    0x760A: "yes-no",  # DisplayTwoOptionMenu.notNoYesMenu+7
    0x4F68: "battle-left",  # DisplayBattleMenu.leftColumn_WaitForInput+18
    0x4FA8: "battle-right",  # DisplayBattleMenu.rightColumn_WaitForInput+19
    0x5336: "moves",  # SelectMenuItem.select+8
    0x6F7C: "forget",  # TryingToLearn.loop+67
    0x1467: "party",  # HandlePartyMenuInput+13
    0x2C87: "list",  # DisplayListMenuIDLoop.notOldManBattle+6
    0x421D: "pokedex",  # HandlePokedexListMenu.skipGettingName+31
    0x7527: "shop",  # DoBuySellQuitMenu+61
    0x710B: "member-actions",  # StartMenu_Pokemon.storeMenuVariables+21
    0x737A: "item-actions",  # StartMenu_Item.choseItem+59
    0x5136: "member-actions",  # PartyMenuOrRockOrRun.partyMonWasSelected+29
    0x7E58: "pc",  # PCMainMenu+16
    0x4F35: "vending",  # VendingMachineMenu+85 in Red
    0x4F36: "vending",  # VendingMachineMenu+85 in Blue
    0x5792: "actions",  # DisplayDepositWithdrawMenu.loop+3
}
