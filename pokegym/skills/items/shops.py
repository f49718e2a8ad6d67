"""The skills that buy and sell."""

from pokegym.games.game import Look, Script
from pokegym.games.parts import MenuKind, Role
from pokegym.games.world import Job, Person, World
from pokegym.skills.items import bag
from pokegym.skills.menus.navigation import (
    back_out,
    find,
    is_open,
    offers,
    pick,
    plain,
    quoted,
    read_on,
    set_quantity,
)
from pokegym.skills.outcome import Skill, done, impossible, interrupted
from pokegym.skills.routes.walking import approach, free_state

MAX_QUANTITY = 99  # of one item in one purchase


def buy(world: World, look: Look, name: str, quantity: int) -> Skill:
    """Buys from a clerk of this shop, and leaves the counter."""
    if not 1 <= quantity <= MAX_QUANTITY:
        raise impossible(f"The quantity must be 1 to {MAX_QUANTITY}, not {quoted(quantity)}.")
    if not is_open(look(), MenuKind.SHOP, MenuKind.WARES):
        yield from _open_shop(world, look, name)
    if is_open(look(), MenuKind.SHOP):
        yield from pick(look, MenuKind.SHOP, Role.BUY)
    menu, money = look().menu, look().money
    stock = [entry for entry in (menu.entries if menu else ()) if entry.price is not None]
    index = find("ware", name, (entry.label for entry in stock))
    label, cost = stock[index].label, (stock[index].price or 0) * quantity
    if cost > money:
        raise impossible(f"{quantity} {label} cost {cost}, and there is only {money}.")
    yield from pick(look, MenuKind.WARES, index)
    yield from set_quantity(look, quantity)
    if is_open(look(), MenuKind.YES_NO):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    yield from back_out(look)
    if look().money != money - cost:
        raise interrupted(f"Paid {money - look().money} where {quantity} {label} cost {cost}.")
    return done(f"Bought {quantity} {label} for {cost}.")


def sell(world: World, look: Look, name: str, quantity: int | None) -> Skill:
    """Sells to a clerk of this shop, and leaves the counter."""
    item, money = bag.find_item(world, look().bag, name), look().money
    if not (bag.can_part_with(world, item) and world.item(item.id).price):
        raise impossible(f"No shop buys {item.name}.")
    count = bag.require_quantity(item, quantity)
    if not is_open(look(), MenuKind.SHOP):
        yield from _open_shop(world, look, name)
    if not offers(look(), Role.SELL):
        raise impossible("This shop buys nothing.")
    yield from pick(look, MenuKind.SHOP, Role.SELL)
    yield from bag.choose_item(world, look, item)
    yield from set_quantity(look, count, item.quantity if item.quantity <= MAX_QUANTITY else None)
    yield from pick(look, MenuKind.YES_NO, Role.YES)
    yield from back_out(look)
    return done(f"Sold {count} {item.name} for {look().money - money}.")


def _open_shop(world: World, look: Look, name: str) -> Script:
    """Talks to the clerk who has an item, or else to the first."""
    state = free_state(world, look)
    shops = world.map(state.map_id).shops
    clerks = [person for person in state.people if person.job is Job.CLERK]
    if not clerks:
        raise impossible("Nobody sells anything here.")

    def has_it(clerk: Person) -> bool:
        return any(plain(world.item(each).name) == plain(name) for each in shops.get(clerk.id, ()))

    yield from approach(world, look, max(clerks, key=has_it))
    yield from read_on(look)
    if not is_open(look(), MenuKind.SHOP, MenuKind.WARES):
        raise impossible("The clerk sells nothing now.")
