"""Making the head that a model's settings describe."""

from collections.abc import Mapping
from typing import Any

import gymnasium as gym

from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.heads import HEADS, Head
from pokegym.wrappers.make import check_keywords, make_id

_OF_ANY_HEAD = {
    *("show", "grid", "scale", "fallback_after", "hints"),
    *("history", "prompt_tokens", "system", "template"),
}


def make_head(env: gym.Env[Any, Any], settings: Settings, **changes: Any) -> Head:
    """Returns an env under a head. `changes` are keywords of the head's."""
    kind = settings.head or "tools"
    own = {"pick", "forecast"} if kind == "choice" else {"skills", "navigation"}
    keywords = settings.model_dump(include=own | _OF_ANY_HEAD)
    keywords["context"] = settings.context or "small"
    return HEADS[kind](env, **keywords | changes)


def open_head(env_id: str, env_args: Mapping[str, Any], policy_args: Mapping[str, Any]) -> Head:
    """Makes an env under the head that a model's arguments describe."""
    settings = Settings.checked(policy_args, "policy_args")
    check_keywords(env_args)
    env = make_id(env_id, **{"obs_type": "ram", **env_args})
    try:
        return make_head(env, settings)
    except BaseException:
        env.close()
        raise
