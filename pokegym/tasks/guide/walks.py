"""The actions that follow a route, and then deal with whoever is at its end."""

from dataclasses import dataclass

from pokegym.emulators import Button
from pokegym.games.fixtures import FixtureKind
from pokegym.games.parts import Item, Menu, MenuKind, Role, StoredPokemon
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.menus.navigation import toward_entry
from pokegym.skills.menus.party import usable_field_moves
from pokegym.skills.routes.planner import Route
from pokegym.tasks.guide.actions import UseMove
from pokegym.tasks.guide.presses import (
    leave,
    toward_any,
    toward_label,
    toward_quantity,
    toward_stack,
)

_BOX_SIZE = 30  # in the games that ask for a box
_FLY_MAPS = 2  # outdoor maps on the way to a town, from which flying is quicker than walking


@dataclass(frozen=True)
class Walk:
    """Follows a route, by Fly where that is quicker. If it ends with a talk, this says yes."""

    route: Route

    def press(self, world: World, state: GameState) -> Button:
        route, menu = self.route, state.menu
        if town := town_to_fly_to(world, state, route):
            return UseMove("FLY", town).press(world, state)
        if isinstance(route.action, str):
            return UseMove(route.action).press(world, state)
        if menu is None:
            return Button.A if route.action else route.button
        if route.action and route.action.kind is FixtureKind.LIFT:
            return toward_label(menu, route.action.floor)
        if menu.kind is MenuKind.YES_NO and (route.action or route.button is Button.A):
            return leave(menu) if menu.item or state.in_storage else toward_any(menu, Role.YES)
        return self._answer(world, state, menu) if route.button is Button.A else leave(menu)

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        """Returns the next press in a menu that is open at the route's end."""
        return leave(menu)


def walk(route: Route | None) -> Walk | None:
    """Returns the walk along a route, if there is one."""
    return Walk(route) if route else None


def town_to_fly_to(world: World, state: GameState, route: Route) -> str | None:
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
        return toward_label(menu, self.label) if menu.kind is MenuKind.OTHER else leave(menu)


@dataclass(frozen=True)
class Buy(Walk):
    """Walks to a clerk, and buys."""

    item_id: int
    quantity: int

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.WARES:
            return toward_label(menu, world.item(self.item_id).name)
        if menu.kind is MenuKind.QUANTITY:
            return toward_quantity(menu, self.item_id, self.quantity)
        return toward_any(menu, Role.BUY)


@dataclass(frozen=True)
class Sell(Walk):
    """Walks to a clerk, and sells a whole stack."""

    item: Item

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.QUANTITY:
            return toward_quantity(menu, self.item.id, min(self.item.quantity, 99), is_all=True)
        return toward_stack(world, state, menu, self.item, Role.SELL) or toward_any(menu, Role.SELL)


@dataclass(frozen=True)
class Deposit(Walk):
    """Walks to a PC, and leaves a member there."""

    slot: int

    def _answer(self, world: World, state: GameState, menu: Menu) -> Button:
        if menu.purpose is not Role.DEPOSIT or menu.kind is MenuKind.BAG:
            return (
                toward_any(menu, Role.BOXES) if _is_for_items(menu) else _in_pc(menu, Role.DEPOSIT)
            )
        if menu.kind is MenuKind.ACTIONS:
            return toward_any(menu, Role.DEPOSIT)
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
            return toward_label(menu, self.item.name)
        is_own = _is_for_items(menu) or menu.kind is MenuKind.ACTIONS
        return toward_any(menu, Role.WITHDRAW if is_own else Role.STORED_ITEMS)


def _is_for_items(menu: Menu) -> bool:
    return any(entry.label == "WITHDRAW ITEM" for entry in menu.entries)


def _in_pc(menu: Menu, role: Role) -> Button:
    return toward_any(menu, Role.BOXES, role)
