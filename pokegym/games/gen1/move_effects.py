"""What moves do. The table numbers most effects, and the battle's code singles out a few moves."""

from pokegym.games.damage import PSYWAVE
from pokegym.games.tables import MoveEffect

_COUNTER, _QUICK_ATTACK = 68, 98
PRIORITIES = {_COUNTER: -1, _QUICK_ATTACK: 1}

_BY_NUMBER = {
    0x03: MoveEffect.DRAINS,
    0x07: MoveEffect.EXPLODES,
    0x08: MoveEffect.NEEDS_SLEEP,
    0x11: MoveEffect.NEVER_MISSES,
    0x1A: MoveEffect.CONDITIONAL,  # Bide
    0x1B: MoveEffect.RAMPAGES,
    0x1D: MoveEffect.MANY_HITS,
    0x26: MoveEffect.ONE_HIT_KO,
    0x27: MoveEffect.CHARGES,
    0x28: MoveEffect.HALVES_HP,
    0x29: MoveEffect.FIXED_DAMAGE,
    0x2A: MoveEffect.TRAPS,
    0x2B: MoveEffect.HIDES,
    0x2C: MoveEffect.TWO_HITS,
    0x30: MoveEffect.RECOIL,
    0x4D: MoveEffect.TWO_HITS,  # Twineedle
    0x50: MoveEffect.RECHARGES,
    0x51: MoveEffect.RAMPAGES,  # Rage
}
_BY_MOVE = {
    # Karate Chop, Razor Leaf, Crabhammer, Slash
    **dict.fromkeys((2, 75, 152, 163), MoveEffect.HIGH_CRITICAL),
    **dict.fromkeys((69, 101), MoveEffect.LEVEL_DAMAGE),  # Seismic Toss, Night Shade
    91: MoveEffect.HIDES,  # Dig
    _COUNTER: MoveEffect.CONDITIONAL,
    PSYWAVE: MoveEffect.VARIABLE,
}


def move_effect(move_id: int, number: int) -> MoveEffect:
    """Returns a move's effect, given the number of it in the move table."""
    return _BY_MOVE.get(move_id) or _BY_NUMBER.get(number, MoveEffect.PLAIN)
