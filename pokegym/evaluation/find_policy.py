"""Finding a policy by the name that a user types."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pokegym import plugins
from pokegym.errors import UsageError
from pokegym.evaluation.open_loop import OpenLoopPolicy
from pokegym.files import user_path
from pokegym.policies.baselines import GuidePolicy, RandomPolicy
from pokegym.policies.llm.providers import ONLY_WEIGH, PROVIDERS
from pokegym.policies.llm.settings import Settings
from pokegym.policies.network.metadata import METADATA_FILE, Metadata
from pokegym.policies.pretrained import policy as pretrained
from pokegym.policies.protocol import Policy
from pokegym.wrappers.make import VIEWS

BUILT_IN: dict[str, Callable[..., Policy]] = {"random": RandomPolicy, "guide": GuidePolicy}
PREFIXES = *PROVIDERS, "custom"  # of a language model, as in `openai:MODEL`


def find_policy(name: str, /, **policy_args: Any) -> Policy:
    """Makes a policy from the name that `pokegym eval --policy` takes.

    Example:
        ```python
        policy = find_policy("compatible:my-model", base_url="http://127.0.0.1:8080/v1")
        ```

    Args:
        name: `"random"`, `"guide"`, `baseline:NAME` for a published network, a training folder,
            `PROVIDER:MODEL`, `module:Class`, or `blind:FOLDER` for the open-loop baseline.
        **policy_args: Arguments for the policy's constructor.

    Raises:
        UsageError: The policy or an argument is unknown.
    """
    check_name(name, policy_args)
    policy = _maker(name)(**policy_args)
    if not policy.profile.name:
        policy.profile = replace(policy.profile, name=name)
    return policy


def check_name(name: str, policy_args: dict[str, Any]) -> None:
    """Rejects an unknown policy or argument, without making the policy."""
    signature = inspect.signature(_maker(name))
    try:
        signature.bind(**policy_args)
    except TypeError as error:
        known = ", ".join(signature.parameters) or "none"
        raise UsageError(f"The policy {name!r}: {error}. Its arguments: {known}.") from None


def known_views(name: str, policy_args: dict[str, Any]) -> list[str]:
    """Returns the views that a policy may play in, as far as shows without loading any code."""
    prefix, _, rest = name.partition(":")
    if name in BUILT_IN:
        return list(GuidePolicy.VIEWS if name == "guide" else VIEWS)
    if prefix in PROVIDERS:
        settings = Settings.read(policy_args)
        return [settings.view_for(settings.head_for(only_weighs=prefix in ONLY_WEIGH))]
    is_published = prefix == "baseline" and rest in pretrained.names()
    path = pretrained.FOLDER / f"{rest}.json" if is_published else user_path(name) / METADATA_FILE
    return [Metadata.read(path).env_args.get("view", "buttons")] if path.is_file() else list(VIEWS)


def _maker(name: str) -> Callable[..., Policy]:
    prefix, colon, rest = name.partition(":")
    if name in BUILT_IN:
        return BUILT_IN[name]
    if colon and prefix == "blind":
        return partial(OpenLoopPolicy, rest)
    if prefix == "baseline" and not (rest.isidentifier() and plugins.location(prefix)):
        pretrained.check_name(rest)  # or else it is a class in the user's baseline.py
        return partial(pretrained.PretrainedPolicy, rest)
    if colon and prefix in PREFIXES:
        return partial(plugins.resolve("pokegym.policies.llm.policy:make_policy"), prefix, rest)
    if name and (folder := user_path(name)).is_dir():
        return _trained(folder)
    if name in PREFIXES:  # the environment may name the model
        return _maker(f"{name}:")
    if colon:
        return _own_class(name)
    forms = "baseline:NAME", "a training folder", "PROVIDER:MODEL", "blind:FOLDER", "module:Class"
    raise UsageError.unknown("policy", name, [*BUILT_IN, *forms])


def _trained(folder: Path) -> Callable[..., Policy]:
    if (folder / "model.json").is_file():
        return partial(plugins.resolve("pokegym.policies.llm.finetuned:load_finetuned"), folder)
    if not (folder / "policy.json").is_file():
        raise UsageError(
            f"{folder} holds no policy.json. Give a folder that pokegym train or finetune wrote."
        )
    return partial(plugins.resolve("pokegym.policies.network.policy:TrainedPolicy").load, folder)


def _own_class(name: str) -> type[Policy]:
    found = plugins.resolve(name)
    if not isinstance(found, type) or getattr(found, "act", Policy.act) is Policy.act:
        raise UsageError(f"{name!r} is not a class with a method act(observation, info).")
    return found if issubclass(found, Policy) else type(found.__name__, (found, Policy), {})
