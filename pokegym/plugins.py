"""Custom classes: importing one by name, and saving its attributes in snapshots."""

import base64
import difflib
import importlib.util
import sys
import traceback
import zlib
from collections import Counter, defaultdict, deque
from enum import Enum
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from pokegym.errors import StateError, UsageError

MAX_DECODED_BYTES = 256 << 20  # of all the bytes and arrays in one encoded value

_FACTORIES = {kind.__name__: kind for kind in (int, float, list, set, dict)}
_FACTORY_NAMES: dict[object, str] = {kind: name for name, kind in _FACTORIES.items()}


def resolve(name: str) -> Any:
    """Returns what `"module:Name"` names. The working folder is searched last.

    Raises:
        UsageError: There is no such module or name, or the module fails to import.
    """
    module_name, _, attribute = name.partition(":")
    if module_name.endswith(".py"):
        hint = f"{Path(module_name).stem}:{attribute or 'Class'}"
        raise UsageError(f"Name the module, not the file: {hint}, from the folder that holds it.")
    if not all(word.isidentifier() for word in (*module_name.split("."), attribute)):
        raise UsageError(f"{name!r} is not of the form module:Class.")
    _search_working_folder()
    try:
        module = importlib.import_module(module_name)
    except Exception as error:  # the user's own code runs here
        raise UsageError(f"Cannot load {name!r}: {_located(error)}.") from error
    if not hasattr(module, attribute):
        near = difflib.get_close_matches(attribute, dir(module), n=1)
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise UsageError(f"Cannot load {name!r}: the module has no {attribute!r}.{hint}")
    return getattr(module, attribute)


def location(package: str) -> str | None:
    """Returns the file or folder that a top-level module would come from, without importing it."""
    _search_working_folder()
    if package in sys.modules and sys.modules[package].__spec__ is None:  # such as a script
        return getattr(sys.modules[package], "__file__", None)
    spec = importlib.util.find_spec(package)
    if spec is None:
        return None
    return spec.origin or next(iter(spec.submodule_search_locations or ()), None)


def _search_working_folder() -> None:
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)


def _located(error: Exception) -> str:
    """Returns an error of an import, with the line of the imported module that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in frames if frame.name == "<module>"), None)
    if frame is None:  # the module is missing, or a syntax error names its own line
        return str(error)
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"


class Stateful:
    """An object whose attributes go into snapshots, as JSON and never as pickles.

    Numbers, text, bytes, arrays and the standard containers of them are kept as they are. For
    anything else, override both methods.
    """

    _SETTINGS: ClassVar[tuple[str, ...]] = ()  # attributes that a restore must leave alone

    def get_state(self) -> Any:
        """Returns the state for a snapshot, as JSON values."""
        kept = {name: value for name, value in vars(self).items() if name not in self._SETTINGS}
        try:
            return {name: encode(value) for name, value in kept.items()}
        except TypeError as error:
            raise UsageError(
                f"{type(self).__name__} {error}. Keep plain values, or override get_state and "
                "set_state."
            ) from error

    def set_state(self, state: Any) -> None:
        """Restores a state from `get_state`."""
        values = dict(zip(state, decode(list(state.values())), strict=True))
        if type(self).get_state is Stateful.get_state:  # so what `state` lacks was set later
            for name in vars(self).keys() - values.keys() - set(self._SETTINGS):
                delattr(self, name)
        vars(self).update({name: values[name] for name in values if name not in self._SETTINGS})


def encode(value: Any) -> Any:
    """Returns JSON values from which `decode` builds an equal value. An enum becomes its value."""
    match value:
        case Enum():
            return encode(value.value)
        case np.generic():
            return encode(value.item())
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [encode(item) for item in value]
        case tuple():
            return {"tuple": encode(list(value))}
        case set() | frozenset():
            return {"set" if isinstance(value, set) else "frozenset": encode(list(value))}
        case deque():
            return {"deque": encode([list(value), value.maxlen])}
        case Counter():
            return {"Counter": encode(dict(value))}
        case defaultdict() if value.default_factory in _FACTORY_NAMES:
            return {"defaultdict": encode([_FACTORY_NAMES[value.default_factory], dict(value)])}
        case dict() if not isinstance(value, defaultdict):
            return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
        case bytes():
            return {"bytes": base64.b64encode(zlib.compress(value, 1)).decode()}
        case np.ndarray() if not value.dtype.hasobject:
            return {"array": encode([value.dtype.str, list(value.shape), value.tobytes()])}
    raise TypeError(f"holds a {type(value).__name__}, which a snapshot cannot keep")


def decode(value: Any) -> Any:
    """Reverses `encode`.

    Raises:
        StateError: The value unpacks to more than `MAX_DECODED_BYTES`.
    """
    room = MAX_DECODED_BYTES

    def unpack(text: str) -> bytes:
        nonlocal room
        data = zlib.decompressobj().decompress(base64.b64decode(text), room + 1)
        if (room := room - len(data)) < 0:
            raise StateError(f"The snapshot unpacks to more than {MAX_DECODED_BYTES:,} bytes.")
        return data

    def build(item: Any) -> Any:
        if isinstance(item, list):
            return [build(each) for each in item]
        if isinstance(item, dict):
            ((kind, content),) = item.items()
            return unpack(content) if kind == "bytes" else _DECODERS[kind](build(content))
        return item

    return build(value)


_DECODERS: dict[str, Any] = {
    **{kind.__name__: kind for kind in (tuple, set, frozenset, dict, Counter)},
    "deque": lambda parts: deque(*parts),
    "defaultdict": lambda parts: defaultdict(_FACTORIES[parts[0]], parts[1]),
    "array": lambda parts: np.frombuffer(parts[2], parts[0]).reshape(parts[1]).copy(),
}
