"""What the guide sets out to do, and the next button for it from any open menu.

A skill is a generator that remembers how far it has come. These read that from the state instead,
and leave any menu that does not lead to their end.
"""

from dataclasses import dataclass
from typing import Protocol

from pokegym.emulators import Button
from pokegym.games.parts import Item, MenuKind, Role
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.skills.items.uses import move_for
from pokegym.skills.menus.navigation import toward_entry, toward_role
from pokegym.skills.menus.party import move_user
from pokegym.tasks.guide.presses import (
    leave,
    toward_any,
    toward_item,
    toward_label,
    toward_member,
    toward_quantity,
)


class Action(Protocol):
    """Something to do."""

    def press(self, world: World, state: GameState) -> Button:
        """Returns the next button, in the overworld or in a menu."""


@dataclass(frozen=True)
class UseItem:
    """Uses an item, on the member in `slot` if it asks for one."""

    item: Item
    slot: int = 0

    def press(self, world: World, state: GameState) -> Button:
        menu, member = state.menu, state.party[self.slot]
        if (button := toward_item(world, state, self.item, Role.USE)) or menu is None:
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
            return toward_label(menu, member.moves[slot].name)
        return leave(menu)


@dataclass(frozen=True)
class Toss:
    """Throws a whole stack away."""

    item: Item

    def press(self, world: World, state: GameState) -> Button:
        menu, item = state.menu, self.item
        if (button := toward_item(world, state, item, Role.HARMFUL)) or menu is None:
            return button or Button.NONE
        if menu.kind is MenuKind.QUANTITY:
            return toward_quantity(menu, item.id, item.quantity, is_all=True)
        is_asked = menu.kind is MenuKind.YES_NO and menu.item == item.id
        return toward_any(menu, Role.HARMFUL) if is_asked else leave(menu)


@dataclass(frozen=True)
class UseMove:
    """Uses a field move; Fly goes to `town`."""

    name: str
    town: str = ""

    def press(self, world: World, state: GameState) -> Button:
        if (menu := state.menu) is None:
            return Button.START
        if menu.kind is MenuKind.ACTIONS:
            return toward_label(menu, self.name)
        if menu.kind is MenuKind.FLY and self.town:
            return toward_label(menu, self.town)
        if menu.kind is MenuKind.YES_NO and not self.town and not menu.item:
            return toward_any(menu, Role.YES)
        return toward_member(menu, move_user(state, self.name) or 0)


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
        return toward_member(menu, self.slot)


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
