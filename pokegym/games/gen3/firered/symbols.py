"""Addresses, under the names that the symbol files of the community's decompilation give them."""

# ruff: noqa: N815

from pokegym.games import catalog

# The columns of `ROM` and of `fast_path.ROUTINES`, in order.
RELEASES = tuple(each for each in catalog.RELEASES if each.title in ("FireRed", "LeafGreen"))


class Ram:
    """Variables. They lie at the same addresses in all four releases."""

    gHeap = 0x02000000
    sTextPrinters = 0x02020034
    gWindows = 0x020204B4
    gStringVar4 = 0x02021D18
    gDisplayedStringBattle = 0x0202298C
    gBattleTypeFlags = 0x02022B4C
    gBattlerPartyIndexes = 0x02023BCE
    gBattleMons = 0x02023BE4
    gAbsentBattlerFlags = 0x02023D70
    gBattlescriptCurrInstr = 0x02023D74
    gLastMoves = 0x02023D98
    gSideStatuses = 0x02023DDE
    gSideTimers = 0x02023DE4
    gStatuses3 = 0x02023DFC
    gDisableStructs = 0x02023E0C
    gBattleCommunication = 0x02023E82
    gBattleOutcome = 0x02023E8A
    gBattleScripting = 0x02023FC4
    gBattleStruct = 0x02023FE8
    gActionSelectionCursor = 0x02023FF8
    gMoveSelectionCursor = 0x02023FFC
    gBattlerInMenuId = 0x02024004
    gEnemyParty = 0x0202402C
    gPlayerParty = 0x02024284
    gSaveBlock1 = 0x0202552C
    gBackupMapData = 0x02031DFC
    gMapHeader = 0x02036DFC
    gObjectEvents = 0x02036E38
    gPlayerAvatar = 0x02037078
    sStartMenuCallback = 0x020370F0
    sStartMenuOrder = 0x020370F6
    gPaletteFade = 0x02037AB8
    sWildEncounterData = 0x020386D0
    sOptionMenuPtr = 0x02039620
    sTrainerCardDataPtr = 0x020397A4
    sChooseBoxMenu = 0x020397AC
    gStorage = 0x020397B0
    sCursorArea = 0x02039820
    sCursorPosition = 0x02039821
    sNamingScreen = 0x0203998C
    gNumSafariBalls = 0x02039994
    gSafariZoneStepCounter = 0x02039996
    sYesNo = 0x020399C8
    sMessageNextTask = 0x020399CC
    sMessageWindowId = 0x020399D0
    sMapCursor = 0x020399E4
    sFlyMap = 0x020399FC
    sEasyChatScreen = 0x0203ACE8
    sPokedexScreenData = 0x0203ACF0
    gBagMenuState = 0x0203ACFC
    sContextMenuItemsPtr = 0x0203AD24
    gSpecialVar_ItemId = 0x0203AD30
    sMenu = 0x0203ADE4
    sYesNoWindowId = 0x0203ADF3
    gQuestLogState = 0x0203ADFA
    sPSAWork = 0x0203B098
    sPartyMenuInternal = 0x0203B09C
    gPartyMenu = 0x0203B0A0
    gBattlePartyCurrentOrder = 0x0203B0DC
    sTMCaseStaticResources = 0x0203B10C
    sTMCaseDynamicResources = 0x0203B118
    sMonSummaryScreen = 0x0203B140
    sMoveSelectionCursorPos = 0x0203B16D
    sContextMenuOptions = 0x0203F384
    sGpuBgConfigs2 = 0x030008E8
    sGlobalScriptContextStatus = 0x03000EA8
    sGlobalScriptContext = 0x03000EB0
    sLockFieldControls = 0x03000F9C
    sSaveDialogCB = 0x03000FA4
    sFanfareCounter = 0x03000FC6
    gMain = 0x030030F0
    gTextFlags = 0x03003E50
    gBattleMainFunc = 0x03004F84
    gBattlerControllerFuncs = 0x03004FE0
    gMultiUsePlayerCursor = 0x03004FF4
    gRngValue = 0x03005000
    gSaveBlock1Ptr = 0x03005008
    gPokemonStoragePtr = 0x03005010
    VMap = 0x03005040
    gSelectedObjectEvent = 0x03005074
    gTasks = 0x03005090
    gSaveFileStatus = 0x030053A0


