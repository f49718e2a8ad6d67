"""Building an evaluation's config from an id, a file or a folder, and flags on top."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pokegym import trust
from pokegym.config.yaml_files import read_yaml
from pokegym.errors import UsageError
from pokegym.evaluation.config import Evaluation
from pokegym.evaluation.evaluate import CONFIG
from pokegym.evaluation.model_flags import give_arguments, give_flags, is_model, with_each_head
from pokegym.files import user_path
from pokegym.policies.llm.settings import Settings
from pokegym.tasks.table import IDS

_STALL_STEPS = 100  # without progress, after which --escalate calls the stronger model
_CONFIG_FLAGS = "episodes", "seed", "max_steps", "max_turns", "budget"


def build_config(
    target: str | None,
    *,
    policies: list[str],
    policy_args: dict[str, Any],
    env_args: dict[str, Any],
    flags: Mapping[str, Any],
) -> tuple[Evaluation, Path | None]:
    """Returns the config, and its folder if `target` is an evaluation to resume.

    `flags` holds the other options of `pokegym eval` by name. `None` means not given.
    """
    values, resumed, saved = _base_values(target)
    values |= {key: flags[key] for key in _CONFIG_FLAGS if flags[key] is not None}
    if policies:
        values["policies"] = [{"policy": name} for name in policies]
    if not (entries := values.get("policies")):
        raise UsageError("Name a policy, such as --policy random.")
    values["env_args"] = values.get("env_args", {}) | env_args
    if saved:  # it may be another person's
        from_file = {"env_args": values["env_args"]} if policies else values
        trust.check(from_file, saved, given={"env_args": env_args})
    give_arguments(entries, policy_args)
    model_flags = {key: flags[key] for key in Settings.model_fields if key in flags}
    give_flags(entries, **model_flags | {"head": next(iter(flags["head"] or ()), None)})
    if flags["head"]:
        values["policies"] = with_each_head(entries, flags["head"])
    escalates = any(is_model(e["policy"]) and e["policy_args"].get("escalate") for e in entries)
    if escalates and not values.get("supervisor"):  # only a supervisor calls the stronger model
        values["supervisor"] = {"rollbacks": 0, "stall_steps": _STALL_STEPS}
    if flags["rollbacks"] is not None:
        values["supervisor"] = (values.get("supervisor") or {}) | {"rollbacks": flags["rollbacks"]}
    if flags["frames"]:
        values["storage"] = values.get("storage", {}) | {"frames": True}
    return Evaluation.checked(values), resumed


def _base_values(target: str | None) -> tuple[dict[str, Any], Path | None, Path | None]:
    """Returns the values that the flags override, the folder to resume, and the saved config."""
    if target is None or target in IDS:
        return {"env": target}, None, None
    path = user_path(target)
    if path.is_dir():
        is_policy = any((path / name).is_file() for name in ("policy.json", "model.json"))
        if is_policy or not (path / CONFIG).is_file():
            raise UsageError(f"{path} holds no evaluation to resume. A policy goes in --policy.")
        return Evaluation.read(path / CONFIG).model_dump(), path, path / CONFIG
    if path.suffix.lower() in (".yaml", ".yml", ".json") or path.exists():
        is_saved = path.name == CONFIG and "format" in read_yaml(path)
        return Evaluation.read(path).model_dump(), None, path if is_saved else None
    raise UsageError.unknown("env id", target, IDS)
