"""The skills that put Pokémon and items into the PC, and take them out."""

from functools import partial

from pokegym.emulators import Button
from pokegym.games.fixtures import FixtureKind
from pokegym.games.game import Look, Script
from pokegym.games.parts import MenuKind, Role
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.items import bag
from pokegym.skills.menus.navigation import (
    back_out,
    find,
    find_member,
    is_open,
    offers,
    pick,
    pick_any,
    plain,
    read_on,
    set_quantity,
)
from pokegym.skills.outcome import Skill, done, impossible, interrupted
from pokegym.skills.routes import targets
from pokegym.skills.routes.walking import face, free_state

PARTY_SIZE = 6
_MOST_BOXES = 14


def deposit_refusal(state: GameState, slot: int) -> str | None:
    """Returns why a member cannot be left in the PC, or `None` if it can."""
    if not any(member.hp for other, member in enumerate(state.party) if other != slot):
        return f"{state.party[slot].nickname} is the only one that can fight."
    return None


def deposit(world: World, look: Look, slot: int | str) -> Skill:
    """Leaves a member in the nearest PC."""
    state = free_state(world, look)
    if reason := deposit_refusal(state, index := find_member(state, slot)):
        raise impossible(reason)
    yield from _open(world, look, Role.BOXES, Role.DEPOSIT)
    if not offers(look(), Role.DEPOSIT):  # else its box is full
        yield from pick_any(look, index)
        yield from pick(look, MenuKind.ACTIONS, Role.DEPOSIT)
    for _ in range(_MOST_BOXES):  # some games ask for a box, until one has room
        if _on_box_name(look()):
            yield from pick(look, MenuKind.BOX, 0)
        if _on_box_name(look()):
            yield Button.RIGHT
    yield from back_out(look)
    if len(look().party) == len(state.party):
        raise interrupted("The box is full.")
    return done(f"Left {state.party[index].nickname} in the PC.")


def withdraw(world: World, look: Look, name: int | str) -> Skill:
    """Takes a Pokémon out of the nearest PC, given its index in `boxes`, nickname or species."""
    state = free_state(world, look)
    nicknames = [each.nickname for each in state.boxes]
    species = [plain(each.species) for each in state.boxes]
    if (wanted := plain(str(name))) in species and wanted not in map(plain, nicknames):
        name = species.index(wanted)
    stored = state.boxes[find("stored Pokémon", name, nicknames)]
    if len(state.party) >= PARTY_SIZE:
        raise impossible("The party is full.")
    yield from _open(world, look, Role.BOXES, Role.WITHDRAW)
    while (
        (menu := look().menu)
        and menu.kind is MenuKind.BOX
        and (menu.page != stored.box or _on_box_name(look()))
    ):
        if not _on_box_name(look()):
            yield Button.UP
        else:
            yield Button.DOWN if menu.page == stored.box else Button.RIGHT
    yield from pick_any(look, stored.slot)
    yield from pick(look, MenuKind.ACTIONS, Role.WITHDRAW)
    yield from back_out(look)
    return done(f"Took {stored.nickname} out of the PC.")


def deposit_item(world: World, look: Look, name: str, quantity: int | None) -> Skill:
    """Leaves items in the nearest PC."""
    item = bag.find_item(world, free_state(world, look).bag, name)
    if item.pocket:
        raise impossible(f"The PC does not take {item.name}.")
    count, before = bag.require_quantity(item, quantity), look().stored_items
    yield from _open(world, look, Role.STORED_ITEMS, Role.DEPOSIT)
    yield from bag.choose_item(world, look, item)
    yield from set_quantity(look, count, item.quantity)
    yield from back_out(look)
    if look().stored_items == before:
        raise interrupted("The PC has no room.")
    return done(f"Left {count} {item.name} in the PC.")


def withdraw_item(world: World, look: Look, name: str, quantity: int | None) -> Skill:
    """Takes items out of the nearest PC."""
    stored = free_state(world, look).stored_items
    item = bag.find_item(world, stored, name)
    count = bag.require_quantity(item, quantity)
    yield from _open(world, look, Role.STORED_ITEMS, Role.WITHDRAW)
    yield from pick_any(look, stored.index(item))
    if is_open(look(), MenuKind.ACTIONS):
        yield from pick(look, MenuKind.ACTIONS, Role.WITHDRAW)
    yield from set_quantity(look, count, item.quantity)
    yield from back_out(look)
    if look().stored_items == stored:
        raise interrupted("The bag has no room.")
    return done(f"Took {count} {item.name} out of the PC.")


def _open(world: World, look: Look, storage: Role, task: Role) -> Script:
    yield from face(world, look, None, partial(targets.by_fixture, kind=FixtureKind.PC), "a PC")
    yield Button.A
    yield from read_on(look)
    while offers(look(), storage):
        yield from pick_any(look, storage)
    yield from pick_any(look, task)


def _on_box_name(state: GameState) -> bool:
    return (
        state.menu is not None and state.menu.kind is MenuKind.BOX and len(state.menu.entries) == 1
    )
