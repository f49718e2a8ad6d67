"""An episode's progress counters, which do not depend on the reward weights."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pokegym.games.game import Game
from pokegym.games.parts import Mode
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Grid
from pokegym.plugins import decode, encode
from pokegym.tasks.goals import OwnGoal

MAX_VISITS = 8  # steps on one tile that are counted
_NOT_BEGUN = -1  # as the size of the party, while an episode has seen nothing but a demo


class Progress:
    """Counters of what an episode has reached, for reward terms and observation parts.

    The env creates it and updates it once per step.

    Args:
        game: The game.
        state: The first state.
        known: Milestones that the start is known to have reached.
        own_goal: A goal to track that is not one of the game's milestones.

    Attributes:
        steps: Steps taken.
        frames: Frames emulated.
        stalled_for: Steps since the last new tile, event, level or milestone.
        start_milestones: The milestones already reached at the start.
        milestones: The step at which each later milestone was reached, by name.
        visits: A grid of visit counts for each map id, capped at 8. It is padded like
            `GameState.terrain`.
        tiles: Distinct tiles visited.
        levels: Levels gained, not counting Pokémon that join or leave the party.
        blackouts: Times that the whole party has fainted.
        new_tiles: Tiles first visited in the last step.
        new_events: Story flags first set in the last step.
        new_levels: Levels gained in the last step.
        new_milestones: Names of the milestones reached in the last step.
        new_blackouts: Blackouts that began in the last step.
    """

    _story: object  # `GameState.story` when the milestones were last checked
    _KEPT = (
        *("steps", "frames", "stalled_for", "start_milestones", "milestones", "visits", "tiles"),
        *("levels", "blackouts", "_events", "_party_size", "_level_sums", "_blacking_out"),
        *("new_tiles", "new_events", "new_levels", "new_milestones", "new_blackouts"),
    )

    def __init__(
        self,
        game: Game,
        state: GameState,
        *,
        known: Iterable[str] = (),
        own_goal: OwnGoal | None = None,
    ) -> None:
        self.game, self._own_goal = game, own_goal
        self.steps = self.frames = self.stalled_for = self.tiles = self.levels = self.blackouts = 0
        self.new_tiles = self.new_events = self.new_levels = self.new_blackouts = 0
        self.new_milestones: tuple[str, ...] = ()
        self.start_milestones = milestones_behind(game, state, known)
        self.milestones: dict[str, int] = {}
        self.visits: dict[int, Grid] = {}
        self._events = 0
        self._party_size = _NOT_BEGUN
        self._level_sums: dict[int, int] = {}  # the highest, by size of party
        self._blacking_out = False
        self._list_pending()
        if not state.in_demo:
            self._begin(state)

    @property
    def has_begun(self) -> bool:
        """Whether counting has begun, which it does at the first state that is not a demo."""
        return self._party_size != _NOT_BEGUN

    def counts(self, state: GameState) -> bool:
        """Returns whether a state counts. Demos do not, nor does the fade after an initial one."""
        return not state.in_demo and (self.has_begun or state.mode is not Mode.BUSY)

    def has(self, milestone: str) -> bool:
        """Returns whether a milestone is reached, at the start or since."""
        return milestone in self.milestones or milestone in self.start_milestones

    def update(self, state: GameState, frames: int) -> None:
        """Updates the counters with the state after a step."""
        self.steps += 1
        self.frames += frames
        self.stalled_for += 1
        self.new_tiles = self.new_events = self.new_levels = self.new_blackouts = 0
        self.new_milestones = ()
        if not self.counts(state):
            return
        if not self.has_begun:
            self.start_milestones = milestones_behind(self.game, state, self.start_milestones)
            self._list_pending()
            self._begin(state)
            if self._own_goal and self._own_goal.reached(state, self):
                self.start_milestones += (self._own_goal.name,)
            self.stalled_for = 0
        if self._visit(state):
            self.new_tiles, self.stalled_for = 1, 0
        if state.story != self._story:
            self._story = state.story
            self._follow_story(state)
        goal = self._own_goal  # checked at every step, since `story` does not cover it
        if goal is not None and not self.has(goal.name) and goal.reached(state, self):
            self.new_milestones += (goal.name,)
            self.milestones[goal.name], self.stalled_for = self.steps, 0

    def skip(self, steps: int, frames: int, tiles: int, stalled_for: int) -> None:
        """Does what `update` would for steps that won nothing but new tiles, already in `visits`.

        Args:
            steps: How many steps.
            frames: The episode's frames after them.
            tiles: How many new tiles they reached.
            stalled_for: The value of that counter after them.
        """
        self.steps += steps
        self.tiles += tiles
        self.frames, self.stalled_for, self.new_tiles = frames, stalled_for, int(stalled_for == 0)
        self.new_events = self.new_levels = self.new_blackouts = 0
        self.new_milestones = ()

    def get_state(self) -> dict[str, Any]:
        """Returns the counters as JSON values."""
        return {name.lstrip("_"): encode(getattr(self, name)) for name in self._KEPT}

    def set_state(self, state: dict[str, Any]) -> None:
        """Restores what `get_state` returned."""
        for name in self._KEPT:
            setattr(self, name, decode(state[name.lstrip("_")]))
        self._list_pending()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pending": None, "_story": None}  # lambdas do not pickle

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._list_pending()

    def _begin(self, state: GameState) -> None:
        self._events = state.event_flags & self.game.story_flags
        self._blacking_out = state.blacking_out
        self._visit(state)
        self._count_levels(state)
        if self._own_goal:
            self._own_goal.begin(state)

    def _follow_story(self, state: GameState) -> None:
        self.new_levels = self._count_levels(state)
        events = state.event_flags & self.game.story_flags & ~self._events
        self.new_events = events.bit_count()
        self._events |= events
        self.new_blackouts = int(state.blacking_out and not self._blacking_out)
        self.blackouts += self.new_blackouts
        self._blacking_out = state.blacking_out
        self.new_milestones = tuple([name for name, reached in self._pending if reached(state)])
        if self.new_milestones:
            self.milestones |= dict.fromkeys(self.new_milestones, self.steps)
            self._list_pending()
        if events or self.new_levels or self.new_milestones:
            self.stalled_for = 0

    def _list_pending(self) -> None:
        self._story = None
        self._pending = [(m.name, m.reached) for m in self.game.milestones if not self.has(m.name)]

    def _visit(self, state: GameState) -> int:
        if state.mode is Mode.BUSY:  # during a warp, map and tile do not match
            return 0
        visits = self.visits.get(state.map_id)
        if visits is None:
            if state.map_id not in self.game.world.map_names:
                return 0
            place = self.game.world.map(state.map_id)
            shape = place.height + 2 * VIEW_RADIUS_Y, place.width + 2 * VIEW_RADIUS_X
            visits = self.visits[state.map_id] = np.zeros(shape, np.uint8)
        rows, columns = visits.shape
        if not (
            0 <= state.x < columns - 2 * VIEW_RADIUS_X and 0 <= state.y < rows - 2 * VIEW_RADIUS_Y
        ):
            return 0
        at = state.y + VIEW_RADIUS_Y, state.x + VIEW_RADIUS_X
        count = visits.item(at)
        if count < MAX_VISITS:
            visits[at] = count + 1
        self.tiles += count == 0
        return int(count == 0)

    def _count_levels(self, state: GameState) -> int:
        # Catching, buying, depositing and withdrawing all change the party's size.
        size, total = len(state.party), sum([member.level for member in state.party])
        best = self._level_sums.get(size, total)
        gained = max(total - best, 0) if size == self._party_size else 0
        if gained and state.in_storage:
            gained = 0  # a swap with the PC keeps the size
        self._party_size, self._level_sums[size] = size, max(total, best)
        self.levels += gained
        return gained


def milestones_behind(game: Game, state: GameState, known: Iterable[str] = ()) -> tuple[str, ...]:
    """Returns the milestones that a state shows, and those that must have come before them.

    Only those of the standard score are inferred. Later ones come in many orders, or not at all.
    """
    behind = set(known)
    if not state.in_demo:
        behind |= {milestone.name for milestone in game.milestones if milestone.reached(state)}
    passed = False
    for milestone in reversed(game.milestones):
        if milestone.in_order:
            if passed and milestone.scored:
                behind.add(milestone.name)
            passed |= milestone.name in behind
    return tuple(milestone.name for milestone in game.milestones if milestone.name in behind)
