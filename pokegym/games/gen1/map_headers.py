"""Maps and tilesets as the ROM stores them."""

from dataclasses import dataclass
from struct import iter_unpack, unpack_from
from types import ModuleType

import numpy as np

from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.tables import follow, rows
from pokegym.games.world import Connection, Direction, Grid, Position

FACINGS = (Direction.DOWN, Direction.UP, Direction.LEFT, Direction.RIGHT)  # in the game's order
SPRITE_MARGIN = 4  # tiles that the game adds to a person's coordinates
HEADER_KEY_SIZE = 5  # bytes: tileset, height, width and the address of the blocks

_EDGES = {8: Direction.UP, 4: Direction.DOWN, 2: Direction.LEFT, 1: Direction.RIGHT}
_CONNECTION_SIZE = 11  # bytes
TILESET_SIZE = 12  # bytes
_WILD_SIZE = 21  # bytes: the rate, then ten levels and species
_IS_TRAINER, _IS_ITEM, _TEXT_NUMBER = 0x40, 0x80, 0x3F
_LAST_SPECIES = 200  # a higher opponent is a class of trainer
_WANDERS = 0xFE
_FACES_DOWN = 0xD0  # the other facings follow

# The ROM stores other doors open, and scripts close them. This one it stores closed.
_OPENED_BY_SCRIPT = {MAP_IDS["Lorelei's Room"]: (2, 0, 0x05)}  # x and y in blocks, and the block


@dataclass(frozen=True, eq=False)
class Tileset:
    """What a family of maps is drawn from, and what each of its patterns of 8x8 pixels does.

    Attributes:
        number: The game's number for it.
        blocks: The 4x4 patterns of each block. A block is 2x2 tiles.
        passable: Patterns that can be walked on.
        counters: Patterns that can be talked across.
        grass: The pattern of tall grass.
        doors: Patterns that warp when stepped on, and that an arriving player steps down from.
        stairs: The other patterns that warp when stepped on.
        pairs: Patterns between which one cannot step, on land or on a shore.
    """

    number: int
    blocks: Grid
    passable: tuple[int, ...]
    counters: tuple[int, ...]
    grass: int
    doors: tuple[int, ...]
    stairs: tuple[int, ...]
    pairs: tuple[tuple[int, int], ...]

    def draw(self, blocks: Grid) -> Grid:
        """Returns the patterns of a grid of blocks."""
        height, width = blocks.shape
        return self.blocks[blocks].swapaxes(1, 2).reshape(4 * height, 4 * width)


@dataclass(frozen=True, slots=True)
class WarpEntry:
    """A tile that leads to the tile of the `to_warp`th entry of another map."""

    x: int
    y: int
    to_map: int
    to_warp: int


@dataclass(frozen=True, slots=True)
class Sprite:
    """A person or thing; `script` is the offset of what talking to it runs."""

    picture: int
    x: int
    y: int
    facing: Direction
    wanders: bool
    script: int
    fights: bool
    is_wild: bool  # it fights, but is no trainer
    holds_item: bool


@dataclass(frozen=True, eq=False)
class MapHeader:
    """A map's entry in the ROM.

    Attributes:
        id: The map's number.
        header: The bytes that RAM also holds once the map is loaded.
        tileset: What it is drawn from.
        blocks: Its blocks, with the doors open that scripts lock.
        border: The block that surrounds it.
        wild: The table of the wild Pokémon on its land, as RAM also holds it; empty for none.
        script: The offset of the code that runs on it in each frame.
    """

    id: int
    header: bytes
    tileset: Tileset
    blocks: Grid
    border: int
    wild: bytes
    connections: tuple[Connection, ...]
    warps: tuple[WarpEntry, ...]
    signs: tuple[Position, ...]
    sprites: tuple[Sprite, ...]
    script: int = 0


