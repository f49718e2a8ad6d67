"""The tables of one ROM: species, moves, items and types."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from struct import Struct
from typing import Any

from pokegym.emulators import Memory
from pokegym.games.gen3 import text
from pokegym.games.gen3.item_effects import item_data
from pokegym.games.gen3.move_effects import MOVE_EFFECTS
from pokegym.games.parts import Stats
from pokegym.games.tables import Evolution, ItemData, MoveData, MoveEffect, Species, SpeciesData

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
_GROWTH = Struct("<19xB2xBB4x")  # experience curve, abilities
_BASE = Struct("<6B2xB")  # HP, the other stats, catch rate
_EVOLUTION, _MOST_EVOLUTIONS = Struct("<3H2x"), 5  # method, its value, the new species
_METHODS = {**dict.fromkeys((1, 2, 3), "friendship"), 4: "level", 5: "trade", 6: "trade", 7: "item"}
_BY_LEVEL, _BY_ITEM = (4, *range(8, 15)), (6, 7)  # methods, by what their value is
_LEARNSET_END, _MOVE_BITS = 0xFFFF, 9
_MACHINES = Struct("<58H")
_CURVE = Struct("<101I")  # the experience at each level
_ABILITY_NAME_SIZE = 13  # bytes
MOVE_NAME = Struct("<13s")
# Effect, power, type, accuracy, PP, whom it hits (0 for one of choice), priority
MOVE = Struct("<5BxBb4x")
ITEM = Struct("<14s2xHB7xB17x")  # name, price, effect when held, pocket
_MATCHUP = Struct("<3B")  # attack, defense, tenths of the damage
_MATCHUP_COUNT = 112


def type_names(*numbers: int) -> tuple[str, ...]:
    """Returns the names of types, without repeats."""
    return tuple(dict.fromkeys(TYPES[number] for number in numbers if number < len(TYPES)))


class Cartridge(Memory):
    """A ROM at the addresses where the console sees it.

    Attributes:
        data: The file.
        ram: The address of each variable in this release, as an attribute.
        symbols: The address of each table and routine in this release, by name.
        routines: The same names by the value of a pointer to them as Thumb code.
        results: What each `memoized` decoder has returned, by its arguments.
    """

    def __init__(self, data: bytes, ram: Any, symbols: dict[str, int]) -> None:
        super().__init__({ROM_START: data})
        self.data, self.ram = data, ram
        self.results: defaultdict[object, dict[object, Any]] = defaultdict(dict)
        self.symbols = symbols
        self.routines = {address | 1: name for name, address in self.symbols.items()}

    @cached_property
    def species(self) -> dict[int, Species]:
        """Every species, by the game's own number."""
        names = self._table("gSpeciesNames", SPECIES_NAME, SPECIES_COUNT)
        types = self._table("gSpeciesInfo", SPECIES_TYPES, SPECIES_COUNT)
        growths = self._table("gSpeciesInfo", _GROWTH, SPECIES_COUNT)
        dex = self.symbols["sSpeciesToNationalPokedexNum"]
        return {
            n: Species(
                text.decode(names[n][0]),
                self.u16(dex + 2 * (n - 1)),
                type_names(*types[n]),
                tuple(self.ability(each) for each in growths[n][1:] if each),
                growths[n][0],
            )
            for n in range(1, SPECIES_COUNT)
        }

    def species_data(self, dex_number: int) -> SpeciesData:
        """Returns `World.species`."""
        numbers = {s.dex_number: n for n, s in self.species.items() if s.dex_number <= DEX_SIZE}
        number, at = numbers[dex_number], self.symbols
        hp, *stats, catch_rate = self.unpack(_BASE, at["gSpeciesInfo"] + number * _GROWTH.size)
        learnset: list[tuple[int, int]] = []
        address = self.u32(at["gLevelUpLearnsets"] + 4 * number)
        while (entry := self.u16(address + 2 * len(learnset))) != _LEARNSET_END:
            learnset.append(divmod(entry, 1 << _MOVE_BITS))
        learnable = int.from_bytes(self.read(at["sTMHMLearnsets"] + 8 * number, 8), "little")
        size = _EVOLUTION.size * _MOST_EVOLUTIONS
        ways = _EVOLUTION.iter_unpack(self.read(at["gEvolutionTable"] + number * size, size))
        return SpeciesData(
            name=self.species[number].name,
            dex_number=dex_number,
            types=self.species[number].types,
            base_hp=hp,
            base_stats=Stats(*stats),
            catch_rate=catch_rate,
            learnset=tuple(learnset),
            machine_moves=frozenset(m for n, m in enumerate(self._machines) if learnable >> n & 1),
            evolutions=tuple(
                Evolution(
                    self.species[into].dex_number,
                    _METHODS.get(method, "other"),
                    value * (method in _BY_LEVEL),
                    value * (method in _BY_ITEM),
                )
                for method, value, into in ways
                if method
            ),
            abilities=self.species[number].abilities,
        )

    def ability(self, number: int) -> str:
        """Returns an ability's name."""
        start = self.symbols["gAbilityNames"] + number * _ABILITY_NAME_SIZE
        return text.decode(self.read(start, _ABILITY_NAME_SIZE))

    def nature(self, personality: int) -> str:
        """Returns the name of the nature that goes with a personality."""
        return text.decode(
            self.read(self.u32(self.symbols["gNatureNamePointers"] + personality % 25 * 4), 8)
        )

    def level(self, species: Species, experience: int) -> int:
        """Returns the level that some experience gives."""
        curve = self.unpack(
            _CURVE, self.symbols["gExperienceTables"] + species.growth * _CURVE.size
        )
        return max(bisect_right(curve, experience) - 1, 1)

    @cached_property
    def _machines(self) -> tuple[int, ...]:
        """The move of each TM, and then of each HM."""
        return self.unpack(_MACHINES, self.symbols["sTMHMMoves"])

    @cached_property
    def moves(self) -> dict[int, MoveData]:
        """Every move. One that cannot miss has an accuracy of 0 in the ROM, and of 1 here."""
        names = self._table("gMoveNames", MOVE_NAME, MOVE_COUNT)
        rows = self._table("gBattleMoves", MOVE, MOVE_COUNT)
        return {
            n: MoveData(
                id=n,
                name=text.decode(names[n][0]),
                type=TYPES[kind],
                power=power,
                accuracy=(hits or 100) / 100,
                pp=pp,
                aimed=not whom,
                effect=MOVE_EFFECTS.get(effect, MoveEffect.PLAIN),
                priority=priority,
            )
            for n, (effect, power, kind, hits, pp, whom, priority) in enumerate(rows)
            if n
        }

    @cached_property
    def items(self) -> dict[int, ItemData]:
        """Every item."""
        effects = self.symbols["gItemEffectTable"]
        return {
            n: item_data(self, effects, self._machines, n, text.decode(name), *fields)
            for n, (name, *fields) in enumerate(self._table("gItems", ITEM, ITEM_COUNT))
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
