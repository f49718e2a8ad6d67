"""The options that use, give or toss an item."""

from collections.abc import Collection, Iterator

from pokegym.games.parts import Item
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.skills.items import bag
from pokegym.skills.items.uses import ON_A_MEMBER, item_refusal
from pokegym.skills.items.using import MOVE_SLOTS
from pokegym.skills.options.option import Option, OptionKind, describe, hp_share, offer

_PURPOSES = {
    ItemEffect.BOOST: "to strengthen the Pokémon on the field",
    ItemEffect.FLEE: "to flee",
    ItemEffect.REPEL: "to keep weak wild Pokémon away",
    ItemEffect.ESCAPE: "to leave this place",
    ItemEffect.BICYCLE: "to get on or off",
    ItemEffect.FISH: "at the nearest water",
    ItemEffect.WAKE: "on the sleeping Pokémon",
}
_NEEDS_A_PLACE = (ItemEffect.FISH, ItemEffect.WAKE)


def stacks(items: tuple[Item, ...]) -> list[Item]:
    """Returns the first stack of each item, which is the one that skills take."""
    firsts: dict[str, Item] = {}
    return [item for item in items if firsts.setdefault(item.name, item) is item]


def medicines_and_balls(world: World, state: GameState) -> Iterator[Option]:
    """Yields the balls that can be thrown, and the medicines that would help."""
    enemy = state.battle.enemy if state.battle else None
    for item in stacks(state.bag):
        name, effect = f"{item.name} ({item.quantity} left)", world.item(item.id).effect
        if effect is ItemEffect.CATCH and enemy and not item_refusal(world, state, item):
            text = f"Throw {name} at {enemy.species} ({hp_share(enemy.hp, enemy.max_hp)})."
            yield offer(OptionKind.ITEM, text, "use_item", name=item.name)
        elif effect is ItemEffect.HEAL:
            yield from _on_members(world, state, item, OptionKind.ITEM)


def tools(
    world: World, state: GameState, within_reach: Collection[ItemEffect] = ()
) -> Iterator[Option]:
    """Yields the other uses of items. A rod and the flute need their effect to be within reach."""
    for item in stacks(state.bag):
        effect = world.item(item.id).effect
        if effect in ON_A_MEMBER and effect not in (ItemEffect.HEAL, ItemEffect.TEACH):
            yield from _on_members(world, state, item, OptionKind.TOOL)
        elif effect in _NEEDS_A_PLACE and effect not in within_reach:
            continue
        elif effect in _PURPOSES and not item_refusal(world, state, item):
            text = f"Use {item.name} {_PURPOSES[effect]}."
            yield offer(OptionKind.TOOL, text, "use_item", name=item.name)


def machines(world: World, state: GameState) -> Iterator[Option]:
    """Yields each TM and HM for each member that can learn its move."""
    for item in stacks(state.bag):
        if not (data := world.item(item.id)).move:
            continue
        move = world.move(data.move)
        for slot, member in enumerate(state.party):
            has_room = sum(bool(world.field_moves.get(m.name)) for m in member.moves) < MOVE_SLOTS
            if has_room and not item_refusal(world, state, item, slot):
                text = f"Teach {move.name} ({move.type}, power {move.power}) to {member.nickname}."
                yield offer(OptionKind.TOOL, text, "teach", name=item.name, target=slot)


def housekeeping(world: World, state: GameState) -> Iterator[Option]:
    """Yields a new leader for the party, items for it to hold, and ways out of a full bag."""
    for slot, member in enumerate(state.party if world.reorders_party else ()):
        if slot and member.dex_number:
            text = f"Put {describe(member)} first in the party."
            yield offer(OptionKind.MANAGE, text, "swap", slot=slot, other=0)
    is_full = bag.is_full(world, state)
    for item in stacks(state.bag):
        leader = state.party[0] if state.party else None
        if world.item(item.id).holdable and leader and leader.dex_number and not leader.item:
            text = f"Have {leader.nickname} hold {item.name}."
            yield offer(OptionKind.MANAGE, text, "give_item", name=item.name, target=0)
        if is_full and item.pocket == 0 and bag.can_part_with(world, item):
            text = f"Toss {item.quantity} {item.name}, since the bag is full."
            yield offer(OptionKind.MANAGE, text, "toss", name=item.name)


def _on_members(world: World, state: GameState, item: Item, kind: OptionKind) -> Iterator[Option]:
    for slot, member in enumerate(state.party):
        if not item_refusal(world, state, item, slot):
            text = f"Use {item.name} ({item.quantity} left) on {describe(member)}."
            yield offer(kind, text, "use_item", name=item.name, target=slot)
