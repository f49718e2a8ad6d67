"""The current map as scripts have changed it, with the edges of its neighbours."""

from struct import Struct

import numpy as np

from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.world import MARGIN, Gen3World
from pokegym.games.terrain import with_neighbours
from pokegym.games.world import Grid, Map

_SIZE = Struct("<II")


def current(bus: Bus, world: Gen3World, place: Map) -> Grid:
    """Returns `GameState.terrain`. In mid-warp, before the tiles are loaded, they are the ROM's."""
    height, width = place.tiles.shape
    stride = width + 2 * MARGIN + 1
    raw = b""
    if bus.unpack(_SIZE, bus.ram.VMap) == (stride, height + 2 * MARGIN):
        raw = bus.read(bus.ram.gBackupMapData + 2 * MARGIN * stride, 2 * height * stride)
    known = world.terrains.get(place.id)
    if known is None or known[0] != raw:
        grid = place.tiles
        if raw:
            codes = np.frombuffer(raw, "<u2").reshape(height, stride)[:, MARGIN : MARGIN + width]
            grid = world.classify(place.id, codes)
        known = world.terrains[place.id] = raw, with_neighbours(world, place, grid)
    return known[1]
