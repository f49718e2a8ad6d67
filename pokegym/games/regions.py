"""How the outdoor maps of a game fit together."""

from collections.abc import Iterable

from pokegym.games.terrain import neighbour_corners
from pokegym.games.world import Place, World

Region = list[Place]  # connected maps, each with its top left corner in shared coordinates


def regions(world: World, among: Iterable[int]) -> list[Region]:
    """Returns the groups of connected maps that hold some maps, the largest first.

    An indoor map is in none. A map follows its mock-up, which it covers.
    """
    mock_ups = {real.map_id: mock_up for mock_up, real in world.mock_ups.items()}
    found, placed = [], set[int]()
    for map_id in (mock_ups.get(each, each) for each in among):
        if map_id not in placed and world.map(map_id).connections:
            # The games' offsets do not all agree, so the first map is always the same.
            found.append(_grown(world, min(_grown(world, map_id)).map_id))
            placed.update(place.map_id for place in found[-1])
    return sorted(found, key=len, reverse=True)


def _grown(world: World, first: int) -> Region:
    region, placed = [Place(first, 0, 0)], {first}
    for map_id, left, top in region:
        behind = [world.mock_ups[map_id]] if map_id in world.mock_ups else []
        for other, x, y in (*neighbour_corners(world, world.map(map_id)), *behind):
            if other not in placed:
                placed.add(other)
                region.append(Place(other, left + x, top + y))
    return region
