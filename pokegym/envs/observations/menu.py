"""The late-game part for the entries of the open menu."""

from collections.abc import Iterator
from typing import Any

from pokegym.envs.observations.base import PARTY_SLOTS
from pokegym.envs.observations.late import LatePart, Slots
from pokegym.envs.observations.moves import STRONG_POWER, move_data
from pokegym.games.parts import Item, Menu, MenuKind, Pokemon
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.tasks.versions import LateTables

Offset = tuple[int, int]  # rows down and columns right, from the cursor

_WAY_SIZE = 5  # at the cursor, up, down, left, right
_FAR, _MANY = 16, 20  # the distance and the quantity that read as 1
_NAMED_BY_PLAYER = MenuKind.PARTY, MenuKind.BOX, MenuKind.TARGET, MenuKind.KEYBOARD


class MenuPart(LatePart):
    """The way from the cursor to each thing in the open menu, and then what the menu is about.

    The things are the first six entries, the roles, field moves, items, floors and towns.
    """

    name = "menu"

    def _make_slots(self, tables: LateTables) -> int:
        items = *tables.tools, *tables.supplies
        self._roles, self._items = Slots(tables.roles, tables), Slots(items, tables)
        self._names = Slots((*tables.field_moves, *items, *tables.floors, *tables.towns), tables)
        self._types = Slots(tables.types, tables)
        self._ways_size = (PARTY_SLOTS + self._roles.size + self._names.size) * _WAY_SIZE
        subject = self._roles.size + self._items.size + PARTY_SLOTS + 1
        return self._ways_size + subject + self._types.size + 2 + PARTY_SLOTS

    def _read(self, state: GameState) -> Any:
        if (menu := state.menu) is None:
            return None
        party = state.party if menu.kind is MenuKind.PARTY else ()
        return menu, party, state.bag if menu.kind is MenuKind.BAG else ()

    def _summarise(self, value: Any, world: World) -> list[float]:
        if value is None:
            return []
        menu, party, bag = value
        nearest: dict[int, Offset] = {}
        for slot, offset in self._offsets(world, menu, party, bag):
            if slot not in nearest or sum(map(abs, offset)) < sum(map(abs, nearest[slot])):
                nearest[slot] = offset
        numbers = [0.0] * self._ways_size
        for slot, (down, right) in nearest.items():
            way = down == right == 0, *map(_distance, (-down, down, -right, right))
            numbers[slot * _WAY_SIZE : (slot + 1) * _WAY_SIZE] = way
        return numbers + self._subject(world, menu, party, bag)

    def _offsets(
        self, world: World, menu: Menu, party: tuple[Pokemon, ...], bag: tuple[Item, ...]
    ) -> Iterator[tuple[int, Offset]]:
        for index, entry in enumerate(menu.entries):
            if index < PARTY_SLOTS:
                yield index, _offset(menu, index)
            if (slot := self._roles.slot(entry.role)) is not None:
                yield PARTY_SLOTS + slot, _offset(menu, index)
        for name, offset in _named(world, menu, party, bag):
            if (slot := self._names.slot(name)) is not None:
                yield PARTY_SLOTS + self._roles.size + slot, offset

    def _subject(
        self, world: World, menu: Menu, party: tuple[Pokemon, ...], bag: tuple[Item, ...]
    ) -> list[float]:
        label = menu.entries[menu.cursor].label if menu.cursor < len(menu.entries) else ""
        quantity = int(label) if menu.kind is MenuKind.QUANTITY and label.isdecimal() else 0
        numbers = self._roles.bits([menu.purpose])
        numbers += self._items.bits([world.item(menu.item).name] if menu.item else [])
        numbers += *(slot == menu.member for slot in range(PARTY_SLOTS)), quantity / _MANY
        item = menu.item or next((each.id for each in bag if each.name == label), 0)
        taught = menu.move or (item and world.item(item).move)
        if taught and (move := move_data(world, taught)):
            numbers += *self._types.bits([move.type]), move.power / STRONG_POWER, move.accuracy
            numbers += (_can_learn(world, member, taught) for member in party[:PARTY_SLOTS])
        return numbers


def _can_learn(world: World, member: Pokemon, move_id: int) -> bool:
    try:
        return move_id in world.species(member.dex_number).machine_moves
    except KeyError:
        return False


def _named(
    world: World, menu: Menu, party: tuple[Pokemon, ...], bag: tuple[Item, ...]
) -> Iterator[tuple[str, Offset]]:
    """Yields the labels, the moves of listed members, and the items in the bag's other pockets."""
    for index, entry in enumerate(() if menu.kind in _NAMED_BY_PLAYER else menu.entries):
        if entry.label:
            yield entry.label, _offset(menu, index)
    for index, member in enumerate(party[: len(menu.entries)]):
        moves = (move.name for move in member.moves if move.name in world.field_moves)
        yield from ((name, _offset(menu, index)) for name in moves)
    data = {item: world.item(item.id) for item in bag}
    cases = {each.amount: item for item, each in data.items() if each.effect is ItemEffect.OPEN}
    if menu.page in cases:  # only B leads out of a case
        return
    labels = [entry.label for entry in menu.entries]
    for item in bag:
        holder = cases.get(item.pocket, item)
        if holder.pocket != menu.page:
            yield item.name, (0, holder.pocket - menu.page)
        elif holder is not item and holder.name in labels:
            yield item.name, _offset(menu, labels.index(holder.name))


def _offset(menu: Menu, index: int) -> Offset:
    columns = menu.columns
    return index // columns - menu.cursor // columns, index % columns - menu.cursor % columns


def _distance(steps: int) -> float:
    """Even one step reads as more than a half, so that the direction is plain."""
    return (1 + steps / _FAR) / 2 if steps > 0 else 0
