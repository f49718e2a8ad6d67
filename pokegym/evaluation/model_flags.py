"""Applying the flags of a language model to the policies of a config."""

from pathlib import Path
from typing import Any

from pokegym.config.variables import MODEL, check_code, variables
from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import PREFIXES
from pokegym.policies.llm.settings import Settings

_OF_ONE_PROVIDER = "base_url", "price"
_IN_PROCESS = {"hf", "stand-in"}


def is_model(policy: str) -> bool:
    """Returns whether a policy's name is that of a language model."""
    prefix, colon, _ = policy.partition(":")
    return prefix in PREFIXES and bool(colon or not Path(policy).is_dir())


def give_arguments(entries: list[dict[str, Any]], arguments: dict[str, Any]) -> None:
    """Adds arguments to each entry's. An address or a price goes to one provider alone.

    Among several providers that is `compatible`, which has neither of its own.
    """
    providers = {each["policy"].partition(":")[0] for each in entries if is_model(each["policy"])}
    takers = {"compatible"} & providers or providers - _IN_PROCESS or providers
    for name in _OF_ONE_PROVIDER:
        if name in arguments and len(takers - _IN_PROCESS) > 1:
            raise UsageError(
                f"--{name.replace('_', '-')} is of one provider, not of "
                f"{' and '.join(sorted(takers))}. Give each its {name} in a config's policy_args."
            )
    for entry in entries:
        is_other = is_model(entry["policy"]) and entry["policy"].partition(":")[0] not in takers
        own = {k: v for k, v in arguments.items() if not (is_other and k in _OF_ONE_PROVIDER)}
        entry["policy_args"] = entry.get("policy_args", {}) | own


def give_flags(entries: list[dict[str, Any]], **flags: Any) -> None:
    """Adds the flags that were given to the arguments of each entry that is a language model.

    What the environment or a .env file sets is added too, so that the saved config is whole.
    """
    given = {name: value for name, value in flags.items() if value is not None}
    models = [entry for entry in entries if is_model(entry["policy"])]
    if given and not models:
        flag = next(iter(given)).replace("_", "-")
        raise UsageError(f"--{flag} is for a language model: --policy PROVIDER:MODEL.")
    give_arguments(models, given)
    for entry in models:
        own = entry["policy_args"]
        check_code(entry["policy"], own)
        settings = Settings.read(own)  # a key is refused before any config is written
        entry["policy_args"] = settings.model_dump(mode="json", exclude_unset=True) | own
        prefix, _, model = entry["policy"].partition(":")
        if not model and (named := variables().get(MODEL)):
            entry["policy"] = f"{prefix}:{named}"


def with_each_head(entries: list[dict[str, Any]], heads: list[str]) -> list[dict[str, Any]]:
    """Returns the entries, with each model once for each head."""
    varied: list[dict[str, Any]] = []
    for entry in entries:
        for head in heads:
            if is_model(entry["policy"]):
                give_flags([entry := dict(entry)], head=head)
            if entry not in varied:
                varied.append(entry)
    return varied
