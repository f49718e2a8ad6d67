"""What stands in a player's way, and the graphs of the maps with what they can do about it."""

import math
from collections.abc import Container, Iterable, Iterator

import numpy as np

from pokegym.games.fixtures import Fixture, FixtureKind, Requirement
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Grid, Job, Map, Person, Tile, World
from pokegym.skills.items.bag import is_full
from pokegym.skills.menus.party import usable_field_moves
from pokegym.skills.routes.map_graph import Ground, MapGraph, Obstacle, cached, graph_of

MOVE_COST = 12  # steps that using a field move or opening a lock is worth
PICK_UP_COST = 200  # likewise for taking an item that lies in the way
FORCED_COST = 1000  # likewise for what the player cannot pass, in a search for what is in the way
NEAR = 2  # steps within which a wanderer counts as in the way

_HAS_ROOM = "room in the bag"  # a requirement
_REMEDIES = {"tree": "CUT", "rock": "ROCK SMASH"}
_NAMES = {"tree": "a small tree", "rock": "a cracked rock", "boulder": "a boulder"}


class Graphs:
    """The graphs of the maps for a player, with the badges, moves and items of one state.

    Args:
        world: The maps.
        state: The player.
        forced: If true, any obstacle can be passed, at `FORCED_COST` if it really cannot.
            Water then costs twice that, so that a tree before a door is named, and not a pond.

    Attributes:
        moves: The field moves that the player can use.
        maps: The ids of the maps that a search may enter; at first, all.
    """

    def __init__(self, world: World, state: GameState, *, forced: bool = False) -> None:
        self.world, self.state, self.forced = world, state, forced
        self.moves = usable_field_moves(world, state)
        self.maps: Container[int] = world.map_names
        self._room: list[object] = [] if is_full(world, state) else [_HAS_ROOM]
        self._impassable = FORCED_COST if forced else math.inf

    def elsewhere(self, area: Map) -> MapGraph:
        """Returns the graph of a map as the player would find it on entering."""
        return _fresh_graph(self.world, area, self.moves, self._met(area), self._impassable)

    def here(self, *, wanderers: bool = False, clearing: bool = True) -> MapGraph | None:
        """Returns the graph of the player's map as it is now; `None` while they are on no map.

        Args:
            wanderers: Whether those who wander nearby are obstacles too.
            clearing: Whether it has the steps that take a field move or a key.
        """
        world, state = self.world, self.state
        if state.map_id not in world.map_names:
            return None
        area = world.map_with(state.map_id, state.world_flags)
        tiles = state.terrain[VIEW_RADIUS_Y:-VIEW_RADIUS_Y, VIEW_RADIUS_X:-VIEW_RADIUS_X]
        if tiles.shape != area.tiles.shape:
            return None
        people = tuple(
            p for p in state.people if not p.wanders or (wanderers and apart(state, p) <= NEAR)
        )
        moves, met = self.moves if clearing else None, self._met(area)
        graph = _live_graph(world, area, tiles.tobytes(), people, moves, met, self._impassable)
        return graph if graph.holds((state.x, state.y)) else None

    def _met(self, area: Map) -> frozenset[object]:
        """Returns the requirements of a map that the player meets."""
        return frozenset([needs for needs in _asked(area) if needs(self.state)] + self._room)


def apart(state: GameState, person: Person) -> int:
    """Returns the steps between the player and somebody, walls aside."""
    return abs(person.x - state.x) + abs(person.y - state.y)


def _cost(can_pass: bool, impassable: float) -> float:
    return MOVE_COST if can_pass else impassable


@cached(1024)
def _asked(area: Map) -> set[Requirement]:
    locks = (each for each in area.fixtures if each.kind is FixtureKind.LOCK)
    return {each.needs for each in locks} | {each.needs for each in area.roadblocks}


@cached(64)
def _live_graph(
    world: World,
    area: Map,
    tiles: bytes,
    people: tuple[Person, ...],
    moves: frozenset[str] | None,
    met: frozenset[object],
    impassable: float,
) -> MapGraph:
    """With `moves` of `None`, no obstacle can be passed."""
    grid = np.frombuffer(tiles, np.uint8).reshape(area.tiles.shape)
    obstacles = _obstacles(world, area, grid, people, moves or frozenset(), met, impassable)
    if moves is None:
        obstacles = (each._replace(cost=math.inf) for each in obstacles)
    surf_cost = _cost("SURF" in (moves or ()), 2 * impassable)
    return graph_of(world, Ground(area, tiles, frozenset(obstacles), surf_cost))


@cached(1024)
def _fresh_graph(
    world: World, area: Map, moves: frozenset[str], met: frozenset[object], impassable: float
) -> MapGraph:
    people = (person for person in area.people if not person.wanders)
    obstacles = frozenset(_obstacles(world, area, area.tiles, people, moves, met, impassable))
    return graph_of(world, Ground(area, None, obstacles, _cost("SURF" in moves, 2 * impassable)))


def _obstacles(
    world: World,
    area: Map,
    tiles: Grid,
    people: Iterable[Person],
    moves: frozenset[str],
    met: frozenset[object],
    impassable: float,
) -> Iterator[Obstacle]:
    for person in people:
        name = person.name if person.job is Job.OBSTACLE else ""
        words, remedy = _NAMES.get(name, f"{person.name} {person.id}"), _REMEDIES.get(name)
        boulder = person.id if name == "boulder" else None
        at, cost = (person.x, person.y), _cost(remedy in moves, impassable)
        if not (at[1] < area.height and at[0] < area.width) or tiles.item(at[::-1]) == Tile.WALL:
            yield Obstacle(at, words)
        elif person.job is Job.ITEM and _HAS_ROOM in met:
            yield Obstacle(at, words, PICK_UP_COST, Fixture(FixtureKind.OTHER, words, *at))
        else:
            yield Obstacle(at, words, cost, remedy, boulder)
    gates = {at for at in area.gates if tiles.item(at[::-1]) == Tile.WALL}
    for each in area.fixtures:
        at = each.x, each.y
        if each.kind is FixtureKind.TREE and tiles.item(at[::-1]) == Tile.WALL:
            yield Obstacle(at, each.name, _cost("CUT" in moves, impassable), "CUT")
        elif each.kind is FixtureKind.LOCK and at in gates:
            gates.remove(at)
            yield Obstacle(at, each.name, _cost(each.needs in met, impassable), each)
    if impassable < math.inf:  # otherwise they are walls like any other
        doors = {at for at in area.gates if tiles.item(at[::-1]) != Tile.DOOR} & {
            (w.x, w.y) for w in world.map(area.id).warps
        }
        yield from (Obstacle(at, "a shut gate", impassable) for at in gates | doors)
    for block in area.roadblocks:
        if block.needs not in met:
            yield from (Obstacle(at, block.name, impassable) for at in block.tiles)
