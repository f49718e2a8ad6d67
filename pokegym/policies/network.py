"""A trained network as a policy."""

from typing import Any, Self

import gymnasium as gym
import numpy as np

from pokegym.envs.episode import Info, Observation
from pokegym.errors import UsageError, needs_extra
from pokegym.files import StrPath, user_path
from pokegym.policies.protocol import Policy, Profile

with needs_extra("train"):
    import torch

    from pokegym.policies.network_files import Card, load_network
    from pokegym.policies.network_model import Network, Shape, choose


class NetworkPolicy(Policy):
    """Plays what `pokegym train` learned, on any env with the same spaces.

    Args:
        network: The weights.
        card: How they came about.
        greedy: Whether it takes its likeliest action, or samples one as it did in training.
    """

    def __init__(self, network: Network, card: Card, *, greedy: bool = False) -> None:
        self._network, self._masked, self._greedy = network, card.masked, greedy
        env_args = dict(card.env_args)
        env_args.pop("rewards", None)  # they shaped the learning, and play no part in the game
        if "rom" in env_args and not (env_args["rom"] and user_path(env_args["rom"]).is_file()):
            del env_args["rom"]  # as on another machine, where the imported ROM serves
        self.profile = Profile(
            name=card.name,
            view=env_args.pop("view", "buttons"),
            aids=(*card.aids, *["masks"] * card.masked),
            settings={
                "actions": "greedy" if greedy else "sampled",
                "total_steps": card.total_steps,
                "recipe": card.recipe,
            },
            env_id=card.env,
            env_args=env_args,
            training_seed=card.training_seed,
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
