"""Finds the pushes that bring a boulder to a tile, or that clear a way.

A set of tiles is a number with a bit for each, so that a whole region grows in a few operations.
"""

import math
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokegym.games.fixtures import Fixture, FixtureKind
from pokegym.games.world import Direction, Position, Tile
from pokegym.skills.routes.map_graph import WALKABLE, MapGraph, cached

MOST_POSITIONS = 3000  # that a search with several boulders looks at
MOST_CLEARING_PUSHES = 3


class Pushes(NamedTuple):
    """Some pushes in a row.

    Attributes:
        stand: The player's tile for the first.
        facing: The way that the first goes.
        length: How many they are.
        boulders: The id and the tile of each boulder afterwards.
        moved: The id of the boulder that is pushed last.
        end: The player's tile afterwards.
    """

    stand: Position
    facing: Direction
    length: int
    boulders: tuple[tuple[int, Position], ...]
    moved: int
    end: Position

    @property
    def goal(self) -> Position:
        """Where the last push leaves its boulder."""
        return dict(self.boulders)[self.moved]


def push_to(
    graph: MapGraph, player: Position, goal: Position, among: Collection[int]
) -> Pushes | None:
    """Returns the fewest pushes that bring one of some boulders to a tile.

    Other boulders are moved only if that cannot be done without them.
    """
    return _push_to(graph, _region(graph, player), goal, tuple(among))


def to_fixtures(graph: MapGraph, player: Position, flags: int) -> Iterator[tuple[Pushes, Fixture]]:
    """Yields the pushes onto each floor switch that is still up, and into each hole."""
    for each in graph.map.fixtures:
        takes_boulder = each.kind in (FixtureKind.PLATE, FixtureKind.HOLE)
        if takes_boulder and each.change and each.change.apply(flags) != flags:
            among = [n for n in _board(graph).boulders if each.boulder in (None, n)]
            if pushes := push_to(graph, player, (each.x, each.y), among):
                yield pushes, each


def clearings(graph: MapGraph, player: Position) -> tuple[Pushes, ...]:
    """Returns short rows of pushes of one boulder, each of which opens a part of the map."""
    return _clearings(graph, _region(graph, player)) if _board(graph).boulders else ()


class _Board:
    """Where the player and the boulders can go on a map."""

    def __init__(self, graph: MapGraph) -> None:
        area, self.width = graph.map, graph.map.width
        obstacles = graph.obstacles.values()
        found = sorted((o.boulder, o.position) for o in obstacles if o.boulder is not None)
        self.boulders = {number: graph.node(at) for number, at in found}
        others = self.tiles(o.position for o in obstacles if o.boulder is None)
        warps = self.tiles((warp.x, warp.y) for warp in area.warps if not warp.press)
        self.floor = (
            _bits(np.isin(graph.tiles, WALKABLE)) & ~others & ~warps & ~self.tiles(area.slides)
        )
        self.for_boulders = self.floor & ~self.tiles(area.stairs) & ~_bits(graph.tiles == Tile.DOOR)
        self.beside_others = others << 1 | others >> 1 | others << self.width | others >> self.width
        self.steps = {}  # for each direction: its change of node, and the tiles that allow it
        for way in Direction:
            allowed = area.blocked_steps & way.button.value == 0
            edge = 0 if way.dx + way.dy < 0 else -1
            allowed[np.s_[edge, :] if way.dy else np.s_[:, edge]] = False
            self.steps[way] = way.dx + way.dy * self.width, _bits(allowed)

    def tiles(self, positions: Iterable[Position]) -> int:
        return sum({1 << y * self.width + x for x, y in positions})

    def position(self, node: int) -> Position:
        return node % self.width, node // self.width

    def grown(self, region: int, boulders: Collection[int]) -> int:
        """Returns the tiles that can be walked to from a region."""
        free, last = self.floor & ~sum(1 << node for node in boulders), 0
        (_, up), (_, down), (_, left), (_, right) = self.steps.values()
        while region != last:
            last, width = region, self.width
            rows = (region & up) >> width | (region & down) << width
            region |= (rows | (region & left) >> 1 | (region & right) << 1) & free
        return region

    def explore(
        self, region: int, boulders: dict[int, int], movable: Collection[int], goal: int = 0
    ) -> Iterator[tuple[Pushes, int]]:
        """Yields every row of pushes, shortest first, with the player's region after it."""
        region = self.grown(region, boulders.values())
        queue = deque[tuple[dict[int, int], int, Pushes | None]]([(boulders, region, None)])
        seen = set()
        while queue:
            boulders, region, so_far = queue.popleft()
            for number in movable:
                node = boulders[number]
                for way, (change, allowed) in self.steps.items():
                    stand, to = node - change, node + change
                    if min(stand, to) < 0 or not (region & allowed) >> stand & allowed >> node & 1:
                        continue
                    if not (self.for_boulders | goal) >> to & 1 or to in boulders.values():
                        continue
                    after = boulders | {number: to}
                    reach = self.grown(1 << stand, after.values())
                    if (key := (*after.values(), reach)) in seen:
                        continue
                    seen.add(key)
                    first = so_far[:2] if so_far else (self.position(stand), way)
                    places = tuple((n, self.position(at)) for n, at in after.items())
                    length = so_far.length + 1 if so_far else 1
                    pushes = Pushes(*first, length, places, number, self.position(stand))
                    yield pushes, reach
                    if self.for_boulders >> to & 1:
                        queue.append((after, reach, pushes))


_board = cached(256)(_Board)


def _bits(grid: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(grid, axis=None, bitorder="little").tobytes(), "little")


def _region(graph: MapGraph, player: Position) -> int:
    return _bits(graph.costs_from(player)[: graph.tiles.size] < math.inf) & _board(graph).floor


@cached(1024)
def _push_to(graph: MapGraph, region: int, goal: Position, among: tuple[int, ...]) -> Pushes | None:
    board = _board(graph)
    everyone = board.boulders
    is_hole = any(f.kind is FixtureKind.HOLE and (f.x, f.y) == goal for f in graph.map.fixtures)

    def search(boulders: dict[int, int], movable: Collection[int]) -> Pushes | None:
        rows = board.explore(region, boulders, movable, is_hole << graph.node(goal))
        ends = (pushes for pushes, _ in islice(rows, MOST_POSITIONS))
        return next((each for each in ends if each.moved in among and each.goal == goal), None)

    if alone := list(filter(None, (search(everyone, [number]) for number in among))):
        return min(alone, key=lambda pushes: pushes.length)
    is_hopeful = any(search({number: everyone[number]}, [number]) for number in among)
    return search(everyone, list(everyone)) if is_hopeful else None


@cached(1024)
def _clearings(graph: MapGraph, region: int) -> tuple[Pushes, ...]:
    board, found = _board(graph), []
    under_boulders = sum(1 << node for node in board.boulders.values()) & ~board.beside_others
    known = board.grown(region, board.boulders.values()) | under_boulders
    for number in board.boulders:
        rows = board.explore(region, board.boulders, [number])
        for pushes, reach in takewhile(lambda row: row[0].length <= MOST_CLEARING_PUSHES, rows):
            if reach & ~known:
                known |= reach
                found.append(pushes)
    return tuple(found)
