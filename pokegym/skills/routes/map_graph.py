"""One map as a graph: where each step leads, and what it costs to walk anywhere."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Direction, Grid, Job, Map, Position, Tile, Warp, World

GRASS_COST = 3  # steps on bare ground that one step in grass is worth
WATCHED_COST = 20  # likewise for the end of a trainer's sight; nearer tiles cost more
WANDERER_COST = 20  # likewise for a wanderer's home, so that an aisle with one in it is left alone
TRAINER_SIGHT = 5  # tiles

WALKABLE = (Tile.FLOOR, Tile.GRASS, Tile.DOOR)
LEDGES = {direction: Tile[f"LEDGE_{direction.name}"] for direction in Direction}

_REFUSED = -1
_MARGIN = 2  # tiles around a grid, so that a jump off its edge has somewhere to look
_MAX_FIELDS = 64  # kept for each graph

Costs = NDArray[np.float32]
_Function = TypeVar("_Function", bound=Callable[..., object])


class Place(NamedTuple):
    """A tile of a map."""

    map_id: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Exit:
    """A way off a map: a warp, or one tile of an edge, which has a `direction` instead."""

    position: Position
    to: Place
    warp: Warp | None = None
    direction: Direction | None = None


class MapGraph:
    """The graph of a map. Its nodes are the tiles in reading order, and then the exits.

    `tiles` may differ from those in the ROM. `blocked` is where people stand.
    """

    def __init__(self, world: World, area: Map, tiles: Grid, blocked: Collection[Position]) -> None:
        self.map = area
        self.tiles = tiles
        self._width, self._size = area.width, tiles.size
        self._fields: dict[tuple[int, ...], Costs] = {}
        self._crossings: dict[int, list[tuple[float, Exit]]] = {}
        free = np.isin(tiles, WALKABLE)
        for x, y in filter(self.holds, blocked):
            free[y, x] = False
        warps = [w for w in area.warps if self.holds((w.x, w.y))]
        self.exits = [Exit((w.x, w.y), Place(w.to_map, w.to_x, w.to_y), w) for w in warps]
        self.exits += _edge_exits(world, area, free)
        self._steps = self._all_steps(free)

    def holds(self, position: Position) -> bool:
        """Returns whether a tile is on the map."""
        return 0 <= position[0] < self._width and 0 <= position[1] < self.map.height

    def node(self, position: Position) -> int:
        """Returns the node of a tile on the map."""
        return position[1] * self._width + position[0]

    def exit_node(self, way: Exit) -> int:
        """Returns the node of one of `exits`."""
        return self._size + self.exits.index(way)

    def step(self, position: Position, direction: Direction) -> Place:
        """Returns where one press of a direction leads; a refused step stays on its tile."""
        node = int(self._steps[direction][self.node(position)])
        if node >= self._size:
            return self.exits[node - self._size].to
        if node == _REFUSED:
            return Place(self.map.id, *position)
        return Place(self.map.id, node % self._width, node // self._width)

    def costs_from(self, position: Position) -> Costs:
        """Returns the cost of the walk from a tile to each node; infinite where there is none."""
        return _search(self._graph, [self.node(position)], min_only=True)

    def costs_to(self, nodes: tuple[int, ...]) -> Costs:
        """Returns the cost of the walk from each node to the nearest of `nodes`."""
        if nodes not in self._fields:
            if len(self._fields) >= _MAX_FIELDS:
                self._fields.clear()
            self._fields[nodes] = _search(self._reversed, nodes, min_only=True)
        return self._fields[nodes]

    def crossings(self, position: Position) -> list[tuple[float, Exit]]:
        """Returns the exits that can be reached from a tile, each with its cost."""
        node = self.node(position)
        if node not in self._crossings:
            costs = self._exit_costs[:, node].tolist() if self.exits else []
            pairs = zip(costs, self.exits, strict=True)
            self._crossings[node] = [(cost, way) for cost, way in pairs if cost < np.inf]
        return self._crossings[node]

    def descend(self, position: Position, costs: Costs) -> Direction | None:
        """Returns the first step of the cheapest walk down `costs_to`; `None` if there is none."""
        best, cheapest = None, np.inf
        for direction, steps in self._steps.items():
            node = steps[self.node(position)]
            if node != _REFUSED and (cost := costs[node] + self._prices[node]) < cheapest:
                best, cheapest = direction, cost
        return best

    def _all_steps(self, free: NDArray[np.bool_]) -> dict[Direction, NDArray[np.int32]]:
        nodes = np.arange(self._size, dtype=np.int32).reshape(free.shape)
        entered = np.where(free, nodes, _REFUSED)
        for node, way in enumerate(self.exits, self._size):
            x, y = way.position
            if way.warp and not way.warp.press and free[y, x]:
                entered[y, x] = node
        entered = np.pad(entered, _MARGIN, constant_values=_REFUSED)
        tiles = np.pad(self.tiles, _MARGIN)
        steps = {}
        for direction in Direction:
            jumps = _ahead(tiles, direction, 1) == LEDGES[direction]
            lands = np.where(jumps, _ahead(entered, direction, 2), _ahead(entered, direction, 1))
            lands[self.map.blocked_steps & int(direction.button) != 0] = _REFUSED
            steps[direction] = lands.ravel()
        for node, way in enumerate(self.exits, self._size):
            if press := way.warp.press if way.warp else way.direction:
                steps[press][self.node(way.position)] = node
        return steps

    @cached_property
    def _prices(self) -> NDArray[np.float64]:
        """The cost of entering each node."""
        prices = np.ones(self._size + len(self.exits))
        prices[: self._size][self.tiles.ravel() == Tile.GRASS] = GRASS_COST
        for person in self.map.people:
            if person.wanders and self.holds((person.x, person.y)):
                prices[self.node((person.x, person.y))] = WANDERER_COST
        for trainer in (person for person in self.map.people if person.job is Job.TRAINER):
            for far in range(1, TRAINER_SIGHT + 1):
                x, y = trainer.x + far * trainer.facing.dx, trainer.y + far * trainer.facing.dy
                if not self.holds((x, y)) or self.tiles[y, x] not in WALKABLE:
                    break
                prices[self.node((x, y))] = WATCHED_COST * (TRAINER_SIGHT + 1 - far)
        return prices

    @cached_property
    def _graph(self) -> Any:
        # Slow to import, and an env that plans nothing never needs it.
        from scipy.sparse import csr_matrix

        steps = np.stack(list(self._steps.values()))
        taken = steps != _REFUSED
        size = len(self._prices)
        ends = steps[taken]
        return csr_matrix((self._prices[ends], (np.nonzero(taken)[1], ends)), shape=(size, size))

    @cached_property
    def _reversed(self) -> Any:
        return self._graph.T.tocsr()

    @cached_property
    def _exit_costs(self) -> Costs:
        return _search(self._reversed, range(self._size, len(self._prices)), min_only=False)


def _lru_cache(count: int) -> Callable[[_Function], _Function]:
    """Returns `lru_cache`, typed so that a `World` may be a key: it hashes by identity."""
    return cast("Callable[[_Function], _Function]", lru_cache(maxsize=count))


@_lru_cache(1024)
def static_graph(world: World, map_id: int) -> MapGraph:
    """Returns the graph of a map that the player is not on: who is there now is unknown."""
    area = world.map(map_id)
    obstacles = [(p.x, p.y) for p in area.people if p.job is Job.OBSTACLE]
    return MapGraph(world, area, area.tiles, obstacles)


def live_graph(world: World, state: GameState, blocked: Iterable[Position]) -> MapGraph | None:
    """Returns the graph of the player's map as it is now; `None` while they are on no map."""
    if state.map_id not in world.map_names:
        return None
    tiles = state.terrain[VIEW_RADIUS_Y:-VIEW_RADIUS_Y, VIEW_RADIUS_X:-VIEW_RADIUS_X]
    if tiles.shape != world.map(state.map_id).tiles.shape:
        return None
    graph = _live_graph(world, state.map_id, tiles.tobytes(), frozenset(blocked))
    return graph if graph.holds((state.x, state.y)) else None


