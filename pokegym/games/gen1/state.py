"""A `GameState` from the RAM of a first-generation game."""

from types import ModuleType

from pokegym.games import kanto
from pokegym.games.decoding import set_bits
from pokegym.games.gen1 import battle, flags, pokemon, text
from pokegym.games.gen1.live_map import LiveMap
from pokegym.games.gen1.map_headers import FACINGS
from pokegym.games.gen1.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen1.menus import read_menu
from pokegym.games.gen1.tables import Tables, decimal, rows, towns
from pokegym.games.gen1.waiting import CallStack, Loop, Wait
from pokegym.games.parts import (
    Battle,
    Item,
    Menu,
    MenuKind,
    Mode,
    Pokedex,
    Pokemon,
    Safari,
    StoredPokemon,
    Travel,
)
from pokegym.games.state import GameState, lazy
from pokegym.games.world import Direction, Grid, Person, Position

BAG_SIZE = 20  # stacks
ON_CYCLING_ROAD = 0x20  # in STATUS_6

_STORAGE_SIZE = 50  # stacks
_SPECIES_COUNT = 151
_LAB = MAP_IDS["Oak's Lab"]
_SURGES_GYM, _FOUND_FIRST_SWITCH = MAP_IDS["Vermilion Gym"], 353
_BATTLES = (battle.WILD_BATTLE, battle.TRAINER_BATTLE)
_CREDITS = 2  # value of HALL_OF_FAME_SCENE
ON_BICYCLE = 1  # a value of TRAVEL
_TRAVELS = {ON_BICYCLE: Travel.BICYCLE, 2: Travel.WATER}
_STRENGTH = 0x01  # in STATUS_1
_ON_A_WARP = 0x04  # in MOVEMENT_FLAGS
_DARK_MAPS = (MAP_IDS["Rock Tunnel 1F"], MAP_IDS["Rock Tunnel B1F"])


