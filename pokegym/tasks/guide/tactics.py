"""The guide's rules for battles and healing."""

import math

from pokegym.emulators import Button
from pokegym.games.parts import Battle, Menu, MenuKind, Pokemon, Role, Status
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.battle.damage import expected_damage, usable
from pokegym.skills.battle.turns import must_switch
from pokegym.skills.menus.navigation import toward_entry, toward_role

HURT = 0.5  # share of HP below which the guide goes to a healer
HURT_NEAR_HEALER = 0.9  # likewise, with a healer close by
LOW_PP = 5  # uses of the best attack below which it goes to a healer


def needs_healing(world: World, member: Pokemon, *, close_by: bool) -> bool:
    """Returns whether a Pokémon should see a healer before anything else."""
    attacks = [move.pp for move in member.moves if world.move(move.id).power]
    return (
        member.hp < member.max_hp * (HURT_NEAR_HEALER if close_by else HURT)
        or member.status is Status.POISONED
        or (close_by and member.status is not Status.OK)
        or (bool(attacks) and (min(attacks) if close_by else sum(attacks)) < LOW_PP)
    )


def battle_press(
    world: World, state: GameState, battle: Battle, menu: Menu, *, trains: bool
) -> Button:
    """Returns the next press in one of a turn's menus; `trains` is whether to fight wild ones."""
    player, enemy = battle.player, battle.enemy
    fit = [slot for slot, member in enumerate(state.party) if member.hp]
    best = max(fit, key=lambda slot: state.party[slot].level, default=battle.slot)
    if player is None or enemy is None or must_switch(state):
        role = Role.PARTY
    elif not battle.trainer and not (trains and _worth_fighting(world, player, enemy)):
        role = Role.RUN
    elif best != battle.slot and state.party[best].level > player.level + 1:
        role = Role.PARTY
    else:
        role = Role.FIGHT

    if menu.kind is MenuKind.BATTLE:
        return toward_role(menu, role)
    if menu.kind is MenuKind.MOVES and role is Role.FIGHT and player and enemy:
        return toward_entry(menu, _best_move(world, player, enemy))
    if menu.kind is MenuKind.PARTY and role is Role.PARTY:
        return toward_entry(menu, best)
    if menu.kind is MenuKind.ACTIONS and role is Role.PARTY:
        return toward_role(menu, Role.SWITCH)
    return Button.B


def weakest_move(world: World, member: Pokemon) -> int:
    """Returns the slot of the move with the least power."""
    return min(range(len(member.moves)), key=lambda slot: world.move(member.moves[slot].id).power)


def _worth_fighting(world: World, player: Pokemon, enemy: Pokemon) -> bool:
    dealt, taken = _best_damage(world, player, enemy), _best_damage(world, enemy, player)
    # A Pokémon too healthy to be sent to a healer must fight, or the guide would flee forever.
    well = player.hp >= player.max_hp * HURT
    return dealt > 0 and (well or (math.ceil(enemy.hp / dealt) + 1) * taken < player.hp)


def _best_damage(world: World, attacker: Pokemon, defender: Pokemon) -> float:
    moves = filter(usable, attacker.moves)
    return max((expected_damage(world, attacker, defender, move) for move in moves), default=0)


def _best_move(world: World, player: Pokemon, enemy: Pokemon) -> int:
    def worth(slot: int) -> tuple[bool, float]:
        move = player.moves[slot]
        return usable(move), expected_damage(world, player, enemy, move)

    return max(range(len(player.moves)), key=worth)
