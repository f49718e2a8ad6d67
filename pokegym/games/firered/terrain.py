"""The current map as scripts have changed it, with the edges of its neighbours."""

from struct import Struct

import numpy as np

from pokegym.games.firered.bus import Bus
from pokegym.games.firered.people import MARGIN
from pokegym.games.firered.symbols import Ram
from pokegym.games.firered.world import FireRedWorld
from pokegym.games.state import SIGHT_X, SIGHT_Y
from pokegym.games.world import Direction, Grid, Map

NOWHERE: Grid = np.zeros((2 * SIGHT_Y + 1, 2 * SIGHT_X + 1), np.uint8)
NOWHERE.flags.writeable = False

_SIZE = Struct("<II")


def current(bus: Bus, world: FireRedWorld, place: Map) -> Grid:
    """Returns `GameState.terrain`. In mid-warp, before the cells are loaded, they are the ROM's."""
    height, width = place.tiles.shape
    stride = width + 2 * MARGIN + 1
    raw = b""
    if bus.unpack(_SIZE, Ram.VMap) == (stride, height + 2 * MARGIN):
        raw = bus.read(Ram.gBackupMapData + 2 * MARGIN * stride, 2 * height * stride)
    known = world.terrains.get(place.id)
    if known is None or known[0] != raw:
        grid = place.tiles
        if raw:
            cells = np.frombuffer(raw, "<u2").reshape(height, stride)[:, MARGIN : MARGIN + width]
            grid = world.classify(place.id, cells)
        known = world.terrains[place.id] = raw, _with_neighbours(world, place, grid)
    return known[1]


def _with_neighbours(world: FireRedWorld, place: Map, grid: Grid) -> Grid:
    terrain = np.pad(grid, ((SIGHT_Y, SIGHT_Y), (SIGHT_X, SIGHT_X)))
    for connection in place.connections:
        other, offset = world.map(connection.to_map), connection.offset
        x, y = {
            Direction.UP: (offset, -other.height),
            Direction.DOWN: (offset, place.height),
            Direction.LEFT: (-other.width, offset),
            Direction.RIGHT: (place.width, offset),
        }[connection.direction]
        x, y = x + SIGHT_X, y + SIGHT_Y
        target = terrain[max(y, 0) : max(y + other.height, 0), max(x, 0) : max(x + other.width, 0)]
        target[:] = other.tiles[max(-y, 0) :, max(-x, 0) :][: target.shape[0], : target.shape[1]]
    terrain.flags.writeable = False
    return terrain
