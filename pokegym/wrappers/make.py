"""The entry point of every id."""

import inspect
from collections.abc import Iterable
from typing import Any

import gymnasium as gym

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Observation
from pokegym.errors import UsageError
from pokegym.tasks.table import find_id
from pokegym.wrappers.views import OptionsView, SkillsView

VIEWS = {"buttons": None, "options": OptionsView, "skills": SkillsView}


def make_env(
    game: str, task: str = "", *, view: str = "buttons", **env_args: Any
) -> gym.Env[Observation, Any]:
    """Returns a `PokemonEnv` made with `env_args`, wrapped in the action space named `view`."""
    wrapper = VIEWS[checked_view(view)]
    check_keywords(env_args)
    env = PokemonEnv(game, task, **env_args)
    return env if wrapper is None else wrapper(env)


def make_id(env_id: str, **env_args: Any) -> gym.Env[Any, Any]:
    """Calls `gym.make` for one of pokegym's ids.

    Given the id itself, Gymnasium would import the module in `module:Env-v0`, and every worker and
    every stored run of an earlier version would warn that it is out of date.
    """
    find_id(env_id)
    return gym.make(gym.spec(env_id), **env_args)


def checked_view(view: object) -> str:
    """Returns a view's name, or raises `UsageError`."""
    if not isinstance(view, str) or view not in VIEWS:
        raise UsageError.unknown("view", view, VIEWS)
    return view


def check_keywords(names: Iterable[str]) -> None:
    """Raises `UsageError` for a name that is not in `KEYWORDS`.

    `gym.make` also accepts `game`, `task` and `max_episode_steps`. They are refused here because
    they would make the env differ from its id.
    """
    if unknown := [name for name in names if name not in KEYWORDS]:
        raise UsageError.unknown("keyword", unknown[0], KEYWORDS)


KEYWORDS = ("view", *inspect.getfullargspec(PokemonEnv.__init__).kwonlyargs)
make_env.metadata = PokemonEnv.metadata  # type: ignore[attr-defined]  # gym.make reads it
