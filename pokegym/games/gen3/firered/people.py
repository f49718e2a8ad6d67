"""People and objects, from a map's templates and from the few that the game has spawned."""

import re
from dataclasses import replace
from itertools import takewhile

from pokegym.games.decoding import memoized
from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.cartridge import Cartridge
from pokegym.games.gen3.firered.map_names import OAKS_LAB
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.map_headers import TEMPLATE
from pokegym.games.gen3.scripts import FIRST_TRAINER_FLAG
from pokegym.games.gen3.world import MARGIN
from pokegym.games.world import Direction, Job, Person

NURSE = 64
BALL = 92
BOULDER = 97

_SNORLAX = 109
_MOST_WARES = 32
_OBJECTS, _OBJECT_SIZE = 16, 36
# Offsets in an object
_SPRITE, _ID, _MAP_NUMBER, _MAP_GROUP, _X, _Y, _FACING = 5, 8, 9, 10, 0x10, 0x12, 0x18
_PLAYER_OBJECT = Ram.gPlayerAvatar + 5
_DIRECTIONS = {1: Direction.DOWN, 2: Direction.UP, 3: Direction.LEFT, 4: Direction.RIGHT}

# The way that each habit of movement faces at first
_FIRST_FACINGS = "DDDUDLRUDLRDDDLUUDDDDUDDDUDLRURDLULDRLURDRULDUDLRUDLRUDLRDDUDLRDDULRDULRDULR"
_INITIALS = {direction.name[0]: direction for direction in Direction}
_WANDERING_HABITS = frozenset((*range(2, 7), *range(0x19, 0x39), 0x50))

_TRAINER_SPRITES = frozenset((74, 75, 77, *range(79, 88)))  # gym leaders and the Elite Four
_SPRITE_JOBS = {NURSE: Job.HEALER, BALL: Job.ITEM, **dict.fromkeys((95, 96, 97), Job.OBSTACLE)}
_SPRITE_NAMES = {
    **dict.fromkeys((16, 18, 19, 20, 21, 36, 38, 39, 51), "boy"),
    **dict.fromkeys((17, 22, 24, 37, 40), "girl"),
    **dict.fromkeys((25, 26, 27, 30, 41, 47, 52, 53, 54, 61), "man"),
    **dict.fromkeys((23, 28, 29, 31, 42, 48, 58), "woman"),
    **dict.fromkeys((32, 33, 34), "old man"),
    **dict.fromkeys(range(43, 47), "swimmer"),
    **dict.fromkeys((49, 50), "Team Rocket member"),
    **dict.fromkeys((65, 66), "receptionist"),
    **dict.fromkeys(range(102, 106), "sign"),
    **dict.fromkeys(range(109, 151), "Pokémon"),
    _SNORLAX: "sleeping Pokémon",
    **dict.fromkeys((108, 151), "ship"),
    **dict.fromkeys((99, 100, 101, 106, 107), "object"),
    **dict(enumerate(("scientist", "hiker", "fisher"), 55)),
    **dict(enumerate(("Professor Oak", "rival", "Bill", "Lance", "Agatha", "Daisy"), 71)),
    **dict(enumerate(("Lorelei", "Mr. Fuji", "Bruno", "Brock", "Misty", "Lt. Surge"), 77)),
    **dict(enumerate(("Erika", "Koga", "Sabrina", "Blaine", "Giovanni", "Mom", "Celio"), 83)),
    **dict(enumerate(("gym guide", "ball", "map", "Pokédex", "tree", "rock", "boulder"), 91)),
    35: "old woman",
    59: "chef",
    60: "guard",
    62: "sailor",
    63: "captain",
    98: "fossil",
    NURSE: "nurse",
    68: "clerk",
}

# What scripts begin with. A clerk stops the player, greets, and then opens a list of stock.
_SCRIPT_BYTES = 64
_BATTLES = re.compile(rb"\x5c")
_BATTLES_ALONE = re.compile(rb"\x5c[\x00-\x02](..)", re.DOTALL)
_SELLS = re.compile(rb"(?:\x6a|\x25\x87\x01).{,40}?\x66\x86(...\x08)", re.DOTALL)
_OFFERS_STARTER = re.compile(rb"\x6a\x5a\x16\x01\x40..\x16\x02\x40(..)", re.DOTALL)


