"""The third generation's damage formula.

Left out, besides what `World.damage` names: Substitute, and the boosts that the state does not
show, such as those of an activated Flash Fire, of Charge and of Rollout's later turns.
"""

from collections.abc import Mapping
from operator import attrgetter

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
from pokegym.games.parts import Condition, Pokemon, Status
from pokegym.games.tables import MoveData, MoveEffect

_ACCURACY_PERCENTS = (33, 36, 43, 50, 60, 75, 100, 133, 166, 200, 233, 266, 300)  # by stage
_CRITICAL_ODDS = (16, 8, 4, 3)  # one in so many, by stage
_LEAST_ROLL = 85  # percent
_ATTACK_BADGE, _DEFENSE_BADGE = "Boulder", "Soul"
_SPEED_BADGE, _SPECIAL_BADGE = "Thunder", "Volcano"
_HEALTHY = (Status.OK, Status.FAINTED)

# Moves
_SKY_ATTACK, _STRUGGLE, _SNORE, _FALSE_SWIPE = 143, 165, 173, 206
_FACADE, _SMELLING_SALT, _BRICK_BREAK, _ENDEAVOR = 263, 265, 280, 283
_FLAILS, _ERUPTIONS = (175, 179), (284, 323)
_SOUNDS = (_SNORE, 253, 304)  # Uproar, Hyper Voice
# Counter, Bide, Mirror Coat, Future Sight, Spit Up, Doom Desire
_UNPREDICTABLE = frozenset((68, 117, 243, 248, 255, 353))
_POWERS = {  # equally likely ones, where chance or something hidden decides
    67: (20, 40, 60, 80, 100, 120),  # Low Kick, by weight
    167: (47,),  # Triple Kick: the mean of all kicks
    **dict.fromkeys((216, 218), (1, 26, 51, 77, 102)),  # Return and Frustration, by friendship
    217: (40, 40, 40, 40, 80, 80, 80, 120),  # Present, unless it heals
    222: (10, *(30, 110) * 2, *(50, 90) * 4, *(70,) * 6, 150),  # Magnitude
    237: (30, 50, 70),  # Hidden Power, taken as a normal move
}
_FLAIL_POWERS = ((1, 200), (4, 150), (9, 100), (16, 80), (32, 40), (48, 20))  # up to 48ths of HP

# Abilities
_IMMUNITIES = {
    "LEVITATE": "ground",
    "VOLT ABSORB": "electric",
    "WATER ABSORB": "water",
    "FLASH FIRE": "fire",
}
_LOW_HP_BOOSTS = {"OVERGROW": "grass", "BLAZE": "fire", "TORRENT": "water", "SWARM": "bug"}
_ARMORS = ("BATTLE ARMOR", "SHELL ARMOR")

_MEAN = attrgetter("mean")

Abilities = tuple[str | None, str | None]  # the attacker's and the defender's


def damage(
    chart: Matchups,
    species_abilities: Mapping[int, tuple[str, ...]],
    attacker: Pokemon,
    defender: Pokemon,
    move: MoveData,
    badges: tuple[Badges, Badges],
) -> Damage:
    """Returns `World.damage`, given the abilities of each species and the badges of both sides."""
    if not move.power or move.id in _UNPREDICTABLE or not can_hurt(attacker, defender, move):
        return NO_DAMAGE
    factors = [tenths for kind, tenths in chart.get(move.type, ()) if kind in defender.types]
    if move.id == _STRUGGLE:
        factors = []

    def possible(it: Pokemon) -> tuple[str | None, ...]:
        return (it.ability,) if it.ability else species_abilities.get(it.dex_number) or (None,)

    found = []
    for ours in possible(attacker):
        each = [
            _damage(attacker, defender, move, factors, (ours, theirs), badges)
            for theirs in possible(defender)
        ]
        found.append(each[0] if each[0] == each[-1] else min(each, key=_MEAN))
    return found[0] if found[0] == found[-1] else max(found, key=_MEAN)


def speed(pokemon: Pokemon, badges: Badges) -> int:
    """Returns `World.speed`."""
    points = _boosted(_staged(pokemon.stats.speed, pokemon.stages.speed), _SPEED_BADGE, badges)
    return points // 4 if pokemon.status is Status.PARALYZED else points


