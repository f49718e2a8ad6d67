"""Wrappers that prepare observations for a network: a frame stack, flat arrays, and the mask."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Box, Dict, Space, Tuple

from pokegym.envs.checked import ARRAY_SPACES
from pokegym.envs.episode import Info, Observation
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.snapshot import Snapshot
from pokegym.plugins import decode, encode
from pokegym.wrappers.stack import action_masks, as_parts, layers, restore_through

MASK = "action_mask"  # the key of `MaskObservation`
MAX_FRAMES = 64


class FrameStack(gym.Wrapper[Any, Any, Any, Any], gym.utils.RecordConstructorArgs):
    """Joins the latest observations along each part's last axis, the newest first.

    Three screens of 72 x 80 x 1 become one of 72 x 80 x 3. An episode begins with copies of its
    first observation. Snapshots hold the stack.

    Args:
        env: The env. A part that is no `Box` is made one first, as for a network.
        size: The number of observations.
        parts: The names of the parts to stack. The default is all.
    """

    def __init__(
        self, env: gym.Env[Any, Any], size: int, parts: Sequence[str] | None = None
    ) -> None:
        gym.utils.RecordConstructorArgs.__init__(self, size=size, parts=parts)
        if type(size) is not int or not 1 <= size <= MAX_FRAMES:
            raise UsageError(f"A frame stack's size is from 1 to {MAX_FRAMES}, not {size!r}.")
        super().__init__(as_boxes(env))
        boxes = cast(dict[str, Box], dict(cast(Dict, self.env.observation_space)))
        self._size, self._names = size, list(boxes if parts is None else parts)
        if unknown := [name for name in self._names if name not in boxes]:
            raise UsageError.unknown("observation part", unknown[0], boxes)
        for name, box in {name: boxes[name] for name in self._names}.items():
            low, high = (np.concatenate([each] * size, -1) for each in (box.low, box.high))
            boxes[name] = Box(low, high, dtype=cast(Any, box.dtype))
        self.observation_space = Dict({**boxes})
        self._frames: list[Observation] = []
        depth = sum(isinstance(layer, FrameStack) for layer in layers(env))
        env.get_wrapper_attr("attachments")[f"frame_stack_{depth}"] = self

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._frames = []
        return self._pushed(observation), info

    def step(self, action: Any) -> Any:
        observation, *outcome = self.env.step(action)
        return self._pushed(observation), *outcome

    def restore(self, snapshot: Snapshot | StrPath) -> tuple[Observation, Info]:
        """Restores a snapshot. One that holds no such stack begins a new one."""
        before, self._frames = self._frames, []
        try:
            observation, info = restore_through(self.env, snapshot)
        except BaseException:
            self._frames = before
            raise
        shapes = {name: observation[name].shape for name in self._names}
        self._frames = [f for f in self._frames[1:] if {n: a.shape for n, a in f.items()} == shapes]
        return self._pushed(observation), info

    def get_state(self) -> Any:
        """Returns the stack as JSON values."""
        return encode(self._frames)

    def set_state(self, state: Any) -> None:
        """Restores what `get_state` returned."""
        self._frames = [{name: np.asarray(a) for name, a in f.items()} for f in decode(state)]

    def _pushed(self, observation: Observation) -> Observation:
        frames = [{name: np.array(observation[name]) for name in self._names}, *self._frames]
        self._frames = frames = (frames + frames[-1:] * self._size)[: self._size]
        return observation | {n: np.concatenate([f[n] for f in frames], -1) for n in self._names}


class _Boxes(gym.ObservationWrapper[Any, Any, Any]):
    """Makes the observation a flat `Dict` of `Box`es."""

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self._leaves = list(_leaves(Dict(as_parts(env.observation_space)), ()))
        self.observation_space = Dict(
            {
                name: space if _is_box(space) else gym.spaces.flatten_space(space)
                for name, _, space in self._leaves
            }
        )

    def observation(self, observation: Any) -> Observation:
        found: dict[str, Any] = {}
        for name, path, space in self._leaves:
            value: Any = as_parts(observation)
            for key in path:
                value = value[key]
            found[name] = value if _is_box(space) else gym.spaces.flatten(space, value)
        return found


def as_boxes(env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
    """Returns an env whose observation is a flat `Dict` of `Box`es, which it may be already.

    A discrete part becomes one-hot, and a part within another is named `outer.inner`.
    """
    space = env.observation_space
    return env if isinstance(space, Dict) and all(map(_is_box, space.values())) else _Boxes(env)


def _is_box(space: Space[Any]) -> bool:
    return isinstance(space, Box) and space.shape != ()


def _leaves(
    space: Space[Any], path: tuple[Any, ...]
) -> Iterator[tuple[str, tuple[Any, ...], Space[Any]]]:
    name = ".".join(map(str, path))
    if isinstance(space, Dict | Tuple):
        for key, inner in space.items() if isinstance(space, Mapping) else enumerate(space):
            yield from _leaves(inner, (*path, key))
    elif isinstance(space, ARRAY_SPACES):
        yield name, path, space
    else:
        raise UsageError(f"A network cannot read {name!r}, which is a {type(space).__name__}.")


class MaskObservation(gym.ObservationWrapper[Any, Any, Any]):
    """Adds the action mask to the observation, for a caller that would not ask for it."""

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self.observation_space = with_mask(env.observation_space, env.action_space)

    def observation(self, observation: Observation) -> Observation:
        return observation | {MASK: action_masks(self.env).astype(np.uint8)}


def with_mask(observations: Space[Any], actions: Space[Any]) -> Dict:
    """Returns an observation space with a part for the action mask."""
    if MASK in (parts := as_parts(observations)):
        raise UsageError(f"The name {MASK!r} is taken; give your part another `name`.")
    return Dict(parts | {MASK: Box(0, 1, (gym.spaces.flatdim(actions),), np.uint8)})