def read_tileset(rom: bytes, at: ModuleType, number: int) -> Tileset:
    """Returns a tileset."""
    header = at.TILESETS + number * TILESET_SIZE
    start = follow(rom, header + 1, rom[header])
    doors = [
        pattern
        for i, row in enumerate(rows(rom, at.DOOR_PATTERNS, 3))
        if row[0] == number
        for pattern in byte_list(rom, follow(rom, at.DOOR_PATTERNS + 3 * i + 1), end=0)
    ]
    return Tileset(
        number=number,
        blocks=np.frombuffer(rom, np.uint8, 256 * 16, start).reshape(256, 4, 4),
        passable=byte_list(rom, follow(rom, header + 5)),
        counters=tuple(rom[header + 7 : header + 10]),
        grass=rom[header + 10],
        doors=tuple(doors),
        stairs=byte_list(rom, follow(rom, at.WARP_PATTERNS + 2 * number)),
        pairs=tuple(
            (a, b)
            for table in (at.PATTERN_PAIRS, at.WATER_PAIRS)
            for tileset, a, b in rows(rom, table, 3)
            if tileset == number
        ),
    )


def byte_list(rom: bytes, offset: int, end: int = 0xFF) -> tuple[int, ...]:
    """Returns the bytes up to a terminator."""
    return tuple(rom[offset : rom.index(end, offset)])


def read_map_header(rom: bytes, at: ModuleType, map_id: int) -> MapHeader:
    """Returns a map's entry."""
    header = follow(rom, at.MAP_HEADERS + 2 * map_id, rom[at.MAP_BANKS + map_id])
    tileset, height, width, edges = unpack_from("<BBB6xB", rom, header)
    blocks = np.frombuffer(rom, np.uint8, height * width, follow(rom, header + 3))
    blocks = blocks.reshape(height, width).copy()
    if map_id in _OPENED_BY_SCRIPT:
        x, y, block = _OPENED_BY_SCRIPT[map_id]
        blocks[y, x] = block

    connections, offset = [], header + 10
    for bit, edge in _EDGES.items():
        if edges & bit:
            to_map, shift_y, shift_x = unpack_from("<B6xbb", rom, offset)
            connections.append(Connection(edge, to_map, -(shift_x if edge.dy else shift_y)))
            offset += _CONNECTION_SIZE

    objects = follow(rom, offset)
    warps = objects + 2
    signs = warps + 4 * rom[warps - 1] + 1
    sprites = signs + 3 * rom[signs - 1] + 1
    wild = follow(rom, at.WILD_POKEMON + 2 * map_id)
    return MapHeader(
        id=map_id,
        header=rom[header : header + HEADER_KEY_SIZE],
        tileset=read_tileset(rom, at, tileset),
        blocks=blocks,
        border=rom[objects],
        wild=rom[wild : wild + _WILD_SIZE] if rom[wild] else b"",
        connections=tuple(connections),
        warps=tuple(
            WarpEntry(x, y, to_map, to_warp)
            for y, x, to_warp, to_map in iter_unpack("4B", rom[warps : signs - 1])
        ),
        signs=tuple((x, y) for y, x in iter_unpack("BBx", rom[signs : sprites - 1])),
        sprites=_sprites(rom, sprites, scripts=follow(rom, header + 5)),
        script=follow(rom, header + 7),
    )


def _sprites(rom: bytes, offset: int, scripts: int) -> tuple[Sprite, ...]:
    sprites = []
    for _ in range(rom[offset - 1]):
        picture, y, x, movement, direction, kind, extra = rom[offset : offset + 7]
        offset += 8 if kind & _IS_TRAINER else 7 if kind & _IS_ITEM else 6
        facing = direction - _FACES_DOWN
        sprites.append(
            Sprite(
                picture=picture,
                x=x - SPRITE_MARGIN,
                y=y - SPRITE_MARGIN,
                facing=FACINGS[facing if 0 <= facing < len(FACINGS) else 0],
                wanders=movement == _WANDERS,
                script=follow(rom, scripts + 2 * ((kind & _TEXT_NUMBER) - 1)),
                fights=bool(kind & _IS_TRAINER),
                is_wild=bool(kind & _IS_TRAINER) and extra <= _LAST_SPECIES,
                holds_item=bool(kind & _IS_ITEM and extra),
            )
        )
    return tuple(sprites)
