"""Route planning within and across maps.

A plan depends only on the state. Callers replan at every step, which avoids people who move.
"""

import heapq
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from pokegym.emulators import Button
from pokegym.games.state import GameState
from pokegym.games.world import Direction, Job, Person, Position, Tile, World
from pokegym.skills.routes.map_graph import Exit, MapGraph, Place, live_graph, static_graph

NEAR = 2  # steps within which a wanderer counts as in the way

# The nodes of a map at which a walk ends: none on most maps, `None` where any tile will do.
Target = Callable[[MapGraph], tuple[int, ...] | None]


@dataclass(frozen=True, slots=True)
class Route:
    """The cheapest way to a target."""

    exits: tuple[Exit, ...]
    cost: float  # about its steps; grass and a trainer's sight count for more
    button: Button  # the first press; `NONE` on arrival, or while a wanderer blocks the only way


def _on_map(map_id: int, target: Target) -> Target:
    return lambda graph: target(graph) if graph.map.id == map_id else ()


def to_map(map_id: int) -> Target:
    """Returns the target of being anywhere on a map."""
    return _on_map(map_id, lambda _: None)


def to_tiles(map_id: int, positions: Iterable[Position]) -> Target:
    """Returns the target of standing on any of some tiles."""
    return _on_map(map_id, partial(_nodes, positions=tuple(positions)))


def through(map_id: int, door: Position) -> Target:
    """Returns the target of going through the warp on a tile."""
    return _on_map(
        map_id, lambda g: tuple(g.exit_node(e) for e in g.exits if e.warp and e.position == door)
    )


def to_grass(map_id: int) -> Target:
    """Returns the target of standing in a map's grass."""
    return _on_map(map_id, lambda graph: tuple(np.flatnonzero(graph.tiles == Tile.GRASS).tolist()))


def to_person(map_id: int, person: Person) -> Target:
    """Returns the target of standing where one can talk to somebody."""
    return _on_map(map_id, lambda graph: _nodes(graph, talking_spots(graph, person)))


def to_job(job: Job) -> Target:
    """Returns the target of standing by the nearest person who does a job, on any map."""
    return lambda graph: _nodes(
        graph, (at for p in graph.map.people if p.job is job for at in talking_spots(graph, p))
    )


def talking_spots(graph: MapGraph, person: Person) -> dict[Position, Direction]:
    """Returns the tiles from which one can talk to somebody, and the way to face on each."""
    spots = {}
    for facing in Direction:
        x, y = person.x - facing.dx, person.y - facing.dy
        if graph.holds((x, y)) and graph.tiles[y, x] == Tile.COUNTER:
            x, y = x - facing.dx, y - facing.dy
        spots[x, y] = facing
    return spots


def current_graph(world: World, state: GameState) -> MapGraph | None:
    """Returns the player's map with the people who stand still as walls."""
    return live_graph(world, state, ((p.x, p.y) for p in state.people if not p.wanders))


def crowded_graph(world: World, state: GameState) -> MapGraph | None:
    """Returns the same with those who wander nearby as walls too."""
    people = (p for p in state.people if not p.wanders or _apart(state, p) <= NEAR)
    return live_graph(world, state, ((person.x, person.y) for person in people))


def plan(world: World, state: GameState, target: Target) -> Route | None:
    """Returns the cheapest route from the player's tile to a target; `None` if there is no way."""
    here = current_graph(world, state)
    if here is None or (found := _search(world, here, state, target)) is None:
        return None
    cost, exits = found
    if cost == 0:
        return Route((), 0, Button.NONE)
    crowded = crowded_graph(world, state) or here
    if not exits:
        nodes = target(crowded)
    else:  # a wanderer on an edge closes that exit
        nodes = (crowded.exit_node(exits[0]),) if exits[0] in crowded.exits else ()
    direction = crowded.descend((state.x, state.y), crowded.costs_to(nodes)) if nodes else None
    return Route(exits, cost, direction.button if direction else Button.NONE)


def toward(world: World, state: GameState, target: Target) -> Button | None:
    """Returns the first press of the route to a target, or `None` if there is no route."""
    route = plan(world, state, target)
    return route.button if route else None


def toward_talk(world: World, state: GameState, person: Person) -> Button | None:
    """Returns the next press that leads to talking with somebody on this map, the last being A.

    It is `None` if there is no way to them.
    """
    graph = current_graph(world, state)
    if graph and (facing := talking_spots(graph, person).get((state.x, state.y))):
        return Button.A if state.facing is facing else facing.button
    return toward(world, state, to_person(state.map_id, person))


def toward_job(world: World, state: GameState, job: Job) -> Button | None:
    """Returns `toward_talk` for the nearest person who does a job, on any map."""
    route = plan(world, state, to_job(job))
    if route is None or route.exits:
        return route.button if route else None
    workers = [person for person in state.people if person.job is job]
    nearest = min(workers, key=partial(_apart, state), default=None)
    return toward_talk(world, state, nearest) if nearest else None


def toward_battle(world: World, state: GameState, map_id: int) -> Button | None:
    """Returns the next press of a walk to a map's grass, and then to and fro in it."""
    route = plan(world, state, to_grass(map_id))
    graph = crowded_graph(world, state)
    if route is None or graph is None or route.cost > 0:
        return route.button if route else None
    steps = {direction: graph.step((state.x, state.y), direction) for direction in Direction}
    moves = [d for d, to in steps.items() if to == (map_id, state.x + d.dx, state.y + d.dy)]
    grassy = [d for d in moves if graph.tiles[steps[d].y, steps[d].x] == Tile.GRASS]
    return next((direction.button for direction in grassy + moves), Button.NONE)


def _search(
    world: World, here: MapGraph, state: GameState, target: Target
) -> tuple[float, tuple[Exit, ...]] | None:
    """Runs Dijkstra's search over the places where exits lead; graphs know the costs between."""
    order = count()
    start = Place(state.map_id, state.x, state.y)
    queue: list[tuple[float, int, Place | None, tuple[Exit, ...]]] = [(0, next(order), start, ())]
    best = {start: 0.0}
    visited = {here.map.id: (here, target(here))}
    while queue:
        cost, _, place, exits = heapq.heappop(queue)
        if place is None:
            return cost, exits
        if cost > best[place] or place.map_id not in world.map_names:
            continue
        if place.map_id not in visited:
            graph = static_graph(world, place.map_id)
            visited[place.map_id] = graph, target(graph)
        graph, nodes = visited[place.map_id]
        if nodes is None:
            return cost, exits
        if not graph.holds(position := (place.x, place.y)):
            continue
        if nodes and (rest := float(graph.costs_to(nodes)[graph.node(position)])) < math.inf:
            heapq.heappush(queue, (cost + rest, next(order), None, exits))
        for leg, way in graph.crossings(position):
            if cost + leg < best.get(way.to, math.inf):
                best[way.to] = cost + leg
                heapq.heappush(queue, (cost + leg, next(order), way.to, (*exits, way)))
    return None


def _apart(state: GameState, person: Person) -> int:
    return abs(person.x - state.x) + abs(person.y - state.y)


def _nodes(graph: MapGraph, positions: Iterable[Position]) -> tuple[int, ...]:
    return tuple(graph.node(position) for position in positions if graph.holds(position))
