"""Which of a map's warp entries work, how, and where they end."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from types import ModuleType

import numpy as np

from pokegym.games.gen1.collision import OVERWORLD, PLATEAU, PORT, SHIP, footing
from pokegym.games.gen1.map_headers import FACINGS, MapHeader, WarpEntry, byte_list
from pokegym.games.gen1.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen1.tables import follow
from pokegym.games.world import Direction, Position, Warp

Layouts = Callable[[int], MapHeader]

_LAST_OUTDOOR_MAP = 0xFF  # as a destination: whichever the player was on last
_OUTDOOR_MAPS = [map_id for map_id in MAP_NAMES if map_id < MAP_IDS["Red's House 1F"]]

# A mat works towards a carpet pattern in these tilesets and towards the map's edge in the others,
# but for a few maps.
_CARPET_TILESETS = (OVERWORLD, SHIP, PORT, PLATEAU)
_USES_CARPET = {
    MAP_IDS["S.S. Anne 3F"]: False,
    MAP_IDS["Rocket Hideout B1F"]: True,
    MAP_IDS["Rocket Hideout B2F"]: True,
    MAP_IDS["Rocket Hideout B4F"]: True,
    MAP_IDS["Rock Tunnel 1F"]: True,
}
_OWN_CARPET = {MAP_IDS["S.S. Anne Bow"]: (0x15,)}

# Scripts drop the player through these, in the order of the ROM's table of landings.
_HOLES = (
    *(("Seafoam Islands 1F", 17, 6), ("Seafoam Islands 1F", 24, 6)),
    *(("Seafoam Islands B1F", 18, 6), ("Seafoam Islands B1F", 23, 6)),
    *(("Seafoam Islands B2F", 19, 6), ("Seafoam Islands B2F", 22, 6)),
    *(("Seafoam Islands B3F", 3, 16), ("Seafoam Islands B3F", 6, 16)),
    ("Victory Road 3F", 23, 15),
    *(("Pokémon Mansion 3F", x, 14) for x in (16, 17, 19)),
)
_LANDING_SIZE = 6  # bytes


def working_warps(
    rom: bytes, at: ModuleType, layout: MapHeader, layouts: Layouts
) -> Iterator[Warp]:
    """Yields the warps of a map that someone on foot can take."""
    tileset = layout.tileset
    for entry in layout.warps:
        pattern = _pattern(layout, entry.x, entry.y)
        target = _target(layout, entry, layouts)
        if pattern not in tileset.passable or target is None:
            continue
        at_once = pattern in tileset.doors or pattern in tileset.stairs
        press = None if at_once else _press(rom, at, layout, entry)
        if at_once or press:
            arrival = _arrival(layouts(target.to_map), target.to_warp)
            yield Warp(entry.x, entry.y, target.to_map, *arrival, press)
    for i, (name, x, y) in enumerate(_HOLES):
        if MAP_IDS[name] == layout.id:
            landing = at.HOLE_LANDINGS + i * _LANDING_SIZE
            yield Warp(x, y, rom[at.HOLE_TARGETS + 2 * i], rom[landing + 3], rom[landing + 2])


def _inside(layout: MapHeader, x: int, y: int) -> bool:
    height, width = layout.blocks.shape
    return bool(0 <= x < 2 * width and 0 <= y < 2 * height)


def _pattern(layout: MapHeader, x: int, y: int) -> int:
    block = layout.blocks[y // 2, x // 2] if _inside(layout, x, y) else layout.border
    return int(footing(layout, np.full((1, 1), block, np.uint8))[y % 2, x % 2])


def _press(rom: bytes, at: ModuleType, layout: MapHeader, entry: WarpEntry) -> Direction | None:
    """Returns the direction in which the player bumps into something, and so warps."""
    uses_carpet = _USES_CARPET.get(layout.id, layout.tileset.number in _CARPET_TILESETS)
    for number, direction in enumerate(FACINGS):
        x, y = entry.x + direction.dx, entry.y + direction.dy
        ahead = _pattern(layout, x, y)
        carpet = _OWN_CARPET.get(layout.id) or byte_list(
            rom, follow(rom, at.MAT_PATTERNS + 2 * number)
        )
        leads_out = ahead in carpet if uses_carpet else not _inside(layout, x, y)
        if leads_out and ahead not in layout.tileset.passable:
            return direction
    return None


def _target(layout: MapHeader, entry: WarpEntry, layouts: Layouts) -> WarpEntry | None:
    """Returns the entry with its true destination, if it has one."""
    if entry.to_map != _LAST_OUTDOOR_MAP:
        return entry if entry.to_map in MAP_NAMES else None

    # A gate between two routes has ways in from both: the nearest one tells which side this is.
    ways_in = [
        (abs(inner.x - entry.x) + abs(inner.y - entry.y), outside.id)
        for outside in map(layouts, _OUTDOOR_MAPS)
        if entry.to_warp < len(outside.warps)
        for outer in outside.warps
        if outer.to_map == layout.id
        for inner in layout.warps[outer.to_warp : outer.to_warp + 1]
    ]
    return replace(entry, to_map=min(ways_in)[1]) if ways_in else None


def _arrival(layout: MapHeader, number: int) -> Position:
    x, y = layout.warps[number].x, layout.warps[number].y
    tileset = layout.tileset
    steps_out = (
        _pattern(layout, x, y) in tileset.doors and _pattern(layout, x, y + 1) in tileset.passable
    )
    return x, y + steps_out
