"""Reading `KEY=VALUE` flags."""

import json
from collections.abc import Iterable
from typing import Any

from pokegym.config.yaml_files import parse_yaml
from pokegym.errors import UsageError

_WORDS = {"true": True, "false": False, "none": None, "null": None}


def parse_pairs(pairs: Iterable[str] | None, flag: str = "--env-arg") -> dict[str, Any]:
    """Returns the mapping in a flag's pairs. `a.b=1` sets the key `b` of the mapping `a`."""
    values: dict[str, Any] = {}
    for pair in pairs or ():
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not key or not equals:
            raise UsageError(f"{flag} takes KEY=VALUE, not {pair!r}.")
        name, dot, inner = key.partition(".")
        name = name.replace("-", "_")
        if not dot:  # "none" is one of a model's efforts
            values[name] = text if (name, text) == ("effort", "none") else _value(text)
        elif isinstance(mapping := values.setdefault(name, {}), dict):
            if name == "env_args" and "." in inner:  # as deep as --env-arg goes
                keyword, _, inner = inner.partition(".")
                mapping = mapping.setdefault(keyword, {})
            mapping[inner] = _value(text)
        else:
            raise UsageError(f"{flag} sets both {name} and {key}; give one of them.")
    return values


def _value(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    for read in (int, json.loads, float):
        try:
            return read(text)
        except (ValueError, RecursionError):
            continue
    if text.startswith(("{", "[")):
        return parse_yaml(text, repr(text))
    return text


def merged(values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Returns values with changes, which reach into the mappings that both have."""
    result = dict(values)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(values.get(key), dict)
        result[key] = merged(values[key], value) if both else value
    return result
