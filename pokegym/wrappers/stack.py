"""How presses, restores and action masks pass through an env's wrappers."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self, cast

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS
from pokegym.envs.episode import Info
from pokegym.errors import StateError, UsageError
from pokegym.files import StrPath
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.skills.outcome import Skill


class PressAction(int):
    """An integer action that also carries a press, so that it can pass through wrappers.

    The env makes `press` unless a wrapper replaces the action. It is needed for presses that no
    plain action gives: one of zero frames, or START when the task masks it.
    """

    press: Button | Press

    @classmethod
    def of(cls, press: Button | Press) -> Self:
        """Returns the action of a press, which is NOOP if no other stands for it."""
        action = cls(ACTIONS.index(press) if press in ACTIONS else 0)
        action.press = press
        return action


@dataclass(frozen=True)
class SkillAction:
    """An action that makes the next view below run a skill as one step."""

    skill: Skill


def layers(env: gym.Env[Any, Any]) -> Iterator[gym.Wrapper[Any, Any, Any, Any]]:
    """Yields the wrappers of an env, from the outermost."""
    while isinstance(env, gym.Wrapper):
        yield env
        env = env.env


def as_parts(whole: Any) -> dict[str, Any]:
    """Returns an observation or its space as a dict, under `observation` if it is none."""
    return dict(whole) if isinstance(whole, Mapping) else {"observation": whole}


def restore_through(env: gym.Env[Any, Any], snapshot: Snapshot | StrPath) -> tuple[Any, Info]:
    """Restores with the outermost `restore`, and applies the observation wrappers above it."""
    if restore := getattr(env, "restore", None):
        return cast(tuple[Any, Info], restore(snapshot))
    assert isinstance(env, gym.Wrapper)
    if isinstance(env, gym.ObservationWrapper):
        observation, info = restore_through(env.env, snapshot)
        return env.observation(observation), info
    if env.observation_space != env.env.observation_space:
        raise StateError(
            f"{type(env).__name__} changes the observation, so it needs a method "
            "restore(snapshot) that returns (observation, info)."
        )
    return restore_through(env.env, snapshot)


def action_masks(env: gym.Env[Any, Any]) -> NDArray[np.bool_]:
    """Returns the action mask of a wrapped env, with an entry for each of its own actions.

    It follows an `ActionWrapper` between two `Discrete` spaces by asking it for each action. Any
    other wrapper that changes the actions needs its own `action_masks()`.
    """
    if own := getattr(env, "action_masks", None):
        masks = np.asarray(own(), np.bool_)
        if masks.size != (size := gym.spaces.flatdim(env.action_space)):
            raise UsageError(
                f"{type(env).__name__}.action_masks() gives {masks.size} values for {size} actions."
            )
        return masks
    assert isinstance(env, gym.Wrapper)
    inner = inner_actions(env)
    return action_masks(env.env) if inner is None else action_masks(env.env)[inner]


def outer_actions(env: gym.Env[Any, Any]) -> dict[int, int]:
    """Returns a wrapped env's action for each button or option's slot that it can take."""
    if not isinstance(env, gym.Wrapper) or hasattr(env, "action_for"):
        return {action: action for action in range(gym.spaces.flatdim(env.action_space))}
    inner, below = inner_actions(env), outer_actions(env.env)
    if inner is None:
        return below
    return {base: inner.index(action) for base, action in below.items() if action in inner}


def inner_actions(wrapper: gym.Wrapper[Any, Any, Any, Any]) -> list[int] | None:
    """Returns the action that a wrapper passes on for each of its own; `None` if it is the same."""
    outer, inner = wrapper.action_space, wrapper.env.action_space
    is_same = outer is inner or outer == inner
    if isinstance(wrapper, gym.ActionWrapper) and all(
        isinstance(space, gym.spaces.Discrete) for space in (outer, inner)
    ):
        bits = wrapper.np_random.bit_generator
        state, first = bits.state, int(cast(Any, outer).start)
        size = gym.spaces.flatdim(outer)
        # On copies, since a wrapper such as `StickyAction` remembers its last action.
        found = [int(copy.copy(wrapper).action(first + each)) for each in range(size)]
        bits.state = state
        if not is_same or len(set(found)) == size:  # or else it only adds noise
            return [action - int(cast(Any, inner).start) for action in found]
    if not is_same:
        raise UsageError(
            f"{type(wrapper).__name__} changes the actions in a way that cannot be followed. Make "
            "it a gymnasium.ActionWrapper between Discrete spaces, or give it action_masks()."
        )
    return None
