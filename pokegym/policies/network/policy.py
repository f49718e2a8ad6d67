"""A trained network as a policy."""

from pathlib import Path
from typing import Any, Self

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from pokegym import trust
from pokegym.envs.components import with_parts
from pokegym.envs.episode import Info, Observation
from pokegym.errors import UsageError, needs_extra
from pokegym.files import StrPath, user_path
from pokegym.policies.protocol import Policy, Profile
from pokegym.tasks.table import IDS
from pokegym.wrappers import stack
from pokegym.wrappers.chain import wrap_all
from pokegym.wrappers.make import make_id
from pokegym.wrappers.observations import MASK, MaskObservation, as_boxes

with needs_extra("train"):
    import torch

    from pokegym.policies.network.files import METADATA_FILE, Metadata, load_network
    from pokegym.policies.network.model import Network, choose
    from pokegym.policies.network.shape import Shape

_INPUTS = "obs_type", "observations", "spaces"
_NOT_TASK = *_INPUTS, "view", "rom", "rewards", "render_mode"


class TrainedPolicy(Policy):
    """Plays a trained network on any env with the same spaces. It samples unless `greedy`.

    It is also a model that SB3's `evaluate_policy` takes:

    ```python
    with policy.make_env() as env:
        mean, spread = evaluate_policy(policy, env, deterministic=False)
    ```
    """

    def __init__(self, network: Network, metadata: Metadata, *, greedy: bool = False) -> None:
        self._network, self._masked, self._greedy = network, metadata.masked, greedy
        self._metadata, self._predicting = metadata, np.random.default_rng(0)
        self._folder: Path | None = None
        stored = metadata.env_args
        self._parts = {"observations": stored.get("observations")}
        env_args = {key: stored[key] for key in _INPUTS if key in stored}
        if trust.untrusted(self._parts):  # `wrap` refuses, unless the user gives the parts
            del env_args["observations"]
        if metadata.env in IDS:  # on another id, it still sees what its own showed it
            task = IDS[metadata.env][1]
            env_args.setdefault("spaces", task.spaces or 0)
            if parts := [name for name in task.observations if name in network.shape.inputs]:
                env_args["observations"] = with_parts(env_args.get("observations"), parts)
        rom = stored.get("rom")  # on another machine, the imported ROM serves
        if isinstance(rom, str) and rom and not trust.untrusted({"rom": rom}):
            env_args |= {"rom": rom} if user_path(rom).exists() else {}
        self.profile = Profile(
            name=metadata.name,
            view=stored.get("view", "buttons"),
            aids=(*metadata.aids, *["masks"] * metadata.masked),
            settings={
                "actions": "greedy" if greedy else "sampled",
                "total_steps": metadata.total_steps,
                "recipe": metadata.recipe,
            },
            env_id=metadata.env,
            env_args=env_args,
            task_args={key: value for key, value in stored.items() if key not in _NOT_TASK},
            training_seed=metadata.training_seed,
        )

    @classmethod
    def load(cls, folder: StrPath, *, greedy: bool = False) -> Self:
        """Returns the policy in a training folder."""
        torch.set_num_threads(1)  # one observation at a time is too little to share out
        policy = cls(*load_network(folder), greedy=greedy)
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

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        env = as_boxes(wrap_all(env, self._metadata.chain.wraps()))
        own, given = self._network.shape, Shape.of(env.observation_space, env.action_space)
        for name, shape in own.inputs.items():
            if (found := given.inputs.get(name)) != shape:
                trust.check(
                    self._parts,
                    METADATA_FILE,
                    spec.kwargs if (spec := env.unwrapped.spec) else None,
                )
                has = f"has the shape {found}" if found else "is missing"
                raise UsageError(
                    f"The network reads {name!r} as {shape}, but in this env it {has}."
                )
        if given.choices != own.choices:
            raise UsageError(f"The network has {own.choices} actions, this env {given.choices}.")
        return env

    def reset(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.memory: list[Any] = []

    def act(self, observation: Observation, info: Info) -> Any:
        network = self._network
        batch = {name: torch.tensor(observation[name])[None] for name in network.shape.inputs}
        with torch.inference_mode():
            logits, memory = network(batch, tuple(map(torch.from_numpy, self.memory)) or None)
        self.memory = [part.numpy() for part in memory or ()]
        masks = stack.action_masks(self.env)[None] if self._masked else None
        return choose(logits, network.shape, masks, None if self._greedy else [self.rng])[0]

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
            logits, shape, masks, None if deterministic else [self._predicting] * count
        )
        return actions[0] if is_single else actions, tuple(m.numpy() for m in memory or ()) or None
