"""Dijkstra's search over the maps, and over what switches, lifts and boulders do to them."""

import heapq
import math
from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from pokegym.games.fixtures import Fixture, FixtureKind
from pokegym.games.world import Direction, Place, Position
from pokegym.skills.routes import boulders
from pokegym.skills.routes.boulders import Pushes
from pokegym.skills.routes.map_graph import Exit, MapGraph, graph_of
from pokegym.skills.routes.obstacles import FORCED_COST, MOVE_COST, Graphs
from pokegym.skills.routes.targets import Target, beside

PUSH_COST = 20  # steps that a push is worth, with the walk around the boulder to the next
MOST_CLEARINGS = 2  # in one stay on a map
MOST_BOULDER_VISITS = 6000  # to maps with boulders, in one search; the games need about 2,000

_TIE_BREAK = 2.0**-26  # a power of two, so that sums are exact


class Operation(NamedTuple):
    """Something to do on a tile: operating a fixture, or else pushing the boulder ahead."""

    stand: Position
    facing: Direction
    fixture: Fixture | None = None


class Leg(NamedTuple):
    """A walk on one map. It ends at an exit, with an operation, or else at the target."""

    graph: MapGraph
    start: Position
    then: Exit | Operation | None

    def nodes(self, target: Target, graph: MapGraph | None = None) -> tuple[int, ...]:
        """Returns the nodes at which it ends, in its own graph or in another of the same map."""
        graph = graph or self.graph
        if isinstance(self.then, Exit):  # a wanderer on an edge closes that exit
            return (graph.exit_node(self.then),) if self.then in graph.exits else ()
        return (graph.node(self.then.stand),) if self.then else target(graph) or ()


class _Visit(NamedTuple):
    graph: MapGraph
    position: Position
    flags: int
    clearings: int = 0


def search(
    graphs: Graphs, here: MapGraph, target: Target, *, unique: bool = False
) -> tuple[float, tuple[Leg, ...]] | None:
    """Returns the cost and the legs of the cheapest route to a target.

    It presses switches and pushes boulders only if there is no way without. With `unique`, each
    exit and operation costs a tiny extra of its own, so that no two routes tie. The route from any
    tile along the way is then the rest of this one.
    """
    start = _Visit(here, (graphs.state.x, graphs.state.y), graphs.state.world_flags)
    tie_break = _TIE_BREAK * unique
    return _search(graphs, start, target, tie_break, puzzles=False) or _search(
        graphs, start, target, tie_break, puzzles=True
    )


def _search(
    graphs: Graphs, start: _Visit, target: Target, tie_break: float, *, puzzles: bool
) -> tuple[float, tuple[Leg, ...]] | None:
    order, best, ends = count(), dict[Hashable, float](), dict[MapGraph, tuple[int, ...] | None]()
    # An exit's map is only looked at once it is the nearest.
    queue: list[tuple[float, int, _Visit | tuple[Place, int] | None, tuple[Leg, ...]]]
    queue, done = [(0, next(order), start, ())], set[Hashable]()
    boulder_visits = 0
    while queue:
        cost, _, visit, legs = heapq.heappop(queue)
        if visit is None:
            return cost, legs
        if not isinstance(visit, _Visit) and (visit := _arrive(graphs, *visit)) is None:
            continue
        graph, position, flags, _ = visit
        # Puzzles lie indoors, so what was done to one is no reason to cross the country again.
        key = graph, position, None if graph.map.allows_fly else flags
        if key in done:
            continue
        done.add(key)
        if graph not in ends:
            ends[graph] = target(graph)
        if (nodes := ends[graph]) is None:
            return cost, legs
        if nodes and (rest := float(graph.costs_to(nodes)[graph.node(position)])) < math.inf:
            last = (*legs, Leg(graph, position, None))
            heapq.heappush(queue, (cost + rest, next(order), None, last))
        for walk, way in graph.crossings(position):
            walk += tie_break * (hash((way.position, way.to)) & 0xFFFF)
            if cost + walk < best.get(beyond := (way.to, flags), math.inf):
                best[beyond] = cost + walk
                longer = (*legs, Leg(graph, position, way))
                heapq.heappush(queue, (cost + walk, next(order), beyond, longer))
        boulder_visits += any(each.boulder is not None for each in graph.obstacles.values())
        if puzzles and boulder_visits > MOST_BOULDER_VISITS:
            return None
        for more, operation, after in _operations(graphs, visit, puzzles=puzzles):
            walk = float(graph.costs_from(position)[graph.node(operation.stand)])
            if walk < math.inf:
                walk += tie_break * (
                    hash((operation.stand, operation.facing.button.value)) & 0xFFFF
                )
                longer = (*legs, Leg(graph, position, operation))
                heapq.heappush(queue, (cost + walk + more, next(order), after, longer))
    return None


def _arrive(graphs: Graphs, place: Place, flags: int) -> _Visit | None:
    world = graphs.world
    if place.map_id not in graphs.maps:
        return None
    flags = world.enter(place.map_id, flags)
    area = world.map_with(place.map_id, flags)
    if onward := area.arrivals.get(place[1:]):
        return _arrive(graphs, onward, flags)
    graph = graphs.elsewhere(area)
    return _Visit(graph, place[1:], flags) if graph.holds(place[1:]) else None


def _operations(
    graphs: Graphs, visit: _Visit, *, puzzles: bool
) -> Iterator[tuple[float, Operation, _Visit]]:
    """Yields what can be done on a map, with its cost and its result."""
    graph, position, flags, clearings = visit
    for each in graph.map.fixtures:
        if each.change and (
            each.kind is FixtureKind.LIFT or (puzzles and each.kind is FixtureKind.SWITCH)
        ):
            is_allowed = each.needs(graphs.state)
            if is_allowed or graphs.forced:
                after = _changed(graphs, graph, changed := each.change.apply(flags))
                cost = MOVE_COST if is_allowed else FORCED_COST
                for stand, facing in beside(graph, each).items():
                    yield cost, Operation(stand, facing, each), _Visit(after, stand, changed)
    if not puzzles or graphs.forced or not (graphs.state.strength or "STRENGTH" in graphs.moves):
        return
    if all(obstacle.boulder is None for obstacle in graph.obstacles.values()):
        return
    results = [
        (pushes, each.change.apply(flags), each.kind is FixtureKind.HOLE, clearings)
        for pushes, each in boulders.to_fixtures(graph, position, flags)
        if each.change
    ]
    if clearings < MOST_CLEARINGS:
        results += [
            (each, flags, False, clearings + 1) for each in boulders.clearings(graph, position)
        ]
    for pushes, changed, falls, cleared in results:
        after = _changed(graphs, graph, changed, pushes, falls=falls)
        operation = Operation(pushes.stand, pushes.facing)
        yield PUSH_COST * pushes.length, operation, _Visit(after, pushes.end, changed, cleared)


def _changed(
    graphs: Graphs,
    graph: MapGraph,
    flags: int,
    pushes: Pushes | None = None,
    *,
    falls: bool = False,
) -> MapGraph:
    """Returns a map's graph after its flags have changed, or its boulders have moved."""
    obstacles = graph.ground.obstacles
    if pushes:
        places = dict(pushes.boulders)
        obstacles = frozenset(
            each if each.boulder is None else each._replace(position=places[each.boulder])
            for each in obstacles
            if not (falls and each.boulder == pushes.moved)
        )
    area = graphs.world.map_with(graph.map.id, flags)
    if graphs.forced:  # its shut gates are among its obstacles
        return graphs.elsewhere(area)
    return graph_of(graphs.world, graph.ground._replace(area=area, tiles=None, obstacles=obstacles))
