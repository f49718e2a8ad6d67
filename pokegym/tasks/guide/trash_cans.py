"""Finding the switches in the trash cans without reading where they are."""

from pokegym.games.state import GameState
from pokegym.games.world import Position, World


class CanSearch:
    """Looks into the cans in reading order, round and round.

    The second switch is beside the first, so it is often in the next can. A learner can copy this,
    but not a walk straight to a switch that it cannot see.

    Args:
        looks_on_arrival: Whether reaching a can and looking into it are one action, an option.

    Attributes:
        last: The can that the player last faced, if they are two actions.
    """

    def __init__(self, *, looks_on_arrival: bool) -> None:
        self._looks_on_arrival = looks_on_arrival
        self.last: int | None = None

    def next_can(self, world: World, state: GameState) -> Position:
        """Returns the can to look into."""
        fixtures = world.map(state.map_id).fixtures
        cans = [(each.x, each.y) for each in fixtures if each.name == "a trash can"]
        cans.sort(key=lambda can: can[::-1])
        ahead = state.x + state.facing.dx, state.y + state.facing.dy
        faced = cans.index(ahead) if ahead in cans else None
        if faced not in (None, self.last) and not self._looks_on_arrival:
            self.last = faced
            return ahead
        done = faced if self._looks_on_arrival else self.last
        return cans[0 if done is None else (done + 1) % len(cans)]
