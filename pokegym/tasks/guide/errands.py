"""What comes before the story at any time: the party's health and moves, and room in the bag."""

from pokegym.games.parts import Pokemon, Status
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import Job, World
from pokegym.skills.items.bag import is_full
from pokegym.skills.items.uses import item_refusal
from pokegym.skills.routes.map_graph import cached
from pokegym.tasks.guide import medicine, movesets
from pokegym.tasks.guide.actions import Action, SendOut, Toss, UseItem
from pokegym.tasks.guide.context import GuideContext
from pokegym.tasks.guide.shopping import spare_items
from pokegym.tasks.guide.walks import Walk

HURT = 0.5  # share of HP below which the guide walks to a healer from anywhere
_SORE = 0.75  # likewise for a potion
_SCRATCHED = 0.9  # likewise for either, in a town and before a leader
_LOW_PP, _SOME_PP_SPENT = 0.3, 0.75  # shares of the attacks' PP, anywhere and in a town
_FAR = 120  # cost of the walk to a healer from which the guide uses medicine instead
_SERIOUS = (Status.POISONED, Status.BURNED, Status.FROZEN, Status.FAINTED)


def pp_share(world: World, member: Pokemon) -> float:
    """Returns the share of its attacks' PP that a member has left, weighted by their power."""
    left = full = 0
    for move in member.moves:
        power = movesets.move_data(world, move.id).power
        left, full = left + move.pp * power**2, full + move.max_pp * power**2
    return left / full if full else 1


def heal(
    context: GuideContext, state: GameState, *, trains: bool, uses_items: bool
) -> Action | None:
    """Returns the next step of healing the strongest member, if it needs that.

    While it `trains` here, only real harm counts, and medicine is saved.
    """
    world, member = context.world, context.strongest(state)
    hp, pp = member.hp / max(member.max_hp, 1), pp_share(world, member)
    is_ailing = member.status is not Status.OK
    if hp >= _SCRATCHED and pp >= _SOME_PP_SPENT and not is_ailing:
        return None
    is_bad = hp < HURT or pp < _LOW_PP or member.status in _SERIOUS
    rests = not trains and _is_place_to_rest(world, state.map_id)
    item = None
    if uses_items and (is_bad or not trains):
        item = medicine.cure(context, state, member) if is_ailing else None
        if not item and hp < (_SCRATCHED if rests else _SORE):
            item = (found := medicine.potion(context, state, member)) and found[0]
    if not (is_bad or rests or item):
        return None
    route = context.to_healer(state)
    if route is None:  # as in the league
        item = item or (medicine.ether(context, state) if uses_items and pp < _LOW_PP else None)
    else:
        is_close = rests and all(_is_place_to_rest(world, way.to.map_id) for way in route.exits)
        if is_close or (is_bad and (not item or route.cost <= _FAR or pp < _LOW_PP)):
            return Walk(route)
    return UseItem(item, context.strongest_slot(state)) if item else None


@cached(1024)
def _is_place_to_rest(world: World, map_id: int) -> bool:
    """Returns whether a map has a healer or a door to one, or is a gym or a room of the league."""
    area = world.map(map_id)
    doors = (warp.to_map for warp in area.warps if warp.to_map in world.map_names)
    nearby = [area, *(map(world.map, doors) if area.allows_fly else ())]
    has_healer = any(person.job is Job.HEALER for each in nearby for person in each.people)
    return has_healer or area.name.endswith(("Gym", "'s Room"))


def tidy(context: GuideContext, state: GameState) -> Action | None:
    """Returns the next use of a TM or a Rare Candy, change of order, or item to throw away."""
    world, slot = context.world, context.strongest_slot(state)
    member = state.party[slot]
    if slot and member.hp and world.reorders_party:
        return SendOut(slot)
    for item in state.bag:
        data = world.item(item.id)
        if data.effect is ItemEffect.RAISE_LEVEL and not item_refusal(world, state, item, slot):
            return UseItem(item, slot)
        if data.effect is ItemEffect.TEACH and movesets.gains_by(world, member, data.move):
            return UseItem(item, slot)
    if is_full(world, state):
        return next((Toss(item) for item in spare_items(context, state) if not item.pocket), None)
    return None
