"""The `World` of FireRed and LeafGreen."""

from dataclasses import replace

import numpy as np

from pokegym.games import kanto
from pokegym.games.gen3.firered import fixtures, people, roadblocks, save, tiles
from pokegym.games.gen3.firered.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.gen3.world import Gen3World, TileLayer
from pokegym.games.world import Direction, Map, Person, Place


class FireRedWorld(Gen3World):
    """The `World` of one ROM."""

    map_names = MAP_NAMES
    mock_ups = {MAP_IDS["Saffron Outskirts"]: Place(MAP_IDS["Saffron City"], -10, -7)}  # noqa: RUF012
    tiles = tiles
    puzzle_bits = fixtures.PUZZLE_BITS
    field_moves = kanto.FIELD_MOVES | {"ROCK SMASH": "Marsh", "WATERFALL": "Volcano"}
    pocket_sizes = tuple(slots for _, slots in save.POCKETS)

    def people(self, map_id: int, templates: bytes) -> tuple[tuple[Person, int], ...]:
        return people.from_templates(self._rom, map_id, templates)

    def _scene_bits(self, map_id: int) -> int:
        return roadblocks.scene_bits(map_id)

    def _finished(self, area: Map, layer: TileLayer, templates: bytes, flags: int) -> Map:
        entry, behaviour = self.entry(area.id), tiles.behaviours(*layer)
        return replace(
            area,
            fixtures=tuple(fixtures.fixtures(self._rom, area, entry, behaviour, templates)),
            roadblocks=tuple(roadblocks.roadblocks(area.id, entry, flags)),
            arrivals=roadblocks.arrivals(area.id, flags),
            forced_facing=Direction.DOWN if np.isin(behaviour, tiles.SLOPES).any() else None,
            shops=people.shops(self._rom, templates),
            trainers=people.trainers(self._rom, templates),
        )
