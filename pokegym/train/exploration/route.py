"""What exploration's best trajectory teaches: waypoints, distances to them, and starts."""

import math
from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from pokegym.envs.env import PokemonEnv
from pokegym.games.snapshot import Snapshot
from pokegym.train.exploration.moves import Moves
from pokegym.train.exploration.readings import Fact, Place, facts, free_place, named_facts

_MAX_STARTS = 64


class Waypoint(NamedTuple):
    """A tile from which the trajectory gained something. Any of `gains` shows that it is passed."""

    place: Place
    gains: frozenset[Fact]
    is_milestone: bool


@dataclass(frozen=True)
class FoundRoute:
    """A trajectory's waypoints and starts, in order.

    Attributes:
        waypoints: Where it gained a milestone or a key item, where a scene took it to another map,
            and where it won.
        distances: For each waypoint, the fewest known moves to it from each tile.
        starts: Snapshots along it, as the content of their files.
    """

    waypoints: list[Waypoint]
    distances: list[dict[Place, int]]
    starts: list[bytes]

    def next_waypoint(self, known: Set[Fact]) -> int | None:
        """Returns the first one still open after the latest milestone, or `None` past the end."""
        first_open = None
        for index, waypoint in reversed(list(enumerate(self.waypoints))):
            if not waypoint.gains & known:
                first_open = index
            elif waypoint.is_milestone:
                break
        return first_open


def trace_route(
    env: PokemonEnv, seed: int, actions: bytes, moves: Moves, *, detours: bool = True
) -> FoundRoute:
    """Plays a trajectory again, and returns its route.

    Without `detours`, the route has only the last waypoint, and no start that is further from it
    than the trajectory's first tile.
    """
    env.reset(seed=seed)
    state, progress = env.session.peek(), env.episode.progress
    known, last, blackouts = facts(state, progress), free_place(state), 0
    waypoints: list[Waypoint] = []
    starts: list[tuple[Place, bytes]] = []
    first = last
    for step, action in enumerate(actions):
        has_won = env.step(action)[-1]["is_success"]
        state = env.session.peek()
        if has_won and last:
            waypoints.append(Waypoint(last, frozenset(), False))
        if has_won or (place := free_place(state)) is None:
            continue
        gains = facts(state, progress) - known
        named = gains & named_facts(state, progress)
        if last and named:
            waypoints.append(
                Waypoint(last, frozenset(named), any(map(progress.has, map(str, named))))
            )
        elif last and gains and blackouts == progress.blackouts and _is_jump(last, place, moves):
            waypoints.append(Waypoint(last, frozenset(gains), False))
        if step * _MAX_STARTS >= (len(starts) + 1) * len(actions):
            behind = [*progress.start_milestones, *progress.milestones]
            snapshot = Snapshot.take(env.session, episode={"behind": behind})
            starts.append((place, snapshot.to_bytes()))
        known, first, last, blackouts = known | gains, first or place, place, progress.blackouts
    waypoints = waypoints if detours else waypoints[-1:]
    ways = (moves.ways_to(each.place).items() for each in waypoints)
    distances = [{tile: way[0] for tile, way in each} for each in ways]
    if not detours and distances and first in distances[0]:
        to_end = distances[0]
        starts = [each for each in starts if to_end.get(each[0], math.inf) <= to_end[first]]
    return FoundRoute(waypoints, distances, [content for _, content in starts])


def _is_jump(last: Place, place: Place, moves: Moves) -> bool:
    return place[0] != last[0] and not moves.has(last, place)
