"""The tables of one ROM: species, moves, items and types."""

from collections import defaultdict
from functools import cached_property
from struct import Struct
from typing import Any

from pokegym.emulators import Memory
from pokegym.games.gen3 import text
from pokegym.games.parts import ItemKind
from pokegym.games.world import ItemData, MoveData, Species

ROM_START = 0x08000000

SPECIES_COUNT = 412
DEX_SIZE = 386
MOVE_COUNT = 355
ITEM_COUNT = 375
TYPES = (
    *("normal", "fighting", "flying", "poison", "ground", "rock", "bug", "ghost", "steel", "???"),
    *("fire", "water", "grass", "electric", "psychic", "ice", "dragon", "dark"),
)

SPECIES_NAME = Struct("<11s")
SPECIES_TYPES = Struct("<6xBB20x")
MOVE_NAME = Struct("<13s")
MOVE = Struct("<xBBBB7x")  # power, type, accuracy, PP
ITEM = Struct("<14s2xH8xB17x")  # name, price, pocket
_MATCHUP = Struct("<3B")  # attack, defense, tenths of the damage
_MATCHUP_COUNT = 112


_POCKET_KINDS = {2: ItemKind.KEY, 3: ItemKind.BALL}
_ITEM_KINDS = {
    **dict.fromkeys((13, *range(19, 23), *range(26, 32), 44, 139, 142), ItemKind.POTION),
    **dict.fromkeys((*range(14, 19), *range(23, 26), *range(32, 39), 45), ItemKind.CURE),
    **dict.fromkeys((*range(133, 139), 141), ItemKind.CURE),  # berries
}


def type_names(*numbers: int) -> tuple[str, ...]:
    """Returns the names of types, without repeats."""
    return tuple(dict.fromkeys(TYPES[number] for number in numbers if number < len(TYPES)))


class Cartridge(Memory):
    """A ROM at the addresses where the console sees it.

    Attributes:
        data: The file.
        symbols: The address of each table and routine in this release, by name.
        routines: The same names by the value of a pointer to them as Thumb code.
        results: What each `memoized` decoder has returned, by its arguments.
    """

    def __init__(self, data: bytes, symbols: dict[str, int]) -> None:
        super().__init__({ROM_START: data})
        self.data = data
        self.results: defaultdict[object, dict[object, Any]] = defaultdict(dict)
        self.symbols = symbols
        self.routines = {address | 1: name for name, address in self.symbols.items()}

    @cached_property
    def species(self) -> dict[int, Species]:
        """Every species, by the game's own number."""
        names = self._table("gSpeciesNames", SPECIES_NAME, SPECIES_COUNT)
        types = self._table("gSpeciesInfo", SPECIES_TYPES, SPECIES_COUNT)
        dex = self.symbols["sSpeciesToNationalPokedexNum"]
        return {
            n: Species(text.decode(names[n][0]), self.u16(dex + 2 * (n - 1)), type_names(*types[n]))
            for n in range(1, SPECIES_COUNT)
        }

    @cached_property
    def moves(self) -> dict[int, MoveData]:
        """Every move. One that cannot miss has an accuracy of 0 in the ROM, and of 1 here."""
        names = self._table("gMoveNames", MOVE_NAME, MOVE_COUNT)
        rows = self._table("gBattleMoves", MOVE, MOVE_COUNT)
        return {
            n: MoveData(n, text.decode(names[n][0]), TYPES[kind], power, (hits or 100) / 100, pp)
            for n, (power, kind, hits, pp) in enumerate(rows)
            if n
        }

    @cached_property
    def items(self) -> dict[int, ItemData]:
        """Every item."""
        return {
            n: ItemData(
                text.decode(name),
                _POCKET_KINDS.get(pocket) or _ITEM_KINDS.get(n, ItemKind.OTHER),
                price,
            )
            for n, (name, price, pocket) in enumerate(self._table("gItems", ITEM, ITEM_COUNT))
            if n
        }

    @cached_property
    def type_chart(self) -> dict[tuple[str, str], float]:
        """The damage factors other than 1, by attacking and defending type."""
        return {
            (TYPES[attack], TYPES[defense]): tenths / 10
            for attack, defense, tenths in self._table(
                "gTypeEffectiveness", _MATCHUP, _MATCHUP_COUNT
            )
            if attack < len(TYPES)  # the others are marks that divide and end the table
        }

    def _table(self, name: str, row: Struct, count: int) -> list[tuple[Any, ...]]:
        return list(row.iter_unpack(self.read(self.symbols[name], row.size * count)))
