"""Base stats, learnsets, evolutions and wild Pokémon, as the ROM lists them."""

from collections.abc import Iterator
from struct import Struct, iter_unpack

from pokegym.games.gen1.tables import Tables, follow, machine_moves, rows
from pokegym.games.parts import Stats
from pokegym.games.tables import Encounter, Evolution, SpeciesData

# HP, attack, defense, speed, special, types, catch rate, first moves, a bit for each TM and HM
_BASE = Struct("<x5B2sB6x4sx7sx")
_MEW, _MAGIKARP = 151, 129
_BY_LEVEL, _BY_ITEM = 1, 2
_SLOTS = 10
_OLD_ROD_LEVEL = 5
_GOOD_ROD_SLOTS = 2


def read_species(rom: bytes, tables: Tables, dex_number: int) -> SpeciesData:
    """Returns `World.species`."""
    at = tables.addresses
    number = {each.dex_number: number for number, each in tables.species.items()}[dex_number]
    start = at.MEW_STATS if dex_number == _MEW else at.BASE_STATS + (dex_number - 1) * _BASE.size
    hp, *stats, special, types, catch_rate, first, machines = _BASE.unpack_from(rom, start)
    evolutions, offset = [], follow(rom, at.EVOLUTIONS + 2 * (number - 1))
    while method := rom[offset]:
        size = 4 if method == _BY_ITEM else 3
        value, into = rom[offset + 1], tables.species[rom[offset + size - 1]].dex_number
        by = {_BY_LEVEL: ("level", value, 0), _BY_ITEM: ("item", 0, value)}
        evolutions.append(Evolution(into, *by.get(method, ("trade", 0, 0))))
        offset += size
    later = rows(rom, offset + 1, 2, end=0)
    learnable = int.from_bytes(machines, "little")
    attack, defense, speed = stats
    return SpeciesData(
        name=tables.species[number].name,
        dex_number=dex_number,
        types=tuple(dict.fromkeys(tables.types[kind] for kind in types)),
        base_hp=hp,
        base_stats=Stats(attack, defense, speed, special, special),
        catch_rate=catch_rate,
        learnset=(*((1, move) for move in first if move), *((row[0], row[1]) for row in later)),
        machine_moves=frozenset(
            move for bit, move in enumerate(machine_moves(rom, at)) if learnable >> bit & 1
        ),
        evolutions=tuple(evolutions),
    )


def encounters(rom: bytes, tables: Tables, map_id: int, *, has_water: bool) -> Iterator[Encounter]:
    """Yields `Map.encounters`."""
    at = tables.addresses

    def slots(method: str, start: int, chances: list[float]) -> Iterator[Encounter]:
        pairs = iter_unpack("BB", rom[start : start + 2 * len(chances)])
        for (level, number), chance in zip(pairs, chances, strict=True):
            yield Encounter(method, tables.species[number].dex_number, level, level, chance)

    limits = [-1, *rom[at.SLOT_CHANCES : at.SLOT_CHANCES + 2 * _SLOTS : 2]]
    chances = [(limits[n + 1] - limits[n]) / 256 for n in range(_SLOTS)]
    offset = follow(rom, at.WILD_POKEMON + 2 * map_id)
    for method in "grass", "water":  # each is a rate, and its slots unless that is 0
        if rom[offset]:
            yield from slots(method, offset + 1, chances)
            offset += 2 * _SLOTS
        offset += 1
    if has_water:
        yield Encounter("old-rod", _MAGIKARP, _OLD_ROD_LEVEL, _OLD_ROD_LEVEL, 1.0)
        yield from slots("good-rod", at.GOOD_ROD, [1 / _GOOD_ROD_SLOTS] * _GOOD_ROD_SLOTS)
        for index, row in enumerate(rows(rom, at.SUPER_ROD, 3)):
            if row[0] == map_id:
                group = follow(rom, at.SUPER_ROD + 3 * index + 1)
                yield from slots("super-rod", group + 1, [1 / rom[group]] * rom[group])
