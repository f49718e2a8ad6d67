"""How the outdoor maps of a game fit together."""

from pokegym.games.terrain import neighbour_corners
from pokegym.games.world import Place, World

Region = list[Place]  # connected maps, each with its top left corner in shared coordinates


def regions(world: World) -> list[Region]:
    """Returns every group of connected maps, the largest first. An indoor map is in none.

    A map follows its mock-up, which it covers.
    """
    found, placed = [], set[int]()
    for first in world.map_names:
        if first in placed or not world.map(first).connections:
            continue
        placed.add(first)
        region = [Place(first, 0, 0)]
        for map_id, left, top in region:
            behind = [world.mock_ups[map_id]] if map_id in world.mock_ups else []
            for other, x, y in (*neighbour_corners(world, world.map(map_id)), *behind):
                if other not in placed:
                    placed.add(other)
                    region.append(Place(other, left + x, top + y))
        found.append(region)
    return sorted(found, key=len, reverse=True)
