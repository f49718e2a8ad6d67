"""What the guide sets out to do, and the next button for it from any open menu.

A skill is a generator that remembers how far it has come. These read that from the state instead,
and leave any menu that does not lead to their end.
"""

from dataclasses import dataclass
from typing import Protocol

from pokegym.emulators import Button
from pokegym.games.fixtures import FixtureKind
from pokegym.games.parts import Item, Menu, MenuKind, Role, StoredPokemon
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.skills.items.uses import move_for
from pokegym.skills.menus.navigation import index_of, toward_entry, toward_role
from pokegym.skills.menus.party import move_user, usable_field_moves
from pokegym.skills.routes.planner import Route

_FLY_MAPS = 2  # outdoor maps on the way to a town, from which flying is quicker than walking


class Action(Protocol):
    """Something to do."""

    def press(self, world: World, state: GameState) -> Button:
        """Returns the next button, in the overworld or in a menu."""


def leave(menu: Menu) -> Button:
    """Returns the next press that closes a menu, or declines its question."""
    return toward_role(menu, Role.CANCEL) if menu.kind is MenuKind.YES_NO else Button.B


def _toward_label(menu: Menu, label: str) -> Button:
    labels = [entry.label for entry in menu.entries]
    return toward_entry(menu, labels.index(label)) if label in labels else leave(menu)


def _toward_any(menu: Menu, *roles: Role) -> Button:
    indexes = (index_of(menu, role) for role in roles)
    index = next((index for index in indexes if index is not None), None)
    return leave(menu) if index is None else toward_entry(menu, index)


def _toward_quantity(menu: Menu, item_id: int, quantity: int, *, is_all: bool = False) -> Button:
    shown = int(menu.entries[0].label)
    if menu.item != item_id:
        return Button.B
    if shown == quantity:
        return Button.A
    return Button.DOWN if is_all or shown > quantity else Button.UP  # DOWN wraps round to the most


def _in_bag(world: World, state: GameState, menu: Menu, item: Item, purpose: Role) -> Button | None:
    """Returns the next press that chooses an item, if the menu is on the way to that."""
    cases = {
        data.amount: each
        for each in state.bag
        if (data := world.item(each.id)).effect is ItemEffect.OPEN
    }
    case = cases.get(item.pocket)
    if menu.kind is MenuKind.ACTIONS and case and menu.item == case.id:
        return toward_role(menu, Role.USE)
    if menu.kind is not MenuKind.BAG or menu.purpose is not purpose:
        return None
    if menu.page != item.pocket:
        if menu.page in cases:
            return Button.B
        if menu.page != (item := case or item).pocket:
            return Button.RIGHT if menu.page < item.pocket else Button.LEFT
    return toward_entry(menu, [each for each in state.bag if each.pocket == menu.page].index(item))


def _to_item(world: World, state: GameState, item: Item, role: Role) -> Button | None:
    """Returns the next press that opens the bag, chooses an item, and then what to do with it."""
    if (menu := state.menu) is None:
        return Button.START
    if menu.kind in (MenuKind.START, MenuKind.BATTLE):
        return toward_role(menu, Role.BAG)
    if menu.kind is MenuKind.ACTIONS and menu.item == item.id:
        return toward_role(menu, role)
    return _in_bag(world, state, menu, item, Role.USE)


def _to_member(menu: Menu, slot: int) -> Button:
    """Returns the next press that opens the party's plain list, and chooses a member."""
    if menu.kind in (MenuKind.START, MenuKind.BATTLE):
        return toward_role(menu, Role.PARTY)
    if menu.kind is MenuKind.PARTY and menu.purpose is Role.OTHER:
        return toward_entry(menu, slot)
    return leave(menu)


