"""A trained network as a policy."""

from typing import Any, Self

import gymnasium as gym
import numpy as np

from pokegym import trust
from pokegym.envs.components import with_parts
from pokegym.envs.episode import Info, Observation
from pokegym.errors import UsageError, needs_extra
from pokegym.files import StrPath, user_path
from pokegym.policies.protocol import Policy, Profile
from pokegym.tasks.table import IDS

with needs_extra("train"):
    import torch

    from pokegym.policies.network.files import METADATA_FILE, Metadata, load_network
    from pokegym.policies.network.model import Network, Shape, choose

_INPUTS = "obs_type", "observations", "spaces"
_NOT_TASK = *_INPUTS, "view", "rom", "rewards", "render_mode"


class NetworkPolicy(Policy):
    """Plays a trained network on any env with the same spaces. It samples unless `greedy`."""

    def __init__(self, network: Network, metadata: Metadata, *, greedy: bool = False) -> None:
        self._network, self._masked, self._greedy = network, metadata.masked, greedy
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
        return cls(*load_network(folder), greedy=greedy)

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        own, given = self._network.shape, Shape.of(env.observation_space, env.action_space)
        for name, shape in own.inputs.items():
            if (found := given.inputs.get(name)) != shape:
                trust.check(self._parts, METADATA_FILE, env.spec.kwargs if env.spec else None)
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
        masks = self.env.get_wrapper_attr("action_masks")()[None] if self._masked else None
        return choose(logits, network.shape, masks, None if self._greedy else [self.rng])[0]
