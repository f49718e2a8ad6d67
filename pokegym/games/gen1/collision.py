"""What a map's tiles mean to the player.

A tile is drawn with 2x2 patterns of 8x8 pixels. The game's own symbols call those tiles.
"""

from types import ModuleType

import numpy as np

from pokegym.games.gen1.map_headers import FACINGS, MapHeader, byte_list
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.tables import rows
from pokegym.games.world import Direction, Grid, Tile

OVERWORLD, FOREST, GYM, SHIP, PORT, CAVERN, PLATEAU = 0, 3, 7, 13, 14, 17, 23  # tilesets

_FIRST_INDOOR_MAP = MAP_IDS["Red's House 1F"]
_CYCLING_ROAD = (MAP_IDS["Route 17"], MAP_IDS["Route 18"])
_WATER = 0x14
_SHORES = (0x32, 0x48)  # indoors, the same numbers are furniture
_LEDGES = {direction: Tile[f"LEDGE_{direction.name}"] for direction in Direction}


def footing(layout: MapHeader, blocks: Grid) -> Grid:
    """Returns the pattern that each tile collides by: its bottom left one."""
    return layout.tileset.draw(blocks)[1::2, ::2]


def classify(rom: bytes, at: ModuleType, layout: MapHeader, blocks: Grid) -> tuple[Grid, Grid]:
    """Returns `Map.tiles`, without the doors, and `Map.blocked_steps` for a grid of blocks."""
    tileset = layout.tileset
    meaning = np.full(256, Tile.WALL, np.uint8)
    if tileset.number in byte_list(rom, at.WATER_TILESETS):
        meaning[_WATER] = Tile.WATER
    if tileset.number in (OVERWORLD, FOREST, PLATEAU):
        meaning[list(_SHORES)] = Tile.WATER
    meaning[list(tileset.counters)] = Tile.COUNTER
    meaning[list(tileset.passable)] = Tile.FLOOR

    feet = footing(layout, blocks)
    tiles = meaning[feet]
    walkable = tiles == Tile.FLOOR
    if layout.wild:
        cave = layout.id >= _FIRST_INDOOR_MAP and tileset.number != FOREST
        # Encounters go by the bottom right pattern.
        tiles[walkable & (cave | (tileset.draw(blocks)[1::2, 1::2] == tileset.grass))] = Tile.GRASS

    blocked_steps, water = np.zeros_like(tiles), tiles == Tile.WATER
    ledges = rows(rom, at.LEDGES, 4) if tileset.number == OVERWORLD else []
    for number, direction in enumerate(FACINGS):
        here, there = _neighbours(direction)
        start, end = feet[here], feet[there]
        refused = np.zeros(start.shape, bool)
        for a, b in tileset.pairs:
            refused |= (start == a) & (end == b) | (start == b) & (end == a)
        jumps = np.zeros(start.shape, bool)
        for facing, take_off, ledge, _ in ledges:
            if facing >> 2 == number:
                jumps |= (start == take_off) & (end == ledge)
        tiles[there][jumps] = _LEDGES[direction]
        refused &= (walkable | water)[here] & (walkable | water)[there]
        if layout.id in _CYCLING_ROAD:  # one cannot get off the bicycle to surf
            refused |= walkable[here] & water[there]
        blocked_steps[here][refused] |= np.uint8(direction.button)
    return tiles, blocked_steps


def _neighbours(direction: Direction) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """Returns the tiles that have a neighbour in a direction, and those neighbours."""
    spans = {0: slice(None), 1: slice(None, -1), -1: slice(1, None)}
    dx, dy = direction.dx, direction.dy
    return (spans[dy], spans[dx]), (spans[-dy], spans[-dx])
