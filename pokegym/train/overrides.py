"""Finding a training's config from an id, a file or a folder to resume."""

import re
import shlex
from pathlib import Path
from typing import Any

from pokegym.config.flags import merged
from pokegym.errors import UsageError
from pokegym.files import user_path
from pokegym.tasks.table import IDS
from pokegym.train.storage.folder import read_config, saved_values
from pokegym.train.sweep import overridden


def config_values(
    target: str | None, out: Path | None, resume: bool, given: dict[str, Any]
) -> dict[str, Any]:
    """Returns a config's values, overridden by those that are `given`."""
    if target and target not in IDS and user_path(target).is_dir():
        command = f"pokegym train --resume --out {shlex.quote(target)}"
        raise UsageError(f"{target} is a folder. To go on with a training: {command}")
    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the training.")
    if not resume and target is None:
        raise UsageError("Name an env, such as PokegymPractice-v0, or a config file.")
    values = _named(target, given) if target else {}
    if resume and out:
        values = merged(saved_values(out, merged(values, given)), values)
    return overridden(values, given)


def _named(target: str, given: dict[str, Any]) -> dict[str, Any]:
    if target in IDS:
        return {"env": target}
    path = user_path(target)
    if path.suffix.lower() in (".yaml", ".yml", ".json") or path.exists():
        return read_config(path, given)
    if re.fullmatch(r"[\w.]+:\w+", target):
        raise UsageError(f"A task needs a game. Give an id of it, and --set task={target}")
    raise UsageError.unknown("env id", target, IDS)
