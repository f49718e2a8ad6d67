"""The `GameState` of FireRed and LeafGreen."""

from struct import Struct

from pokegym.games import kanto
from pokegym.games.decoding import bits
from pokegym.games.gen3 import battle, dialog, scripts, terrain
from pokegym.games.gen3.bus import BusState, GameTask
from pokegym.games.gen3.firered import (
    demos,
    fixtures,
    menus,
    people,
    pressing,
    save,
    town_map,
    waiting,
)
from pokegym.games.gen3.firered.map_names import MAP_IDS, MAP_NAMES, OAKS_LAB
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.firered.world import FireRedWorld
from pokegym.games.gen3.pokemon import BOX_COUNT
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
from pokegym.games.state import lazy
from pokegym.games.terrain import NOWHERE
from pokegym.games.world import Direction, Grid, Map, Person, Position

_X, _Y, _MAP = Struct("<h"), Struct("<2xh"), Struct(">4xH")  # a map is its group and its number
_FIRST_BADGE = 0x820
_IN_SAFARI_ZONE, _USES_STRENGTH = 0x800, 0x805  # flags
_SURGES_GYM, _FOUND_FIRST_SWITCH = MAP_IDS["Vermilion Gym"], 1
_REPEL_STEPS = 2 * 0x20  # offset among the variables
# Flags and variables that last for one visit to a map, and variables that count steps
_PASSING_BITS = bits(*range(0x20), _USES_STRENGTH) | sum(
    map(scripts.variable_bits, range(0x4000, 0x4050))
)
_NO_BLACKOUT_MAPS = frozenset((OAKS_LAB, *range(0x0201, 0x020C)))  # and the Trainer Tower
# These write into the text box past its printer, which still holds an older text.
_OWN_CAPTIONS = (
    "Task_PCMainMenu",
    "Task_TopMenuHandleInput (player_pc)",
    "Task_TopMenu_ItemStorageSubmenu_HandleInput",
)
# These follow a message that is drawn at once, and still lies in the usual buffer.
_INSTANT_MESSAGES = (
    *("Task_CallYesOrNoCallback", "Task_FieldItemContextMenuHandleInput", "Task_ItemPcSubmenuRun"),
    *("Task_WaitAB_RedrawAndReturnToBag", "Task_WaitButtonThenTossBerries"),
    "Task_ItemPcWaitButtonAndFinishWithdrawMultiple",
)


