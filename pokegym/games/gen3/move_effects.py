"""What moves do, by the number of their effect in the move table."""

from pokegym.games.tables import MoveEffect

_NUMBERS = {
    MoveEffect.HIGH_CRITICAL: (43, 200, 209),
    MoveEffect.NEVER_MISSES: (17, 78),
    MoveEffect.TWO_HITS: (44, 77),
    MoveEffect.MANY_HITS: (29,),
    MoveEffect.FIXED_DAMAGE: (41, 130),
    MoveEffect.LEVEL_DAMAGE: (87,),
    MoveEffect.HALVES_HP: (40,),
    MoveEffect.ONE_HIT_KO: (38,),
    MoveEffect.CHARGES: (39, 75, 145, 151),
    MoveEffect.HIDES: (155,),
    MoveEffect.RECHARGES: (80,),
    MoveEffect.RECOIL: (48, 198),
    MoveEffect.DRAINS: (3,),
    MoveEffect.EXPLODES: (7,),
    MoveEffect.RAMPAGES: (27, 117, 159),
    MoveEffect.TRAPS: (42,),
    MoveEffect.NEEDS_SLEEP: (8,),
    # Psywave, Flail, Magnitude, Facade, Smelling Salt, Endeavor, Eruption
    MoveEffect.VARIABLE: (88, 99, 126, 169, 171, 189, 190),
    MoveEffect.CONDITIONAL: (
        *(26, 89, 144, 185),  # Bide, Counter, Mirror Coat, Revenge
        *(92, 158, 161, 170),  # Snore, Fake Out, Spit Up, Focus Punch
        *(101, 148),  # False Swipe, Future Sight
        *(104, 119, 122, 154),  # Triple Kick, Fury Cutter, Present, Beat Up
        *(121, 123, 135, 196),  # Return, Frustration, Hidden Power, Low Kick
    ),
}
MOVE_EFFECTS = {number: effect for effect, numbers in _NUMBERS.items() for number in numbers}
