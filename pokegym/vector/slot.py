"""One env of a vector env, and everything that can be asked of it."""

import pickle
from typing import Any

import gymnasium as gym
from gymnasium.vector import AutoresetMode

from pokegym.envs.episode import Info
from pokegym.errors import StateError
from pokegym.vector.buffers import Buffers
from pokegym.vector.messages import Loss, Step, pack
from pokegym.wrappers.make import make_id
from pokegym.wrappers.stack import action_masks, restore_through

_SAME_STEP, _DISABLED = AutoresetMode.SAME_STEP.value, AutoresetMode.DISABLED.value


class Slot:
    """An env and its row of the shared arrays. A user's values come and go packed."""

    buffers: Buffers

    def __init__(self, recipe: bytes, index: int) -> None:
        ids, env_args, wrappers = pickle.loads(recipe)
        self.index = index
        self.env: gym.Env[Any, Any] = make_id(ids[index % len(ids)], **env_args)
        self.env.unwrapped.env_index = index  # type: ignore[attr-defined]
        for wrapper in wrappers:
            self.env = wrapper(self.env)
        self._options: bytes | None = None
        self.has_ended = False
        self._loss: Loss | None = None
        self._loss_info: Info = {}
        self._masks_wanted = False

    def describe(self, _: None) -> bytes:
        """Returns the spaces, the metadata and the render mode."""
        env = self.env
        return pack((env.observation_space, env.action_space, env.metadata, env.render_mode))

    def reset(self, packed: bytes) -> Info:
        """Begins an episode, from a seed and options."""
        return self._reset(*pickle.loads(packed))

    def step(self, argument: tuple[str, bytes | None]) -> Step:
        """Takes a step in an autoreset mode. The action is in shared memory unless it is given."""
        mode, packed = argument
        index, buffers = self.index, self.buffers
        if self._loss is not None:
            observation, info = buffers.observations.take(index), self._loss_info
            reward, terminated, truncated, self._loss = 0.0, False, True, None
        elif self.has_ended:
            if mode == _DISABLED:
                raise gym.error.ResetNeeded(f"Env {index} has ended, and autoreset is disabled.")
            return 0.0, False, False, self._reset(), None, self._masks()
        else:
            if packed is None:
                assert buffers.actions is not None
                action = buffers.actions[index]
                action = action.copy() if action.ndim else action
            else:
                action = pickle.loads(packed)
            observation, gain, terminated, truncated, info = self.env.step(action)
            reward, terminated, truncated = float(gain), bool(terminated), bool(truncated)
        return self.after_step(mode, observation, reward, terminated, truncated, info)

    def after_step(
        self,
        mode: str,
        observation: Any,
        reward: float,
        terminated: bool,
        truncated: bool,
        info: Info,
    ) -> Step:
        """Keeps a step's observation, and resets an ended episode if the mode says so."""
        index, buffers = self.index, self.buffers
        self.has_ended = terminated or truncated
        if self.has_ended and mode == _SAME_STEP:
            buffers.finals.put(index, observation)
            return reward, terminated, truncated, dict(info), self._reset(), self._masks()
        buffers.observations.put(index, observation)
        return reward, terminated, truncated, info, None, self._masks()

    def masks(self, _: None) -> bytes | None:
        """Returns the action mask, and sends it with every step from now on."""
        masks = action_masks(self.env).tobytes()
        self._masks_wanted = True
        return masks

    def snapshot(self, _: None) -> bytes:
        """Returns a snapshot."""
        if self._loss is not None:
            raise StateError(f"Env {self.index} has lost its episode: {self._loss.text}")
        return pack(self.env.get_wrapper_attr("snapshot")())

    def restore(self, packed: bytes) -> Info:
        """Goes back to a snapshot, through the wrappers that transform observations."""
        observation, info = restore_through(self.env, pickle.loads(packed))
        self._begin(observation)
        self.has_ended = info.get("end_reason") is not None
        return info

    def call(self, packed: bytes) -> bytes:
        """Returns what a method returns, or an attribute's value."""
        name, arguments, keywords = pickle.loads(packed)
        found = self.env.get_wrapper_attr(name)
        return pack(found(*arguments, **keywords) if callable(found) else found)

    def apply(self, packed: bytes) -> bytes:
        """Returns what a function of the env returns."""
        return pack(pickle.loads(packed)(self.env))

    def set_attr(self, packed: bytes) -> None:
        """Sets an attribute on whichever wrapper has it."""
        self.env.set_wrapper_attr(*pickle.loads(packed))

    def set_options(self, packed: bytes) -> None:
        """Keeps the options of every reset that is given none."""
        self._options = packed

    def take_over(self, argument: tuple[Loss, int]) -> None:
        """Stands in for an env that failed: the next step truncates that one's episode."""
        loss, seed = argument
        if self.buffers.begun[self.index]:
            _, info = self.env.reset(seed=seed)
            self._loss = loss
            self._loss_info = info | {"end_reason": loss.reason, "worker_error": loss.text}

    def _reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> Info:
        if options is None and self._options is not None:
            options = pickle.loads(self._options)
        observation, info = self.env.reset(seed=seed, options=options)
        self._begin(observation)
        return info

    def _begin(self, observation: Any) -> None:
        self.buffers.observations.put(self.index, observation)
        self.buffers.begun[self.index] = True
        self.has_ended, self._loss = False, None

    def _masks(self) -> bytes | None:
        if not self._masks_wanted:
            return None
        return action_masks(self.env).tobytes()


def wrapper_names(env: gym.Env[Any, Any]) -> set[tuple[str, str]]:
    """Returns the module and name of every class that one of an env's wrappers is."""
    if not isinstance(env, gym.Wrapper):
        return set()
    return {(kind.__module__, kind.__name__) for kind in type(env).__mro__} | wrapper_names(env.env)
