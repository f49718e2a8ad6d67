"""The planner's routes, searched once and then followed.

A route is the same as a new search from the player's tile would give, so the guide's button still
depends on the state alone.
"""

import math
from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

from pokegym.emulators import Button
from pokegym.games.state import GameState
from pokegym.games.world import Position, World
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import MapGraph
from pokegym.skills.routes.obstacles import Graphs
from pokegym.skills.routes.planner import Route, first_move
from pokegym.skills.routes.search import Leg, search
from pokegym.skills.routes.targets import Spots, Target

FindSpots = Callable[[MapGraph], Spots]


class _Plan(NamedTuple):
    """The result of a search. `costs` has the tiles of its first leg; no `legs` is no way."""

    start: Position
    legs: tuple[Leg, ...]
    costs: dict[Position, float]


class Router:
    """Plans routes for one player."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._graphs: Graphs | None = None
        self._here: MapGraph | None = None
        self._conditions: object = None  # all that the kept plans depend on, but the player's tile
        self._plans: dict[Hashable, _Plan] = {}

    def to(
        self, state: GameState, key: Hashable, target: Target, within: Collection[int] = ()
    ) -> Route | None:
        """Returns `planner.plan`, `within` some maps if given. Equal keys must mean the same."""
        graphs, here = self._look(state)
        if here is None:
            return None
        position, plan = (state.x, state.y), self._plans.get(key)
        if plan is None or not _covers(plan, here, position):
            graphs.maps = within or self._world.map_names
            plan = self._plans[key] = _plan(graphs, here, target)
        if not plan.legs:
            return Route() if plan.costs else None
        legs = (plan.legs[0]._replace(start=position), *plan.legs[1:])
        cost = plan.costs[position]
        return Route(legs, cost, *first_move(graphs, legs[0], target)) if cost else Route()

    def facing(
        self, state: GameState, key: Hashable, map_id: int | None, spots: FindSpots
    ) -> Route | None:
        """Returns `planner.plan_facing`, whose last press is A."""
        here = self._look(state)[1]
        if here and map_id in (None, state.map_id) and (route := _on_spot(state, spots(here))):
            return _ending_at(spots, route)
        return _ending_at(spots, self.to(state, key, targets.to_spots(map_id, spots)))

    def facing_here(self, state: GameState, spots: FindSpots) -> Route | None:
        """Returns a route like `facing` that does not leave this map."""
        graphs, here = self._look(state)
        if here is None or (route := _on_spot(state, found := spots(here))):
            return _ending_at(spots, route) if here else None
        target, position = targets.to_tiles(state.map_id, found), (state.x, state.y)
        if not (nodes := target(here)):
            return None
        cost, leg = float(here.costs_to(nodes)[here.node(position)]), Leg(here, position, None)
        if cost == math.inf:
            return None
        return Route((leg,), cost, *first_move(graphs, leg, target), spots)

    def _look(self, state: GameState) -> tuple[Graphs, MapGraph | None]:
        if self._graphs is None or self._graphs.state is not state:
            graphs = self._graphs = Graphs(self._world, state)
            self._here = graphs.here()
            conditions = self._here, state.world_flags, graphs.moves, state.bag, state.money
            if conditions != self._conditions:
                self._conditions, self._plans = conditions, {}
        return self._graphs, self._here


def _ending_at(spots: FindSpots, route: Route | None) -> Route | None:
    return route and Route(route.legs, route.cost, route.button, route.action, spots)


def _on_spot(state: GameState, spots: Spots) -> Route | None:
    facing = spots.get((state.x, state.y))
    return Route(button=Button.A if state.facing is facing else facing.button) if facing else None


def _covers(plan: _Plan, here: MapGraph, position: Position) -> bool:
    if plan.costs:
        return position in plan.costs
    return bool(here.costs_from(plan.start)[here.node(position)] < math.inf)


def _plan(graphs: Graphs, here: MapGraph, target: Target) -> _Plan:
    start = graphs.state.x, graphs.state.y
    if (found := search(graphs, here, target, unique=True)) is None:
        return _Plan(start, (), {})
    cost, legs = found
    if not cost:
        return _Plan(start, (), {start: 0})
    field = here.costs_to(nodes := legs[0].nodes(target))
    beyond, tiles = cost - float(field[here.node(start)]), [start]
    tiles += (tile for tile, _ in here.walk(start, nodes))
    return _Plan(start, legs, {tile: beyond + float(field[here.node(tile)]) for tile in tiles})
