"""Where a walk may end."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from pokegym.games.fixtures import Fixture, FixtureKind
from pokegym.games.world import Direction, Job, Person, Position, Tile
from pokegym.skills.routes.map_graph import WALKABLE, MapGraph, cached

# The nodes of a map at which a walk ends: none on most maps, `None` where any tile will do.
Target = Callable[[MapGraph], tuple[int, ...] | None]
# Tiles on which to stand, each with the way to face there.
Spots = dict[Position, Direction]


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


def to_wild(map_id: int, tile: Tile = Tile.GRASS) -> Target:
    """Returns the target of being in a map's grass, or on its water."""
    return _on_map(map_id, partial(wild_nodes, tile=tile))


def to_spots(map_id: int | None, spots: Callable[[MapGraph], Spots]) -> Target:
    """Returns the target of standing on some spots of a map, or of any map."""

    def target(graph: MapGraph) -> tuple[int, ...]:
        return _nodes(graph, spots(graph))

    return target if map_id is None else _on_map(map_id, target)


@cached(4096)
def beside(graph: MapGraph, thing: Person | Fixture) -> Spots:
    """Returns the spots from which A reaches somebody or something."""
    spots = {}
    only = (thing.facing if isinstance(thing, Fixture) else None) or graph.map.forced_facing
    for facing in [only] if only else Direction:
        x, y = thing.x - facing.dx, thing.y - facing.dy
        if not (graph.holds((x, y)) and graph.holds((thing.x, thing.y))):
            continue
        if graph.tiles[y, x] == Tile.COUNTER:
            x, y = x - facing.dx, y - facing.dy
        elif isinstance(thing, Person):  # nobody answers across a cliff or a shore
            is_wet = (graph.tiles[at] == Tile.WATER for at in ((y, x), (thing.y, thing.x)))
            if len(set(is_wet)) > 1 or graph.map.blocked_steps[y, x] & facing.button.value:
                continue
        spots[x, y] = facing
    return spots


def beside_any(graph: MapGraph, things: Iterable[Person | Fixture]) -> Spots:
    """Returns the spots from which A reaches any of several."""
    return {at: facing for thing in things for at, facing in beside(graph, thing).items()}


def by_worker(graph: MapGraph, job: Job) -> Spots:
    """Returns the spots beside those who do a job."""
    return beside_any(graph, (person for person in graph.map.people if person.job is job))


def by_fixture(graph: MapGraph, kind: FixtureKind) -> Spots:
    """Returns the spots beside the fixtures of a kind."""
    return beside_any(graph, (each for each in graph.map.fixtures if each.kind is kind))


def by_obstacle(graph: MapGraph, move: str) -> Spots:
    """Returns the spots beside what a field move acts on."""
    obstacles = graph.obstacles.values()
    found = (o for o in obstacles if o.remedy == move or (move == "STRENGTH" and o.boulder))
    return beside_any(graph, (Person(0, *each.position, Direction.DOWN) for each in found))


@cached(64)
def shore(graph: MapGraph) -> Spots:
    """Returns the spots on land that face water on which one can set out."""
    spots, water = {}, np.pad(graph.tiles == Tile.WATER, 1)
    land, (height, width) = np.isin(graph.tiles, WALKABLE), graph.tiles.shape
    for way in Direction:
        ahead = water[1 + way.dy :, 1 + way.dx :][:height, :width]
        is_open = graph.map.blocked_steps & way.button.value == 0
        for y, x in np.argwhere(land & ahead & is_open).tolist():
            if (x + way.dx, y + way.dy) not in graph.obstacles:
                spots[x, y] = way
    return spots


@cached(64)
def wild_nodes(graph: MapGraph, tile: Tile) -> tuple[int, ...]:
    """Returns the nodes of a map's grass, or of its water."""
    wild = graph.tiles == tile
    if tile is Tile.WATER:  # to go to and fro on it takes two tiles
        around = np.pad(wild, 1)
        wild &= around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    return tuple(np.flatnonzero(wild).tolist())


def _nodes(graph: MapGraph, positions: Iterable[Position]) -> tuple[int, ...]:
    return tuple(graph.node(position) for position in positions if graph.holds(position))
