"""Making a policy's env and applying its wrappers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pokegym import trust
from pokegym.errors import UsageError
from pokegym.policies import Policy, Profile
from pokegym.tasks.table import find_id
from pokegym.wrappers.make import check_keywords, make_id


def env_keywords(profile: Profile, env_id: str | None, given: Mapping[str, Any]) -> dict[str, Any]:
    """Returns a policy's env keywords. Its own task applies without an id, and must be trusted."""
    own_task = {} if env_id else {k: v for k, v in profile.task_args.items() if k not in given}
    trust.check(own_task, f"The task of {profile.name}")
    keywords = {**profile.env_args, **own_task, **given}
    games = {find_id(each)[0] for each in (env_id, profile.env_id) if each}
    if len(games) > 1 and "rom" not in given:
        keywords.pop("rom", None)
    return keywords


def own_id(profile: Profile) -> str:
    """Returns the id that a policy plays when none is named."""
    if profile.env_id is None:
        raise UsageError("Name an env, such as PokegymPractice-v0.")
    return profile.env_id


def seat(policy: Policy, env_id: str | None, **env_args: Any) -> Policy:
    """Makes an env for a policy, applies the policy's wrappers, and sets `policy.env`.

    Example:
        ```python
        policy = seat(find_policy("random"), "PokegymPractice-v0")
        report = evaluate_policy(policy, range(10), "runs/random")
        policy.env.close()
        ```

    Args:
        policy: The policy.
        env_id: The env id. With `None`, a trained policy plays the task it was trained on.
        **env_args: Keywords for `gym.make`. They override those in the policy's profile.

    Returns:
        The same policy. The caller closes its env.
    """
    profile = policy.profile
    env_args, env_id = env_keywords(profile, env_id, env_args), env_id or own_id(profile)
    if profile.view and env_args.setdefault("view", profile.view) != profile.view:
        raise UsageError(f"{profile.name} plays in view={profile.view}, not {env_args['view']}.")
    check_keywords(env_args)
    if profile.env_id and env_id not in (own := (profile.env_id, *profile.other_env_ids)):
        policy.profile = replace(profile, settings={**profile.settings, "made_for": ", ".join(own)})
    env = make_id(env_id, **env_args)
    try:
        policy.env = policy.wrap(env)
    except BaseException:
        env.close()
        raise
    return policy


@contextmanager
def attached(policy: Policy, env_id: str | None, **env_args: Any) -> Iterator[Policy]:
    """Calls `seat`, and closes the env and the policy after the block."""
    try:
        with seat(policy, env_id, **env_args).env:
            yield policy
    finally:
        policy.close()
