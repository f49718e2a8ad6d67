"""The skills that take a battle turn."""

from pokegym.emulators import Button
from pokegym.games.game import Look
from pokegym.games.parts import Battle, BattleKind, Condition, MenuKind, Question, Role
from pokegym.games.state import GameState
from pokegym.skills.battle.damage import usable
from pokegym.skills.menus.navigation import (
    asks,
    back_out,
    find,
    find_member,
    is_open,
    pick,
    situation,
)
from pokegym.skills.outcome import Outcome, Skill, done, impossible, interrupted

# The menus from which B leads back to the choice of a turn.
TURN_MENUS = (
    *(MenuKind.BATTLE, MenuKind.MOVES, MenuKind.TARGET),
    *(MenuKind.BAG, MenuKind.PARTY, MenuKind.ACTIONS),
)
SAFARI_ACTIONS = (Role.BALL, Role.BAIT, Role.ROCK)


def must_switch(state: GameState) -> bool:
    """Returns whether our Pokémon on the field has fainted."""
    battle = state.battle
    if battle is None or battle.kind is BattleKind.SAFARI:
        return False
    return not battle.player or not battle.player.hp


def is_trapped(state: GameState) -> bool:
    """Returns whether our Pokémon on the field can be seen to be unable to leave."""
    player = state.battle.player if state.battle else None
    return player is not None and player.hp > 0 and Condition.TRAPPED in player.conditions


def switch_refusal(state: GameState, slot: int) -> str | None:
    """Returns why a party member cannot be sent out, or `None` if it can."""
    member, battle = state.party[slot], state.battle
    if not member.hp:
        return f"{member.nickname} has fainted."
    if battle is None:
        return None
    if slot == battle.partner_slot or (slot == battle.slot and not must_switch(state)):
        return f"{member.nickname} is already out."
    if slot == battle.chosen_slot:
        return f"{member.nickname} has already been chosen."
    return "The Pokémon on the field is trapped." if is_trapped(state) else None


def battle_move(look: Look, slot: int | str, target: int | str | None = None) -> Skill:
    """Uses a move. With no PP left in any, the game has the Pokémon struggle."""
    battle = require_turn(look)
    if battle.kind is BattleKind.SAFARI:
        raise impossible("No move is used in a Safari battle; use safari_turn.")
    foes = [foe.nickname for foe in (battle.enemy, battle.second_enemy) if foe]
    foe, player = 0 if target is None else find("foe", target, foes), battle.player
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
    if (menu := look().menu) and menu.kind is MenuKind.TARGET:  # the first foe is its last entry
        yield from pick(look, MenuKind.TARGET, max(len(menu.entries) - 1 - foe, 0))
    return _after("Struggled" if struggles else f"Chose {move.name}", look())


def switch(look: Look, slot: int | str) -> Skill:
    """Sends out another party member, as a turn or after a faint."""
    state = look()
    asked = asks(state, Question.NEXT_POKEMON, Question.SWITCH)
    if state.battle and state.battle.kind is BattleKind.SAFARI:
        raise impossible("No Pokémon is sent out in a Safari battle.")
    if state.battle is None or not (asked or is_open(state, *TURN_MENUS)):
        raise impossible(f"There is no battle turn to switch in: {situation(state)}.")
    index = find_member(state, slot)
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
        if require_turn(look).trainer:
            raise impossible("There is no running from a trainer.")
        yield from back_out(look)
        yield from pick(look, MenuKind.BATTLE, Role.RUN)
    if look().battle is not None:
        raise interrupted("Could not get away; the battle goes on.")
    return done("The battle is over.")


def safari_turn(look: Look, action: str) -> Skill:
    """Throws a ball, bait or a rock in a Safari battle."""
    if require_turn(look).kind is not BattleKind.SAFARI:
        raise impossible("This is no Safari battle.")
    role = SAFARI_ACTIONS[find("action", action, SAFARI_ACTIONS)]
    yield from pick(look, MenuKind.BATTLE, role)
    return _after(f"Threw {'' if role is Role.BAIT else 'a '}{role}", look())


def require_turn(look: Look) -> Battle:
    """Returns the battle, or raises `Stop` if no turn can be taken now."""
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
