"""The map on which Fly's destination is chosen."""

from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.gen3.firered.symbols import Ram

COLUMNS, ROWS = 22, 15

_REGIONS = 4  # Kanto, then three groups of islands; each has a layer of places and one of caves
_SECTION = 0x14  # offset in gMapHeader
_FIRST_SECTION, _FIRST_ISLAND = 0x58, 0x8F
_VISITED_FLAGS = {  # by section
    **{_FIRST_SECTION + n: 0x890 + n for n in range(11)},
    _FIRST_SECTION + 11: 0x8A2,
    _FIRST_SECTION + 12: 0x8A3,
    **{_FIRST_ISLAND + n: 0x89B + n for n in range(7)},
}


def cells(bus: Bus, event_flags: int) -> list[str]:
    """Returns the name of the visited place on each cell of this region's map, or `""`."""
    at, size = bus.cartridge.symbols, COLUMNS * ROWS
    regions = [
        bus.read(at["sRegionMapSections_Kanto"] + 2 * size * n, 2 * size) for n in range(_REGIONS)
    ]
    here = bus.u8(Ram.gMapHeader + _SECTION)
    region = next((each for each in regions if here in each), regions[0])
    names = {
        section: MAP_NAMES.get(
            int.from_bytes(bus.read(at["sMapFlyDestinations"] + 3 * (section - _FIRST_SECTION), 2)),
            "",
        )
        for section, flag in _VISITED_FLAGS.items()
        if event_flags >> flag & 1
    }
    return [names.get(section, "") for section in region[:size]]
