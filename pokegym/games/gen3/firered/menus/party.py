"""The menus of the party and of a member's summary."""

from dataclasses import replace
from struct import Struct

from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered.menus import labels
from pokegym.games.gen3.firered.menus.shapes import CURSOR, Builder, listed, page, picked, yes_no
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.pokemon import PARTY_SIZE
from pokegym.games.parts import Entry, Menu, MenuKind, Question, Role

_PARTY_MENU = Struct("<9xBBB")  # cursor, second cursor, purpose
_SECOND_CURSOR_PURPOSES = (8, 10)  # to swap places; to give HP
# Any other purpose gives the member something, or gives it away.
_PURPOSES = {**dict.fromkeys((0, 1, 2, 4), Role.OTHER), 3: Role.USE, 14: Role.USE, 8: Role.SWITCH}
_PARTY_ACTIONS = 0xF  # offset in sPartyMenuInternal
_FORGET_MOVES = 0x3258  # offset in sMonSummaryScreen


def _party(state: BusState, task: GameTask) -> Menu:
    first, second, purpose = state.bus.unpack(_PARTY_MENU, Ram.gPartyMenu)
    cursor = second if purpose in _SECOND_CURSOR_PURPOSES else first
    members = tuple(Entry(member.nickname) for member in state.party)
    role = _PURPOSES.get(purpose, Role.GIVE)
    return Menu(
        MenuKind.PARTY,
        members + labels.entries(("CANCEL",)),
        min(cursor, len(members)),
        purpose=role,
        item=state.bus.u16(Ram.gSpecialVar_ItemId) if role is Role.USE else 0,
        member=_chosen(state) if role is Role.SWITCH else None,
    )


def _chosen(state: BusState) -> int:
    return min(int(state.bus.unpack(_PARTY_MENU, Ram.gPartyMenu)[0]), PARTY_SIZE - 1)


def _party_actions(state: BusState, task: GameTask) -> Menu:
    picks = state.bus.u32(Ram.sPartyMenuInternal) + _PARTY_ACTIONS
    menu = picked(state, MenuKind.ACTIONS, labels.PARTY_ACTIONS, picks)
    return replace(menu, member=_chosen(state))


def _move_to_restore(state: BusState, task: GameTask) -> Menu:
    slot = _chosen(state)
    moves = state.party[slot].moves if slot < len(state.party) else ()
    return listed(MenuKind.OTHER, (move.name for move in moves), state.bus.u8(CURSOR))


def _forget(state: BusState, task: GameTask) -> Menu:
    """Lists the four moves and then the new one, which gives up learning it."""
    bus, moves = state.bus, state.bus.cartridge.moves
    *ids, new = (bus.u16(bus.u32(Ram.sMonSummaryScreen) + _FORGET_MOVES + 2 * n) for n in range(5))
    names = [moves[n].name for n in ids if n in moves]
    menu = listed(MenuKind.FORGET, [*names, "CANCEL"], bus.u8(Ram.sMoveSelectionCursorPos))
    return replace(menu, move=new)


_YES_NO_TASKS = (
    *("Task_HandleSwitchItemsYesNoInput", "Task_HandleSwitchItemsFromBagYesNoInput"),
    *("Task_HandleSendMailToPCYesNoInput", "Task_HandleLoseMailMessageYesNoInput"),
    *("Task_HandleFieldMoveExitAreaYesNoInput", "Task_HandleCancelChooseMonYesNoInput"),
)
BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(_YES_NO_TASKS, yes_no()),
    "Task_HandleChooseMonInput": _party,
    "Task_HandleSelectionMenuInput": _party_actions,
    "Task_HandleRestoreWhichMoveInput": _move_to_restore,
    "Task_HandleReplaceMoveYesNoInput": yes_no(Question.LEARN_MOVE),
    "Task_HandleStopLearningMoveYesNoInput": yes_no(Question.STOP_LEARNING),
    "Task_InputHandler_Info": page,
    "Task_HandleInput_SelectMove": page,
    "Task_InputHandler_SelectOrForgetMove": _forget,
}
