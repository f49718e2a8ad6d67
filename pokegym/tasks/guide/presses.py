"""The next press towards an entry, from any menu that is open."""

from pokegym.emulators import Button
from pokegym.games.parts import Item, Menu, MenuKind, Role
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.skills.menus.navigation import index_of, toward_entry, toward_role


def leave(menu: Menu) -> Button:
    """Returns the next press that closes a menu, or declines its question."""
    return toward_role(menu, Role.CANCEL) if menu.kind is MenuKind.YES_NO else Button.B


def toward_label(menu: Menu, label: str) -> Button:
    """Returns the next press that chooses the entry with a label, or else leaves."""
    labels = [entry.label for entry in menu.entries]
    return toward_entry(menu, labels.index(label)) if label in labels else leave(menu)


def toward_any(menu: Menu, *roles: Role) -> Button:
    """Returns the next press that chooses the first of some roles on offer, or else leaves."""
    indexes = (index_of(menu, role) for role in roles)
    index = next((index for index in indexes if index is not None), None)
    return leave(menu) if index is None else toward_entry(menu, index)


def toward_quantity(menu: Menu, item_id: int, quantity: int, *, is_all: bool = False) -> Button:
    """Returns the next press that answers how many of an item; `is_all` if that is the most."""
    shown = int(menu.entries[0].label)
    if menu.item != item_id:
        return Button.B
    if shown == quantity:
        return Button.A
    return Button.DOWN if is_all or shown > quantity else Button.UP  # DOWN wraps round to the most


def toward_stack(
    world: World, state: GameState, menu: Menu, item: Item, purpose: Role
) -> Button | None:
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


def toward_item(world: World, state: GameState, item: Item, role: Role) -> Button | None:
    """Returns the next press that opens the bag, chooses an item, and then what to do with it."""
    if (menu := state.menu) is None:
        return Button.START
    if menu.kind in (MenuKind.START, MenuKind.BATTLE):
        return toward_role(menu, Role.BAG)
    if menu.kind is MenuKind.ACTIONS and menu.item == item.id:
        return toward_role(menu, role)
    return toward_stack(world, state, menu, item, Role.USE)


def toward_member(menu: Menu, slot: int) -> Button:
    """Returns the next press that opens the party's plain list, and chooses a member."""
    if menu.kind in (MenuKind.START, MenuKind.BATTLE):
        return toward_role(menu, Role.PARTY)
    if menu.kind is MenuKind.PARTY and menu.purpose is Role.OTHER:
        return toward_entry(menu, slot)
    return leave(menu)
