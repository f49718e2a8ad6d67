"""Buying, selling, and getting money."""

from collections.abc import Iterator, Mapping

from pokegym.games.parts import Item, ItemKind
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import Map, World
from pokegym.skills.items.bag import can_part_with
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import MapGraph, cached
from pokegym.skills.routes.planner import Route
from pokegym.skills.routes.targets import Spots
from pokegym.tasks.guide.actions import Action
from pokegym.tasks.guide.context import GuideContext
from pokegym.tasks.guide.walks import Buy, Sell, walk

RESERVE = 1500  # money that is kept for the story's fees

_USED = frozenset(
    (
        *(ItemEffect.HEAL, ItemEffect.RESTORE_MOVE, ItemEffect.RESTORE_MOVES),
        *(ItemEffect.RAISE_LEVEL, ItemEffect.BOOST, ItemEffect.CATCH),
    )
)
_WORTH_SELLING = 500  # what a stack must bring in


def spare_items(context: GuideContext, state: GameState) -> list[Item]:
    """Returns what the guide can do without: first what it never uses, and the cheapest first."""
    world = context.world

    def need(item: Item) -> tuple[int, int]:
        data = world.item(item.id)
        return (data.effect in _USED) + (data.effect is ItemEffect.CATCH), _value(world, item)

    kept = {*context.reserved, "MASTER BALL"}
    spare = (item for item in state.bag if can_part_with(world, item) and item.name not in kept)
    return sorted(spare, key=need)


def restock(context: GuideContext, state: GameState, supplies: Mapping[str, int]) -> Action | None:
    """Returns the next purchase or sale in this town's shop, if supplies have run low."""
    world = context.world
    for shop, item_id in _wares_near(world, state.map_id):
        wanted = supplies.get(world.item(item_id).name, 0)
        errand = top_up(context, state, shop, item_id, wanted) if wanted else None
        if errand and all(_wares_near(world, way.to.map_id) for way in errand.route.exits):
            return errand
    return None


def top_up(
    context: GuideContext, state: GameState, shop: Map, item_id: int, wanted: int
) -> Buy | Sell | None:
    """Returns the purchase of an item of which less than half is left, or a sale to pay for it."""
    world = context.world
    held = sum(item.quantity for item in state.bag if item.id == item_id)
    is_filling_up = context.buys_singly and state.map_id == shop.id and held < wanted
    if 2 * held >= wanted and not is_filling_up:
        return None
    has_room = bool(held) or _has_room(world, state)
    count = min((state.money - RESERVE) // world.item(item_id).price, wanted - held) * has_room
    unused = (i for i in spare_items(context, state) if world.item(i.id).effect not in _USED)
    goods = [
        item
        for item in unused
        if _value(world, item) >= _WORTH_SELLING * has_room and _value(world, item)
    ]
    sells = bool(goods) and count < wanted - held
    if not (sells or count > 0) or not (route := _to_clerk(context, state, item_id, shop)):
        return None
    return Sell(route, goods[-1]) if sells else Buy(route, item_id, count)


def buy_balls(context: GuideContext, state: GameState, most: int) -> Action | None:
    """Returns the next step towards having some balls, from the nearest shop that sells any."""
    world = context.world

    def balls(area: Map, clerk: int) -> list[int]:
        return [each for each in area.shops[clerk] if world.item(each).effect is ItemEffect.CATCH]

    def spots(graph: MapGraph) -> Spots:
        clerks = (p for p in graph.map.people if p.id in graph.map.shops and balls(graph.map, p.id))
        return targets.beside_any(graph, clerks)

    if (route := context.router.facing(state, ItemEffect.CATCH, None, spots)) is None:
        return None
    shop = route.legs[-1].graph.map if route.legs else world.map(state.map_id)
    item_id = min(
        (each for clerk in shop.shops for each in balls(shop, clerk)),
        key=lambda n: world.item(n).price,
    )
    if count := min(state.money // world.item(item_id).price, most):
        return Buy(route, item_id, count)
    return get_money(context, state)


def more_balls(context: GuideContext, state: GameState, most: int) -> Action | None:
    """Returns the purchase of one more ball, if the guide buys singly and is still in the shop."""
    world = context.world
    held = sum(item.quantity for item in state.bag if item.kind is ItemKind.BALL)
    if not (context.buys_singly and held < most and world.map(state.map_id).shops):
        return None
    errand = buy_balls(context, state, most)
    return errand if isinstance(errand, Buy) and not errand.route.exits else None


def get_money(context: GuideContext, state: GameState) -> Action | None:
    """Returns a sale at the nearest shop, or with nothing to sell, the walk to a trainer."""
    world = context.world
    if goods := [each for each in spare_items(context, state) if _value(world, each)]:
        route = context.router.facing(state, "any clerk", None, _by_clerk)
        return Sell(route, max(goods, key=lambda item: _value(world, item))) if route else None
    return walk(context.to_trainer(state))


def _by_clerk(graph: MapGraph) -> Spots:
    return targets.beside_any(graph, (p for p in graph.map.people if p.id in graph.map.shops))


def _to_clerk(context: GuideContext, state: GameState, item_id: int, shop: Map) -> Route | None:
    clerk = next(number for number, wares in shop.shops.items() if item_id in wares)
    return context.to_person(state, shop.name, clerk)


def _value(world: World, item: Item) -> int:
    return world.item(item.id).price // 2 * item.quantity


def _has_room(world: World, state: GameState) -> bool:
    """Returns whether a new stack would still leave room for a gift."""
    return sum(item.pocket == 0 for item in state.bag) + 1 < world.pocket_sizes[0]


@cached(1024)
def _wares_near(world: World, map_id: int) -> tuple[tuple[Map, int], ...]:
    """Returns each shop and item of a map, or of the town that it is, or that its door opens on."""
    area = world.map(map_id)
    towns = (
        [area] if area.allows_fly else [each for each in _beyond(world, area) if each.allows_fly]
    )
    shops = dict.fromkeys([area, *(each for town in towns for each in _beyond(world, town))])
    return tuple((shop, item) for shop in shops for wares in shop.shops.values() for item in wares)


def _beyond(world: World, area: Map) -> Iterator[Map]:
    return (world.map(warp.to_map) for warp in area.warps if warp.to_map in world.map_names)
