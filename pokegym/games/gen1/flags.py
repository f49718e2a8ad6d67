"""`GameState.world_flags`: the event flags, and after them what else shapes the maps."""

from types import ModuleType

from pokegym.games.gen1.map_names import MAP_IDS

EVENT_BYTES = 320
IN_SAFARI_ZONE = 591

HIDDEN = 8 * EVENT_BYTES  # the first of 256 bits that each hide a person
GAVE_DRINK = HIDDEN + 256
GOT_LAPRAS = GAVE_DRINK + 1
LIFT_EXIT = GOT_LAPRAS + 1  # in a lift: a set bit, then a byte each for a warp's number and its map
LIFT_BITS = 0x1FFFF << LIFT_EXIT
LIFTS = {  # and the name of the address of each one's floors
    MAP_IDS["Rocket Hideout Elevator"]: "HIDEOUT_FLOORS",
    MAP_IDS["Silph Co. Elevator"]: "SILPH_FLOORS",
    MAP_IDS["Celadon Dept. Store Elevator"]: "STORE_FLOORS",
}

_GAVE_DRINK = 0x40  # in STATUS_1
_GOT_LAPRAS = 0x01  # in STATUS_4


def world_flags(at: ModuleType, ram: bytes, event_flags: int) -> int:
    """Returns them."""
    hidden = int.from_bytes(ram[at.HIDDEN_FLAGS : at.HIDDEN_FLAGS_END], "little")
    flags = event_flags | hidden << HIDDEN | bool(ram[at.STATUS_1] & _GAVE_DRINK) << GAVE_DRINK
    flags |= bool(ram[at.STATUS_4] & _GOT_LAPRAS) << GOT_LAPRAS
    return flags | to_floor(ram[at.WARPS + 2], ram[at.WARPS + 3]) if ram[at.MAP] in LIFTS else flags


def to_floor(warp: int, map_id: int) -> int:
    """Returns the bits of a lift whose door leads to a warp of a map."""
    return (map_id << 9 | warp << 1 | 1) << LIFT_EXIT


def lift_exit(flags: int) -> tuple[int, int] | None:
    """Returns the map and the warp that a lift's door leads to, if the flags say."""
    number = flags >> LIFT_EXIT
    return (number >> 9 & 0xFF, number >> 1 & 0xFF) if number & 1 else None
