"""A trained network as a policy."""

from pathlib import Path
from typing import Any, Self, cast

import gymnasium as gym
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokegym import trust
from pokegym.envs.episode import Observation
from pokegym.errors import UsageError, needs_extra
from pokegym.files import StrPath, user_path
from pokegym.policies.network.base import NetworkPolicy
from pokegym.policies.network.metadata import METADATA_FILE, Metadata
from pokegym.policies.network.sampling import choose
from pokegym.wrappers.make import make_id
from pokegym.wrappers.observations import MASK, MaskObservation

with needs_extra("train"):
    import torch

    from pokegym.policies.network.files import load_network
    from pokegym.policies.network.model import Network


class TrainedPolicy(NetworkPolicy):
    """Plays a trained network on any env with the same spaces. It samples unless `greedy`.

    It is also a model that SB3's `evaluate_policy` takes:

    ```python
    with policy.make_env() as env:
        mean, spread = evaluate_policy(policy, env, deterministic=False)
    ```
    """

    def __init__(
        self, network: Network, metadata: Metadata, *, greedy: bool = False, temperature: float = 1
    ) -> None:
        super().__init__(metadata, greedy=greedy, temperature=temperature)
        self._network, self._predicting = network, np.random.default_rng(0)
        self._folder: Path | None = None

    @classmethod
    def load(cls, folder: StrPath, *, greedy: bool = False, temperature: float = 1) -> Self:
        """Returns the policy in a training folder."""
        torch.set_num_threads(1)  # one observation at a time is too little to share out
        policy = cls(*load_network(folder), greedy=greedy, temperature=temperature)
        policy._folder = user_path(folder)
        return policy

    @property
    def folder(self) -> Path | None:
        """The training's folder."""
        return self._folder

    @property
    def network(self) -> Network:
        """The `torch.nn.Module`, which returns the logits and the LSTM's state."""
        return self._network

    def make_env(self, **env_args: Any) -> gym.Env[Any, Any]:
        """Returns a new env like those of its training, wrappers included, for `predict`."""
        stored = {k: v for k, v in self._metadata.env_args.items() if k not in (*env_args, "rom")}
        trust.check(stored, METADATA_FILE)
        env = self.wrap(
            make_id(self._metadata.env, **{**self.profile.env_args, **stored, **env_args})
        )
        return MaskObservation(env) if self._masked else env

    def _logits(self, observation: Observation) -> ArrayLike:
        network = self._network
        batch = {name: torch.tensor(observation[name])[None] for name in network.shape.inputs}
        with torch.inference_mode():
            logits, memory = network(batch, tuple(map(torch.from_numpy, self.memory)) or None)
        self.memory = [part.numpy() for part in memory or ()]
        return cast(torch.Tensor, logits).numpy()

    def predict(
        self,
        observation: Any,
        state: tuple[NDArray[Any], ...] | None = None,
        episode_start: NDArray[Any] | None = None,
        deterministic: bool = False,
        action_masks: NDArray[Any] | None = None,
    ) -> tuple[NDArray[Any], tuple[NDArray[Any], ...] | None]:
        """Returns the action of an observation or of each in a batch, and the LSTM's next state.

        The arguments are those of SB3's `predict`. The observations are those of `make_env`.
        """
        shape = self._network.shape
        batch, is_single = {}, False
        for name, sizes in shape.inputs.items():
            found = np.shape(observation[name]) if name in observation else None
            if found is None or sizes not in (found, found[1:]):
                raise UsageError(
                    f"The network reads {name!r} as {sizes}, not {found}. Use policy.make_env()."
                )
            batch[name] = torch.tensor(np.reshape(observation[name], (-1, *sizes)))
            is_single = found == sizes
        count, masks = (
            len(batch[name]),
            observation.get(MASK) if action_masks is None else action_masks,
        )
        if masks is None and self._masked:
            raise UsageError(
                "The network needs masks. Give action_masks, or use policy.make_env()."
            )
        goes_on = 1 - np.reshape(0 if episode_start is None else episode_start, (1, -1, 1))
        kept = tuple(torch.tensor(each * goes_on, dtype=torch.float32) for each in state or ())
        with torch.inference_mode():
            logits, memory = self._network(batch, kept or None)
        masks = None if masks is None else np.reshape(masks, (count, -1)).astype(np.bool_)
        actions = choose(
            logits / self._temperature,
            shape,
            masks,
            None if deterministic else [self._predicting] * count,
        )
        return actions[0] if is_single else actions, tuple(m.numpy() for m in memory or ()) or None
