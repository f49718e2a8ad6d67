"""The skills that take a battle turn, and `use_item`."""

from pokegym.emulators import Button
from pokegym.games.game import Look, Script
from pokegym.games.parts import Battle, Item, ItemKind, MenuKind, Mode, Question, Role
from pokegym.games.state import GameState
from pokegym.skills.battle.damage import usable
from pokegym.skills.menus.navigation import asks, back_out, find, is_open, pick, read_on, situation
from pokegym.skills.outcome import Outcome, Skill, done, impossible, interrupted

# The menus from which B leads back to the choice of a turn.
TURN_MENUS = (MenuKind.BATTLE, MenuKind.MOVES, MenuKind.BAG, MenuKind.PARTY, MenuKind.ACTIONS)


def must_switch(state: GameState) -> bool:
    """Returns whether our Pokémon on the field has fainted."""
    return state.battle is not None and (not state.battle.player or not state.battle.player.hp)


def switch_refusal(state: GameState, slot: int) -> str | None:
    """Returns why a party member cannot be sent out, or `None` if it can."""
    member = state.party[slot]
    if not member.hp:
        return f"{member.nickname} has fainted."
    if state.battle and state.battle.slot == slot and not must_switch(state):
        return f"{member.nickname} is already out."
    return None


def item_refusal(state: GameState, item: Item, slot: int) -> str | None:
    """Returns why an item is of no use now on a party member, or `None` if it may be."""
    if item.kind is ItemKind.BALL and (state.battle is None or state.battle.trainer):
        return f"{item.name} can be thrown only at a wild Pokémon."
    if item.kind in (ItemKind.POTION, ItemKind.CURE) and not state.party:
        return f"There is no Pokémon to use {item.name} on."
    if item.kind is ItemKind.POTION and not 0 < (member := state.party[slot]).hp < member.max_hp:
        return f"{member.nickname} has {'full HP' if member.hp else 'fainted'}."
    return None


def battle_move(look: Look, slot: int | str) -> Skill:
    """Uses a move. With no PP left in any, the game has the Pokémon struggle."""
    player = _turn(look).player
    moves = player.moves if player else ()
    index = find("move", slot, (move.name for move in moves))
    move, struggles = moves[index], not any(map(usable, moves))
    if not usable(move) and not struggles:
        raise impossible(f"{move.name} {'is disabled' if move.disabled else 'has no PP left'}.")
    if not is_open(look(), MenuKind.MOVES):
        yield from back_out(look)
        yield from pick(look, MenuKind.BATTLE, Role.FIGHT)
    if is_open(look(), MenuKind.MOVES):  # it stays shut while asleep, trapped or out of PP
        yield from pick(look, MenuKind.MOVES, index)
    return _after("Struggled" if struggles else f"Chose {move.name}", look())


def switch(look: Look, slot: int | str) -> Skill:
    """Sends out another party member, as a turn or after a faint."""
    state = look()
    asked = asks(state, Question.NEXT_POKEMON, Question.SWITCH)
    if state.battle is None or not (asked or is_open(state, *TURN_MENUS)):
        raise impossible(f"There is no battle turn to switch in: {situation(state)}.")
    index = find("party member", slot, (member.nickname for member in state.party))
    if reason := switch_refusal(state, index):
        raise impossible(reason)
    if asked:
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    while not is_open(look(), MenuKind.PARTY, MenuKind.BATTLE):
        yield Button.B
    if is_open(look(), MenuKind.BATTLE):
        yield from pick(look, MenuKind.BATTLE, Role.PARTY)
    yield from pick(look, MenuKind.PARTY, index)
    if is_open(look(), MenuKind.ACTIONS):
        yield from pick(look, MenuKind.ACTIONS, Role.SWITCH)
    if is_open(look(), MenuKind.PARTY) and not must_switch(look()):
        yield from back_out(look)
        raise interrupted("The game refused the switch.")
    return _after(f"Sent out {state.party[index].nickname}", look())


def run_away(look: Look) -> Skill:
    """Tries to flee from a wild Pokémon."""
    if asks(look(), Question.NEXT_POKEMON):
        yield from pick(look, MenuKind.YES_NO, Role.NO)
    else:
        if _turn(look).trainer:
            raise impossible("There is no running from a trainer.")
        yield from back_out(look)
        yield from pick(look, MenuKind.BATTLE, Role.RUN)
    if look().battle is not None:
        raise interrupted("Could not get away; the battle goes on.")
    return done("The battle is over.")


def use_item(look: Look, name: str, target: int | str | None) -> Skill:
    """Uses an item from the bag, in a battle or on foot."""
    state = look()
    if state.battle is not None:
        _turn(look)
    elif state.mode is not Mode.OVERWORLD and not is_open(state, MenuKind.START, MenuKind.BAG):
        raise impossible(f"The bag cannot be opened now: {situation(state)}.")
    item = state.bag[find("item", name, (item.name for item in state.bag))]
    if target is None:
        slot = state.battle.slot if state.battle else 0
    else:
        slot = find("party member", target, (member.nickname for member in state.party))
    if reason := item_refusal(state, item, slot):
        raise impossible(reason)
    yield from _open_pocket(look, item.pocket)
    pocket = [other for other in look().bag if other.pocket == item.pocket]
    yield from pick(look, MenuKind.BAG, pocket.index(item))
    if is_open(look(), MenuKind.ACTIONS):
        yield from pick(look, MenuKind.ACTIONS, Role.USE)
    if is_open(look(), MenuKind.PARTY) and not must_switch(look()) and item in look().bag:
        yield from pick(look, MenuKind.PARTY, slot)
    if is_open(look(), MenuKind.START, MenuKind.BAG, MenuKind.PARTY) and not must_switch(look()):
        yield from back_out(look)
    if item in look().bag and item.kind in (ItemKind.POTION, ItemKind.CURE):
        raise interrupted(f"{item.name} was not used up; {situation(look())}.")
    return _after(f"Used {item.name}", look())


def _open_pocket(look: Look, pocket: int) -> Script:
    if look().mode is Mode.OVERWORLD:
        yield Button.START
        yield from read_on(look)
    if not is_open(look(), MenuKind.BAG):
        if look().battle is not None:
            yield from back_out(look)
        yield from pick(look, MenuKind.BATTLE if look().battle else MenuKind.START, Role.BAG)
    while (menu := look().menu) and menu.kind is MenuKind.BAG and menu.page != pocket:
        yield Button.RIGHT if menu.page < pocket else Button.LEFT


def _turn(look: Look) -> Battle:
    state = look()
    if state.battle is None or not is_open(state, *TURN_MENUS):
        reading = state.battle is not None and state.menu is None
        now = "its text must be read first" if reading else situation(state)
        raise impossible(f"There is no battle turn to take: {now}.")
    if must_switch(state):
        raise impossible("Another Pokémon must be sent out first.")
    return state.battle


def _after(summary: str, state: GameState) -> Outcome:
    return done(f"{summary}; {situation(state)}.")
