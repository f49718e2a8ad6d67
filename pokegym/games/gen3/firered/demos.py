"""The scenes in which the game plays itself, with a temporary party, bag or location."""

from struct import Struct

from pokegym.games.gen3 import battle
from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.firered.symbols import Ram

_SCREENS = frozenset(
    (
        *("TeachyTvCallback", "CB2_QuitPokedudeBattle", "TeachyTvRestorePlayerPartyCallback"),
        *("CB2_DoHallOfFameScreen", "CB2_HofIdle", "CB2_Credits"),
    )
)
_AROUND_BATTLE = ("CB2_OverworldBasic", "CB2_InitBattle", "CB2_HandleStartBattle", "BattleMainCB2")
_RECAP_STATES = (2, 3)
_LESSON = battle.OLD_MAN | battle.POKEDUDE
_CREDITS_OPENING = 0x110A  # offset in the first block: the scene's variable at Indigo Plateau
_BAG_OPENER = Ram.gBagMenuState + 4
_OPENED_BY_TV = range(7, 11)
_FIRST_ITEMS = Struct("<H2xH2xH2xH")
_LENT_ITEMS = {  # by the offset of their pocket in the first block
    0x430: (4, 3, 8, 0),  # Poké, Great and Nest Ball, and no other
    0x464: (289, 291, 297, 323),  # TM01, TM03, TM09 and TM35
}


def is_shown(bus: Bus, first_block: int) -> bool:
    """Returns whether it is the old man's catch, the Teachy TV, the Hall of Fame or the credits."""
    if bus.main in _SCREENS or bus.u8(first_block + _CREDITS_OPENING):
        return True
    if bus.main == "CB2_Overworld":
        return False
    # The kind of battle and the bag's opener both outlive their scene.
    if bus.u32(Ram.gBattleTypeFlags) & _LESSON and (bus.in_battle or bus.main in _AROUND_BATTLE):
        return True
    return bus.u8(_BAG_OPENER) in _OPENED_BY_TV and any(
        bus.unpack(_FIRST_ITEMS, first_block + pocket) == items
        for pocket, items in _LENT_ITEMS.items()
    )


def in_recap(bus: Bus) -> bool:
    """Returns whether the game replays earlier scenes, as it does on continuing from a save."""
    return bus.u8(Ram.gQuestLogState) in _RECAP_STATES
