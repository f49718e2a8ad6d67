"""The damage of one attack, and the rules for it that the generations share."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from pokegym.games.parts import Pokemon, Status
from pokegym.games.tables import MoveData, MoveEffect

# Up to the third generation a move's type decides which stats it uses.
SPECIAL_TYPES = frozenset(
    ("fire", "water", "grass", "electric", "ice", "psychic", "dragon", "dark")
)
PSYWAVE = 149  # moves keep their ids across generations
_FIXED_POINTS = {49: 20, 82: 40}  # Sonic Boom, Dragon Rage
_STRIKES = {MoveEffect.TWO_HITS: (2,), MoveEffect.MANY_HITS: (2, 2, 2, 3, 3, 3, 4, 5)}
_MAX_STAGE = 6

Badges = tuple[str, ...]
Rolls = tuple[int, ...]  # equally likely outcomes, in ascending order
Matchups = Mapping[str, tuple[tuple[str, int], ...]]


class Damage(NamedTuple):
    """The HP that one use of a move takes, however few the target has left.

    A move that lasts several turns counts one turn that strikes. All strikes of a use count as
    equal, although the third generation rolls each by itself: there a total can also lie between
    `high` and `critical_low`.

    Attributes:
        low: The least that a use takes if it hits, with all its strikes and no critical hit.
        high: The most.
        critical_low: The least with a critical hit.
        critical_high: The most with a critical hit.
        critical_chance: The chance that a hit is critical.
        accuracy: The chance to hit.
        rolls: The equally likely amounts of one ordinary strike, in ascending order.
        critical_rolls: Those of one critical strike.
        strikes: The equally likely numbers of strikes.
    """

    low: int
    high: int
    critical_low: int
    critical_high: int
    critical_chance: float
    accuracy: float
    rolls: Rolls
    critical_rolls: Rolls
    strikes: Rolls

    @property
    def mean(self) -> float:
        """The mean HP taken, with misses and critical hits."""
        strike = self._blend(_mean(self.rolls), _mean(self.critical_rolls))
        return strike * _mean(self.strikes)

    def knockout_chance(self, hp: int) -> float:
        """Returns the chance that one use takes at least `hp`, with misses and critical hits."""
        total = 0.0
        for strikes in self.strikes:
            each = -(-hp // strikes)
            total += self._blend(_share(self.rolls, each), _share(self.critical_rolls, each))
        return total / len(self.strikes)

    def _blend(self, ordinary: float, critical: float) -> float:
        return self.accuracy * (ordinary + self.critical_chance * (critical - ordinary))


NO_DAMAGE = Damage(0, 0, 0, 0, 0.0, 0.0, (0,), (0,), (1,))


def rolled(
    move: MoveData, accuracy: float, rolls: Rolls, critical_rolls: Rolls = (), chance: float = 0.0
) -> Damage:
    """Returns a move's damage, given that of one strike and the chance of a critical hit."""
    if not chance:
        critical_rolls = rolls
    if not (rolls[-1] or critical_rolls[-1]):
        return NO_DAMAGE
    strikes = _STRIKES.get(move.effect, (1,))
    fewest, most = strikes[0], strikes[-1]
    return Damage(
        fewest * rolls[0],
        most * rolls[-1],
        fewest * critical_rolls[0],
        most * critical_rolls[-1],
        chance,
        accuracy,
        rolls,
        critical_rolls,
        strikes,
    )


def can_hurt(attacker: Pokemon, defender: Pokemon, move: MoveData) -> bool:
    """Returns whether both can fight and a move's own condition holds.

    An egg and an unidentified ghost have no types.
    """
    if move.effect is MoveEffect.NEEDS_SLEEP and defender.status is not Status.ASLEEP:
        return False
    return bool(attacker.types and defender.types)


def set_points(attacker: Pokemon, defender: Pokemon, move: MoveData) -> int:
    """Returns the damage of a move that ignores stats and is not rolled, and 0 for any other."""
    if move.effect is MoveEffect.LEVEL_DAMAGE:
        return attacker.level
    if move.effect is MoveEffect.HALVES_HP:
        return max(defender.hp // 2, 1)
    return _FIXED_POINTS.get(move.id, 0)


def base_points(level: int, power: int, attack: int, defense: int) -> int:
    """Returns the core of the formula, before its 2 extra points."""
    return (2 * level // 5 + 2) * power * attack // max(defense, 1) // 50


@lru_cache(4096)
def spread(points: int, least: int, most: int) -> Rolls:
    """Returns some damage under each random factor from `least / most` to 1. A hit takes 1 HP."""
    return tuple(max(points * roll // most, min(points, 1)) for roll in range(least, most + 1))


def stage_index(stage: int) -> int:
    """Returns a stage's place in a table that runs from -6 to 6."""
    return min(max(stage, -_MAX_STAGE), _MAX_STAGE) + _MAX_STAGE


def matchups(chart: Mapping[tuple[str, str], float]) -> Matchups:
    """Returns each attacking type's defending types, with their factors in tenths.

    They keep the ROM's order, because the games round after each factor.
    """
    return {
        kind: tuple((d, round(factor * 10)) for (a, d), factor in chart.items() if a == kind)
        for kind, _ in chart
    }


def _mean(rolls: Rolls) -> float:
    return sum(rolls) / len(rolls)


def _share(rolls: Rolls, least: int) -> float:
    return 1 - bisect_left(rolls, least) / len(rolls)
