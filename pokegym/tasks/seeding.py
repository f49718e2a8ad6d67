"""Randomises a start by seed, so that an open-loop policy cannot solve the task."""

from collections import deque
from functools import lru_cache

import numpy as np

from pokegym.emulators import Button
from pokegym.games.parts import Mode, Travel
from pokegym.games.session import Press, Session
from pokegym.games.world import Direction, Map, Tile
from pokegym.tasks.starts import Start

MAX_WALK = 8  # steps from the start
_ATTEMPTS = 8  # walks that may be interrupted before the player stays put


def seeds_starter(session: Session, seed: int) -> int:
    """Returns the index of the starter that a seed picks in a varied start: each in turn."""
    from pokegym.tasks.guide import starters

    return int(seed) % len(starters(session.game, session.rom.release.title))


def begin_at(session: Session, start: Start, seed: int, *, varied: bool = False) -> None:
    """Loads a start and seeds the game. In a named start it also moves the player.

    The walk keeps to plain floor. If `varied`, it may also cross tiles that have wild Pokémon.
    """
    rng = np.random.default_rng(seed)
    for attempt in range(_ATTEMPTS + 1):
        session.load(start.emulator_state)
        session.seed(rng)
        session.press(Press(Button.NONE, 0, session.fast_path.seen_frames))  # gives a picture
        if start.presses is None or attempt == _ATTEMPTS or _random_walk(session, rng, varied):
            return


def _random_walk(session: Session, rng: np.random.Generator, varied: bool) -> bool:
    """Walks to a nearby tile and facing, sampled uniformly.

    Returns:
        False if a dialog, a battle or a scene interrupted the walk.
    """
    first = session.peek()
    map_id, story = first.map_id, first.event_flags & session.game.story_flags
    taken = frozenset((person.x, person.y) for person in first.people)
    place, ground = session.game.world.map(map_id), frozenset({Tile.FLOOR})
    if varied:
        place = session.game.world.map_with(map_id, first.world_flags)
        ground = frozenset({Tile.WATER} if first.travel is Travel.WATER else {*ground, Tile.GRASS})
        taken = taken.union(place.slides)
    walks = _walks(place, (first.x, first.y, first.facing), taken, ground)
    for direction in walks[rng.integers(len(walks))]:
        session.step(direction.button)
        state = session.peek()
        if (
            state.mode is not Mode.OVERWORLD
            or state.map_id != map_id
            or state.event_flags & session.game.story_flags != story
        ):
            return False
    return True


@lru_cache(64)
def _walks(
    place: Map,
    start: tuple[int, int, Direction],
    taken: frozenset[tuple[int, int]],
    ground: frozenset[Tile],
) -> list[tuple[Direction, ...]]:
    """Returns a shortest walk over `ground` to each tile and facing within reach."""
    walks: dict[tuple[int, int, Direction], tuple[Direction, ...]] = {start: ()}
    queue, seen = deque([start]), {start[:2]}
    while queue and len(walk := walks[queue[0]]) < MAX_WALK:
        x, y, _ = queue.popleft()
        for direction in Direction:
            to_x, to_y = x + direction.dx, y + direction.dy
            if not (0 <= to_x < place.width and 0 <= to_y < place.height):
                continue
            tile = place.tiles.item(to_y, to_x)
            if tile == Tile.WALL and place.tiles.item(y, x) in ground:
                walks.setdefault((x, y, direction), (*walk, direction))
            elif tile in ground and (to_x, to_y) not in taken:
                if place.blocked_steps.item(y, x) & direction.button.value:
                    continue
                walks.setdefault((to_x, to_y, direction), (*walk, direction))
                if (to_x, to_y) not in seen:
                    seen.add((to_x, to_y))
                    queue.append((to_x, to_y, direction))
    return list(walks.values())
