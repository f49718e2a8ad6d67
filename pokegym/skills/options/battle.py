"""The options of a battle's turn, with damage estimates in their descriptions."""

from collections.abc import Iterator

from pokegym.games.parts import Battle, BattleKind, Menu, MenuKind, Move, Pokemon
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.battle.damage import expected_damage, usable
from pokegym.skills.battle.turns import is_trapped, must_switch, switch_refusal
from pokegym.skills.options.items import medicines_and_balls, tools
from pokegym.skills.options.option import BACK, Option, OptionKind, describe, offer

_SAFARI_TURNS = {
    "ball": "Throw a Safari Ball.",
    "bait": "Throw bait: it stays longer, but is harder to catch.",
    "rock": "Throw a rock: it is easier to catch, but may flee sooner.",
}


def in_battle(world: World, state: GameState, battle: Battle, menu: Menu) -> Iterator[Option]:
    """Yields the options in one of a turn's menus."""
    if battle.kind is BattleKind.SAFARI:
        for action, text in _SAFARI_TURNS.items():
            yield offer(OptionKind.ITEM, text, "safari_turn", action=action)
        yield offer(OptionKind.RUN, "Run away.", "run_away")
        return
    player, enemy = battle.player, battle.enemy
    if must_switch(state) or player is None or enemy is None:
        yield from _switches(world, state)
        return
    if menu.kind in (MenuKind.PARTY, MenuKind.ACTIONS):  # B may not lead to a turn from here
        yield from _switches(world, state)
        yield BACK
        return
    if battle.kind is BattleKind.GHOST:  # nothing else has any effect
        yield offer(OptionKind.RUN, "Run away.", "run_away")
        return
    for slot, move in enumerate(player.moves):
        if usable(move) and battle.second_enemy and world.move(move.id).aimed:
            for target, foe in enumerate((enemy, battle.second_enemy)):
                text = f"Use on foe {target} {_attack(world, player, foe, move)}."
                yield offer(OptionKind.MOVE, text, "aim_move", slot=slot, target=target)
        elif usable(move):
            text = f"Use {_attack(world, player, enemy, move)}."
            yield offer(OptionKind.MOVE, text, "battle_move", slot=slot)
    if not any(map(usable, player.moves)):
        yield offer(OptionKind.MOVE, "Struggle: no move can be used.", "battle_move", slot=0)
    if not battle.trainer and not is_trapped(state):
        text = f"Run away (speed {player.stats.speed} against {enemy.stats.speed})."
        yield offer(OptionKind.RUN, text, "run_away")
    yield from _switches(world, state)
    yield from medicines_and_balls(world, state)
    yield from tools(world, state)


def _attack(world: World, player: Pokemon, enemy: Pokemon, move: Move) -> str:
    data = world.move(move.id)
    name = f"{move.name} ({data.type}, PP {move.pp}/{move.max_pp})"
    if not data.power:
        return f"{name}: no direct damage"
    effect = world.effectiveness(data.type, enemy.types)
    share = min(expected_damage(world, player, enemy, move) / max(enemy.hp, 1), 1)
    return (
        f"{name}: power {data.power}, accuracy {data.accuracy:.0%}, type effect x{effect:g}, "
        f"about {share:.0%} of the HP that {enemy.species} has left"
    )


def _switches(world: World, state: GameState) -> Iterator[Option]:
    enemy = state.battle.enemy if state.battle else None
    for slot, member in enumerate(state.party):
        if switch_refusal(state, slot):
            continue
        text = f"Send out {describe(member)}"
        attacks = [world.move(move.id) for move in member.moves if usable(move)]
        if enemy and enemy.hp and (types := [data.type for data in attacks if data.power]):
            best = max(world.effectiveness(attack, enemy.types) for attack in types)
            text += f"; its best type effect is x{best:g}"
        yield offer(OptionKind.SWITCH, f"{text}.", "switch", slot=slot)
