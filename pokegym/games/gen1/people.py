"""What each of a map's sprites is, and what talking to it does."""

from struct import Struct

from pokegym.games.gen1.flags import EVENT_BYTES
from pokegym.games.gen1.map_headers import MapHeader, Sprite, byte_list
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.tables import Tables, follow
from pokegym.games.world import Job, Person

# fmt: off
_PICTURES = (
    "person", "boy", "rival", "Professor Oak", "youngster", "Pokémon", "young woman", "young man",
    "little girl", "bird Pokémon", "man", "old man", "student", "girl", "hiker", "woman",
    "gentleman", "Daisy", "biker", "sailor", "cook", "shopkeeper", "Mr. Fuji", "Giovanni",
    "Rocket", "channeler", "waiter", "office worker", "woman", "girl", "Lance", "scientist",
    "scientist", "rocker", "swimmer", "park worker", "gym guide", "old man", "clerk", "angler",
    "old woman", "nurse", "receptionist", "president", "office worker", "warden", "captain",
    "fisher", "Koga", "guard", "guard", "mom", "man", "little boy", "boy", "boy", "Pokémon",
    "Agatha", "Bruno", "Lorelei", "Pokémon", "ball", "fossil", "boulder", "paper", "book",
    "clipboard", "sleeping Pokémon", "amber", "amber", "old man", "old man", "old man",
)
# fmt: on
_OBSTACLES = ("boulder", "sleeping Pokémon")
_JOBS_BY_SCRIPT = {0xFF: Job.HEALER, 0xFE: Job.CLERK}  # by its first byte
_VIRIDIAN_MART = MAP_IDS["Viridian Mart"]
_LAB = MAP_IDS["Oak's Lab"]
_JOBS_BY_PLACE = {
    (_LAB, 1): Job.TALK,  # the rival is listed as a trainer, but starts his battle himself
    (_LAB, 2): Job.STARTER,
    (_LAB, 3): Job.STARTER,
    (_LAB, 4): Job.STARTER,
    (_VIRIDIAN_MART, 1): Job.CLERK,  # he gets a shop's script after the parcel
}
_LOADS_HEADER, _HEADER = b"\x08\x21", Struct("<BxH")
_STARTER_SPECIES = 12  # bytes into a starter's script


def people(rom: bytes, layout: MapHeader, tables: Tables) -> tuple[Person, ...]:
    """Returns everyone who can appear on a map."""
    found = []
    for number, sprite in enumerate(layout.sprites, 1):
        job = _JOBS_BY_PLACE.get((layout.id, number)) or _job(rom, sprite)
        name = _PICTURES[sprite.picture]
        if job is Job.STARTER:
            name = tables.species[rom[sprite.script + _STARTER_SPECIES]].name
        found.append(Person(number, sprite.x, sprite.y, sprite.facing, job, name, sprite.wanders))
    return tuple(found)


def shops(rom: bytes, layout: MapHeader, tables: Tables) -> dict[int, tuple[int, ...]]:
    """Returns `Map.shops`. A clerk's script is its mark, a count, and the items."""
    scripts = {number: sprite.script for number, sprite in enumerate(layout.sprites, 1)}
    if layout.id == _VIRIDIAN_MART:
        scripts[1] = tables.addresses.VIRIDIAN_STOCK
    return {
        number: byte_list(rom, script + 2)
        for number, script in scripts.items()
        if _JOBS_BY_SCRIPT.get(rom[script]) is Job.CLERK
    }


def trainers(rom: bytes, layout: MapHeader, tables: Tables) -> dict[int, int]:
    """Returns `Map.trainers`. A trainer's script loads a header, with a bit and its address."""
    at, flags = tables.addresses, {}
    for number, sprite in enumerate(layout.sprites, 1):
        if sprite.fights and not sprite.is_wild and rom.startswith(_LOADS_HEADER, sprite.script):
            bit, address = _HEADER.unpack_from(rom, follow(rom, sprite.script + len(_LOADS_HEADER)))
            if 0 <= (byte := address - at.WORK_RAM - at.EVENT_FLAGS) < EVENT_BYTES:
                flags[number] = 8 * byte + bit
    return flags


def _job(rom: bytes, sprite: Sprite) -> Job:
    if sprite.fights:
        return Job.TRAINER
    if sprite.holds_item:
        return Job.ITEM
    if _PICTURES[sprite.picture] in _OBSTACLES:
        return Job.OBSTACLE
    return _JOBS_BY_SCRIPT.get(rom[sprite.script], Job.TALK)
