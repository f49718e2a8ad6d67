"""A config's `grid`: one training for each combination of values."""

import itertools
import json
import math
import re
from typing import Any

from pokegym.errors import UsageError
from pokegym.train.config import Ppo, Training, Validation
from pokegym.wrappers.make import KEYWORDS

MAX_TRAININGS = 1_000

_NAME_LENGTH = 120  # characters of a folder's name
_SECTIONS = {
    "env_args": KEYWORDS,
    "ppo": tuple(Ppo.model_fields),
    "validation": tuple(Validation.model_fields),
}
Values = dict[str, Any]


def merged(values: Values, changes: Values) -> Values:
    """Returns values with changes, which reach into the mappings that both have."""
    result = dict(values)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(values.get(key), dict)
        result[key] = merged(values[key], value) if both else value
    return result


def overridden(values: Values, changes: Values) -> Values:
    """Does as `merged`, and drops each axis of the grid that the changes fix."""
    if isinstance(grid := values.get("grid"), dict):
        values = values | {"grid": {k: v for k, v in grid.items() if not _fixes(changes, str(k))}}
    return merged(values, changes)


def expand(values: Values, source: object = "") -> dict[str, Training]:
    """Checks every training of a config, and returns them by subfolder: `""` if it has no grid."""
    values, where = dict(values), f"{source}: " if source else ""
    grid = values.pop("grid", None) or {}
    known = [*Training.model_fields, "grid"]
    if unknown := [key for key in values if key not in known]:
        raise UsageError(f"{where}{_unknown_key(unknown[0], known)}")
    if not isinstance(grid, dict):
        raise UsageError(f"{where}grid takes keys with lists of values, such as seed: [0, 1, 2].")
    for key, axis in grid.items():
        if not isinstance(axis, list) or not axis:
            raise UsageError(f"{where}grid.{key} must be a list of values, not {axis!r:.60}.")
    if (size := math.prod(map(len, grid.values()))) > MAX_TRAININGS:
        raise UsageError(f"{where}grid has {size:,} trainings; the limit is {MAX_TRAININGS:,}.")
    trainings: dict[str, Training] = {}
    for combination in itertools.product(*grid.values()):
        point, changed = dict(zip(map(str, grid), combination, strict=True)), values
        for key, value in point.items():
            changed = merged(changed, _nested(key, value))
        config = Training.with_defaults(changed, source)
        words = {key: f"{key}={_text(value)}" for key, value in point.items()}
        # Without a name of its own, `pokegym compare` would take an ablation for a further seed.
        own = [word for key, word in words.items() if key not in ("seed", "env", "name")]
        if own:
            config = config.model_copy(update={"name": " ".join([config.method, *own])})
        name = re.sub(r"[^\w.=,+-]+", "-", ",".join(words.values()), flags=re.ASCII)[:_NAME_LENGTH]
        if name.lower() in map(str.lower, trainings):
            raise UsageError(f"{where}grid gives two trainings the folder {name}. Vary them.")
        trainings[name] = config
    return trainings


def _unknown_key(key: object, known: list[str]) -> UsageError:
    for section, keys in _SECTIONS.items():
        if key in keys:
            return UsageError(f"Unknown key {key!r}. Did you mean '{section}.{key}'?")
    return UsageError.unknown("key", key, known)


def _nested(key: str, value: Any) -> Values:
    """Splits at dots, but not at those of a `package.module:Class` among the rewards."""
    for name in reversed(key.split(".", 2)):
        value = {name: value}
    return dict(value)


def _fixes(values: Any, key: str) -> bool:
    for name in key.split(".", 2):
        if not isinstance(values, dict) or name not in values:
            return False
        values = values[name]
    return not isinstance(values, dict)  # a mapping is merged, and fixes only what it holds


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str)
