"""Which options carry out one of the guide's actions, in the overworld or in a battle's turn."""

import math
from collections.abc import Iterator

from pokegym.games.fixtures import Fixture, FixtureKind
from pokegym.games.state import GameState
from pokegym.games.world import Job, Person, World
from pokegym.skills.items.using import SLEEPER
from pokegym.skills.options.option import option_id
from pokegym.skills.routes import boulders, targets
from pokegym.skills.routes.map_graph import Exit, MapGraph
from pokegym.skills.routes.obstacles import Graphs
from pokegym.skills.routes.planner import Route
from pokegym.skills.routes.search import Operation
from pokegym.skills.routes.targets import Spots
from pokegym.tasks.guide.actions import Action, Attack, RunAway, SendOut, Toss, UseItem
from pokegym.tasks.guide.walks import Deposit, Walk, Withdraw, WithdrawItem, town_to_fly_to


def ids_for(world: World, state: GameState, action: Action | None) -> Iterator[str]:
    """Yields the ids of the options that do an action or its next part. Not all are on offer."""
    match action:
        case Attack(slot, foe):
            yield option_id("aim_move", slot, foe)
            yield option_id("battle_move", slot)
        case RunAway():
            yield option_id("run_away")
        case SendOut(slot):
            yield option_id("switch", slot)
            yield option_id("swap", slot, 0)
        case UseItem(item, slot):
            yield option_id("teach", item.name, slot)
            yield option_id("use_item", item.name, slot)
            yield option_id("use_item", item.name)
        case Toss(item):
            yield option_id("toss", item.name)
        case Deposit(route, slot) if not route.exits:
            yield option_id("deposit", slot)
        case Withdraw(route, stored) if not route.exits:
            yield option_id("withdraw", state.boxes.index(stored))
        case WithdrawItem(route, item) if not route.exits:
            yield option_id("withdraw_item", item.name)
        case Walk(route):
            yield from _along(world, state, route)


def _along(world: World, state: GameState, route: Route) -> Iterator[str]:
    """Yields the options for a route's first leg."""
    if town := town_to_fly_to(world, state, route):
        yield option_id("fly", town)
    if (graph := Graphs(world, state).here()) is None:
        return
    match route.legs[0].then if route.legs else None:
        case Exit() as way:
            yield from _through(world, graph, way)
        case Operation(fixture=Fixture() as fixture):
            yield from _using(state, fixture)
        case Operation() as push:
            yield from _pushing(state, graph, push, route)
        case None if route.spots:
            yield from _using_nearest(state, graph, route.spots(graph))
        case None:
            yield option_id("find_battle")


def _through(world: World, graph: MapGraph, way: Exit) -> Iterator[str]:
    if not way.warp:  # its opening is on offer if `goto_map` may take another
        yield from (option_id("goto", *ways[0].position) for ways in graph.openings if way in ways)
        yield option_id("goto_map", world.map_names[way.to.map_id])
        return
    # A wide door is offered by one of its tiles.
    doors = (e.position for e in graph.exits if e.warp and e.to.map_id == way.to.map_id)
    for door in sorted(doors, key=lambda door: math.dist(door, way.position)):
        yield option_id("goto", *door)


def _pushing(state: GameState, graph: MapGraph, push: Operation, route: Route) -> Iterator[str]:
    here = state.x, state.y
    rows = [pushes for pushes, _ in boulders.to_fixtures(graph, here, state.world_flags)]
    rows += boulders.clearings(graph, here)
    ends = [leg.start for leg in route.legs[1:2]]
    for pushes in sorted(rows, key=lambda pushes: pushes.end not in ends):
        if (pushes.stand, pushes.facing) == (push.stand, push.facing):
            yield option_id("push_boulder", *pushes.goal, pushes.moved)


def _using_nearest(state: GameState, graph: MapGraph, spots: Spots) -> Iterator[str]:
    """Yields the options for the people and fixtures that A reaches from some spots."""
    costs = graph.costs_from((state.x, state.y))
    things: list[Person | Fixture] = [*state.people, *graph.map.fixtures]
    found = [
        (float(costs[graph.node(at)]), number)
        for number, thing in enumerate(things)
        for at, facing in targets.beside(graph, thing).items()
        if spots.get(at) is facing and graph.holds(at)
    ]
    for _, number in sorted(found):
        yield from _using(state, things[number])


def _using(state: GameState, thing: Person | Fixture) -> Iterator[str]:
    if isinstance(thing, Fixture):
        is_lift = thing.kind is FixtureKind.LIFT
        yield (
            option_id("ride_lift", thing.floor)
            if is_lift
            else option_id("interact", thing.x, thing.y)
        )
        return
    if thing.job is Job.STARTER:
        yield option_id("take_starter", thing.name)
    elif thing.job is Job.HEALER:
        yield option_id("heal")
    elif thing.name == SLEEPER:
        yield from (option_id("use_item", i.name) for i in state.bag if "FLUTE" in i.name)
    yield option_id("talk_to", thing.id)
