"""Exploration, and then either back end's PPO on what it found."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, cast

import numpy as np
from pydantic import Field

from pokegym.config.record import Natural, Record
from pokegym.envs.env import PokemonEnv
from pokegym.policies.network.model import Network
from pokegym.recording.seeds import training_seed
from pokegym.train.backends.protocol import EXPLORE, Learner
from pokegym.train.config import Training
from pokegym.train.exploration.explorer import GoExplore
from pokegym.train.exploration.moves import Move, Moves
from pokegym.train.exploration.route import FoundRoute, trace_route
from pokegym.train.metrics import Curves
from pokegym.train.sections import Exploration
from pokegym.train.storage.checkpoint import Notes

_STEPS_AT_ONCE = 2_000  # between two points of the curves


class _Findings(Record):
    """What exploration has found, in a checkpoint's notes."""

    actions: Annotated[str, Field(pattern="^[0-8]*$")]  # of the best trajectory
    moves: list[Move]
    ended_at: Natural | None  # the training's step


class ExploringLearner:
    """Explores in an env of its own until it wins or has used its steps. Then `inner` learns."""

    def __init__(self, config: Training, env: PokemonEnv, inner: Learner) -> None:
        self._config, self._settings = config, cast(Exploration, config.exploration)
        self._env, self._inner, self._seed = env, inner, training_seed(config.seed)
        self._found = _Findings(actions="", moves=[], ended_at=None)
        self._explorer: GoExplore | None = None
        self._route: FoundRoute | None = None

    @property
    def steps(self) -> int:
        return self._inner.steps

    @steps.setter
    def steps(self, steps: int) -> None:
        self._inner.steps = steps

    @property
    def asks_to_stop(self) -> bool:
        return self._inner.asks_to_stop

    @property
    def stage(self) -> str:
        return EXPLORE if self._found.ended_at is None else self._inner.stage

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        if self._found.ended_at is None:
            self._explore(curves, on_step)
            return
        if not all(self.call_envs("follow_ppo", self.steps - self._found.ended_at)):
            self._route = self._route or trace_route(
                self._env,
                self._seed,
                self._actions,
                Moves(self._found.moves),
                detours=self._settings.detours,
            )
            self.call_envs("follow_route", self._route)
        self._inner.learn(curves, on_step)

    def call_envs(self, method: str, *arguments: Any) -> Sequence[Any]:
        return self._inner.call_envs(method, *arguments)

    def network(self) -> Network:
        return self._inner.network()

    def save(self, path: Path, notes: Notes) -> None:
        self._note(self._found.ended_at)
        self._inner.save(path, notes | {"exploration": self._found.model_dump(mode="json")})

    def load(self, path: Path) -> Notes:
        notes = self._inner.load(path)
        self._found = _Findings.checked(notes.get("exploration"), path)
        return notes

    @property
    def _actions(self) -> bytes:
        return bytes(map(int, self._found.actions))

    def _explore(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        if self._explorer is None:  # after a resume, the archive has the best trajectory's cells
            rng = np.random.default_rng([self._config.seed, self.steps])
            self._explorer = GoExplore(self._env, self._seed, rng, self._actions, self._found.moves)
        explorer, limit = self._explorer, self._settings.steps or self._config.steps // 2
        until = min(self.steps + _STEPS_AT_ONCE, limit)
        while self.steps < until and not explorer.has_won and on_step():
            self.steps += explorer.explore()
        curves.add_exploration(
            self.steps,
            has_won=explorer.has_won,
            milestones=explorer.milestones,
            length=len(explorer.best),
            cells=len(explorer.archive.entries),
        )
        if explorer.has_won or self.steps >= limit:
            self.steps += len(explorer.best)  # which tracing the route plays again
            self._note(ended_at=self.steps)
            self._explorer = None

    def _note(self, ended_at: int | None) -> None:
        if explorer := self._explorer:
            actions = "".join(map(str, explorer.best))
            self._found = _Findings(actions=actions, moves=[*explorer.moves], ended_at=ended_at)
