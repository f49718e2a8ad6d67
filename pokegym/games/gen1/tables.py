"""The species, moves, items and types that the ROM lists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from struct import iter_unpack
from types import ModuleType

from pokegym.games.gen1 import text
from pokegym.games.gen1.item_effects import EFFECTS
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.move_effects import PRIORITIES, move_effect
from pokegym.games.parts import ItemKind
from pokegym.games.tables import ItemData, ItemEffect, MoveData, Species

LIST_END = 0xFF
BANK_SIZE = 0x4000  # bytes

_SPECIES_COUNT = 190  # internal numbers, some of them unused
_SPECIES_NAME_SIZE = 10  # bytes
_MOVE_COUNT = 165
_TYPES = (*range(9), *range(20, 27))
_NAMED_ITEM_COUNT = 97  # the items, then the floors that lifts list as if they were items
_PRICED_ITEM_COUNT = 83
_FIRST_HM, _HM_COUNT = 196, 5
_FIRST_TM, _TM_COUNT = 201, 50
_TOWN_COUNT = 11
_ITEM_KINDS = {
    **dict.fromkeys((1, 2, 3, 4, 8), ItemKind.BALL),
    **dict.fromkeys((16, 17, 18, 19, 20, 60, 61, 62), ItemKind.POTION),
    **dict.fromkeys((11, 12, 13, 14, 15, 52, 53, 54, 80, 81, 82, 83), ItemKind.CURE),
}


@dataclass(frozen=True, eq=False)
class Tables:
    """What the numbers in RAM stand for. Each table is keyed by the game's own number."""

    addresses: ModuleType
    routines: ModuleType
    species: Mapping[int, Species]
    moves: Mapping[int, MoveData]
    items: Mapping[int, ItemData]
    types: Mapping[int, str]
    results: defaultdict[object, dict[object, object]] = field(  # of the `memoized` decoders
        default_factory=lambda: defaultdict(dict), repr=False
    )

    def item(self, number: int) -> ItemData:
        """Returns an item, or a stand-in for a number that names none."""
        return self.items.get(number) or ItemData("?")

    def move(self, number: int) -> MoveData:
        """Returns a move, or a stand-in for a number that names none."""
        return self.moves.get(number) or MoveData(number, "?", "normal", 0, 0.0, 0)


def read_tables(rom: bytes, at: ModuleType, routines: ModuleType) -> Tables:
    """Returns a ROM's tables."""
    types = {
        number: _strings(rom, follow(rom, at.TYPE_NAMES + 2 * number), 1)[0].lower()
        for number in _TYPES
    }
    return Tables(
        at,
        routines,
        dict(_species(rom, at)),
        dict(_moves(rom, at, types)),
        dict(_items(rom, at)),
        types,
    )


def read_type_chart(
    rom: bytes, at: ModuleType, types: Mapping[int, str]
) -> dict[tuple[str, str], float]:
    """Returns the damage factors that are not 1, by attacking and defending type."""
    return {
        (types[attack], types[defense]): tenths / 10
        for attack, defense, tenths in rows(rom, at.TYPE_CHART, 3)
    }


def towns(tables: Tables, ram: bytes) -> tuple[str, ...]:
    """Returns `GameState.towns`."""
    start = tables.addresses.TOWNS_VISITED
    visited = int.from_bytes(ram[start : start + 2], "little")
    return tuple(MAP_NAMES[town] for town in range(_TOWN_COUNT) if visited >> town & 1)


def machine_moves(rom: bytes, at: ModuleType) -> bytes:
    """Returns the move of each TM, and then of each HM."""
    return rom[at.MACHINE_MOVES : at.MACHINE_MOVES + _TM_COUNT + _HM_COUNT]


def in_rom(bank: int, address: int) -> int:
    """Returns the offset in the file of an address, given the bank that is switched in."""
    return address if address < BANK_SIZE else (bank - 1) * BANK_SIZE + address


def follow(rom: bytes, offset: int, bank: int | None = None) -> int:
    """Returns the offset that a pointer leads to: in `bank`, or else in the pointer's own."""
    address = int.from_bytes(rom[offset : offset + 2], "little")
    return in_rom(offset // BANK_SIZE if bank is None else bank, address)


def rows(data: bytes, offset: int, size: int, end: int = LIST_END) -> list[bytes]:
    """Returns the rows of a table, up to the one that begins with `end`."""
    every = (data[i : i + size] for i in range(offset, len(data) - size + 1, size))
    return list(takewhile(lambda row: row[0] != end, every))


def decimal(data: bytes) -> int:
    """Returns a number that is stored with one decimal digit in each half of a byte."""
    value = 0
    for byte in data:
        value = value * 100 + min(byte >> 4, 9) * 10 + min(byte & 15, 9)
    return value


def _strings(rom: bytes, offset: int, count: int) -> list[str]:
    parts = rom[offset : offset + BANK_SIZE].split(text.END, count)
    return [text.decode(part) for part in parts[:count]]


def _species(rom: bytes, at: ModuleType) -> Iterator[tuple[int, Species]]:
    for i, dex_number in enumerate(rom[at.DEX_ORDER : at.DEX_ORDER + _SPECIES_COUNT]):
        name = at.SPECIES_NAMES + i * _SPECIES_NAME_SIZE
        if dex_number:
            yield i + 1, Species(text.decode(rom[name : name + _SPECIES_NAME_SIZE]), dex_number)


def _moves(rom: bytes, at: ModuleType, types: Mapping[int, str]) -> Iterator[tuple[int, MoveData]]:
    names = _strings(rom, at.MOVE_NAMES, _MOVE_COUNT)
    table = iter_unpack("6B", rom[at.MOVES : at.MOVES + 6 * _MOVE_COUNT])
    for name, (number, effect, power, kind, accuracy, pp) in zip(names, table, strict=True):
        data = number, name, types[kind], power, round(accuracy / 255, 2), pp
        priority = PRIORITIES.get(number, 0)
        yield number, MoveData(*data, effect=move_effect(number, effect), priority=priority)


def _items(rom: bytes, at: ModuleType) -> Iterator[tuple[int, ItemData]]:
    for i, name in enumerate(_strings(rom, at.ITEM_NAMES, _NAMED_ITEM_COUNT)):
        if i >= _PRICED_ITEM_COUNT:
            yield i + 1, ItemData(name)
            continue
        key = rom[at.KEY_ITEMS + i // 8] >> i % 8 & 1
        kind = _ITEM_KINDS.get(i + 1, ItemKind.KEY if key else ItemKind.OTHER)
        price = at.ITEM_PRICES + 3 * i
        yield i + 1, ItemData(name, kind, decimal(rom[price : price + 3]), *EFFECTS.get(i + 1, ()))
    moves = machine_moves(rom, at)
    for i, move in enumerate(moves[_TM_COUNT:]):
        yield _FIRST_HM + i, ItemData(f"HM{i + 1:02}", ItemKind.KEY, 0, ItemEffect.TEACH, move=move)
    thousands = rom[at.TM_PRICES : at.TM_PRICES + _TM_COUNT // 2].hex()
    for i, digit in enumerate(thousands):
        name, price = f"TM{i + 1:02}", 1000 * int(digit)
        yield _FIRST_TM + i, ItemData(name, price=price, effect=ItemEffect.TEACH, move=moves[i])
