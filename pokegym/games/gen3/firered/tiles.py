"""What a map's tiles are to the player.

A tile's code is 16 bits: a metatile, whether it blocks, and a height. The metatile's attributes, in
the map's two tilesets, give its behaviour and whether wild Pokémon appear on it.
"""

import numpy as np

from pokegym.games.gen3.world import Attributes, Codes
from pokegym.games.world import Direction, Grid, Position, Tile

TILESET_ATTRIBUTES = 0x14  # offset in a tileset
METATILES = 1024
PRIMARY_METATILES = 640

# Behaviours
DOOR = 0x69  # blocks, and opens only to someone walking up
HOLE, PC = 0x66, 0x83
STEP_WARPS = (0x60, 0x61, HOLE, 0x67, 0x68, DOOR, 0x6A, 0x6B, 0x71)
PRESS_WARPS = {
    **dict.fromkeys((0x62, 0x6C, 0x6E), Direction.RIGHT),
    **dict.fromkeys((0x63, 0x6D, 0x6F), Direction.LEFT),
    0x64: Direction.UP,
    0x65: Direction.DOWN,
}
STEPS_OUT = {  # the step that the game takes by itself on arriving
    **dict.fromkeys((0x60, DOOR), Direction.DOWN),
    **dict.fromkeys((0x6A, 0x6B), Direction.RIGHT),
}
READABLE = (PC, 0x87, 0x88, 0x91, 0x92)  # and the signs of Pokémon Centers, shops and the League
SLOPES = (0xD0, 0xD1)  # Cycling Road
_WATER = (0x10, 0x11, 0x12, 0x13, 0x15, 0x1A, 0x1B, 0x50, 0x51, 0x52, 0x53)
_TOO_FAST = (0x11, 0x1B)  # water on which one cannot set out; the second lies under Cycling Road
_WAYS = (Direction.RIGHT, Direction.LEFT, Direction.UP, Direction.DOWN)
_CURRENTS = {0x13: Direction.DOWN, **dict(enumerate(_WAYS, 0x50))}  # the first is a waterfall
_SPINNERS, _STOPS_SPIN = dict(enumerate(_WAYS, 0x54)), 0x58
_LONGEST_SLIDE = 100  # tiles
_COUNTER = 0x80
_LEDGES = {
    0x38: Tile.LEDGE_RIGHT,
    0x39: Tile.LEDGE_LEFT,
    0x3A: Tile.LEDGE_UP,
    0x3B: Tile.LEDGE_DOWN,
}
_WALLED_SIDES = {
    Direction.RIGHT: (0x30, 0x34, 0x36),
    Direction.LEFT: (0x31, 0x35, 0x37),
    Direction.UP: (0x32, 0x34, 0x35),
    Direction.DOWN: (0x33, 0x36, 0x37),
}
_OPPOSITES = {
    way: back for way in Direction for back in Direction if (way.dx, way.dy) == (-back.dx, -back.dy)
}

_BLOCKS = 0xC00
_HEIGHT_SHIFT = 12
_ANY_HEIGHTS = (0, 15)  # stairs; a bridge, which is passed at the height one came with
_SHORE_HEIGHT = 3
_BEHAVIOUR = 0x1FF
_TERRAIN, _WATER_TERRAIN = 0x3E00, 2 << 9  # Surf asks for that, and some water lacks it
_ENCOUNTER_SHIFT = 24
_ON_LAND = 1


def behaviours(codes: Codes, attributes: Attributes) -> Attributes:
    """Returns the behaviour of each tile."""
    return attributes[codes % METATILES] & np.uint32(_BEHAVIOUR)


