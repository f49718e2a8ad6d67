"""The vector env as Stable-Baselines3 wants it."""

from collections.abc import Sequence
from operator import methodcaller
from typing import Any, cast

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv

from pokegym.errors import UsageError, needs_extra
from pokegym.vector.arguments import chosen
from pokegym.vector.env import PokemonVectorEnv
from pokegym.vector.slot import wrapper_names

with needs_extra("train"):
    from stable_baselines3.common.vec_env.base_vec_env import (
        VecEnv,
        VecEnvIndices,
        VecEnvObs,
        VecEnvStepReturn,
    )


class SB3VecEnv(VecEnv):
    """An SB3 `VecEnv` over what `gym.make_vec` returns, which it switches to same-step autoreset.

    Attributes:
        vector_env: The env under it, for snapshots and `set_reset_options`.
    """

    def __init__(self, vector_env: VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(vector_env, PokemonVectorEnv):
            raise UsageError(
                f"SB3VecEnv takes what gym.make_vec returns by default, not a "
                f"{type(vector_env).__name__}. Wrap with env_wrappers= or SB3's own wrappers."
            )
        self.vector_env = envs = vector_env
        envs.autoreset_mode = AutoresetMode.SAME_STEP
        self._actions: Any = None
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata = {**envs.metadata, **self.metadata}

    def reset(self) -> VecEnvObs:
        options = [each or None for each in self._options]
        batch, self.reset_infos = self.vector_env.reset_each(seed=self._seeds, options=options)
        self._reset_seeds()
        self._reset_options()
        return cast(VecEnvObs, batch)

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, infos = self.vector_env.step_each(
            self._actions
        )
        for index, cut_short in enumerate((truncated & ~terminated).tolist()):
            if "final_info" in (info := infos[index]):
                self.reset_infos[index] = info
                infos[index] = info.pop("final_info")
                infos[index]["terminal_observation"] = info.pop("final_obs")
            infos[index]["TimeLimit.truncated"] = cut_short
        return observations, rewards.astype(np.float32), terminated | truncated, infos

    def close(self) -> None:
        self.vector_env.close()

    def get_images(self) -> Sequence[np.ndarray | None]:
        return self.vector_env.render()

    def has_attr(self, attr_name: str) -> bool:
        return all(self.vector_env.apply(methodcaller("has_wrapper_attr", attr_name)))

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return list(self.vector_env.apply(methodcaller("get_wrapper_attr", attr_name), indices))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        ids = chosen(indices, self.num_envs)
        self.vector_env.set_attr(attr_name, [value] * len(ids), ids)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        return list(self.vector_env.call(method_name, *method_args, indices=indices, **kwargs))

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        # By name, because sending SB3's Monitor to a worker would import torch there.
        name = wrapper_class.__module__, wrapper_class.__name__
        return [name in names for names in self.vector_env.apply(wrapper_names, indices)]
