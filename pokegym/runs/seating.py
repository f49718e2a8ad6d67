"""Giving a policy the env that it plays."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import gymnasium as gym

from pokegym.errors import UsageError
from pokegym.policies import Policy
from pokegym.tasks.table import find_id
from pokegym.wrappers.make import check_keywords


def seat(policy: Policy, env_id: str, **env_args: Any) -> Policy:
    """Makes the env that a policy needs, and puts it in `policy.env`. The caller closes it.

    Args:
        policy: The policy, which is also returned.
        env_id: The id.
        **env_args: Keywords of the env, over those of the policy's profile.
    """
    profile = policy.profile
    if profile.view and env_args.setdefault("view", profile.view) != profile.view:
        raise UsageError(f"{profile.name} plays in view={profile.view}, not {env_args['view']}.")
    find_id(env_id)
    check_keywords([*profile.env_args, *env_args])
    if profile.env_id not in (None, env_id):
        policy.profile = replace(profile, settings={**profile.settings, "made_for": profile.env_id})
    env = gym.make(env_id, **{**profile.env_args, **env_args})
    try:
        policy.env = policy.wrap(env)
    except BaseException:
        env.close()
        raise
    return policy


@contextmanager
def seated(policy: Policy, env_id: str, **env_args: Any) -> Iterator[Policy]:
    """Gives a policy its env for a block, and closes both after it."""
    try:
        with seat(policy, env_id, **env_args).env:
            yield policy
    finally:
        policy.close()
