"""When an item is of use, and on whom."""

from pokegym.games.parts import BattleKind, Item, Pokemon, Travel
from pokegym.games.state import GameState
from pokegym.games.tables import ItemData, ItemEffect
from pokegym.games.world import World

_MOST_PP_UPS, _MOST_PP_GAIN = 3, 7
_MAX_LEVEL = 100

ON_A_MEMBER = frozenset(
    (
        *(ItemEffect.HEAL, ItemEffect.RESTORE_MOVE, ItemEffect.RESTORE_MOVES, ItemEffect.RAISE_PP),
        *(ItemEffect.RAISE_STAT, ItemEffect.RAISE_LEVEL, ItemEffect.EVOLVE, ItemEffect.TEACH),
    )
)
_ONLY_IN_BATTLE = (ItemEffect.CATCH, ItemEffect.BOOST, ItemEffect.FLEE)
_ALSO_IN_BATTLE = (
    ItemEffect.HEAL,
    ItemEffect.RESTORE_MOVE,
    ItemEffect.RESTORE_MOVES,
    ItemEffect.WAKE,
)


def item_refusal(world: World, state: GameState, item: Item, slot: int = 0) -> str | None:
    """Returns why an item is of no use now, on the member in a slot; `None` if it may be."""
    data, battle = world.item(item.id), state.battle
    effect = data.effect
    if effect is ItemEffect.CATCH and not (battle and battle.kind is BattleKind.WILD):
        return f"{item.name} can be thrown only at a wild Pokémon."
    if effect is ItemEffect.NONE:
        return f"{item.name} cannot be used from the bag."
    if battle:
        is_flight = effect is ItemEffect.FLEE and battle.trainer
        if is_flight or effect not in (*_ONLY_IN_BATTLE, *_ALSO_IN_BATTLE):
            return f"{item.name} does not work in this battle."
    elif effect in _ONLY_IN_BATTLE:
        return f"{item.name} works only in a battle."
    if effect in ON_A_MEMBER:
        if not state.party:
            return f"There is no Pokémon to use {item.name} on."
        member = state.party[slot]
        reason = _member_refusal(world, item, data, member) if member.dex_number else "is an egg"
        return f"{member.nickname} {reason}." if reason else None
    if effect is ItemEffect.REPEL and state.repel_steps:
        return "A Repel is still working."
    area = world.map(state.map_id) if state.map_id in world.map_names else None
    can_ride = area and area.allows_bicycle and state.travel is not Travel.WATER
    if effect is ItemEffect.BICYCLE and state.on_cycling_road:
        return "One cannot get off the bicycle on Cycling Road."
    if (effect is ItemEffect.BICYCLE and not can_ride) or (
        effect is ItemEffect.ESCAPE and not (area and area.allows_dig)
    ):
        return f"{item.name} does not work here."
    return None


def move_for(world: World, effect: ItemEffect, member: Pokemon) -> int | None:
    """Returns the slot of the move that an Ether or a PP Up helps most, if it helps any."""

    def gain(slot: int) -> int:
        move = member.moves[slot]
        if effect is not ItemEffect.RAISE_PP:
            return move.max_pp - move.pp
        base = world.move(move.id).pp
        return base + _MOST_PP_UPS * min(base // 5, _MOST_PP_GAIN) - move.max_pp

    best = max(range(len(member.moves)), key=gain, default=None)
    return best if best is not None and gain(best) > 0 else None


def _member_refusal(world: World, item: Item, data: ItemData, member: Pokemon) -> str | None:
    match data.effect:
        case ItemEffect.HEAL:
            if member.status in data.cures or (data.amount and 0 < member.hp < member.max_hp):
                return None
            if not member.hp:
                return "has fainted"
            return "has full HP" if data.amount else f"has nothing that {item.name} cures"
        case ItemEffect.RESTORE_MOVE | ItemEffect.RESTORE_MOVES | ItemEffect.RAISE_PP:
            helps = move_for(world, data.effect, member) is not None
            return None if helps else "has no move that needs it"
        case ItemEffect.RAISE_LEVEL:
            return "is at the top level" if member.level >= _MAX_LEVEL else None
        case ItemEffect.EVOLVE:
            ways = world.species(member.dex_number).evolutions
            fits = any(way.method == "item" and way.item == item.id for way in ways)
            return None if fits else f"does not evolve with {item.name}"
        case ItemEffect.TEACH:
            name = world.move(data.move).name
            if any(move.id == data.move for move in member.moves):
                return f"already knows {name}"
            can_learn = data.move in world.species(member.dex_number).machine_moves
            return None if can_learn else f"cannot learn {name}"
    return None