def classify(codes: Codes, attributes: Attributes, *, wild: bool) -> Grid:
    """Returns a `Tile` for each tile, except that warps are not marked.

    Args:
        codes: The map.
        attributes: Those of its metatiles.
        wild: Whether the map has any wild Pokémon on land.
    """
    behaviour = behaviours(codes, attributes)
    tiles = np.full(codes.shape, Tile.FLOOR, np.uint8)
    if wild:
        tiles[attributes[codes % METATILES] >> _ENCOUNTER_SHIFT & 7 == _ON_LAND] = Tile.GRASS
    tiles[np.isin(behaviour, _WATER)] = Tile.WATER
    tiles[codes & _BLOCKS != 0] = Tile.WALL
    tiles[(behaviour == _COUNTER) & (tiles == Tile.WALL)] = Tile.COUNTER
    for number, ledge in _LEDGES.items():
        tiles[behaviour == number] = ledge
    return tiles


def is_warp(behaviour: int) -> bool:
    """Returns whether a behaviour is that of a door, stairs, a mat or a hole."""
    return behaviour in STEP_WARPS or behaviour in PRESS_WARPS


def works_as_warp(behaviour: int, tile: int) -> bool:
    """Returns whether a warp entry on such a tile can be taken."""
    return is_warp(behaviour) and (tile != Tile.WALL or behaviour == DOOR)


def blocked_steps(codes: Codes, attributes: Attributes) -> Grid:
    """Returns the steps out of each tile that heights, shores, one-sided walls and doors refuse."""
    behaviour = np.pad(behaviours(codes, attributes), 1)
    heights = np.pad(np.where(codes & _BLOCKS, 0, codes >> _HEIGHT_SHIFT), 1)
    heights[np.isin(heights, _ANY_HEIGHTS)] = 0
    water, (rows, columns) = np.isin(behaviour, _WATER), codes.shape
    launches = np.pad(attributes[codes % METATILES] & _TERRAIN == _WATER_TERRAIN, 1)
    launches &= ~np.isin(behaviour, _TOO_FAST)
    here, inside = np.s_[1:-1, 1:-1], np.pad(np.ones(codes.shape, bool), 1)
    refused = np.zeros(codes.shape, np.uint8)
    for way in Direction:
        there = np.s_[1 + way.dy : 1 + way.dy + rows, 1 + way.dx : 1 + way.dx + columns]
        closed = (heights[here] != heights[there]) & (heights[here] > 0) & (heights[there] > 0)
        shore = (water[here] != water[there]) & inside[there]
        land_height = np.where(water[here], heights[there], heights[here])
        closed[shore] = land_height[shore] != _SHORE_HEIGHT
        closed |= shore & water[there] & ~launches[there]
        closed |= np.isin(behaviour[here], _WALLED_SIDES[way])
        closed |= np.isin(behaviour[there], _WALLED_SIDES[_OPPOSITES[way]])
        closed &= ~np.isin(behaviour[there], tuple(_LEDGES))  # a jump minds none of these
        closed[behaviour[there] == DOOR] = way is not Direction.UP
        refused[closed] |= int(way.button)
    return refused


def slides(
    behaviour: Attributes, tiles: Grid, refused: Grid
) -> dict[Position, tuple[Position, ...]]:
    """Returns `Map.slides`. A spin goes on over plain floor, and a current ends with its tiles."""
    found, (height, width) = {}, tiles.shape
    for y, x in np.argwhere(np.isin(behaviour, (*_CURRENTS, *_SPINNERS))).tolist():
        path, spin = [(x, y)], None
        while (
            len(path) < _LONGEST_SLIDE and (here := behaviour.item(path[-1][::-1])) != _STOPS_SPIN
        ):
            spin = _SPINNERS.get(here, spin)
            if (way := spin or _CURRENTS.get(here)) is None or refused[
                path[-1][::-1]
            ] & way.button.value:
                break
            to_x, to_y = path[-1][0] + way.dx, path[-1][1] + way.dy
            if not (0 <= to_x < width and 0 <= to_y < height) or tiles[to_y, to_x] == Tile.WALL:
                break
            path.append((to_x, to_y))
        if path[1:] and tiles[y, x] != Tile.WALL:
            found[x, y] = tuple(path[1:])
    return found
