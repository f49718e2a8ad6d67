"""What each item does. The ROM has no table of it: each effect is a routine."""

from typing import Any

from pokegym.games.parts import Status
from pokegym.games.tables import ALL, ItemEffect

_AILMENTS = (Status.POISONED, Status.BURNED, Status.FROZEN, Status.ASLEEP, Status.PARALYZED)
_HP = {17: ALL, 18: 200, 19: 50, 20: 20, 60: 50, 61: 60, 62: 80}
_PLAIN = {
    ItemEffect.CATCH: (1, 2, 3, 4, 8),
    ItemEffect.SHOW: (5, 9, 69, 71),
    ItemEffect.BICYCLE: (6,),
    ItemEffect.EVOLVE: (10, 32, 33, 34, 47),
    ItemEffect.ESCAPE: (29,),
    ItemEffect.RAISE_STAT: range(35, 40),
    ItemEffect.RAISE_LEVEL: (40,),
    ItemEffect.BOOST: (46, 55, 58, 65, 66, 67, 68),
    ItemEffect.FLEE: (51,),
    ItemEffect.WAKE: (73,),
    ItemEffect.FISH: (76, 77, 78),
    ItemEffect.RAISE_PP: (79,),
}

# The `effect`, `amount` and `cures` of an `ItemData`, by the item's number.
EFFECTS: dict[int, tuple[Any, ...]] = {
    **{number: (effect,) for effect, numbers in _PLAIN.items() for number in numbers},
    **{number: (ItemEffect.HEAL, amount) for number, amount in _HP.items()},
    **{n: (ItemEffect.HEAL, 0, frozenset([status])) for n, status in enumerate(_AILMENTS, 11)},
    16: (ItemEffect.HEAL, ALL, frozenset(_AILMENTS)),
    52: (ItemEffect.HEAL, 0, frozenset(_AILMENTS)),
    **dict.fromkeys((53, 54), (ItemEffect.HEAL, 0, frozenset([Status.FAINTED]))),
    **{n: (ItemEffect.REPEL, steps) for n, steps in ((30, 100), (56, 200), (57, 250))},
    80: (ItemEffect.RESTORE_MOVE, 10),
    81: (ItemEffect.RESTORE_MOVE, ALL),
    82: (ItemEffect.RESTORE_MOVES, 10),
    83: (ItemEffect.RESTORE_MOVES, ALL),
}
