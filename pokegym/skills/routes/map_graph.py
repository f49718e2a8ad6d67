"""One map as a graph: where each step leads, and what it costs to walk anywhere."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from pokegym.games.fixtures import Fixture
from pokegym.games.world import Direction, Grid, Job, Map, Place, Position, Tile, Warp, World

GRASS_COST = 3  # steps on bare ground that one step in grass is worth
WATCHED_COST = 20  # likewise for the end of a trainer's sight; nearer tiles cost more
WANDERER_COST = 20  # likewise for a wanderer's home, so that an aisle with one in it is left alone
TRAINER_SIGHT = 5  # tiles

WALKABLE = (Tile.FLOOR, Tile.GRASS, Tile.DOOR)
_PASSABLE = (*WALKABLE, Tile.WATER)
LEDGES = {direction: Tile[f"LEDGE_{direction.name}"] for direction in Direction}

_REFUSED = -1
_MARGIN = 2  # tiles around a grid, so that a jump off its edge has somewhere to look
_MAX_FIELDS = 64  # kept for each graph

Costs = NDArray[np.float32]
_Function = TypeVar("_Function", bound=Callable[..., object])


class Obstacle(NamedTuple):
    """Something in the way.

    Attributes:
        position: Its tile.
        name: Words for it, such as "a small tree".
        cost: What passing it is worth in steps; infinite if the player cannot.
        remedy: The field move that removes it, or what A opens or picks up.
        boulder: Its id, if it is a boulder.
    """

    position: Position
    name: str
    cost: float = math.inf
    remedy: str | Fixture | None = None
    boulder: int | None = None


class Ground(NamedTuple):
    """All that a graph depends on.

    Attributes:
        area: The map.
        tiles: Its tiles as they are now, if the player is on it.
        obstacles: What stands on it.
        surf_cost: What setting out on water is worth in steps; infinite if the player cannot.
    """

    area: Map
    tiles: bytes | None = None
    obstacles: frozenset[Obstacle] = frozenset()
    surf_cost: float = math.inf


@dataclass(frozen=True, slots=True)
class Exit:
    """A way off a map: a warp, or one tile of an edge, which has a `direction` instead."""

    position: Position
    to: Place
    warp: Warp | None = None
    direction: Direction | None = None


class MapGraph:
    """The graph of a map. Its nodes are the tiles in reading order, and then the exits.

    A step onto a spinner or a current leads to where that lets the player go.
    """

    def __init__(self, world: World, ground: Ground) -> None:
        self.ground, self.map = ground, ground.area
        self.tiles: Grid = ground.area.tiles
        if ground.tiles is not None:
            self.tiles = np.frombuffer(ground.tiles, np.uint8).reshape(self.tiles.shape)
        self._width, self._size = self.map.width, self.tiles.size
        self._fields: dict[tuple[int, ...] | int, Costs] = {}
        self._crossings: dict[int, list[tuple[float, Exit]]] = {}
        by_cost = sorted(ground.obstacles, key=lambda each: (each.cost, each.name))
        self.obstacles = {each.position: each for each in by_cost if self.holds(each.position)}
        free = np.isin(self.tiles, _PASSABLE)
        for (x, y), obstacle in self.obstacles.items():
            free[y, x] = obstacle.cost < math.inf
        warps = [w for w in self.map.warps if self.holds((w.x, w.y))]
        shut = (self.map.gates & self.obstacles.keys()) - {(w.x, w.y) for w in warps}
        warps += [w for w in world.map(self.map.id).warps if (w.x, w.y) in shut and free[w.y, w.x]]
        self.exits = [Exit((w.x, w.y), Place(w.to_map, w.to_x, w.to_y), w) for w in warps]
        self.exits += _edge_exits(world, self.map, free)
        self._exit_nodes = {way: node for node, way in enumerate(self.exits, self._size)}
        self._wet = np.append(self.tiles == Tile.WATER, [_is_wet(world, e) for e in self.exits]) > 0
        self._steps = self._all_steps(free)

    def holds(self, position: Position) -> bool:
        """Returns whether a tile is on the map."""
        return 0 <= position[0] < self._width and 0 <= position[1] < self.map.height

    def node(self, position: Position) -> int:
        """Returns the node of a tile on the map."""
        return position[1] * self._width + position[0]

    def exit_node(self, way: Exit) -> int:
        """Returns the node of one of `exits`."""
        return self._exit_nodes[way]

    @cached_property
    def openings(self) -> list[list[Exit]]:
        """The exits over the map's edges, in rows of neighbouring tiles."""
        rows: list[list[Exit]] = []
        for way in (each for each in self.exits if not each.warp):
            last = rows[-1][-1] if rows else None
            is_same_edge = last and (last.direction, last.to.map_id) == (
                way.direction,
                way.to.map_id,
            )
            if last and is_same_edge and math.dist(last.position, way.position) == 1:
                rows[-1].append(way)
            else:
                rows.append([way])
        return rows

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
        return self._field(self.node(position))

    def costs_to(self, nodes: tuple[int, ...]) -> Costs:
        """Returns the cost of the walk from each node to the nearest of `nodes`."""
        return self._field(nodes)

    def _field(self, key: tuple[int, ...] | int) -> Costs:
        if key not in self._fields:
            if len(self._fields) >= _MAX_FIELDS:
                self._fields.clear()
            graph, nodes = (self._graph, [key]) if isinstance(key, int) else (self._reversed, key)
            self._fields[key] = _search(graph, nodes, min_only=True)
        return self._fields[key]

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
        best, cheapest, here = None, np.inf, self.node(position)
        for direction, steps in self._steps.items():
            node = steps[here]
            if node != _REFUSED and (cost := costs[node] + self._prices[node]) < cheapest:
                cost += self.ground.surf_cost if self._wet[node] > self._wet[here] else 0
                if cost < cheapest:
                    best, cheapest = direction, cost
        return best

    def sets_out(self, position: Position, direction: Direction) -> bool:
        """Returns whether a step leads from land onto water, which takes Surf."""
        here = self.node(position)
        node = self._steps[direction][here]
        return bool(node != _REFUSED and self._wet[node] > self._wet[here])

    def walk(
        self, position: Position, nodes: tuple[int, ...]
    ) -> Iterator[tuple[Position, Direction]]:
        """Yields each tile and step of the cheapest walk to some nodes."""
        costs = self.costs_to(nodes)
        while costs[self.node(position)] > 0 and (direction := self.descend(position, costs)):
            yield position, direction
            if self._steps[direction][self.node(position)] >= self._size:
                return
            position = self.step(position, direction)[1:]

    def _all_steps(self, free: NDArray[np.bool_]) -> dict[Direction, NDArray[np.int32]]:
        nodes = np.arange(self._size, dtype=np.int32).reshape(free.shape)
        entered = np.where(free, nodes, _REFUSED)
        for node, way in enumerate(self.exits, self._size):
            x, y = way.position
            if way.warp and not way.warp.press and free[y, x]:
                entered[y, x] = node
        ends = {
            at: takewhile(lambda to: free[to[::-1]], path) for at, path in self.map.slides.items()
        }
        for (x, y), end in [(at, entered[[at, *path][-1][::-1]]) for at, path in ends.items()]:
            if free[y, x]:
                entered[y, x] = end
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
        if self.ground.surf_cost == math.inf:
            for lands in steps.values():
                lands[self._wet[lands] > self._wet[: self._size]] = _REFUSED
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
        for position, obstacle in self.obstacles.items():
            prices[self.node(position)] += obstacle.cost
        return prices

    @cached_property
    def _graph(self) -> Any:
        # Slow to import, and an env that plans nothing never needs it.
        from scipy.sparse import csr_matrix

        steps = np.stack(list(self._steps.values()))
        taken = steps != _REFUSED
        size = len(self._prices)
        starts, ends = np.nonzero(taken)[1], steps[taken]
        # Two steps may end on one tile, by way of a spinner, and the matrix would add their costs.
        starts, ends = np.divmod(np.unique(starts * size + ends), size)
        launches = np.where(self._wet[ends] > self._wet[starts], self.ground.surf_cost, 0)
        return csr_matrix((self._prices[ends] + launches, (starts, ends)), shape=(size, size))

    @cached_property
    def _reversed(self) -> Any:
        return self._graph.T.tocsr()

    @cached_property
    def _exit_costs(self) -> Costs:
        return _search(self._reversed, range(self._size, len(self._prices)), min_only=False)


def cached(count: int) -> Callable[[_Function], _Function]:
    """Returns `lru_cache`, typed so that a `World` may be a key: it hashes by identity."""
    return cast("Callable[[_Function], _Function]", lru_cache(maxsize=count))


@cached(1024)
def graph_of(world: World, ground: Ground) -> MapGraph:
    """Returns a graph, which keeps the costs that it has worked out."""
    return MapGraph(world, ground)


def _is_wet(world: World, way: Exit) -> bool:
    return not way.warp and world.map(way.to.map_id).tiles[way.to.y, way.to.x] == Tile.WATER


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
                and beyond.tiles.item(to_y, to_x) in _PASSABLE
                and not area.blocked_steps[y, x] & int(way.button)
            ):
                exits.append(Exit((x, y), Place(beyond.id, to_x, to_y), direction=way))
    return exits
