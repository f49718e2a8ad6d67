"""Whether a battery save is of FireRed or LeafGreen. The games check only its sums."""

from struct import Struct

from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.saves.identify import SECTOR_SIGNATURE, SECTOR_SIZE, is_gba_save

_SECTORS = 14  # of each of the two slots, which the game writes in turn
_SLOT_SIZE = _SECTORS * SECTOR_SIZE
_FOOTER = Struct("<4084xH2x4sI")  # the sector's part of the save, signature, number of the save
_HALF_CHIP = 0x10000  # bytes
_GAME_CODE = slice(0xAC, 0xB0)  # in part 0: 1 here, 0 in Ruby and Sapphire, a key in Emerald
_NAME_END = slice(6, 8)  # in part 0: the Japanese games leave it zero
_MAP = slice(4, 6)  # in part 1
_WHOLE_SAVE = "Give the whole save, of 128 KiB"


def mismatch(save: bytes) -> str | None:
    """Returns `Game.battery_mismatch`."""
    if not is_gba_save(save):
        return "a battery save that is blank, or of another game than FireRed or LeafGreen"
    slots = [(*found, slot) for slot in (0, 1) if (found := _slot(save, slot))]
    if not slots:
        return f"a battery save that is damaged or cut short. {_WHOLE_SAVE}"
    number, parts, slot = max(slots, key=lambda each: each[0])
    if (code := int.from_bytes(parts[0][_GAME_CODE], "little")) != 1:
        return f"a battery save of {'Emerald' if code else 'Ruby or Sapphire'}, not supported here"
    if not any(parts[0][_NAME_END]):
        return "a battery save of the Japanese FireRed or LeafGreen, not supported here"
    if int.from_bytes(parts[1][_MAP]) not in MAP_NAMES:
        return "a battery save of an altered FireRed or LeafGreen, not supported here"
    if len(save) < _HALF_CHIP or number % 2 != slot:  # the game would read the other slot, and hang
        return f"one slot of a FireRed or LeafGreen battery save, which has two. {_WHOLE_SAVE}"
    return None


def _slot(save: bytes, slot: int) -> tuple[int, dict[int, bytes]] | None:
    """Returns the number of a slot's save and its parts, if they are all there."""
    number, parts = 0, {}
    for start in range(slot * _SLOT_SIZE, (slot + 1) * _SLOT_SIZE, SECTOR_SIZE):
        sector = save[start : start + SECTOR_SIZE].ljust(SECTOR_SIZE, b"\xff")
        part, signature, number = _FOOTER.unpack(sector)
        if signature == SECTOR_SIGNATURE:
            parts[part] = sector
    return (number, parts) if parts.keys() == set(range(_SECTORS)) else None
