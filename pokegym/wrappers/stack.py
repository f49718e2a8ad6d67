"""How a view's presses and restores pass through the wrappers under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self, cast

import gymnasium as gym

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS
from pokegym.envs.episode import Info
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


def restore_through(env: gym.Env[Any, Any], snapshot: Snapshot | StrPath) -> tuple[Any, Info]:
    """Restores with the outermost `restore`, and applies the observation wrappers above it."""
    if restore := getattr(env, "restore", None):
        return cast(tuple[Any, Info], restore(snapshot))
    assert isinstance(env, gym.Wrapper)
    observation, info = restore_through(env.env, snapshot)
    if isinstance(env, gym.ObservationWrapper):
        observation = env.observation(observation)
    return observation, info
