"""A class with its arguments, as a config gives it: `{class: "module:Name", args: {...}}`."""

import inspect
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pokegym import plugins
from pokegym.errors import PokegymError, UsageError

CLASS, ARGS = "class", "args"


def split(spec: Any, other_keys: Collection[str] = ()) -> tuple[Any, dict[str, Any]]:
    """Returns a spec's class, or `None` if a mapping names none, and its arguments."""
    if not isinstance(spec, Mapping):
        return spec, {}
    if unknown := [key for key in spec if key not in (CLASS, ARGS, *other_keys)]:
        error = UsageError.unknown("key", unknown[0], (CLASS, ARGS, *other_keys))
        raise UsageError(f"{error} A class's own arguments go under {ARGS}.")
    arguments = {} if spec.get(ARGS) is None else spec[ARGS]
    if not isinstance(arguments, Mapping) or not all(isinstance(key, str) for key in arguments):
        raise UsageError(f"{ARGS} is a mapping of names to values, not {arguments!r:.60}.")
    return spec.get(CLASS), dict(arguments)


def call(maker: Any, /, *positional: Any, **arguments: Any) -> Any:
    """Calls a class or a function, or the one that `"module:Name"` names.

    Raises:
        UsageError: It does not take these arguments, or it raises.
    """
    found = plugins.resolve(maker) if isinstance(maker, str) else maker
    name = getattr(found, "__name__", repr(maker))
    if not callable(found):
        raise UsageError(f"{maker!r:.100} is no class or function. Name one as module:Class.")
    try:
        (signature := inspect.signature(found)).bind(*positional, **arguments)
    except TypeError as error:
        known = ", ".join(list(signature.parameters)[len(positional) :]) or "none"
        raise UsageError(f"{name}: {error}. Its {ARGS}: {known}.") from None
    try:
        return found(*positional, **arguments)
    except PokegymError:
        raise
    except Exception as error:  # the user's own code runs here
        raise UsageError(f"{name} raised {type(error).__name__}: {error}") from error


def build(spec: Any, *positional: Any) -> Any:
    """Returns what a spec makes of some leading arguments."""
    maker, arguments = split(spec)
    if maker is None:
        raise UsageError(f"{spec!r:.100} lacks its {CLASS}, such as module:Class.")
    return call(maker, *positional, **arguments)


def spelled(value: Any) -> Any:
    """Returns a config from Python as a file would hold it, with classes and functions by name.

    Raises:
        UsageError: It holds an object, a lambda or anything else that no name leads to.
    """
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Path():
            return str(value)
        case Mapping():
            return {spelled(key): spelled(item) for key, item in value.items()}
        case list() | tuple() | range():
            return [spelled(item) for item in value]
        case partial() if not value.args:
            return {CLASS: spelled(value.func), ARGS: spelled(value.keywords)}
    if hasattr(value, "tolist") and not isinstance(value, type):  # of NumPy
        return spelled(value.tolist())
    name = getattr(value, "__qualname__", "")
    if name.isidentifier() and plugins.resolve(reference := f"{value.__module__}:{name}") is value:
        return reference
    raise UsageError(
        f"A training saves its config, and cannot save {value!r:.100}. Give a class or a function "
        "from the top level of a module, with any arguments in functools.partial."
    )