@_lru_cache(128)
def _live_graph(world: World, map_id: int, tiles: bytes, blocked: frozenset[Position]) -> MapGraph:
    area = world.map(map_id)
    return MapGraph(world, area, np.frombuffer(tiles, np.uint8).reshape(area.tiles.shape), blocked)


def _search(graph: Any, nodes: Iterable[int], *, min_only: bool) -> Costs:
    from scipy.sparse.csgraph import dijkstra

    return np.asarray(dijkstra(graph, indices=list(nodes), min_only=min_only), np.float32)


def _ahead(padded: NDArray[Any], direction: Direction, distance: int) -> NDArray[Any]:
    """Returns, for each tile of a grid with a margin, the value that lies some tiles ahead."""
    top, left = _MARGIN + distance * direction.dy, _MARGIN + distance * direction.dx
    height, width = (length - 2 * _MARGIN for length in padded.shape)
    return padded[top : top + height, left : left + width]


def _edge_exits(world: World, area: Map, free: NDArray[np.bool_]) -> list[Exit]:
    exits = []
    for link in area.connections:
        if link.to_map not in world.map_names:
            continue
        beyond, way = world.map(link.to_map), link.direction
        for along in range(area.width if way.dy else area.height):
            across = along - link.offset
            x, y, to_x, to_y = {
                Direction.UP: (along, 0, across, beyond.height - 1),
                Direction.DOWN: (along, area.height - 1, across, 0),
                Direction.LEFT: (0, along, beyond.width - 1, across),
                Direction.RIGHT: (area.width - 1, along, 0, across),
            }[way]
            if (
                free[y, x]
                and 0 <= to_x < beyond.width
                and 0 <= to_y < beyond.height
                and int(beyond.tiles[to_y, to_x]) in WALKABLE
                and not area.blocked_steps[y, x] & int(way.button)
            ):
                exits.append(Exit((x, y), Place(beyond.id, to_x, to_y), direction=way))
    return exits
