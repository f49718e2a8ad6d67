"""A `GameState` from the RAM of Red or Blue."""

from pokegym.games import kanto
from pokegym.games.decoding import set_bits
from pokegym.games.gen1 import pokemon, text
from pokegym.games.gen1.map_headers import FACINGS
from pokegym.games.gen1.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen1.red import waiting
from pokegym.games.gen1.red.live_map import LiveMap
from pokegym.games.gen1.red.menus import read_menu
from pokegym.games.gen1.tables import Tables, decimal, rows
from pokegym.games.parts import Battle, Item, Menu, MenuKind, Mode, Pokedex, Pokemon
from pokegym.games.state import GameState, lazy
from pokegym.games.world import Direction, Grid, Person

EVENT_BYTES = 320

_BAG_SIZE = 20  # stacks
_SPECIES_COUNT = 151
_LAB = MAP_IDS["Oak's Lab"]
_BATTLES = (pokemon.WILD_BATTLE, pokemon.TRAINER_BATTLE)
_OLD_MAN = 1  # value of BATTLE_TYPE
_CREDITS = 2  # value of HALL_OF_FAME_SCENE


class RedState(GameState):
    """The state of Red or Blue.

    Attributes:
        ram: Work RAM.
        high: High RAM.
        tables: The names of the ROM.
        live_map: The decoder of the current map.
    """

    ram: bytes
    high: bytes
    tables: Tables
    live_map: LiveMap
    player_pixel = 64, 64

    @lazy
    def mode(self) -> Mode:
        ram = self.ram
        if waiting.in_intro(ram):
            return Mode.INTRO
        if ram[at.IN_BATTLE] in _BATTLES:
            return Mode.BATTLE
        if self._free_to_walk:
            return Mode.OVERWORLD
        if self.menu:
            return Mode.MENU
        reading = self.wait is not None and self.wait.loop is waiting.Loop.TEXT
        return Mode.DIALOG if reading or self.dialog else Mode.BUSY

    @lazy
    def in_demo(self) -> bool:
        ram = self.ram
        return (
            self.mode is Mode.INTRO
            or ram[at.BATTLE_TYPE] == _OLD_MAN
            or ram[at.HALL_OF_FAME_SCENE] == _CREDITS
            or not ram[at.PLAYER_NAME]  # a restart has begun to clear the memory
        )

    @lazy
    def takes_input(self) -> bool:
        return waiting.takes_input(self.ram, self.high)

    @lazy
    def wait(self) -> waiting.Wait | None:
        """The input loop that is running, the overworld's apart."""
        return None if self._free_to_walk else waiting.find_wait(self.ram)

    @lazy
    def _free_to_walk(self) -> bool:
        return waiting.is_free_to_walk(self.ram, self.high)

    @lazy
    def map_id(self) -> int:
        return self.ram[at.MAP]

    @lazy
    def map_name(self) -> str:
        return MAP_NAMES.get(self.map_id, "Unknown")

    @lazy
    def x(self) -> int:
        return self.ram[at.X]

    @lazy
    def y(self) -> int:
        return self.ram[at.Y]

    @lazy
    def facing(self) -> Direction:
        return FACINGS[self.ram[at.FACING] >> 2 & 3]

    @lazy
    def player_name(self) -> str:
        return text.name_at(self.ram, at.PLAYER_NAME)

    @lazy
    def rival_name(self) -> str:
        return text.name_at(self.ram, at.RIVAL_NAME)

    @lazy
    def money(self) -> int:
        return decimal(self.ram[at.MONEY : at.MONEY + 3])

    @lazy
    def badges(self) -> tuple[str, ...]:
        return kanto.BADGES_BY_BITS[self.ram[at.BADGES]]

    @lazy
    def party(self) -> tuple[Pokemon, ...]:
        return pokemon.party(self.tables, self.ram)

    @lazy
    def bag(self) -> tuple[Item, ...]:
        size = 2 * min(self.ram[at.BAG], _BAG_SIZE)
        return tuple(
            Item(number, (data := self.tables.item(number)).name, quantity, data.kind)
            for number, quantity in rows(self.ram[at.BAG + 1 : at.BAG + 1 + size], 0, 2)
        )

    @lazy
    def pokedex(self) -> Pokedex:
        # To show a starter's entry, the lab marks four species as owned.
        owned = self._species_in(at.DEX_OWNED) if self.ram[at.PARTY_COUNT] else ()
        return Pokedex(self._species_in(at.DEX_SEEN), owned)

    @lazy
    def play_time(self) -> int:
        ram = self.ram
        return (ram[at.HOURS] * 60 + ram[at.MINUTES]) * 60 + ram[at.SECONDS]

    @lazy
    def event_flags(self) -> int:
        return int.from_bytes(self.ram[at.EVENT_FLAGS : at.EVENT_FLAGS + EVENT_BYTES], "little")

    @lazy
    def battle(self) -> Battle | None:
        if self.mode is not Mode.BATTLE:
            return None
        return pokemon.battle(self.tables, self.ram, self.party)

    @lazy
    def dialog(self) -> str | None:
        if not text.has_text_box(self.ram) or (self.menu and self.menu.kind is MenuKind.BATTLE):
            return None
        return text.in_text_box(self.ram) or None

    @lazy
    def menu(self) -> Menu | None:
        return self.wait and read_menu(self.tables, self.ram, self.high, self.wait)

    @lazy
    def people(self) -> tuple[Person, ...]:
        return self._present_people()

    @lazy
    def _people_slots(self) -> int:
        return self.live_map.people_slots(self.ram)

    def _person(self, slot: int) -> Person | None:
        return self.live_map.person(self.ram, slot)

    @lazy
    def terrain(self) -> Grid:
        # Battle animations draw over the map's blocks.
        return self.live_map.terrain(self.ram, live=self.mode not in (Mode.BATTLE, Mode.INTRO))

    @lazy
    def blacking_out(self) -> bool:
        return self._party_fainted and self.map_id != _LAB and self.mode is not Mode.INTRO

    def _species_in(self, address: int) -> tuple[int, ...]:
        bits = int.from_bytes(self.ram[address : address + (_SPECIES_COUNT + 7) // 8], "little")
        return set_bits(bits % (1 << _SPECIES_COUNT) << 1)
