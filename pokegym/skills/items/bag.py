"""Finds an item in the bag and chooses it."""

from pokegym.emulators import Button
from pokegym.games.game import Look, Script
from pokegym.games.parts import Item, ItemKind, MenuKind, Mode, Role
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.skills.menus.navigation import (
    back_out,
    find,
    is_open,
    open_start_menu,
    pick,
    plain,
    quoted,
    read_on,
    situation,
)
from pokegym.skills.outcome import impossible, interrupted

_MOST_POCKETS = 8


def find_item(world: World, items: tuple[Item, ...], name: str) -> Item:
    """Returns an item by its name, or a TM by that of its move, or raises `Stop`."""
    for item in items:
        move = world.item(item.id).move
        if move and plain(world.move(move).name) == plain(name):
            return item
    return items[find("item", name, (item.name for item in items))]


def is_full(world: World, state: GameState) -> bool:
    """Returns whether the bag's first pocket has no room for another stack."""
    return sum(item.pocket == 0 for item in state.bag) >= world.pocket_sizes[0]


def can_part_with(world: World, item: Item) -> bool:
    """Returns whether an item may be sold or tossed: no key item and no HM may."""
    data = world.item(item.id)
    return item.kind is not ItemKind.KEY and not (data.move and not data.price)


def require_quantity(item: Item, quantity: int | None) -> int:
    """Returns a quantity that the player has, which by default is the whole stack."""
    if quantity is not None and not 1 <= quantity <= item.quantity:
        raise impossible(f"The quantity must be 1 to {item.quantity}, not {quoted(quantity)}.")
    return quantity or item.quantity


def require_free(state: GameState) -> None:
    """Raises `Stop` unless the bag can be opened outside a battle."""
    is_ready = state.mode is Mode.OVERWORLD or is_open(state, MenuKind.START, MenuKind.BAG)
    if state.battle is not None or not is_ready:
        raise impossible(f"The bag cannot be opened now: {situation(state)}.")


def choose_item(world: World, look: Look, item: Item) -> Script:
    """Opens the bag unless it is open, and chooses an item."""
    openers = {
        data.amount: each
        for each in look().bag
        if (data := world.item(each.id)).effect is ItemEffect.OPEN
    }
    while (
        (menu := look().menu)
        and menu.kind is MenuKind.BAG
        and menu.page in openers.keys() - {item.pocket}
    ):
        yield Button.B
        yield from read_on(look)
    if not is_open(look(), MenuKind.BAG):
        if look().battle is None:
            yield from open_start_menu(look, Role.BAG)
        else:
            yield from back_out(look)
            yield from pick(look, MenuKind.BATTLE, Role.BAG)
    if item.pocket in openers and (menu := look().menu) and menu.page != item.pocket:
        yield from _choose_in_pocket(look, openers[item.pocket])
        if is_open(look(), MenuKind.ACTIONS):
            yield from pick(look, MenuKind.ACTIONS, Role.USE)
    yield from _choose_in_pocket(look, item)


def _choose_in_pocket(look: Look, item: Item) -> Script:
    for _ in range(_MOST_POCKETS):
        if (menu := look().menu) and menu.kind is MenuKind.BAG and menu.page != item.pocket:
            yield Button.RIGHT if menu.page < item.pocket else Button.LEFT
    pocket = [other for other in look().bag if other.pocket == item.pocket]
    if (menu := look().menu) and menu.page != item.pocket:
        raise interrupted(f"The pocket with {item.name} cannot be opened now.")
    yield from pick(look, MenuKind.BAG, pocket.index(item))
