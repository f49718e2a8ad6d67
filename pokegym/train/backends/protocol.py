"""The interface of a training back end, and its envs."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Protocol, cast

import gymnasium as gym

from pokegym.policies.network.model import Network
from pokegym.train.config import Training
from pokegym.train.metrics import Curves
from pokegym.train.storage.checkpoint import Notes
from pokegym.vector.arguments import sharing
from pokegym.vector.env import PokemonVectorEnv

CLONE, DAGGER, EXPLORE, PPO = "clone", "dagger", "explore", "ppo"  # stages


class Learner(Protocol):
    """PPO over a training's envs."""

    steps: int  # that it has learned from

    @property
    def asks_to_stop(self) -> bool:
        """Whether a callback of the back end's own kind has asked for the end."""

    @property
    def stage(self) -> str:
        """What the next `learn` does."""

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        """Plays one rollout and learns from it. It may stop early once `on_step` returns false."""

    def call_envs(self, method: str, *arguments: Any) -> Sequence[Any]:
        """Returns what a method of each env returns."""

    def network(self) -> Network:
        """Returns a copy of the present weights, on the CPU."""

    def save(self, path: Path, notes: Notes) -> None:
        """Writes all that it takes to go on, with the caller's notes."""

    def load(self, path: Path) -> Notes:
        """Goes back to what `save` wrote, running no stored code, and returns the notes."""


def open_envs(config: Training, count: int, training: bool = False) -> closing[PokemonVectorEnv]:
    """Returns a training's envs. Only those that it learns from follow its curriculum."""
    env_args: dict[str, Any] = config.all_env_args | {"other_envs": config.other_envs}
    if wraps := config.env_wrappers(training=training):  # ours may step on a second thread
        threads = sharing(None, [*config.wrappers, *config.training_wrappers], env_args)
        env_args = {"env_wrappers": wraps, "share_cores": threads} | env_args
    return closing(cast(PokemonVectorEnv, gym.make_vec(gym.spec(config.env), count, **env_args)))
