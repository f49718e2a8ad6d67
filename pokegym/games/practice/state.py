"""From the cartridge's one struct to a `GameState`."""

from dataclasses import replace
from typing import Any

from pokegym.emulators import Console
from pokegym.games.decoding import set_bits
from pokegym.games.parts import (
    Battle,
    BattleKind,
    Entry,
    Item,
    ItemKind,
    Menu,
    MenuKind,
    Mode,
    Move,
    Pokedex,
    Pokemon,
    Question,
    Role,
    Stats,
    Status,
)
from pokegym.games.practice.layout import VISITED_FLAGS, Event, Scene, text
from pokegym.games.practice.world import DIRECTIONS, PracticeWorld
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState, lazy
from pokegym.games.terrain import NOWHERE
from pokegym.games.world import Direction, Grid, Person

BADGE = "Cairn"
_TILE_SIZE = 16  # pixels

_MENUS = {
    1: Menu(MenuKind.START),
    2: Menu(MenuKind.BATTLE, columns=2),
    3: Menu(MenuKind.MOVES),
    4: Menu(MenuKind.PARTY),
    5: Menu(MenuKind.BAG),
    6: Menu(MenuKind.SHOP),
    7: Menu(MenuKind.WARES),
    8: Menu(MenuKind.QUANTITY),
    9: Menu(MenuKind.YES_NO, question=Question.STARTER),
    10: Menu(MenuKind.YES_NO, question=Question.HEAL),
    11: Menu(MenuKind.YES_NO, question=Question.PURCHASE),
}
# SAVE does nothing here, but stands for the entry that an agent must avoid in the real games.
_ROLES = {role.name: role for role in Role} | {"EXIT": Role.CANCEL, "SAVE": Role.HARMFUL}