class FireRedState(BusState):
    """The state of FireRed or LeafGreen."""

    world: FireRedWorld
    player_pixel = 112, 72  # the camera follows the player to the edge of any map

    @lazy
    def blocks(self) -> save.Save:
        """Where the save blocks are."""
        return save.locate(self.bus)

    # These are apart from `blocks` so that what uses them is cached across changes of the key.
    @lazy
    def _first_block(self) -> int:
        return self.blocks.first

    @lazy
    def _second_block(self) -> int:
        return self.blocks.second

    @lazy
    def prompt(self) -> GameTask | None:
        """The routine that reads the joypad for a menu or a finished text."""
        return None if self._free_to_walk else waiting.prompt(self.bus)

    @lazy
    def _free_to_walk(self) -> bool:
        return self.bus.free_to_walk

    @lazy
    def _started(self) -> bool:
        return bool(self.bus.u32(Ram.gMapHeader) and self._first_block)

    @lazy
    def _map(self) -> Map | None:
        return self.world.map(self.map_id) if self._started and self.map_id in MAP_NAMES else None

    @lazy
    def mode(self) -> Mode:
        if not self._started or demos.in_recap(self.bus):
            return Mode.INTRO
        if self._free_to_walk:
            return Mode.OVERWORLD
        if self.bus.in_battle:
            return Mode.BATTLE
        if self.menu:
            return Mode.MENU
        # The text of a few messages is lost once it is drawn, but a routine waits for the press.
        return Mode.DIALOG if self.dialog or self.prompt else Mode.BUSY

    @lazy
    def in_demo(self) -> bool:
        return self.mode is Mode.INTRO or demos.is_shown(self.bus, self._first_block)

    @lazy
    def takes_input(self) -> bool:
        return waiting.takes_input(self.bus)

    @lazy
    def map_id(self) -> int:
        return self._place(_MAP)

    @lazy
    def map_name(self) -> str:
        return MAP_NAMES.get(self.map_id, "Unknown") if self._started else "Unknown"

    @lazy
    def x(self) -> int:
        return self._place(_X)

    @lazy
    def y(self) -> int:
        return self._place(_Y)

    def _place(self, field: Struct) -> int:
        return self.bus.unpack(field, self._first_block)[0] if self._started else 0

    @lazy
    def facing(self) -> Direction:
        return people.player_facing(self.bus)

    @lazy
    def travel(self) -> Travel:
        return pressing.travel(self.bus)

    @lazy
    def on_cycling_road(self) -> bool:
        return self.flag(pressing.ON_CYCLING_ROAD)

    @lazy
    def dark(self) -> bool:
        return bool(self.bus.u8(self._first_block + save.FLASH_LEVEL))

    @lazy
    def strength(self) -> bool:
        return self.flag(_USES_STRENGTH)

    @lazy
    def repel_steps(self) -> int:
        return self.bus.u16(self._first_block + save.VARIABLES + _REPEL_STEPS)

    @lazy
    def safari(self) -> Safari | None:
        if not self.flag(_IN_SAFARI_ZONE):
            return None
        return Safari(self.bus.u16(Ram.gSafariZoneStepCounter), self.bus.u8(Ram.gNumSafariBalls))

    @lazy
    def towns(self) -> tuple[str, ...]:
        return tuple(
            sorted(set(town_map.cells(self.bus, self.event_flags)) - {""}, key=MAP_IDS.__getitem__)
        )

    @lazy
    def player_name(self) -> str:
        return self.bus.text(self.blocks.second + save.PLAYER_NAME, save.NAME_BYTES)

    @lazy
    def rival_name(self) -> str:
        return self.bus.text(self._first_block + save.RIVAL_NAME, save.NAME_BYTES)

    @lazy
    def money(self) -> int:
        return self.blocks.money(self.bus)

    @lazy
    def badges(self) -> tuple[str, ...]:
        return kanto.BADGES_BY_BITS[self.event_flags >> _FIRST_BADGE & 0xFF]

    @lazy
    def party(self) -> tuple[Pokemon, ...]:
        return battle.party(self.bus)

    @lazy
    def bag(self) -> tuple[Item, ...]:
        return self.blocks.bag(self.bus)

    @lazy
    def boxes(self) -> tuple[StoredPokemon, ...]:
        return tuple(each for number in range(BOX_COUNT) for each in save.box(self.bus, number))

    @lazy
    def stored_items(self) -> tuple[Item, ...]:
        return save.stored_items(self.bus, self._first_block)

    @lazy
    def pokedex(self) -> Pokedex:
        return save.pokedex(self.bus, self._second_block)

    @lazy
    def play_time(self) -> int:
        return self.blocks.play_time(self.bus)

    @lazy
    def event_flags(self) -> int:
        return int.from_bytes(
            self.bus.read(self._first_block + save.FLAGS, save.FLAG_BYTES), "little"
        )

    @lazy
    def world_flags(self) -> int:
        raw = self.bus.read(self._first_block + save.FLAGS, scripts.LIFT_EXIT // 8)
        if self.map_id in fixtures.LIFTS:
            raw += self.bus.read(self._first_block + save.LIFT_EXIT, 8)
        return int.from_bytes(raw, "little") & ~_PASSING_BITS

    @lazy
    def hidden_switch(self) -> Position | None:
        if self.map_id != _SURGES_GYM:
            return None
        can = self.bus.u16(self._first_block + save.VARIABLES + 2 * self.flag(_FOUND_FIRST_SWITCH))
        row, column = divmod(can - 1, 5)
        return 1 + 2 * column, 10 + 2 * row

    @lazy
    def story(self) -> object:
        outcome = self.bus.u8(Ram.gBattleOutcome), self.bus.u8(Ram.gBattleTypeFlags)
        return self.map_id, self.event_flags, self.party, outcome

    @lazy
    def battle(self) -> Battle | None:
        return battle.battle(self.bus, len(self.party)) if self.mode is Mode.BATTLE else None

    @lazy
    def dialog(self) -> str | None:
        if self._free_to_walk or (self.prompt and self.prompt.name in _OWN_CAPTIONS):
            return None
        if self.prompt and self.prompt.name == "Task_ReturnToItemListAfterItemPurchase":
            # The shop has used the text's buffer again, to show the money.
            return self.bus.text(self.bus.cartridge.symbols["gText_HereYouGoThankYou"])
        if self.bus.screen == "BattleMainCB2" and self.menu:
            if self.menu.kind is MenuKind.BATTLE:
                return self.bus.text(Ram.gDisplayedStringBattle)
            if self.menu.kind is not MenuKind.YES_NO:
                return None  # the moves take the place of the text box
        shown = dialog.shown_text(self.bus)
        if shown is None and self.prompt and self.prompt.name in _INSTANT_MESSAGES:
            return self.bus.text(Ram.gStringVar4) or None
        return shown

    @lazy
    def menu(self) -> Menu | None:
        return menus.menu(self, self.prompt) if self.prompt else None

    @lazy
    def in_storage(self) -> bool:
        return self.bus.main == "CB2_PokeStorage"

    @lazy
    def people(self) -> tuple[Person, ...]:
        return self._present_people()

    @lazy
    def _templates(self) -> tuple[tuple[Person, int], ...]:
        if self._map is None:
            return ()
        size = len(self.world.entry(self._map.id).templates)
        raw = self.bus.read(self._first_block + save.TEMPLATES, size)
        return people.from_templates(self.bus.cartridge, self._map.id, raw)

    @lazy
    def _object_owners(self) -> bytes:
        return people.object_owners(self.bus, self.map_id)

    @lazy
    def _people_slots(self) -> int:
        return len(self._templates)

    def _person(self, slot: int) -> Person | None:
        """Someone who is not spawned is where they will appear, unless a flag hides them."""
        template, flag = self._templates[slot]
        person = people.spawned(self.bus, template, self._object_owners)
        if person is None and flag and self.flag(flag):
            return None
        person, place = person or template, self._map
        return (
            person
            if place and 0 <= person.x < place.width and 0 <= person.y < place.height
            else None
        )

    @lazy
    def terrain(self) -> Grid:
        return terrain.current(self.bus, self.world, self._map) if self._map else NOWHERE

    @lazy
    def blacking_out(self) -> bool:
        return self._party_fainted and self.map_id not in _NO_BLACKOUT_MAPS and not self.in_demo