@dataclass(frozen=True)
class UseItem:
    """Uses an item, on the member in `slot` if it asks for one."""

    item: Item
    slot: int = 0

    def press(self, world: World, state: GameState) -> Button:
        menu, member = state.menu, state.party[self.slot]
        if (button := _to_item(world, state, self.item, Role.USE)) or menu is None:
            return button or Button.NONE
        if menu.item == self.item.id and menu.kind is MenuKind.YES_NO:
            return toward_role(menu, Role.YES)
        if menu.item == self.item.id and menu.kind is MenuKind.PARTY:
            return toward_entry(menu, self.slot)
        if (
            menu.kind is MenuKind.OTHER
            and world.item(self.item.id).effect is ItemEffect.RESTORE_MOVE
        ):
            slot = move_for(world, ItemEffect.RESTORE_MOVE, member) or 0
            return _toward_label(menu, member.moves[slot].name)
        return leave(menu)


@dataclass(frozen=True)
class Toss:
    """Throws a whole stack away."""

    item: Item

    def press(self, world: World, state: GameState) -> Button:
        menu, item = state.menu, self.item
        if (button := _to_item(world, state, item, Role.HARMFUL)) or menu is None:
            return button or Button.NONE
        if menu.kind is MenuKind.QUANTITY:
            return _toward_quantity(menu, item.id, item.quantity, is_all=True)
        is_asked = menu.kind is MenuKind.YES_NO and menu.item == item.id
        return _toward_any(menu, Role.HARMFUL) if is_asked else leave(menu)


@dataclass(frozen=True)
class UseMove:
    """Uses a field move; Fly goes to `town`."""

    name: str
    town: str = ""

    def press(self, world: World, state: GameState) -> Button:
        if (menu := state.menu) is None:
            return Button.START
        if menu.kind is MenuKind.ACTIONS:
            return _toward_label(menu, self.name)
        if menu.kind is MenuKind.FLY and self.town:
            return _toward_label(menu, self.town)
        if menu.kind is MenuKind.YES_NO and not self.town and not menu.item:
            return _toward_any(menu, Role.YES)
        return _to_member(menu, move_user(state, self.name) or 0)


@dataclass(frozen=True)
class SendOut:
    """Sends a member into the battle; outside one, moves it to the first slot."""

    slot: int

    def press(self, world: World, state: GameState) -> Button:
        if (menu := state.menu) is None:
            return Button.START
        if menu.kind is MenuKind.ACTIONS and menu.member == self.slot:
            return toward_role(menu, Role.SWITCH)
        if menu.purpose is Role.SWITCH and menu.member == self.slot:
            return toward_entry(menu, 0)
        return _to_member(menu, self.slot)


@dataclass(frozen=True)
class Attack:
    """Uses the move in `slot`; in a double battle, on foe 0 or 1."""

    slot: int
    foe: int = 0

    def press(self, world: World, state: GameState) -> Button:
        menu = state.menu
        if menu and menu.kind is MenuKind.MOVES:
            return toward_entry(menu, self.slot)
        if menu and menu.kind is MenuKind.TARGET:  # the first foe is its last entry
            return toward_entry(menu, max(len(menu.entries) - 1 - self.foe, 0))
        return toward_role(menu, Role.FIGHT) if menu else Button.B


class RunAway:
    """Tries to flee from a wild Pokémon."""

    def press(self, world: World, state: GameState) -> Button:
        return toward_role(state.menu, Role.RUN) if state.menu else Button.B


@dataclass(frozen=True)
class Walk:
    """Follows a route, by Fly where that is quicker. If it ends with a talk, this says yes."""

    route: Route

    def press(self, world: World, state: GameState) -> Button:
        route, menu = self.route, state.menu
        if town := _town_to_fly_to(world, state, route):
            return UseMove("FLY", town).press(world, state)
        if isinstance(route.action, str):
            return UseMove(route.action).press(world, state)
        if menu is None:
            return Button.A if route.action else route.button
        if route.action and route.action.kind is FixtureKind.LIFT:
            return _toward_label(menu, route.action.floor)
        if menu.kind is MenuKind.YES_NO and (route.action or route.button is Button.A):
            return leave(menu) if menu.item else _toward_any(menu, Role.YES)
        return self._answer(world, state, menu) if route.button is Button.A else leave(menu)

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        """Returns the next press in a menu that is open at the route's end."""
        return leave(menu)


