"""What each item does: medicines by the ROM's table, and the others by their numbers."""

from collections.abc import Sequence

from pokegym.emulators import Memory
from pokegym.games.parts import ItemKind, Status
from pokegym.games.tables import ALL, ItemData, ItemEffect

TM_CASE, BERRY_POUCH = 3, 4  # pockets

_POCKET_KINDS = {2: ItemKind.KEY, 3: ItemKind.BALL}
_KINDS = {
    **dict.fromkeys((13, *range(19, 23), *range(26, 32), 44, 139, 142), ItemKind.POTION),
    **dict.fromkeys((*range(14, 19), *range(23, 26), *range(32, 39), 45), ItemKind.CURE),
    **dict.fromkeys((*range(133, 139), 141), ItemKind.CURE),  # berries
}
_FIRST_MACHINE = 289
_IN_TABLE = range(13, 143)
_SACRED_ASH = 45  # revives the whole party, which no `ItemEffect` describes
_OWN_EFFECTS = {
    **dict.fromkeys(range(1, 13), (ItemEffect.CATCH, 0)),
    **dict.fromkeys(range(73, 80), (ItemEffect.BOOST, 0)),
    **dict.fromkeys((80, 81), (ItemEffect.FLEE, 0)),
    **{n: (ItemEffect.REPEL, steps) for n, steps in ((83, 200), (84, 250), (86, 100))},
    85: (ItemEffect.ESCAPE, 0),
    **dict.fromkeys((260, 261, 361, 362, 363, 366, 372), (ItemEffect.SHOW, 0)),
    **dict.fromkeys((262, 263, 264), (ItemEffect.FISH, 0)),
    350: (ItemEffect.WAKE, 0),
    360: (ItemEffect.BICYCLE, 0),
    364: (ItemEffect.OPEN, TM_CASE),
    365: (ItemEffect.OPEN, BERRY_POUCH),
}

# Bits of the three bytes of flags in an entry of the table. Its amount follows them.
_CURES = {
    0x02: Status.PARALYZED,
    0x04: Status.FROZEN,
    0x08: Status.BURNED,
    0x10: Status.POISONED,
    0x20: Status.ASLEEP,
    0x4000: Status.FAINTED,
}
_REVIVES, _RESTORES_HP = 0x4000, 0x0400
_EFFECTS = {  # the first that has a bit set counts
    ItemEffect.RAISE_LEVEL: 0x40,
    ItemEffect.EVOLVE: 0x8000,
    ItemEffect.RAISE_PP: 0x102000,
    ItemEffect.RAISE_STAT: 0x0F0300,
    ItemEffect.RESTORE_MOVE: 0x1000,
    ItemEffect.RESTORE_MOVES: 0x0800,
    ItemEffect.HEAL: 0x443E,
}
_ALL_HP, _ALL_PP = 0xFF, 0x7F


def item_data(
    rom: Memory,
    table: int,
    machines: Sequence[int],
    number: int,
    name: str,
    price: int,
    hold_effect: int,
    pocket: int,
) -> ItemData:
    """Returns an item, given the table of medicines, the moves of the TMs and its own entry."""
    kind = _POCKET_KINDS.get(pocket) or _KINDS.get(number, ItemKind.OTHER)
    item = ItemData(name, kind, price, holdable=bool(hold_effect))
    if number in _OWN_EFFECTS:
        return item._replace(effect=_OWN_EFFECTS[number][0], amount=_OWN_EFFECTS[number][1])
    if 0 <= number - _FIRST_MACHINE < len(machines):
        return item._replace(effect=ItemEffect.TEACH, move=machines[number - _FIRST_MACHINE])
    if number not in _IN_TABLE or number == _SACRED_ASH:
        return item
    entry = rom.read(rom.u32(table + 4 * (number - _IN_TABLE.start)), 7)
    flags, amount = int.from_bytes(entry[3:6], "little"), entry[6]
    effect = next((each for each, mask in _EFFECTS.items() if flags & mask), ItemEffect.NONE)
    if effect in (ItemEffect.RESTORE_MOVE, ItemEffect.RESTORE_MOVES):
        return item._replace(effect=effect, amount=ALL if amount == _ALL_PP else amount)
    if effect is not ItemEffect.HEAL:
        return item._replace(effect=effect)
    heals = flags & (_RESTORES_HP | _REVIVES) == _RESTORES_HP
    cures = frozenset(status for mask, status in _CURES.items() if flags & mask)
    return item._replace(
        effect=effect, amount=heals * (ALL if amount == _ALL_HP else amount), cures=cures
    )
