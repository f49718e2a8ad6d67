"""The cartridge's structs and numbers, as cartridge/src/state.h and world.h declare them."""

from ctypes import LittleEndianStructure, c_char, c_uint8, c_uint16, sizeof
from enum import IntEnum
from typing import Any

from pokegym.emulators import Console, Memory

STATE_ADDRESS = {Console.GAME_BOY: 0xC000, Console.GBA: 0x0300_0000}
STATE_SIGNATURE = b"FERNWICK"
WORLD_SIGNATURE = b"PRACTICE WORLD\0"
VISITED_FLAGS = 8  # the event flag of having been on a map is this plus its number


class MapId(IntEnum):
    """The maps."""

    BEDROOM = 1
    HOUSE = 2
    TOWN = 3
    LAB = 4
    CLINIC = 5
    ROUTE = 6
    GYM = 7


class Event(IntEnum):
    """The numbers of the event flags."""

    MET_MUM = 0
    GOT_STARTER = 1
    WON_BATTLE = 2
    CAUGHT_ONE = 3
    GOT_BADGE = 4


class Scene(IntEnum):
    """Which part of the program is running."""

    TITLE = 0
    FIELD = 1
    SCRIPT = 2
    BATTLE = 3


def _struct(*fields: str | tuple[str, Any]) -> type[LittleEndianStructure]:
    """Declares a struct; a string lists the names of single bytes."""
    members: list[tuple[str, Any]] = []
    for field in fields:
        members += [(n, c_uint8) for n in field.split()] if isinstance(field, str) else [field]
    return type("Struct", (LittleEndianStructure,), {"_fields_": members})


def text(letters: bytes) -> str:
    """Returns a string of the game, which is ASCII."""
    return letters.decode("ascii", "replace")


_Name = c_char * 12
_NAME = ("name", _Name)

_Actor = _struct("present x y facing stride")
Creature = _struct(
    "species level hp max_hp attack defense speed experience",
    ("moves", c_uint8 * 4),
    ("pp", c_uint8 * 4),
)
State = _struct(
    ("signature", c_char * 8),
    ("random", c_uint8 * 4),
    ("money", c_uint16),
    "frames seconds minutes hours scene listening events visited seen owned",
    ("bag", c_uint8 * 3),
    "party_count",
    ("party", Creature * 4),
    "map",
    ("player", _Actor),
    ("people", _Actor * 4),
    "trainer slot foes_waiting",
    ("foe", Creature),
    ("text", c_char * 19 * 2),
    "menu entry_count cursor",
    ("entries", _Name * 4),
)


class StateView:
    """The fields of `State` in memory. Each is read only when it is asked for."""

    def __init__(self, memory: Memory, address: int) -> None:
        self._memory, self._address = memory, address

    def __getattr__(self, name: str) -> Any:
        field, state = getattr(State, name), bytearray(sizeof(State))
        data = self._memory.read(self._address + field.offset, field.size)
        state[field.offset : field.offset + field.size] = data
        return getattr(State.from_buffer(state), name)


_Map = _struct(
    _NAME,
    "width height outdoors north south",
    ("warps", _struct("x y press to_map to_x to_y") * 4),
    ("signs", _struct("x y script") * 2),
    ("people", _struct("job x y facing range gone_after species script sprite palette", _NAME) * 4),
    ("rows", c_char * 16 * 16),
)
_Species = _struct(
    _NAME,
    "type hp attack defense speed portrait",
    ("moves", c_uint8 * 4),
    ("learnt_at", c_uint8 * 4),
)
Tables = _struct(
    ("signature", c_char * 16),
    ("types", _Name * 5),
    ("chart", c_uint8 * 5 * 5),
    ("species", _Species * 7),
    ("moves", _struct(_NAME, "type power accuracy pp") * 12),
    ("items", _struct(_NAME, "price heals") * 3),
    ("tiles", _struct("letter ground pattern palette") * 24),
    ("maps", _Map * 8),
)
