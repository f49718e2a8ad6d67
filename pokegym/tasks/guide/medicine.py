"""Which item of the bag helps a Pokémon."""

from collections.abc import Iterator

from pokegym.games.parts import Item, Pokemon, Status
from pokegym.games.state import GameState
from pokegym.games.tables import ItemData, ItemEffect
from pokegym.tasks.guide.context import GuideContext


def _with_effect(
    context: GuideContext, state: GameState, *effects: ItemEffect
) -> Iterator[tuple[Item, ItemData]]:
    for item in state.bag:
        data = context.world.item(item.id)
        if data.effect in effects and item.name not in context.reserved:
            yield item, data


def potion(context: GuideContext, state: GameState, member: Pokemon) -> tuple[Item, int] | None:
    """Returns the cheapest potion that does nearly as much as any, and the HP that it restores."""
    missing = member.max_hp - member.hp if member.hp else 0
    potions = [
        (item, min(data.amount, missing), data.price)
        for item, data in _with_effect(context, state, ItemEffect.HEAL)
        if data.amount and missing and Status.FAINTED not in data.cures
    ]
    most = max((gain for _, gain, _ in potions), default=0)
    enough = (each for each in potions if each[1] >= 0.8 * most)
    return min(enough, key=lambda each: each[2])[:2] if potions else None


def cure(context: GuideContext, state: GameState, member: Pokemon) -> Item | None:
    """Returns the cheapest item that ends a member's status, or revives it."""
    cures = [
        (item, data.price)
        for item, data in _with_effect(context, state, ItemEffect.HEAL)
        if member.status in data.cures
    ]
    return min(cures, key=lambda each: each[1])[0] if cures else None


def ether(context: GuideContext, state: GameState) -> Item | None:
    """Returns an item that restores PP."""
    found = _with_effect(context, state, ItemEffect.RESTORE_MOVE, ItemEffect.RESTORE_MOVES)
    return next((item for item, _ in found), None)


def ball(context: GuideContext, state: GameState) -> Item | None:
    """Returns the ball to throw: the cheapest, and never one that no shop sells."""
    balls = [each for each in _with_effect(context, state, ItemEffect.CATCH) if each[1].price]
    return min(balls, key=lambda each: each[1].price)[0] if balls else None
