"""The menus of a battle, and of the evolution that can follow it."""

from collections.abc import Sequence

from pokegym.games.gen3 import battle
from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered.menus import labels
from pokegym.games.gen3.firered.menus.shapes import Builder, ask, listed, page, yes_no
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import Entry, Menu, MenuKind, Question

_BATTLE_CURSOR = Ram.gBattleCommunication + 1


def _battle(names: Sequence[str]) -> Builder:
    def build(state: BusState, task: GameTask) -> Menu:
        cursor = state.bus.u8(Ram.gActionSelectionCursor + task.data)
        return listed(MenuKind.BATTLE, names, cursor, columns=2)

    return build


def _moves(state: BusState, task: GameTask) -> Menu:
    fighter = battle.fighter(state.bus, task.data)
    names = [move.name for move in fighter.moves] if fighter else []
    if task.name == "HandleMoveSwitching":  # SELECT has picked a move up, to put it elsewhere
        return listed(MenuKind.OTHER, names, state.bus.u8(Ram.gMultiUsePlayerCursor), columns=2)
    return listed(MenuKind.MOVES, names, state.bus.u8(Ram.gMoveSelectionCursor + task.data), 2)


def _target(state: BusState, task: GameTask) -> Menu:
    """Lists the others on the field in the order in which DOWN goes through them."""
    bus = state.bus
    places = battle.on_field(bus, task.data ^ 2, battle.SECOND_ENEMY, battle.ENEMY)
    names = [each.nickname if (each := battle.fighter(bus, place)) else "?" for place in places]
    chosen = bus.u8(Ram.gMultiUsePlayerCursor)
    return Menu(
        MenuKind.TARGET, tuple(map(Entry, names)), places.index(chosen) if chosen in places else 0
    )


def _battle_yes_no(state: BusState, task: GameTask) -> Menu:
    border = state.bus.cartridge.symbols["BattleScript_FaintedMonTryChoose"]
    fainted = state.bus.u32(Ram.gBattlescriptCurrInstr) < border
    return ask(state, Question.NEXT_POKEMON if fainted else Question.SWITCH, _BATTLE_CURSOR)


def _evolution_yes_no(state: BusState, task: GameTask) -> Menu:
    learning = state.bus.variable(task, 7) == 5  # YES leads to the list of moves
    return ask(state, Question.LEARN_MOVE if learning else Question.STOP_LEARNING, _BATTLE_CURSOR)


BUILDERS: dict[str, Builder] = {
    "HandleInputChooseAction (player)": _battle(labels.BATTLE),
    "HandleInputChooseAction (oak)": _battle(labels.BATTLE),
    "HandleInputChooseAction (safari)": _battle(labels.SAFARI),
    "HandleInputChooseMove": _moves,
    "OakOldManHandleInputChooseMove": _moves,
    "HandleMoveSwitching": _moves,
    "HandleInputChooseTarget": _target,
    "battle-yes-no": _battle_yes_no,
    "learn-move": yes_no(Question.LEARN_MOVE, _BATTLE_CURSOR),
    "stop-learning": yes_no(Question.STOP_LEARNING, _BATTLE_CURSOR),
    "nickname": yes_no(Question.NICKNAME, _BATTLE_CURSOR),
    "level-up-box": page,
    "Task_EvolutionScene": _evolution_yes_no,
}
