"""The reward: a weighted sum of named terms."""

from collections import Counter
from collections.abc import Collection
from typing import ClassVar

from pokegym.games.state import GameState
from pokegym.plugins import Stateful
from pokegym.tasks.progress import Progress

FULL_LEVELS = 15  # levels with the full reward; level n after them gives FULL_LEVELS / n


class RewardTerm(Stateful):
    """The base class for one term of the reward.

    ```python
    class PartySize(pokegym.RewardTerm):
        weight = 0.5

        def reset(self, state):
            self.best = len(state.party)

        def __call__(self, state, progress):
            gain = max(len(state.party) - self.best, 0)
            self.best += gain
            return gain


    env = gym.make("PokemonRed-v0", rewards=[PartySize])
    ```

    Keep any state in plain attributes. Snapshots save and restore them.

    Attributes:
        name: The key in `rewards=`; `info` reports the term as `reward_<name>`. The default is the
            class name in snake case.
        weight: The default factor, which `rewards=` can override.
    """

    name: str = ""
    weight: float = 1.0
    _SETTINGS: ClassVar[tuple[str, ...]] = ("name", "weight")

    def reset(self, state: GameState) -> None:
        """Called with the first state of each episode."""

    def __call__(self, state: GameState, progress: Progress) -> float:
        """Returns the unweighted reward for the step that led to `state`."""
        raise NotImplementedError


class MilestonesTerm(RewardTerm):
    """1 for each milestone."""

    name = "milestones"
    weight = 1.0

    def __call__(self, state: GameState, progress: Progress) -> float:
        return len(progress.new_milestones)


class EventsTerm(RewardTerm):
    """1 for each story flag, the first time that it is set."""

    name = "events"
    weight = 0.25

    def __call__(self, state: GameState, progress: Progress) -> float:
        return progress.new_events


class TilesTerm(RewardTerm):
    """1 for each tile, the first time that the player stands on it.

    Args:
        maps: The ids of the maps on which tiles count; empty for all.
    """

    name = "tiles"
    weight = 0.02
    _SETTINGS = ("name", "weight", "maps")

    def __init__(self, maps: Collection[int] = ()) -> None:
        self.maps = maps

    def __call__(self, state: GameState, progress: Progress) -> float:
        return progress.new_tiles if self.pays_on(state.map_id) else 0

    def pays_on(self, map_id: int) -> bool:
        """Returns whether a map's tiles count."""
        return not self.maps or map_id in self.maps


class LevelsTerm(RewardTerm):
    """1 for each of the first 15 levels grown, and 15/n for the nth after that."""

    name = "levels"
    weight = 0.25

    def __call__(self, state: GameState, progress: Progress) -> float:
        if not progress.new_levels:
            return 0
        gained = range(progress.levels - progress.new_levels + 1, progress.levels + 1)
        return sum(min(1, FULL_LEVELS / n) for n in gained)


class BattleTerm(RewardTerm):
    """The fraction of the opponent's HP removed.

    Only damage beyond the episode's best against the same species and level on this map counts.
    """

    name = "battle"
    weight = 0.25

    def reset(self, state: GameState) -> None:
        self.lowest: dict[tuple[int, ...], float] = {}
        self._note(state)

    def __call__(self, state: GameState, progress: Progress) -> float:
        return self._note(state)

    def _note(self, state: GameState) -> float:
        battle = state.battle
        if battle is None or battle.enemy is None or not battle.enemy.max_hp:
            return 0
        enemy = battle.enemy
        foe = state.map_id, battle.trainer, enemy.dex_number, enemy.level
        left = min(enemy.hp / enemy.max_hp, 1)
        lowest = self.lowest.get(foe, 1)
        self.lowest[foe] = min(lowest, left)
        return max(lowest - left, 0)


class BlackoutTerm(RewardTerm):
    """1 for each blackout."""

    name = "blackout"
    weight = -0.5

    def __call__(self, state: GameState, progress: Progress) -> float:
        return progress.new_blackouts


STANDARD_TERMS = (MilestonesTerm, EventsTerm, TilesTerm, LevelsTerm, BattleTerm, BlackoutTerm)


class BadgesTerm(RewardTerm):
    """1 for each badge."""

    name = "badges"

    def reset(self, state: GameState) -> None:
        self.most = len(state.badges)

    def __call__(self, state: GameState, progress: Progress) -> float:
        gain = max(len(state.badges) - self.most, 0)
        self.most += gain
        return gain


class HealingTerm(RewardTerm):
    """The square of the share of the party's HP that a step restores. It pays again and again.

    A change of the party's size, and the recovery after a blackout, pay nothing.
    """

    name = "healing"

    def reset(self, state: GameState) -> None:
        party = state.party
        health = sum(each.hp for each in party) / max(sum(each.max_hp for each in party), 1)
        self.last = len(party), health

    def __call__(self, state: GameState, progress: Progress) -> float:
        size, before = self.last
        self.reset(state)
        return max(self.last[1] - before, 0) ** 2 if before and size == self.last[0] else 0


class StuckTerm(RewardTerm):
    """1 on coming to be on a worn tile, and -1 on leaving it for one that is not.

    Args:
        visits: The steps outside battles after which a tile is worn.
    """

    name = "stuck"
    weight = -1.0
    _SETTINGS = (*RewardTerm._SETTINGS, "visits")

    def __init__(self, visits: int = 600) -> None:
        self.visits = int(visits)

    def reset(self, state: GameState) -> None:
        self.counts: Counter[tuple[int, int, int]] = Counter()
        self.is_stuck = False

    def __call__(self, state: GameState, progress: Progress) -> float:
        tile, was_stuck = (state.map_id, state.x, state.y), self.is_stuck
        self.counts[tile] += state.battle is None
        self.is_stuck = self.counts[tile] >= self.visits
        return self.is_stuck - was_stuck


# Those that an env has only if `rewards` names them.
OPTIONAL_TERMS = {term.name: term for term in (BadgesTerm, HealingTerm, StuckTerm)}
