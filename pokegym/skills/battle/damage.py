"""Damage estimates."""

from pokegym.games.damage import SPECIAL_TYPES
from pokegym.games.parts import Move, Pokemon
from pokegym.games.world import World

SAME_TYPE_BONUS = 1.5
MEAN_ROLL = 0.925  # damage is scaled by a random 85% to 100%


def usable(move: Move) -> bool:
    """Returns whether the game lets a move be chosen."""
    return move.pp > 0 and not move.disabled


def expected_damage(world: World, attacker: Pokemon, defender: Pokemon, move: Move) -> float:
    """Returns the mean HP that a move takes, misses included, by the games' common formula.

    Critical hits, abilities and moves with rules of their own are left out.
    """
    data = world.move(move.id)
    if not data.power:
        return 0.0
    ours, theirs = attacker.stats, defender.stats
    if data.type in SPECIAL_TYPES:
        ratio = ours.special_attack / max(theirs.special_defense, 1)
    else:
        ratio = ours.attack / max(theirs.defense, 1)
    base = (2 * attacker.level // 5 + 2) * data.power * ratio / 50 + 2
    bonus = SAME_TYPE_BONUS if data.type in attacker.types else 1
    return base * bonus * world.effectiveness(data.type, defender.types) * MEAN_ROLL * data.accuracy
