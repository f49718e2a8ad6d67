"""Route planning within and across maps.

A plan depends only on the state. Callers replan at every step, which avoids people who move.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from pokegym.emulators import Button
from pokegym.games.fixtures import Fixture
from pokegym.games.parts import Travel
from pokegym.games.state import GameState
from pokegym.games.world import Direction, Job, Person, Tile, World
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import Exit, MapGraph
from pokegym.skills.routes.obstacles import FORCED_COST, Graphs, apart
from pokegym.skills.routes.search import Leg, Operation, search
from pokegym.skills.routes.targets import Spots, Target


@dataclass(frozen=True, slots=True)
class Route:
    """The cheapest way to a target.

    Attributes:
        legs: Its walks, one for each map and each operation.
        cost: About its steps; grass and a trainer's sight count for more.
        button: The first press; `NONE` on arrival, or while a wanderer blocks the only way.
        action: What comes first in place of a press: a field move to use, or a fixture to operate.
        spots: Finds the spots on a map at which it may end with a press of A, if that is known.
    """

    legs: tuple[Leg, ...] = ()
    cost: float = 0
    button: Button = Button.NONE
    action: str | Fixture | None = None
    spots: Callable[[MapGraph], Spots] | None = field(default=None, compare=False)

    @property
    def exits(self) -> tuple[Exit, ...]:
        """The exits that it takes."""
        return tuple(leg.then for leg in self.legs if isinstance(leg.then, Exit))


def plan(world: World, state: GameState, target: Target) -> Route | None:
    """Returns the cheapest route from the player's tile to a target; `None` if there is no way."""
    graphs = Graphs(world, state)
    if (here := graphs.here()) is None or (found := search(graphs, here, target)) is None:
        return None
    cost, legs = found
    return Route(legs, cost, *first_move(graphs, legs[0], target)) if cost else Route()


def first_move(graphs: Graphs, leg: Leg, target: Target) -> tuple[Button, str | Fixture | None]:
    """Returns the `button` and the `action` of a route that begins with a leg."""
    state, action = graphs.state, None
    if isinstance(leg.then, Operation) and leg.then.stand == leg.start:
        facing: Direction | None = leg.then.facing
        action = leg.then.fixture or (None if state.strength else "STRENGTH")
    else:
        graph = graphs.here(wanderers=True) or leg.graph
        nodes = leg.nodes(target, graph)
        if facing := graph.descend(leg.start, graph.costs_to(nodes)) if nodes else None:
            if obstacle := graph.obstacles.get((state.x + facing.dx, state.y + facing.dy)):
                action = obstacle.remedy
            elif graph.sets_out(leg.start, facing) and state.travel is not Travel.WATER:
                action = "SURF"
            elif _presses_on_mat(leg, facing) and not state.mat_works:
                facing = next(iter(_plain_steps(graph, state)), facing)
    if action and state.facing is facing:
        return Button.NONE, action
    return facing.button if facing else Button.NONE, None


def toward_wanderer(route: Route, target: Target) -> Button:
    """Returns the first press of a route that a wanderer blocks, as if nobody were there."""
    leg = route.legs[0]
    facing = leg.graph.descend(leg.start, leg.graph.costs_to(leg.nodes(target)))
    return facing.button if facing else Button.NONE


def in_the_way(world: World, state: GameState, target: Target) -> str | None:
    """Returns the first thing that keeps the player from a target, and where it is."""
    graphs = Graphs(world, state, forced=True)
    found = (here := graphs.here()) and search(graphs, here, target)
    for leg in found[1] if found else ():
        graph, name, at = leg.graph, None, leg.start
        for (x, y), way in graph.walk(leg.start, leg.nodes(target)):
            obstacle = graph.obstacles.get(at := (x + way.dx, y + way.dy))
            if obstacle and obstacle.cost == FORCED_COST:
                name = obstacle.name
            elif graph.sets_out((x, y), way) and graph.ground.surf_cost >= FORCED_COST:
                name = "water"
            if name:
                break
        fixture = leg.then.fixture if isinstance(leg.then, Operation) else None
        if not name and fixture and not fixture.needs(state):
            name, at = f"{fixture.name} that needs a key", (fixture.x, fixture.y)
        if name:
            return f"{name} at {at}" + f" in {graph.map.name}" * (graph.map.id != state.map_id)
    return None


def plan_facing(
    world: World, state: GameState, map_id: int | None, spots: Callable[[MapGraph], Spots]
) -> Route | None:
    """Returns the route to the nearest of some spots, on a map or on any. Its last press is A."""
    graph = Graphs(world, state).here() if map_id in (None, state.map_id) else None
    if graph and (facing := spots(graph).get((state.x, state.y))):
        return Route(button=Button.A if state.facing is facing else facing.button)
    return plan(world, state, targets.to_spots(map_id, spots))


def plan_talk(world: World, state: GameState, person: Person) -> Route | None:
    """Returns `plan_facing` for somebody on this map."""
    return plan_facing(world, state, state.map_id, partial(targets.beside, thing=person))


def plan_job(world: World, state: GameState, job: Job) -> Route | None:
    """Returns `plan_talk` for the nearest person who does a job, on any map."""
    route = plan(world, state, targets.to_spots(None, partial(targets.by_worker, job=job)))
    if route is None or route.exits:
        return route
    workers = [person for person in state.people if person.job is job]
    nearest = min(workers, key=partial(apart, state), default=None)
    return plan_talk(world, state, nearest) if nearest else None


def wild_tile(world: World, state: GameState) -> Tile:
    """Returns where to look for a battle: in grass, or on the water if afloat among Pokémon."""
    methods = (each.method for each in world.map(state.map_id).encounters)
    return Tile.WATER if state.travel is Travel.WATER and "water" in methods else Tile.GRASS


def plan_battle(
    world: World, state: GameState, map_id: int, tile: Tile = Tile.GRASS
) -> Route | None:
    """Returns the route to a map's grass or water, and then to and fro in it."""
    route = plan(world, state, targets.to_wild(map_id, tile))
    return route if route is None or route.cost > 0 else pace(world, state, tile)


def pace(world: World, state: GameState, tile: Tile) -> Route | None:
    """Returns a step that stays in the grass or on the water, if one does."""
    if (graph := Graphs(world, state).here(wanderers=True, clearing=False)) is None:
        return None
    moves = _plain_steps(graph, state)
    wild = [d for d in moves if graph.tiles[state.y + d.dy, state.x + d.dx] == tile]
    if tile is Tile.WATER:  # in Red, some shores have no wild Pokémon, so this goes out to sea
        wild.sort(key=lambda d: -_water_around(graph, state.x + d.dx, state.y + d.dy))
    return Route(button=next((direction.button for direction in wild + moves), Button.NONE))


def _presses_on_mat(leg: Leg, facing: Direction) -> bool:
    return any((warp.x, warp.y, warp.press) == (*leg.start, facing) for warp in leg.graph.map.warps)


def _plain_steps(graph: MapGraph, state: GameState) -> list[Direction]:
    x, y = state.x, state.y
    return [d for d in Direction if graph.step((x, y), d) == (state.map_id, x + d.dx, y + d.dy)]


def _water_around(graph: MapGraph, x: int, y: int) -> int:
    return int((graph.tiles[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] == Tile.WATER).sum())