def player_facing(bus: Bus) -> Direction:
    """Returns the way the player looks."""
    player = Ram.gObjectEvents + bus.u8(_PLAYER_OBJECT) * _OBJECT_SIZE
    return _DIRECTIONS.get(bus.u8(player + _FACING) & 15, Direction.DOWN)


def addressed_sprite(bus: Bus) -> int:
    """Returns the sprite of whoever the running script was started by talking to."""
    return bus.u8(Ram.gObjectEvents + bus.u8(Ram.gSelectedObjectEvent) * _OBJECT_SIZE + _SPRITE)


@memoized
def from_templates(
    cartridge: Cartridge, map_id: int, templates: bytes
) -> tuple[tuple[Person, int], ...]:
    """Returns everyone whom a map's templates can place, each with the flag that hides them."""
    return tuple(
        (
            Person(
                number,
                x,
                y,
                _INITIALS[_FIRST_FACINGS[habit : habit + 1] or "D"],
                *_job_and_name(cartridge, map_id, sprite, trainer, script),
                wanders=habit in _WANDERING_HABITS,
            ),
            flag,
        )
        for number, sprite, mirror, x, y, habit, trainer, script, flag in TEMPLATE.iter_unpack(
            templates
        )
        if number and not mirror
    )


def shops(cartridge: Cartridge, templates: bytes) -> dict[int, tuple[int, ...]]:
    """Returns `Map.shops`."""
    found = {}
    for number, *_, script, _ in TEMPLATE.iter_unpack(templates):
        if sale := _SELLS.match(cartridge.read(script, _SCRIPT_BYTES)):
            stock = int.from_bytes(sale[1], "little")
            found[number] = tuple(
                takewhile(bool, (cartridge.u16(stock + 2 * n) for n in range(_MOST_WARES)))
            )
    return found


def trainers(cartridge: Cartridge, templates: bytes) -> dict[int, int]:
    """Returns `Map.trainers`."""
    return {
        number: FIRST_TRAINER_FLAG + int.from_bytes(battle[1], "little")
        for number, _, mirror, *_, script, _ in TEMPLATE.iter_unpack(templates)
        if not mirror and (battle := _BATTLES_ALONE.match(cartridge.read(script, _SCRIPT_BYTES)))
    }


def object_owners(bus: Bus, map_id: int) -> bytes:
    """Returns the id of the person of this map that each object is or last was; 0 for others."""
    groups, numbers, ids = (
        bus.column(Ram.gObjectEvents + offset, _OBJECTS, _OBJECT_SIZE)
        for offset in (_MAP_GROUP, _MAP_NUMBER, _ID)
    )
    rows = zip(groups, numbers, ids, strict=True)
    return bytes(who if group << 8 | number == map_id else 0 for group, number, who in rows)


def spawned(bus: Bus, person: Person, owners: bytes) -> Person | None:
    """Returns a person where they stand now, if the game has spawned them."""
    for index in reversed(range(_OBJECTS)):
        start = Ram.gObjectEvents + index * _OBJECT_SIZE
        if owners[index] == person.id and bus.u8(start) & 1:
            x, y, way = (bus.u8(start + offset) for offset in (_X, _Y, _FACING))
            facing = _DIRECTIONS.get(way & 15, Direction.DOWN)
            return replace(person, x=x - MARGIN, y=y - MARGIN, facing=facing)
    return None


def _job_and_name(
    cartridge: Cartridge, map_id: int, sprite: int, trainer: int, script: int
) -> tuple[Job, str]:
    code, name = cartridge.read(script, _SCRIPT_BYTES), _SPRITE_NAMES.get(sprite, "person")
    if map_id == OAKS_LAB and (offer := _OFFERS_STARTER.match(code)):
        species = cartridge.species.get(int.from_bytes(offer[1], "little"))
        return Job.STARTER, species.name if species else name
    if (trainer and sprite != BOULDER) or sprite in _TRAINER_SPRITES or _BATTLES.match(code):
        return Job.TRAINER, name
    if _SELLS.match(code):
        return Job.CLERK, name
    return _SPRITE_JOBS.get(sprite, Job.TALK), name
