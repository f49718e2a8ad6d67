"""A config's `grid`: one training for each combination of values."""

import itertools
import json
import math
import re
from functools import reduce
from typing import Any

from pokegym.config.flags import merged
from pokegym.errors import UsageError
from pokegym.train.config import Training
from pokegym.train.sections import PolicyKwargs, Ppo, Validation
from pokegym.wrappers.make import KEYWORDS

MAX_TRAININGS = 1_000
VARIANTS = "variants"  # the axis whose points have names

_NAME_LENGTH = 120  # characters of a folder's name
_SECTIONS = {
    "env_args": KEYWORDS,
    "ppo": tuple(Ppo.model_fields),
    "validation": tuple(Validation.model_fields),
    "policy_kwargs": tuple(PolicyKwargs.model_fields),
    "grid": (VARIANTS,),
}
Values = dict[str, Any]


def overridden(values: Values, changes: Values) -> Values:
    """Does as `merged`. The changes drop each axis that they fix, and beat a variant."""
    if isinstance(grid := values.get("grid"), dict):
        grid = {key: axis for key, axis in grid.items() if not _fixes(changes, str(key))}
        if isinstance(variants := grid.get(VARIANTS), dict):
            grid[VARIANTS] = {name: _without(each, changes) for name, each in variants.items()}
        values = values | {"grid": grid}
    return merged(values, changes)


def expand(values: Values, source: object = "") -> dict[str, Training]:
    """Checks every training of a config, and returns them by subfolder: `""` if it has no grid."""
    values, where = dict(values), f"{source}: " if source else ""
    grid = values.pop("grid", None) or {}
    _check_keys(values, where, "grid")
    if not isinstance(grid, dict):
        raise UsageError(f"{where}grid takes keys with lists of values, such as seed: [0, 1, 2].")
    axes = {str(key): _axis(str(key), axis, where) for key, axis in grid.items()}
    axes = dict(sorted(axes.items(), key=lambda pair: pair[0] != VARIANTS))
    if (size := math.prod(map(len, axes.values()))) > MAX_TRAININGS:
        raise UsageError(f"{where}grid has {size:,} trainings; the limit is {MAX_TRAININGS:,}.")
    trainings: dict[str, Training] = {}
    for combination in itertools.product(*axes.values()):
        changed = reduce(merged, (changes for _, changes in combination), values)
        config = Training.with_defaults(changed, source)
        words = {key: word for key, (word, _) in zip(axes, combination, strict=True)}
        # Without a name of its own, `pokegym compare` would take an ablation for a further seed.
        if own := [word for key, word in words.items() if key not in ("seed", "env", "name")]:
            prefix = [config.method] if config.name or VARIANTS not in words else []
            config = config.model_copy(update={"name": " ".join([*prefix, *own])})
        name = re.sub(r"[^\w.=,+-]+", "-", ",".join(words.values()), flags=re.ASCII)[:_NAME_LENGTH]
        if axes and not re.match(r"\w", name := name.lstrip(".-") or "-"):
            raise UsageError(
                f"{where}A variant's name needs a letter or a digit from A to Z or 0 to 9."
            )
        if name.lower() in map(str.lower, trainings):
            raise UsageError(f"{where}grid gives two trainings the folder {name}. Vary them.")
        trainings[name] = config
    return trainings


def _axis(key: str, axis: Any, where: str) -> list[tuple[str, Values]]:
    """Returns the word and the changes of each point on an axis."""
    if key != VARIANTS:
        if not isinstance(axis, list) or not axis:
            raise UsageError(f"{where}grid.{key} must be a list of values, not {axis!r:.60}.")
        return [(f"{key}={_text(value)}", _nested(key, value)) for value in axis]
    if not (
        isinstance(axis, dict) and axis and all(isinstance(v, dict | None) for v in axis.values())
    ):
        raise UsageError(
            f"{where}grid.{VARIANTS} maps each name to the keys that it changes, such as "
            "{baseline: {}, far: {ppo.gamma: 0.997}}."
        )
    if switch := [name for name in axis if isinstance(name, bool | None)]:
        raise UsageError(f"{where}YAML reads a variant's name as {switch[0]}. Put it in quotes.")
    points = [(str(name), _undotted(changes or {})) for name, changes in axis.items()]
    for name, changes in points:
        _check_keys(changes, f"{where}The variant {name}: ")
    return points


def _check_keys(values: Values, where: str, *more: str) -> None:
    known = [*Training.model_fields, *more]
    if unknown := [key for key in values if key not in known]:
        raise UsageError(f"{where}{_unknown_key(unknown[0], known)}")


def _undotted(values: Values) -> Values:
    return reduce(merged, (_nested(str(key), value) for key, value in values.items()), {})


def _without(variant: Any, changes: Any, is_top: bool = True) -> Any:
    """Returns a variant less the keys that some changes set."""
    if not isinstance(variant, dict):
        return variant
    kept = {}
    for key, value in (_undotted(variant) if is_top else variant).items():
        if key not in changes:
            kept[key] = value
        elif isinstance(value, dict) and isinstance(changes[key], dict):
            kept[key] = _without(value, changes[key], is_top=False)
    return kept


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