def _damage(
    attacker: Pokemon,
    defender: Pokemon,
    move: MoveData,
    factors: list[int],
    abilities: Abilities,
    badges: tuple[Badges, Badges],
) -> Damage:
    if 0 in factors or _fails(attacker, defender, move, factors, abilities):
        return NO_DAMAGE
    if move.effect is MoveEffect.ONE_HIT_KO:
        percent = round(move.accuracy * 100) - 1 + attacker.level - defender.level
        return rolled(move, min(percent / 100, 1.0), (defender.max_hp,))
    accuracy = _accuracy(attacker, defender, move, abilities[0])
    if points := set_points(attacker, defender, move):
        return rolled(move, accuracy, (points,))
    if move.id == PSYWAVE:
        return rolled(move, accuracy, tuple(attacker.level * n // 10 for n in range(5, 16)))
    if move.id == _ENDEAVOR:
        return rolled(move, accuracy, (max(defender.hp - attacker.hp, 0),))

    special = move.type in SPECIAL_TYPES
    attack, defense = _stats(attacker, defender, move, abilities, badges)
    up, down = attacker.stages.attack, defender.stages.defense
    if special:
        up, down = attacker.stages.special_attack, defender.stages.special_defense
    burned = not special and attacker.status is Status.BURNED and abilities[0] != "GUTS"
    screen = Condition.LIGHT_SCREEN if special else Condition.REFLECT
    screened = screen in defender.conditions and move.id != _BRICK_BREAK
    same_type = move.type in attacker.types and move.id != _STRUGGLE
    powers, multiple = _powers(attacker, move, abilities[0]), _multiple(attacker, defender, move)

    def rolls(attack: int, defense: int, halvings: int, multiple: int) -> Rolls:
        found: Rolls = ()
        for power in powers:
            points = base_points(attacker.level, power, attack, defense) >> halvings
            points = ((points if special else points or 1) + 2) * multiple
            if same_type:
                points += points // 2
            for tenths in factors:
                points = points * tenths // 10 or 1
            found += spread(points, _LEAST_ROLL, 100)
        if move.id == _FALSE_SWIPE:
            return tuple(min(each, max(defender.hp - 1, 0)) for each in found)
        return found if len(powers) == 1 else tuple(sorted(found))

    ordinary = rolls(_staged(attack, up), _staged(defense, down), burned + screened, multiple)
    if abilities[1] in _ARMORS:
        return rolled(move, accuracy, ordinary)
    # A critical hit ignores screens, and the stages that would weaken it.
    attack, defense = _staged(attack, max(up, 0)), _staged(defense, min(down, 0))
    stage = 2 * (Condition.FOCUSED in attacker.conditions)
    stage += move.effect is MoveEffect.HIGH_CRITICAL or move.id == _SKY_ATTACK
    critical = rolls(attack, defense, burned, 2 * multiple)
    return rolled(move, accuracy, ordinary, critical, 1 / _CRITICAL_ODDS[stage])


def _fails(
    attacker: Pokemon, defender: Pokemon, move: MoveData, factors: list[int], abilities: Abilities
) -> bool:
    ability = abilities[1] or ""
    if _IMMUNITIES.get(ability) == move.type:
        return ability != "FLASH FIRE" or defender.status is not Status.FROZEN
    if ability == "WONDER GUARD" and move.id != _STRUGGLE and min(factors, default=0) <= 10:
        return True
    if move.effect is MoveEffect.ONE_HIT_KO:
        return ability == "STURDY" or attacker.level < defender.level
    if move.effect is MoveEffect.EXPLODES:
        return "DAMP" in abilities
    if move.id == _SNORE and attacker.status is not Status.ASLEEP:
        return True
    return ability == "SOUNDPROOF" and move.id in _SOUNDS


def _accuracy(attacker: Pokemon, defender: Pokemon, move: MoveData, ability: str | None) -> float:
    if move.effect is MoveEffect.NEVER_MISSES:
        return 1.0
    percent = round(move.accuracy * 100)
    if stage := attacker.stages.accuracy - defender.stages.evasion:
        percent = percent * _ACCURACY_PERCENTS[stage_index(stage)] // 100
    if ability == "COMPOUNDEYES":
        percent = percent * 130 // 100
    elif ability == "HUSTLE" and move.type not in SPECIAL_TYPES:
        percent = percent * 80 // 100
    return min(percent / 100, 1.0)


def _stats(
    attacker: Pokemon,
    defender: Pokemon,
    move: MoveData,
    abilities: Abilities,
    badges: tuple[Badges, Badges],
) -> tuple[int, int]:
    """Returns the attacking and the defending stat, before their stages."""
    ours, theirs = abilities
    if move.type in SPECIAL_TYPES:
        attack = _boosted(attacker.stats.special_attack, _SPECIAL_BADGE, badges[0])
        if theirs == "THICK FAT" and move.type in ("fire", "ice"):
            attack //= 2
        return attack, _boosted(defender.stats.special_defense, _SPECIAL_BADGE, badges[1])
    attack = attacker.stats.attack * (2 if ours in ("HUGE POWER", "PURE POWER") else 1)
    attack = _boosted(attack, _ATTACK_BADGE, badges[0])
    if ours == "HUSTLE" or (ours == "GUTS" and attacker.status not in _HEALTHY):
        attack += attack // 2
    defense = _boosted(defender.stats.defense, _DEFENSE_BADGE, badges[1])
    if theirs == "MARVEL SCALE" and defender.status not in _HEALTHY:
        defense += defense // 2
    return attack, defense // 2 if move.effect is MoveEffect.EXPLODES else defense


def _powers(attacker: Pokemon, move: MoveData, ability: str | None) -> tuple[int, ...]:
    """Returns the powers that a move may have, which are equally likely."""
    power, hp, max_hp = move.power, attacker.hp, max(attacker.max_hp, 1)
    if move.id in _FLAILS:
        power = next((each for most, each in _FLAIL_POWERS if hp * 48 // max_hp <= most), power)
    elif move.id in _ERUPTIONS:
        power = max(power * hp // max_hp, 1)
    if hp <= max_hp // 3 and _LOW_HP_BOOSTS.get(ability or "") == move.type:
        power += power // 2
    return _POWERS.get(move.id) or (power,)


def _multiple(attacker: Pokemon, defender: Pokemon, move: MoveData) -> int:
    """Returns 2 where a status doubles the move's damage, and otherwise 1."""
    if move.id == _FACADE:
        return 1 + (attacker.status in (Status.POISONED, Status.BURNED, Status.PARALYZED))
    return 1 + (move.id == _SMELLING_SALT and defender.status is Status.PARALYZED)


def _staged(stat: int, stage: int) -> int:
    return stat * (2 + stage) // 2 if stage >= 0 else stat * 2 // (2 - stage)


def _boosted(stat: int, badge: str, badges: Badges) -> int:
    return stat * 110 // 100 if badge in badges else stat