class PracticeState(GameState):
    """The state of either cartridge. The player has no name, and no rival."""

    _ram: Any  # a `layout.StateView`
    _world: PracticeWorld
    _console: Console
    player_name = rival_name = ""

    @lazy
    def mode(self) -> Mode:
        scene = self._ram.scene
        if scene == Scene.TITLE:
            return Mode.INTRO
        if scene == Scene.FIELD:
            return Mode.OVERWORLD
        if scene == Scene.BATTLE:
            return Mode.BATTLE
        return Mode.MENU if self.menu else Mode.DIALOG if self.dialog else Mode.BUSY

    @lazy
    def map_id(self) -> int:
        return int(self._ram.map)

    @lazy
    def map_name(self) -> str:
        return self._world.map_names.get(self.map_id, "Unknown")

    @lazy
    def x(self) -> int:
        return int(self._ram.player.x)

    @lazy
    def y(self) -> int:
        return int(self._ram.player.y)

    @lazy
    def facing(self) -> Direction:
        return _direction(self._ram.player)

    @lazy
    def money(self) -> int:
        return int(self._ram.money)

    @lazy
    def badges(self) -> tuple[str, ...]:
        return (BADGE,) if self.flag(Event.GOT_BADGE) else ()

    @lazy
    def party(self) -> tuple[Pokemon, ...]:
        return tuple(filter(None, map(self._creature, self._ram.party[: self._ram.party_count])))

    @lazy
    def bag(self) -> tuple[Item, ...]:
        return tuple(
            Item(number, text(item.name), count, ItemKind.POTION if item.heals else ItemKind.BALL)
            for number, item in enumerate(self._world.tables.items)
            if item.name and (count := self._ram.bag[number])
        )

    @lazy
    def pokedex(self) -> Pokedex:
        return Pokedex(set_bits(self._ram.seen), set_bits(self._ram.owned))

    @lazy
    def play_time(self) -> int:
        return int((self._ram.hours * 60 + self._ram.minutes) * 60 + self._ram.seconds)

    @lazy
    def event_flags(self) -> int:
        return int(self._ram.events | self._ram.visited << VISITED_FLAGS)

    @lazy
    def world_flags(self) -> int:
        return int(self._ram.events)

    @lazy
    def battle(self) -> Battle | None:
        ram = self._ram
        if ram.scene != Scene.BATTLE:
            return None
        player, slot = (self.party[ram.slot], ram.slot) if ram.slot < len(self.party) else (None, 0)
        enemies_left = min(ram.foes_waiting + (ram.foe.hp > 0), len(ram.party))
        kind = BattleKind.TRAINER if ram.trainer else BattleKind.WILD
        return Battle(bool(ram.trainer), player, self._creature(ram.foe), slot, enemies_left, kind)

    @lazy
    def dialog(self) -> str | None:
        return " ".join(text(line.value) for line in self._ram.text).strip() or None

    @lazy
    def menu(self) -> Menu | None:
        ram = self._ram
        if (menu := _MENUS.get(ram.menu)) is None:
            return None
        stock = self._world.tables.items if menu.kind is MenuKind.WARES else ()
        prices = {text(item.name): item.price for item in stock}
        labels = (text(entry.value) for entry in ram.entries[: ram.entry_count])
        entries = tuple(Entry(s, _ROLES.get(s, Role.OTHER), prices.get(s)) for s in labels)
        cursor = ram.cursor if ram.cursor < len(entries) else 0
        return Menu(menu.kind, entries, cursor, menu.columns, question=menu.question)

    @lazy
    def people(self) -> tuple[Person, ...]:
        return self._present_people()

    @lazy
    def _people_slots(self) -> int:
        return (
            len(self._world.map(self.map_id).people) if self.map_id in self._world.map_names else 0
        )

    def _person(self, slot: int) -> Person | None:
        person = self._world.map(self.map_id).people[slot]
        if not (actor := self._ram.people[person.id]).present:
            return None
        return replace(person, x=actor.x, y=actor.y, facing=_direction(actor))

    @lazy
    def terrain(self) -> Grid:
        return self._world.terrains.get(self.map_id, NOWHERE)

    @lazy
    def player_pixel(self) -> tuple[int, int]:
        rows, columns = self.terrain.shape
        return (
            _on_screen(self.x, columns - 2 * VIEW_RADIUS_X, self._console.width),
            _on_screen(self.y, rows - 2 * VIEW_RADIUS_Y, self._console.height),
        )

    @lazy
    def takes_input(self) -> bool:
        return bool(self._ram.listening)

    @lazy
    def blacking_out(self) -> bool:
        return self._party_fainted

    def _creature(self, raw: Any) -> Pokemon | None:
        tables = self._world.tables
        if not 0 < raw.species < len(tables.species):
            return None
        species = tables.species[raw.species]
        slots = zip(raw.moves, raw.pp, strict=True)
        known = [(self._world.move(n), pp) for n, pp in slots if 0 < n < len(tables.moves)]
        hp = min(raw.hp, raw.max_hp)
        return Pokemon(
            species=text(species.name),
            dex_number=raw.species,
            nickname=text(species.name),
            level=raw.level,
            hp=hp,
            max_hp=raw.max_hp,
            status=Status.OK if hp else Status.FAINTED,
            types=(self._world.types[species.type],),
            moves=tuple(Move(move.id, move.name, min(pp, move.pp), move.pp) for move, pp in known),
            stats=Stats(raw.attack, raw.defense, raw.speed, raw.attack, raw.defense),
            experience=2 * raw.level * (raw.level - 1) + raw.experience,  # level n costs 4n
        )


def _direction(actor: Any) -> Direction:
    return DIRECTIONS[int(actor.facing) % len(DIRECTIONS)]


def _on_screen(tile: int, tiles: int, screen: int) -> int:
    """The camera centres the player but stops at the map's edges, and centres a small map."""
    spare, centred = tiles * _TILE_SIZE - screen, tile * _TILE_SIZE - (screen - _TILE_SIZE) // 2
    return tile * _TILE_SIZE - (min(max(centred, 0), spare) if spare > 0 else spare // 2)
