"""`GameState.terrain`: a map's tiles, with margins that show its neighbours."""

import numpy as np

from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y
from pokegym.games.world import Direction, Grid, Map, World

NOWHERE: Grid = np.zeros(
    (2 * VIEW_RADIUS_Y + 1, 2 * VIEW_RADIUS_X + 1), np.uint8
)  # of an unknown map
NOWHERE.flags.writeable = False


def with_neighbours(world: World, here: Map, tiles: Grid) -> Grid:
    """Returns the terrain of a map whose tiles are now `tiles`."""
    terrain = np.pad(tiles, ((VIEW_RADIUS_Y, VIEW_RADIUS_Y), (VIEW_RADIUS_X, VIEW_RADIUS_X)))
    for connection in here.connections:
        there = world.map(connection.to_map)
        x, y = {
            Direction.UP: (connection.offset, -there.height),
            Direction.DOWN: (connection.offset, here.height),
            Direction.LEFT: (-there.width, connection.offset),
            Direction.RIGHT: (here.width, connection.offset),
        }[connection.direction]
        _paste(terrain, there.tiles, x + VIEW_RADIUS_X, y + VIEW_RADIUS_Y)
    terrain.flags.writeable = False
    return terrain


def _paste(canvas: Grid, source: Grid, x: int, y: int) -> None:
    """Copies the part of `source` that falls on `canvas` when its corner is at (x, y)."""
    source = source[max(-y, 0) :, max(-x, 0) :]
    window = canvas[max(y, 0) :, max(x, 0) :][: source.shape[0], : source.shape[1]]
    window[:] = source[: window.shape[0], : window.shape[1]]
