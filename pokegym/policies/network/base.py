"""What a network does as a policy, whichever library runs it."""

import math
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import ArrayLike

from pokegym import trust
from pokegym.envs.components import with_parts
from pokegym.envs.episode import Info, Observation
from pokegym.errors import UsageError
from pokegym.files import user_path
from pokegym.policies.network.metadata import METADATA_FILE, Metadata
from pokegym.policies.network.sampling import choose
from pokegym.policies.network.shape import Shape
from pokegym.policies.protocol import Policy, Profile
from pokegym.tasks.table import IDS
from pokegym.wrappers import stack
from pokegym.wrappers.chain import wrap_all
from pokegym.wrappers.observations import as_boxes

_INPUTS = "obs_type", "observations", "spaces"
_NOT_TASK = *_INPUTS, "view", "rom", "rewards", "render_mode"


class NetworkPolicy(Policy):
    """Plays a network on any env with the same spaces. It samples unless `greedy`.

    A `temperature` above 1 makes unlikely actions likelier, which helps it out of loops.
    """

    def __init__(self, metadata: Metadata, *, greedy: bool = False, temperature: float = 1) -> None:
        if type(temperature) not in (int, float) or not 0 < temperature < math.inf:
            raise UsageError(f"temperature is a number above 0, not {temperature!r}.")
        if greedy and temperature != 1:
            raise UsageError("temperature has no effect with greedy=true.")
        self._temperature = temperature
        self._metadata, self._masked, self._greedy = metadata, metadata.masked, greedy
        stored = metadata.env_args
        self._parts = {"observations": stored.get("observations")}
        env_args = {key: stored[key] for key in _INPUTS if key in stored}
        if trust.untrusted(self._parts):  # `wrap` refuses, unless the user gives the parts
            del env_args["observations"]
        if metadata.env in IDS:  # on another id, it still sees what its own showed it
            task = IDS[metadata.env][1]
            env_args.setdefault("spaces", task.spaces or 0)
            if parts := [name for name in task.observations if name in metadata.shape.inputs]:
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
                **({} if temperature == 1 else {"temperature": temperature}),
                "total_steps": metadata.total_steps,
                "recipe": metadata.recipe,
            },
            env_id=metadata.env,
            other_env_ids=metadata.other_envs,
            env_args=env_args,
            task_args={key: value for key, value in stored.items() if key not in _NOT_TASK},
            training_seed=metadata.training_seed,
        )

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        env = as_boxes(wrap_all(env, self._metadata.chain.wraps()))
        own, given = self._metadata.shape, Shape.of(env.observation_space, env.action_space)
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
        masks = stack.action_masks(self.env)[None] if self._masked else None
        rngs = None if self._greedy else [self.rng]
        logits = np.divide(self._logits(observation), self._temperature)
        return choose(logits, self._metadata.shape, masks, rngs)[0]

    def _logits(self, observation: Observation) -> ArrayLike:
        """Returns those of one observation, as a batch of one, and updates `memory`."""
        raise NotImplementedError