def _town_to_fly_to(world: World, state: GameState, route: Route) -> str | None:
    """Returns the last visited town on a route, if that is far enough away."""
    if len(route.legs) < _FLY_MAPS or not route.legs[0].graph.map.allows_fly:
        return None
    if "FLY" not in usable_field_moves(world, state):
        return None
    ahead = [area.name for way in route.exits if (area := world.map(way.to.map_id)).allows_fly]
    # A route that Fly reaches may be cut in two, so those do not count.
    towns = {name for name in state.towns if not name.startswith("Route")} - {state.map_name}
    far = list(dict.fromkeys(name for name in ahead if name != state.map_name))[_FLY_MAPS - 1 :]
    return next((name for name in reversed(far) if name in towns), None)


@dataclass(frozen=True)
class Choose(Walk):
    """Walks to a person or a machine, and chooses an entry of its menu."""

    label: str

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        return _toward_label(menu, self.label) if menu.kind is MenuKind.OTHER else leave(menu)


@dataclass(frozen=True)
class Buy(Walk):
    """Walks to a clerk, and buys."""

    item_id: int
    quantity: int

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.WARES:
            return _toward_label(menu, world.item(self.item_id).name)
        if menu.kind is MenuKind.QUANTITY:
            return _toward_quantity(menu, self.item_id, self.quantity)
        return _toward_any(menu, Role.BUY)


@dataclass(frozen=True)
class Sell(Walk):
    """Walks to a clerk, and sells a whole stack."""

    item: Item

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.QUANTITY:
            return _toward_quantity(menu, self.item.id, min(self.item.quantity, 99), is_all=True)
        return _in_bag(world, state, menu, self.item, Role.SELL) or _toward_any(menu, Role.SELL)


@dataclass(frozen=True)
class Deposit(Walk):
    """Walks to a PC, and leaves a member there."""

    slot: int

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.purpose is not Role.DEPOSIT or menu.kind is MenuKind.BAG:
            return (
                _toward_any(menu, Role.BOXES) if _is_for_items(menu) else _in_pc(menu, Role.DEPOSIT)
            )
        if menu.kind is MenuKind.ACTIONS:
            return _toward_any(menu, Role.DEPOSIT)
        if len(menu.entries) > 1:
            return toward_entry(menu, self.slot)
        is_full = sum(each.box == menu.page for each in state.boxes) >= _BOX_SIZE
        return Button.RIGHT if is_full else Button.A


@dataclass(frozen=True)
class Withdraw(Walk):
    """Walks to a PC, and takes a Pokémon out."""

    stored: StoredPokemon

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        stored, labels = self.stored, [entry.label for entry in menu.entries]
        if menu.kind is MenuKind.BOX and menu.purpose is Role.WITHDRAW:
            if len(labels) == 1:
                return Button.DOWN if menu.page == stored.box else Button.RIGHT
            if len(labels) < _BOX_SIZE:  # the buttons above the box's name
                return Button.DOWN
            return toward_entry(menu, stored.slot) if menu.page == stored.box else Button.UP
        if menu.purpose is Role.WITHDRAW and labels[stored.slot :][:1] == [stored.nickname]:
            return toward_entry(menu, stored.slot)
        return leave(menu) if _is_for_items(menu) else _in_pc(menu, Role.WITHDRAW)


@dataclass(frozen=True)
class WithdrawItem(Walk):
    """Walks to a PC, and takes one of an item out."""

    item: Item

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.QUANTITY:
            return Button.A
        if menu.purpose is Role.WITHDRAW:
            return _toward_label(menu, self.item.name)
        is_own = _is_for_items(menu) or menu.kind is MenuKind.ACTIONS
        return _toward_any(menu, Role.WITHDRAW if is_own else Role.STORED_ITEMS)


_BOX_SIZE = 30  # in the games that ask for a box


def _is_for_items(menu: Menu) -> bool:
    return any(entry.label == "WITHDRAW ITEM" for entry in menu.entries)


def _in_pc(menu: Menu, role: Role) -> Button:
    return _toward_any(menu, Role.BOXES, role)
