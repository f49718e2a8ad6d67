"""The second phase of Go-Explore, in each training env. Workers import this: it needs no torch."""

from dataclasses import replace
from typing import Any, cast

import gymnasium as gym
import numpy as np

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.games.snapshot import Snapshot
from pokegym.tasks.starts import StartFinder
from pokegym.train.exploration.readings import Fact, facts, free_place
from pokegym.train.exploration.route import FoundRoute
from pokegym.train.schedule import value_at
from pokegym.train.sections import Exploration

ROUTE = "route"  # the name of its starts, and of its reward term


class BackwardCurriculum(gym.Wrapper[Any, Any, Any, Any]):
    """Starts episodes along a route, from its end backwards, and pays for each move along it.

    A move away costs as much, so no loop pays. The goal pays what walking on for ever would.
    """

    def __init__(self, env: gym.Env[Any, Any], settings: Exploration, gamma: float) -> None:
        super().__init__(env)
        self._base, self._settings = cast(PokemonEnv, env.unwrapped), settings
        self._goal_moves = 1 / max(1 - gamma, 1e-3)
        self._route: FoundRoute | None = None
        self._rng, self._ppo_steps = np.random.default_rng(), 0
        self._begin()

    def follow_route(self, route: FoundRoute) -> None:
        """Takes the route."""
        self._route = route

    def follow_ppo(self, steps: int) -> bool:
        """Takes the steps since exploration ended, and returns whether it has the route."""
        self._ppo_steps = steps
        return self._route is not None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        if seed is not None:
            self._rng = np.random.default_rng(seed).spawn(1)[0]  # apart from the env's own numbers
        if "start" not in (options or {}) and (snapshot := self._draw()):
            start = replace(StartFinder(self._base.session).find(snapshot), name=ROUTE)
            options = (options or {}) | {"start": start}
        observation, info = self.env.reset(seed=seed, options=options)
        self._begin()
        self._moves_gained()
        return observation, info | {f"reward_{ROUTE}": 0.0}

    def step(self, action: Any) -> Any:
        observation, reward, terminated, truncated, info = self.env.step(action)
        moves = self._goal_moves if info["is_success"] else self._moves_gained()
        info[f"reward_{ROUTE}"] = gain = self._settings.route_reward * moves
        episode = self._base.episode
        if episode.start_name == ROUTE and episode.progress.steps >= self._settings.episode_steps:
            truncated = not terminated  # so that all of the route stays in every rollout
        return observation, float(reward) + gain, terminated, truncated, info

    def _draw(self) -> Snapshot | None:
        settings, starts = self._settings, self._route.starts if self._route else []
        if not starts or self._rng.random() < value_at(settings.own_start, self._ppo_steps):
            return None
        share = min(self._ppo_steps / settings.backward_steps, 1)
        back = self._rng.integers(1 + int(share * (len(starts) - 1)))
        return Snapshot.from_bytes(starts[-1 - back])

    def _begin(self) -> None:
        self._known: set[Fact] = set()
        self._story: object = None
        self._waypoint: int | None = None
        self._distance: int | None = None
        self._blackouts = 0

    def _moves_gained(self) -> int:
        state, progress = self._base.session.peek(), self._base.episode.progress
        if self._route is None or (place := free_place(state)) is None:
            return 0
        passed = False
        if (story := (state.story, state.bag, len(progress.milestones))) != self._story:
            self._known |= facts(state, progress)
            waypoint = self._route.next_waypoint(self._known)
            passed = self._story is not None and waypoint != self._waypoint
            self._story, self._waypoint = story, waypoint
        if passed or progress.blackouts != self._blackouts:
            self._distance, self._blackouts = None, progress.blackouts
        if self._waypoint is None:
            return passed
        before = self._distance
        self._distance = self._route.distances[self._waypoint].get(place, before)
        return passed if before is None else before - cast(int, self._distance)