class Gen1State(GameState):
    """The state of a first-generation game.

    Attributes:
        ram: Work RAM.
        high: High RAM.
        at: The addresses of the release.
        stack: The reader of its call stack.
        tables: The names of the ROM.
        live_map: The decoder of the current map.
    """

    ram: bytes
    high: bytes
    at: ModuleType
    stack: CallStack
    tables: Tables
    live_map: LiveMap
    player_pixel = 64, 64

    @lazy
    def mode(self) -> Mode:
        ram = self.ram
        if self.stack.in_intro(ram):
            return Mode.INTRO
        if ram[self.at.IN_BATTLE] in _BATTLES:
            return Mode.BATTLE
        if self._free_to_walk:
            return Mode.OVERWORLD
        if self.menu:
            return Mode.MENU
        reading = self.wait is not None and self.wait.loop is Loop.TEXT
        return Mode.DIALOG if reading or self.dialog else Mode.BUSY

    @lazy
    def in_demo(self) -> bool:
        ram = self.ram
        return (
            self.mode is Mode.INTRO
            or ram[self.at.BATTLE_TYPE] == battle.OLD_MAN
            or ram[self.at.HALL_OF_FAME_SCENE] == _CREDITS
            or not ram[self.at.PLAYER_NAME]  # a restart has begun to clear the memory
        )

    @lazy
    def takes_input(self) -> bool:
        return self.stack.takes_input(self.ram, self.high)

    @lazy
    def wait(self) -> Wait | None:
        """The input loop that is running, the overworld's apart."""
        return None if self._free_to_walk else self.stack.find_wait(self.ram)

    @lazy
    def _free_to_walk(self) -> bool:
        return self.stack.is_free_to_walk(self.ram, self.high)

    @lazy
    def map_id(self) -> int:
        return int(self.ram[self.at.MAP])

    @lazy
    def map_name(self) -> str:
        return MAP_NAMES.get(self.map_id, "Unknown")

    @lazy
    def x(self) -> int:
        return int(self.ram[self.at.X])

    @lazy
    def y(self) -> int:
        return int(self.ram[self.at.Y])

    @lazy
    def facing(self) -> Direction:
        return FACINGS[self.ram[self.at.FACING] >> 2 & 3]

    @lazy
    def travel(self) -> Travel:
        return _TRAVELS.get(self.ram[self.at.TRAVEL], Travel.FOOT)

    @lazy
    def on_cycling_road(self) -> bool:
        return bool(self.ram[self.at.STATUS_6] & ON_CYCLING_ROAD)

    @lazy
    def dark(self) -> bool:
        return self.map_id in _DARK_MAPS and bool(self.ram[self.at.DARKNESS])

    @lazy
    def strength(self) -> bool:
        return bool(self.ram[self.at.STATUS_1] & _STRENGTH)

    @lazy
    def repel_steps(self) -> int:
        return int(self.ram[self.at.REPEL_STEPS])

    @lazy
    def safari(self) -> Safari | None:
        if not self.flag(flags.IN_SAFARI_ZONE):
            return None
        steps = self.ram[self.at.SAFARI_STEPS : self.at.SAFARI_STEPS + 2]
        return Safari(int.from_bytes(steps), self.ram[self.at.SAFARI_BALLS])

    @lazy
    def towns(self) -> tuple[str, ...]:
        return towns(self.tables, self.ram)

    @lazy
    def player_name(self) -> str:
        return text.name_at(self.ram, self.at.PLAYER_NAME)

    @lazy
    def rival_name(self) -> str:
        return text.name_at(self.ram, self.at.RIVAL_NAME)

    @lazy
    def money(self) -> int:
        return decimal(self.ram[self.at.MONEY : self.at.MONEY + 3])

    @lazy
    def badges(self) -> tuple[str, ...]:
        return kanto.BADGES_BY_BITS[self.ram[self.at.BADGES]]

    @lazy
    def party(self) -> tuple[Pokemon, ...]:
        return pokemon.party(self.tables, self.ram)

    @lazy
    def bag(self) -> tuple[Item, ...]:
        return self._items(self.at.BAG, BAG_SIZE)

    @lazy
    def boxes(self) -> tuple[StoredPokemon, ...]:
        return pokemon.boxed(self.tables, self.ram)

    @lazy
    def stored_items(self) -> tuple[Item, ...]:
        return self._items(self.at.STORED_ITEMS, _STORAGE_SIZE)

    @lazy
    def pokedex(self) -> Pokedex:
        # To show a starter's entry, the lab marks four species as owned.
        owned = self._species_in(self.at.DEX_OWNED) if self.ram[self.at.PARTY_COUNT] else ()
        return Pokedex(self._species_in(self.at.DEX_SEEN), owned)

    @lazy
    def play_time(self) -> int:
        ram = self.ram
        return int(ram[self.at.HOURS] * 60 + ram[self.at.MINUTES]) * 60 + int(ram[self.at.SECONDS])

    @lazy
    def event_flags(self) -> int:
        return int.from_bytes(
            self.ram[self.at.EVENT_FLAGS : self.at.EVENT_FLAGS + flags.EVENT_BYTES], "little"
        )

    @lazy
    def world_flags(self) -> int:
        return flags.world_flags(self.at, self.ram, self.event_flags)

    @lazy
    def mat_works(self) -> bool:
        return bool(self.ram[self.at.MOVEMENT_FLAGS] & _ON_A_WARP)

    @lazy
    def hidden_switch(self) -> Position | None:
        if self.map_id != _SURGES_GYM:
            return None
        column, row = divmod(self.ram[self.at.SWITCH_CANS + self.flag(_FOUND_FIRST_SWITCH)], 3)
        return 1 + 2 * column, 7 + 2 * row

    @lazy
    def battle(self) -> Battle | None:
        if self.mode is not Mode.BATTLE:
            return None
        return battle.battle(self.tables, self.ram, self)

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

    def _items(self, address: int, most: int) -> tuple[Item, ...]:
        size = 2 * min(self.ram[address], most)
        return tuple(
            Item(number, (data := self.tables.item(number)).name, quantity, data.kind)
            for number, quantity in rows(self.ram[address + 1 : address + 1 + size], 0, 2)
        )

    def _species_in(self, address: int) -> tuple[int, ...]:
        bits = int.from_bytes(self.ram[address : address + (_SPECIES_COUNT + 7) // 8], "little")
        return set_bits(bits % (1 << _SPECIES_COUNT) << 1)
