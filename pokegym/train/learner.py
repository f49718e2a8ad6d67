"""What the trainer asks of a back end, and the envs and checkpoint file that they share."""

import io
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Protocol, cast

import gymnasium as gym
import torch

from pokegym.errors import UsageError
from pokegym.files import write_file
from pokegym.policies.network_model import Network
from pokegym.train.config import Training
from pokegym.train.curves import Curves
from pokegym.vector.arguments import sharing
from pokegym.vector.env import PokemonVectorEnv

CHECKPOINT_VERSION = 1
CLONE, DAGGER, PPO = "clone", "dagger", "ppo"  # stages

Notes = dict[str, Any]


class Learner(Protocol):
    """PPO over a run's envs."""

    @property
    def steps(self) -> int:
        """The steps that it has learned from."""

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
    """Returns a run's envs. Only those for training follow its curriculum."""
    keywords = config.keywords
    if training and config.env_wrappers:  # ours, which may step on a second thread
        threads = sharing(None, [], keywords)
        keywords = {"env_wrappers": config.env_wrappers, "share_cores": threads} | keywords
    return closing(cast(PokemonVectorEnv, gym.make_vec(config.env, count, **keywords)))


def write_checkpoint(path: Path, **state: Any) -> None:
    """Writes tensors and plain values, whole or not at all."""
    file = io.BytesIO()
    torch.save({"format": CHECKPOINT_VERSION, **state}, file)
    write_file(path, file.getvalue())


@contextmanager
def read_checkpoint(path: Path) -> Iterator[dict[str, Any]]:
    """Yields what `write_checkpoint` wrote. If the block cannot use it, the file is blamed."""
    try:
        state = torch.load(path, "cpu", weights_only=True)
        if state["format"] > CHECKPOINT_VERSION:
            raise UsageError(f"{path} is from a newer pokegym; upgrade to open it.")
        yield state
    except (pickle.UnpicklingError, RuntimeError, OSError, EOFError, KeyError) as error:
        raise UsageError(f"{path} is damaged, or not of the run in config.yaml.") from error
