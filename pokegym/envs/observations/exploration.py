"""The parts that show what an episode has explored: event flags, people and visited tiles."""

import numpy as np
from gymnasium.spaces import Box

from pokegym.envs.observations.base import Array, StatelessPart
from pokegym.errors import UsageError
from pokegym.games.state import GameState
from pokegym.games.terrain import neighbour_corners, paste, without_margins
from pokegym.tasks.progress import Progress

EVENT_SLOTS, PEOPLE_SLOTS = 2_560, 32
_MAX_SIDE = 512  # pixels


class EventsPart(StatelessPart):
    """One bit for each event flag, padded with zeros."""

    name = "events"
    space = Box(0, 1, (EVENT_SLOTS,), np.uint8)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        flags = (state.event_flags % (1 << EVENT_SLOTS)).to_bytes(EVENT_SLOTS // 8, "little")
        return np.unpackbits(np.frombuffer(flags, np.uint8), bitorder="little")


class PeoplePart(StatelessPart):
    """For each id of a person or an object on this map: is there, and is an unbeaten trainer."""

    name = "people"
    space = Box(0, 1, (2 * PEOPLE_SLOTS,), np.uint8)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        world, bits = progress.game.world, np.zeros((PEOPLE_SLOTS, 2), np.uint8)
        if state.map_id in world.map_names:
            area = world.map_with(state.map_id, state.world_flags)
            for person in (each for each in area.people if each.id < PEOPLE_SLOTS):
                flag = area.trainers.get(person.id)
                bits[person.id] = True, flag is not None and not state.flag(flag)
        return bits.ravel()


class VisitedImagePart(StatelessPart):
    """An image of the tiles around the player, on this map and its neighbours: 255 if visited.

    Args:
        radius: Half the image's side, in tiles.
        scale: Pixels for each tile.
    """

    name = "visited_image"

    def __init__(self, radius: int = 12, scale: int = 2) -> None:
        is_whole = all(type(each) is int and each > 0 for each in (radius, scale))
        if not is_whole or 2 * radius * scale > _MAX_SIDE:
            raise UsageError(
                f"visited_image takes a whole radius and scale from 1 up, for a side of at most "
                f"{_MAX_SIDE} pixels; not {radius!r} and {scale!r}."
            )
        self._radius, self._scale = radius, scale
        self.space = Box(0, 255, (2 * radius * scale, 2 * radius * scale, 1), np.uint8)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        radius, visits, world = self._radius, progress.visits, progress.game.world
        counts = np.zeros((2 * radius, 2 * radius), np.uint8)
        if state.map_id in visits:
            corners = (state.map_id, 0, 0), *neighbour_corners(world, world.map(state.map_id))
            for map_id, x, y in corners:
                if (grid := visits.get(map_id)) is not None:
                    paste(counts, without_margins(grid), x - state.x + radius, y - state.y + radius)
        image = (counts > 0) * np.uint8(255)
        return image.repeat(self._scale, 0).repeat(self._scale, 1)[:, :, None]
