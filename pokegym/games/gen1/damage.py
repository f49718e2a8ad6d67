"""The first generation's damage formula.

The stats of a Pokémon in battle already hold its stages, badge boosts, burn and paralysis. Those
of a benched one are taken as they are. X Accuracy and Substitute are left out.
"""

from pokegym.games.damage import (
    NO_DAMAGE,
    PSYWAVE,
    SPECIAL_TYPES,
    Badges,
    Damage,
    Matchups,
    Rolls,
    base_points,
    can_hurt,
    rolled,
    set_points,
    spread,
    stage_index,
)
from pokegym.games.parts import Condition, Pokemon, Stages, Stats, Status
from pokegym.games.tables import MoveData, MoveEffect

_PERCENTS = (25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400)  # of a stat, by its stage
_LEAST_ROLL, _BYTE = 217, 255
_MAX_POINTS = 997  # before the 2 extra ones
_MAX_TRAINING = 93  # what DVs and stat experience add to a stat at level 100
_ATTACK_BADGE, _DEFENSE_BADGE, _SPECIAL_BADGE = "Boulder", "Thunder", "Volcano"


def damage(
    chart: Matchups,
    attacker: Pokemon,
    defender: Pokemon,
    move: MoveData,
    base: Stats,
    badges: tuple[Badges, Badges],
) -> Damage:
    """Returns `World.damage`, given the attacker's base stats and the badges of both sides."""
    if move.effect is MoveEffect.CONDITIONAL or not can_hurt(attacker, defender, move):
        return NO_DAMAGE
    accuracy = _accuracy(attacker, defender, move)
    if points := set_points(attacker, defender, move):  # these ignore types, as Psywave does
        return rolled(move, accuracy, (points,))
    if move.id == PSYWAVE:
        return rolled(move, accuracy, tuple(range(1, max(attacker.level * 3 // 2, 2))))
    factors = [tenths for kind, tenths in chart.get(move.type, ()) if kind in defender.types]
    if not move.power or 0 in factors:
        return NO_DAMAGE
    ours, theirs = attacker.stats, defender.stats
    if move.effect is MoveEffect.ONE_HIT_KO:
        return rolled(move, accuracy, (defender.max_hp * (ours.speed >= theirs.speed),))

    if move.type in SPECIAL_TYPES:
        attack, defense, screen = (
            ours.special_attack,
            theirs.special_defense,
            Condition.LIGHT_SCREEN,
        )
        stages = attacker.stages.special_attack, defender.stages.special_defense
        boosted, burned = (_SPECIAL_BADGE in badges[0], _SPECIAL_BADGE in badges[1]), False
    else:
        attack, defense, screen = ours.attack, theirs.defense, Condition.REFLECT
        stages = attacker.stages.attack, defender.stages.defense
        boosted = _ATTACK_BADGE in badges[0], _DEFENSE_BADGE in badges[1]
        burned = attacker.status is Status.BURNED

    def rolls(level: int, attack: int, defense: int) -> Rolls:
        if attack > _BYTE or defense > _BYTE:
            attack, defense = max(attack // 4, 1), defense // 4 & _BYTE
        if move.effect is MoveEffect.EXPLODES:
            defense //= 2
        points = min(base_points(level, move.power, attack, defense), _MAX_POINTS) + 2
        if move.type in attacker.types:
            points += points // 2
        for tenths in factors:
            points = points * tenths // 10
        return spread(points, _LEAST_ROLL, _BYTE)

    ordinary = rolls(attacker.level, attack, defense * (2 if screen in defender.conditions else 1))
    weakest, strongest = _unmodified(attacker, attack, stages[0], boosted[0], burned)
    if burned and not attacker.stages == defender.stages == Stages():
        # A change of a stage can repeat a burn's halving, or undo it. Only the species is a clue.
        least, most = 2 * base.attack, 2 * base.attack + _MAX_TRAINING
        weakest, strongest = (each * attacker.level // 100 + 5 for each in (least, most))
    softest, hardest = _unmodified(defender, defense, stages[1], boosted[1], False)
    critical = rolls(2 * attacker.level, weakest, hardest)
    if (weakest, hardest) != (strongest, softest):
        critical = tuple(sorted(critical + rolls(2 * attacker.level, strongest, softest)))
    return rolled(move, accuracy, ordinary, critical, _critical_chance(attacker, move, base.speed))


def _accuracy(attacker: Pokemon, defender: Pokemon, move: MoveData) -> float:
    """A byte is compared with a random one, so that even 100% misses once in 256 uses."""
    if move.effect is MoveEffect.NEVER_MISSES:
        return 1.0
    byte = round(move.accuracy * 100) * _BYTE // 100
    for stage in attacker.stages.accuracy, -defender.stages.evasion:
        if stage:
            byte = max(byte * _PERCENTS[stage_index(stage)] // 100, 1)
    return min(byte, _BYTE) / 256


def _critical_chance(attacker: Pokemon, move: MoveData, base_speed: int) -> float:
    """Focus Energy quarters the chance, by a bug of the game's."""
    byte = base_speed // 4 if Condition.FOCUSED in attacker.conditions else base_speed // 2 * 2
    return (min(byte * 4, _BYTE) if move.effect is MoveEffect.HIGH_CRITICAL else byte // 2) / 256


def _unmodified(
    pokemon: Pokemon, stat: int, stage: int, boosted: bool, burned: bool
) -> tuple[int, int]:
    """Returns the least and the most that a stat was before the battle, for a critical hit.

    It is a range because the game rounds, and gives a badge's eighth again whenever another stat's
    stage changes. It can miss after changes that cancel out, and at the cap of 999.
    """
    least, most = (2 * stat, 2 * stat + 1) if burned else (stat, stat)
    if boosted:
        s = pokemon.stages
        changes = s.attack, s.defense, s.speed, s.special_attack, s.accuracy, s.evasion
        most -= most // 9
        for _ in range(1 + sum(map(abs, changes)) - abs(stage)):
            least -= least // 9
    if stage:
        percent = _PERCENTS[stage_index(stage)]
        least, most = least * 100 // percent, (most * 100 + 99) // percent
    return least, most
