"""`GameState.terrain`: a map's tiles, with margins that show its neighbours."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y
from pokegym.games.world import Direction, Grid, Map, Place, World

NOWHERE: Grid = np.zeros(
    (2 * VIEW_RADIUS_Y + 1, 2 * VIEW_RADIUS_X + 1), np.uint8
)  # of an unknown map
NOWHERE.flags.writeable = False


def with_neighbours(world: World, here: Map, tiles: Grid) -> Grid:
    """Returns the terrain of a map whose tiles are now `tiles`."""
    terrain = np.pad(tiles, ((VIEW_RADIUS_Y, VIEW_RADIUS_Y), (VIEW_RADIUS_X, VIEW_RADIUS_X)))
    for map_id, x, y in neighbour_corners(world, here):
        paste(terrain, world.map(map_id).tiles, x + VIEW_RADIUS_X, y + VIEW_RADIUS_Y)
    terrain.flags.writeable = False
    return terrain


def without_margins(grid: Grid) -> Grid:
    """Returns the map's own part of a grid that is padded like a terrain."""
    return grid[VIEW_RADIUS_Y:-VIEW_RADIUS_Y, VIEW_RADIUS_X:-VIEW_RADIUS_X]


def neighbour_corners(world: World, here: Map) -> Iterator[Place]:
    """Yields each connected map, with its top left corner in this map's coordinates."""
    for connection in here.connections:
        there = world.map(connection.to_map)
        corners = {
            Direction.UP: (connection.offset, -there.height),
            Direction.DOWN: (connection.offset, here.height),
            Direction.LEFT: (-there.width, connection.offset),
            Direction.RIGHT: (here.width, connection.offset),
        }
        yield Place(there.id, *corners[connection.direction])


def paste(canvas: NDArray[Any], source: NDArray[Any], x: int, y: int) -> None:
    """Copies the part of `source` that falls on `canvas` when its corner is at (x, y)."""
    source = source[max(-y, 0) :, max(-x, 0) :]
    window = canvas[max(y, 0) :, max(x, 0) :][: source.shape[0], : source.shape[1]]
    window[:] = source[: window.shape[0], : window.shape[1]]