# Tables and routines. Where a name is used twice, a word in brackets tells which is meant. A main
# routine that is listed here counts as a screen, unless `bus` says otherwise.
_ROM = """
                                                          FireRed  rev 1    LeafGr.  rev 1
CB2_MainMenu                                              0800C2D4 0800C2E8 0800C2D4 0800C2E8
Task_SaveErrorStatus_RunPrinterThenWaitButton             0800C688 0800C69C 0800C688 0800C69C
Task_HandleMenuInput                                      0800CA54 0800CA68 0800CA54 0800CA68
CB2_InitBattle                                            0800FD9C 0800FDB0 0800FD9C 0800FDB0
CB2_HandleStartBattle                                     08010508 0801051C 08010508 0801051C
BattleMainCB2                                             08011100 08011114 08011100 08011114
CB2_QuitPokedudeBattle                                    080111BC 080111D0 080111BC 080111D0
BeginBattleIntroDummy                                     080123BC 080123D0 080123BC 080123D0
BattleIntroOpponentSendsOutMonAnimation                   0801359C 080135B0 0801359C 080135B0
BattleIntroPlayerSendsOutMonAnimation                     08013728 0801373C 08013728 0801373C
HandleInputChooseAction (player)                          0802E438 0802E44C 0802E438 0802E44C
HandleInputChooseTarget                                   0802E674 0802E688 0802E674 0802E688
HandleInputChooseMove                                     0802EA10 0802EA24 0802EA10 0802EA24
HandleMoveSwitching                                       0802EF58 0802EF6C 0802EF58 0802EF6C
Task_HandleDaycareLevelMenuInput                          080469FC 08046A10 080469FC 08046A10
CB2_EggHatch_1                                            08047338 0804734C 08047338 0804734C
CB2_InGameTrade                                           08050948 0805095C 08050948 0805095C
CB2_OverworldBasic                                        080565A8 080565BC 080565A8 080565BC
CB2_Overworld                                             080565B4 080565C8 080565B4 080565C8
Task_Fishing                                              0805D304 0805D318 0805D304 0805D318
WaitForAorBPress                                          0806B898 0806B8AC 0806B898 0806B8AC
Task_StartMenuHandleInput                                 0806F1F0 0806F204 0806F1F0 0806F204
StartCB_HandleInput                                       0806F280 0806F294 0806F280 0806F294
StartCB_Save2                                             0806F5C8 0806F5DC 0806F5C8 0806F5DC
task50_save_game                                          0806F6D4 0806F6E8 0806F6D4 0806F6E8
SaveDialogCB_AskSaveHandleInput                           0806F7F8 0806F80C 0806F7F8 0806F80C
SaveDialogCB_AskOverwriteOrReplacePreviousFileHandleInput 0806F8DC 0806F8F0 0806F8DC 0806F8F0
CB2_TitleScreenRun                                        08078B9C 08078BB0 08078B9C 08078BB0
Task_LinkupAwaitConnection                                08080A4C 08080A60 08080A20 08080A34
CB2_InitOptionMenu                                        0808835C 08088370 08088330 08088344
Task_OptionMenu                                           08088780 08088794 08088754 08088768
CB2_TrainerCard                                           08089070 08089084 08089044 08089058
Task_TrainerCard                                          080890C0 080890D4 08089094 080890A8
Task_PCMainMenu                                           0808C39C 0808C3B0 0808C370 0808C384
CB2_PokeStorage                                           0808CDC4 0808CDD8 0808CD98 0808CDAC
Task_PokeStorageMain                                      0808D2BC 0808D2D0 0808D290 0808D2A4
Task_OnSelectedMon                                        0808D878 0808D88C 0808D84C 0808D860
Task_WithdrawMon                                          0808DC9C 0808DCB0 0808DC70 0808DC84
Task_DepositMenu                                          0808DD88 0808DD9C 0808DD5C 0808DD70
Task_ReleaseMon                                           0808DECC 0808DEE0 0808DEA0 0808DEB4
Task_ShowMarkMenu                                         0808E0BC 0808E0D0 0808E090 0808E0A4
Task_GiveMovingItemToMon                                  0808E1F4 0808E208 0808E1C8 0808E1DC
Task_ItemToBag                                            0808E2B0 0808E2C4 0808E284 0808E298
Task_SwitchSelectedItem                                   0808E3C8 0808E3DC 0808E39C 0808E3B0
Task_ShowItemInfo                                         0808E4B0 0808E4C4 0808E484 0808E498
Task_CloseBoxWhileHoldingItem                             0808E564 0808E578 0808E538 0808E54C
Task_PrintCantStoreMail                                   0808E6D0 0808E6E4 0808E6A4 0808E6B8
Task_HandleBoxOptions                                     0808E744 0808E758 0808E718 0808E72C
Task_HandleWallpapers                                     0808E83C 0808E850 0808E810 0808E824
Task_JumpBox                                              0808E9A0 0808E9B4 0808E974 0808E988
Task_OnCloseBoxPressed                                    0808EBB0 0808EBC4 0808EB84 0808EB98
Task_OnBPressed                                           0808ECE4 0808ECF8 0808ECB8 0808ECCC
Task_ShopMenu                                             0809AC10 0809AC24 0809ABE4 0809ABF8
CB2_BuyMenu                                               0809ADE4 0809ADF8 0809ADB8 0809ADCC
Task_BuyMenu                                              0809BBC0 0809BBD4 0809BB94 0809BBA8
Task_BuyHowManyDialogueHandleInput                        0809BD8C 0809BDA0 0809BD60 0809BD74
Task_ReturnToItemListAfterItemPurchase                    0809BF68 0809BF7C 0809BF3C 0809BF50
Task_MultichoiceMenu_HandleInput                          0809CC98 0809CCAC 0809CC6C 0809CC80
Task_YesNoMenu_HandleInput                                0809CE54 0809CE68 0809CE28 0809CE3C
Hask_MultichoiceGridMenu_HandleInput                      0809CFDC 0809CFF0 0809CFB0 0809CFC4
Task_NamingScreen                                         0809DD88 0809DD9C 0809DD5C 0809DD70
CB2_NamingScreen                                          0809FB70 0809FB84 0809FB44 0809FB58
Task_PCScreenEffect_TurnOn                                080A0B0C 080A0B20 080A0AE0 080A0AF4
Task_PCScreenEffect_TurnOff                               080A0C78 080A0C8C 080A0C4C 080A0C60
Task_BattleUse_StatBooster_WaitButton_ReturnToBattle      080A1F48 080A1F5C 080A1F1C 080A1F30
CB2_RunShowMailCB                                         080BF368 080BF37C 080BF33C 080BF350
Task_ContinueTaskAfterMessagePrints                       080BF534 080BF548 080BF508 080BF51C
Task_CallYesOrNoCallback                                  080BF560 080BF574 080BF534 080BF548
CB2_RegionMap                                             080C08B4 080C08C8 080C0888 080C089C
MoveMapCursor                                             080C3348 080C335C 080C331C 080C3330
Task_FlyMap                                               080C4F08 080C4F1C 080C4EDC 080C4EF0
Task_ListMenuHandleInput                                  080CBB28 080CBB3C 080CBAFC 080CBB10
MainCB2 (battle_records)                                  080CD3A0 080CD3B4 080CD374 080CD388
CB2_EvolutionSceneUpdate                                  080CE710 080CE724 080CE6E4 080CE6F8
CB2_TradeEvolutionSceneUpdate                             080CE72C 080CE740 080CE700 080CE714
Task_EvolutionScene                                       080CE8DC 080CE8F0 080CE8B0 080CE8C4
HandleInputChooseAction (safari)                          080DD5A4 080DD5B8 080DD57C 080DD590
CB2_MoveRelearner                                         080E4870 080E4884 080E4848 080E485C
HandleInputChooseAction (oak)                             080E763C 080E7650 080E7614 080E7628
OakOldManHandleInputChooseMove                            080E7988 080E799C 080E7960 080E7974
Task_TopMenuHandleInput (player_pc)                       080EB81C 080EB830 080EB7F4 080EB808
Task_TopMenu_ItemStorageSubmenu_HandleInput               080EBAB8 080EBACC 080EBA90 080EBAA4
Task_MailboxPcHandleInput                                 080EBF40 080EBF54 080EBF18 080EBF2C
Task_MailSubmenuHandleInput                               080EC15C 080EC170 080EC134 080EC148
Task_MoveToBagYesNoMenuHandleInput                        080EC324 080EC338 080EC2FC 080EC310
CB2_Intro                                                 080EC9D4 080EC9E8 080EC9AC 080EC9C0
CB2_HofIdle                                               080F1DC0 080F1E38 080F1D98 080F1E10
CB2_DoHallOfFameScreen                                    080F1EFC 080F1F74 080F1ED4 080F1F4C
Task_Hof_ExitOnKeyPressed                                 080F2804 080F287C 080F27DC 080F2854
Task_HofPC_HandleInput                                    080F2E8C 080F2F04 080F2E64 080F2EDC
Task_HofPC_ExitOnButtonPress                              080F310C 080F3184 080F30E4 080F315C
CB2_Credits                                               080F39E8 080F3A60 080F39C0 080F3A38
CB2_Diploma                                               080F4C50 080F4CC8 080F4C28 080F4CA0
CB2_RunClearSaveDataScreen                                080F5574 080F55EC 080F554C 080F55C4
CB2_EasyChatScreen                                        080FEC0C 080FEC84 080FEBE4 080FEC5C
CB2_PokedexScreen                                         081024D4 0810254C 081024AC 08102524
Task_PokedexScreen                                        0810287C 081028F4 08102854 081028CC
Task_DexScreen_NumericalOrder                             08102F80 08102FF8 08102F58 08102FD0
Task_DexScreen_CharacteristicOrder                        08103238 081032B0 08103210 08103288
Task_DexScreen_CategorySubmenu                            08103AC8 08103B40 08103AA0 08103B18
Task_DexScreen_ShowMonPage                                081042EC 08104364 081042C4 0810433C
Task_DexScreen_RegisterMonToPokedex                       08106BE8 08106C60 08106BC0 08106C38
ListMenuDummyTask                                         08106ECC 08106F44 08106EA4 08106F1C
CB2_BagMenuRun                                            08107EE0 08107F58 08107EB8 08107F30
Task_AnimateWin0v                                         08108CFC 08108D74 08108CD4 08108D4C
Task_BagMenu_HandleInput                                  08108F0C 08108F84 08108EE4 08108F5C
Task_MoveItemInPocket_HandleInput                         081094B0 08109528 08109488 08109500
Task_FieldItemContextMenuHandleInput                      08109BE4 08109C5C 08109BBC 08109C34
Task_SelectQuantityToToss                                 08109DEC 08109E64 08109DC4 08109E3C
Task_WaitAB_RedrawAndReturnToBag                          08109F44 08109FBC 08109F1C 08109F94
Task_WaitAButtonAndCloseContextMenu                       0810A1D0 0810A248 0810A1A8 0810A220
Task_SelectQuantityToSell                                 0810A85C 0810A8D4 0810A834 0810A8AC
Task_WaitPressAB_AfterSell                                0810AAF4 0810AB6C 0810AACC 0810AB44
Task_SelectQuantityToDeposit                              0810AB88 0810AC00 0810AB60 0810ABD8
ItemPc_MainCB                                             0810D470 0810D4E8 0810D448 0810D4C0
Task_ItemPcMain                                           0810DEA0 0810DF18 0810DE78 0810DEF0
Task_ItemPcMoveItemModeRun                                0810E0B4 0810E12C 0810E08C 0810E104
Task_ItemPcSubmenuRun                                     0810E358 0810E3D0 0810E330 0810E3A8
Task_ItemPcWaitButtonAndFinishWithdrawMultiple            0810E4F4 0810E56C 0810E4CC 0810E544
Task_ItemPcWaitButtonWithdrawMultipleFailed               0810E548 0810E5C0 0810E520 0810E598
Task_ItemPcHandleWithdrawMultiple                         0810E6D8 0810E750 0810E6B0 0810E728
gTask_ItemPcWaitButtonAndExitSubmenu                      0810E848 0810E8C0 0810E820 0810E898
CB2_PSA                                                   0811C6FC 0811C774 0811C6D4 0811C74C
Task_UseItem_Normal                                       0811C834 0811C8AC 0811C80C 0811C884
Task_EvoStone_CantEvolve                                  0811CBE4 0811CC5C 0811CBBC 0811CC34
CB2_UpdatePartyMenu                                       0811EBA0 0811EC18 0811EB78 0811EBF0
CB2_InitPartyMenu                                         0811EBD0 0811EC48 0811EBA8 0811EC20
Task_HandleChooseMonInput                                 0811FB28 0811FBA0 0811FB00 0811FB78
Task_HandleCancelChooseMonYesNoInput                      0811FEA4 0811FF1C 0811FE7C 0811FEF4
Task_HandleSelectionMenuInput                             08122C5C 08122CD4 08122C34 08122CAC
Task_HandleSwitchItemsYesNoInput                          08123930 081239A8 08123908 08123980
Task_HandleSendMailToPCYesNoInput                         08123E8C 08123F04 08123E64 08123EDC
Task_HandleLoseMailMessageYesNoInput                      08123F80 08123FF8 08123F58 08123FD0
Task_HandleFieldMoveExitAreaYesNoInput                    08124828 081248A0 08124800 08124878
Task_CancelAfterAorBPress                                 0812492C 081249A4 08124904 0812497C
Task_HandleRestoreWhichMoveInput                          081256C0 08125738 08125698 08125710
Task_LearnNextMoveOrClosePartyMenu                        08125D2C 08125DA4 08125D04 08125D7C
Task_HandleReplaceMoveYesNoInput                          08125DBC 08125E34 08125D94 08125E0C
Task_HandleStopLearningMoveYesNoInput                     08126170 081261E8 08126148 081261C0
Task_DisplayLevelUpStatsPg1                               081264C8 08126540 081264A0 08126518
Task_DisplayLevelUpStatsPg2                               08126528 081265A0 08126500 08126578
Task_TryLearnNewMoves                                     081265F8 08126670 081265D0 08126648
Task_HandleSwitchItemsFromBagYesNoInput                   08127268 081272E0 08127240 081272B8
MainCB2_FameCheckerMain                                   0812C394 0812C40C 0812C36C 0812C3E4
CB2_NewGameScene                                          0812EB10 0812EB88 0812EAE8 0812EB60
Task_ControlsGuide_HandleInput                            0812F0B0 0812F128 0812F088 0812F100
Task_PikachuIntro_HandleInput                             0812F4A8 0812F520 0812F480 0812F4F8
Task_OakSpeech_HandleGenderInput                          0812FFA4 0813001C 0812FF7C 0812FFF4
Task_OakSpeech_HandleRivalNameInput                       08130324 0813039C 081302FC 08130374
Task_OakSpeech_HandleConfirmNameInput                     08130554 081305CC 0813052C 081305A4
CB2_Idle (tm_case)                                        08131864 081318DC 0813183C 081318B4
Task_HandleListInput                                      081322D4 0813234C 081322AC 08132324
Task_ContextMenu_HandleInput                              08132568 081325E0 08132540 081325B8
Task_WaitButtonAfterErrorPrint                            08132758 081327D0 08132730 081327A8
Task_QuantitySelect_HandleInput                           08132BC8 08132C40 08132BA0 08132C18
Task_AfterSale_ReturnToList                               08132E0C 08132E84 08132DE4 08132E5C
Task_InputHandler_Info                                    08134840 081348B8 08134818 08134890
CB2_SetUpPSS                                              08135C34 08135CAC 08135C0C 08135C84
CB2_RunPokemonSummaryScreen                               08137EE8 08137F60 08137EC0 08137F38
Task_HandleInput_SelectMove                               08138CD8 08138D50 08138CB0 08138D28
Task_InputHandler_SelectOrForgetMove                      081393D4 0813944C 081393AC 08139424
CB2_BerryPouchIdle                                        0813CE00 0813CE78 0813CDD8 0813CE50
Task_BerryPouchMain                                       0813DA68 0813DAE0 0813DA40 0813DAB8
Task_NormalContextMenu_HandleInput                        0813DDA0 0813DE18 0813DD78 0813DDF0
Task_Toss_SelectMultiple                                  0813E010 0813E088 0813DFE8 0813E060
Task_WaitButtonThenTossBerries                            0813E164 0813E1DC 0813E13C 0813E1B4
Task_WaitButtonBeforeDialogueWindowDestruction            0813E290 0813E308 0813E268 0813E2E0
Task_Sell_SelectMultiple                                  0813E690 0813E708 0813E668 0813E6E0
Task_SellBerries_WaitButton                               0813E8D4 0813E94C 0813E8AC 0813E924
CB2_RunSlotMachine                                        0813F94C 0813F9C4 0813F924 0813F99C
Task_ShowPokemonJumpRecords                               0814B524 0814B59C 0814B500 0814B578
Task_ShowBerryCrushRankings                               0814E830 0814E8A8 0814E80C 0814E884
Task_ShowDodrioBerryPickingRecords                        08153830 081538A8 0815380C 08153884
TeachyTvCallback                                          0815AB94 0815AC0C 0815AB70 0815ABE8
TeachyTvRestorePlayerPartyCallback                        0815BD58 0815BDD0 0815BD34 0815BDAC
gScriptCmdTable                                           0815F9B4 0815FA2C 0815F990 0815FA08
gBattleAnims_Moves                                        081C68F4 081C6964 081C68D0 081C6940
BattleScript_FaintedMonTryChoose                          081D86E6 081D8756 081D86C2 081D8732
gSpeciesNames                                             08245EE0 08245F50 08245EBC 08245F2C
gMoveNames                                                08247094 08247104 08247070 082470E0
gTypeEffectiveness                                        0824F050 0824F0C0 0824F02C 0824F09C
gAbilityNames                                             0824FC40 0824FCB0 0824FC1C 0824FC8C
gBattleMoves                                              08250C04 08250C74 08250BE0 08250C50
sSpeciesToNationalPokedexNum                              08251FEE 0825205E 08251FCA 0825203A
gItemEffectTable                                          082528BC 0825292C 08252898 08252908
sTMHMLearnsets                                            08252BC8 08252C38 08252BA4 08252C14
gExperienceTables                                         08253AE4 08253B54 08253AC0 08253B30
gSpeciesInfo                                              08254784 082547F4 08254760 082547D0
gEvolutionTable                                           08259754 082597C4 08259734 082597A4
gLevelUpLearnsets                                         0825D7B4 0825D824 0825D794 0825D804
gMapLayouts                                               0834EB8C 0834EBFC 0834EB6C 0834EBDC
gMapGroups                                                083526A8 08352718 08352688 083526F8
gWildMonHeaders                                           083C9CB8 083C9D28 083C9AF4 083C9B64
sMenuTexts                                                083D353C 083D35AC 083D3378 083D33E8
gItems                                                    083DB028 083DB098 083DAE64 083DAED4
sMultichoiceLists                                         083E04B0 083E0520 083E02EC 083E035C
sRegionMapSections_Kanto                                  083F2490 083F2500 083F22CC 083F233C
sMapFlyDestinations                                       083F2EE0 083F2F50 083F2D1C 083F2D8C
gText_HereYouGoThankYou                                   084167E7 08416857 08416623 08416693
sYesNoMenu_Toss                                           08452F50 08452FB0 08452970 084529E0
sTMHMMoves                                                0845A80C 0845A86C 0845A22C 0845A29C
sRivalNameChoices                                         08463124 08463184 08462B44 08462BB4
gNatureNamePointers                                       08463E60 08463EC0 08463880 084638F0
sYesNoFuncs_Toss                                          0846436C 084643CC 08463D8C 08463DFC
"""
ROM = {
    name: tuple(int(address, 16) for address in addresses)
    for name, *addresses in (row.rsplit(maxsplit=4) for row in _ROM.splitlines()[2:])
}
