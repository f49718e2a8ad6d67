"""The skills that operate a map's fixtures and boulders."""

from functools import partial

from pokegym.emulators import Button
from pokegym.games.fixtures import Fixture, FixtureKind
from pokegym.games.game import Look
from pokegym.games.parts import Mode
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.menus.navigation import find, read_on, situation
from pokegym.skills.menus.party import move_refusal
from pokegym.skills.outcome import Skill, done, impossible
from pokegym.skills.routes import boulders, planner, targets
from pokegym.skills.routes.map_graph import WALKABLE, MapGraph
from pokegym.skills.routes.obstacles import Graphs
from pokegym.skills.routes.overworld import require_inside
from pokegym.skills.routes.planner import Route
from pokegym.skills.routes.search import Leg, Operation
from pokegym.skills.routes.walking import arrival, face, free_state, operate, walk


def interact(world: World, look: Look, x: int, y: int, map_id: int) -> Skill:
    """Walks up to a tile, presses A on it, and reads on to the first choice."""
    area = world.map_with(map_id, free_state(world, look).world_flags)
    require_inside(area, x, y)
    listed = (each for each in area.fixtures if (each.x, each.y) == (x, y))
    thing = next(listed, Fixture(FixtureKind.OTHER, "the tile", x, y))
    is_solid = area.tiles[y, x] not in WALKABLE or thing in area.fixtures
    if not is_solid and all((each.x, each.y) != (x, y) for each in look().people):
        raise impossible(f"There is nothing at ({x}, {y}) to look at.")
    what = f"{thing.name} at ({x}, {y})"
    yield from face(world, look, map_id, partial(targets.beside, thing=thing), what)
    yield Button.A
    yield from read_on(look)
    return done(f"Looked at {what}; {situation(look())}.")


def ride_lift(world: World, look: Look, floor: int | str) -> Skill:
    """Chooses a floor in the lift that the player is in, and steps out."""
    state = free_state(world, look)
    floors = [each for each in world.map(state.map_id).fixtures if each.kind is FixtureKind.LIFT]
    if not floors:
        raise impossible("The player is not in a lift.")
    wanted = f"{floor}F" if str(floor).isdecimal() else str(floor)
    panel = floors[find("floor", wanted, (each.floor for each in floors))]
    if not panel.needs(state):
        raise impossible("The lift needs a key.")
    yield from face(world, look, state.map_id, partial(targets.beside, thing=panel), panel.name)
    yield from operate(look, panel)

    def outside(graph: MapGraph) -> tuple[int, ...] | None:
        return () if graph.map.id == state.map_id else None

    steer = partial(planner.plan, world, target=outside)
    yield from walk(world, look, steer, lambda now: now.map_id != state.map_id, "the door")
    return arrival(look())


def push_boulder(
    world: World, look: Look, x: int, y: int, boulder: int | None, map_id: int
) -> Skill:
    """Brings a boulder onto a tile or into a hole, with Strength."""
    state = free_state(world, look)
    area = world.map_with(map_id, state.world_flags)
    require_inside(area, x, y)
    if not state.strength and (reason := move_refusal(world, state, "STRENGTH")):
        raise impossible(reason)
    holes = [f for f in area.fixtures if f.kind is FixtureKind.HOLE and (f.x, f.y) == (x, y)]
    present = [each.id for each in state.people if each.name == "boulder"]
    fitting = [n for n in present if not holes or any(hole.boulder == n for hole in holes)]
    among = [number for number in fitting if boulder in (None, number)]
    if not among or state.map_id != map_id:
        raise impossible(
            f"There is no {'such ' * (boulder is not None)}boulder for ({x}, {y}) here."
        )

    def arrived(now: GameState) -> bool:
        if now.mode is not Mode.OVERWORLD or now.map_id != map_id:
            return False
        places = {each.id: (each.x, each.y) for each in now.people}
        return any(places.get(number, (x, y)) == (x, y) for number in among)

    def steer(now: GameState) -> Route | None:
        graphs = Graphs(world, now)
        graph = graphs.here() if now.map_id == map_id else None
        if not graph or not (pushes := boulders.push_to(graph, (now.x, now.y), (x, y), among)):
            return None
        leg = Leg(graph, (now.x, now.y), Operation(pushes.stand, pushes.facing))
        return Route(
            (leg,), pushes.length, *planner.first_move(graphs, leg, targets.to_map(map_id))
        )

    yield from walk(world, look, steer, arrived, f"push a boulder to ({x}, {y})")
    return done(f"Pushed a boulder to ({x}, {y}).")
