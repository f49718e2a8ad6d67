"""Deciding whether to trust the references in stored files, which anyone may have made.

A policy, run, evaluation, training or playthrough can name code to import, a file to read or a
server to call. pokegym uses such a reference only if the user has given it too: now, or earlier on
this machine. Whatever stores the user's settings calls `remember`, and whatever reads stored
settings calls `check` before it acts on them.
"""

import hashlib
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pokegym import plugins
from pokegym.emulators.cores import is_built_in
from pokegym.errors import SetupError, UsageError
from pokegym.files import home, user_path, write_file

_BUILT_IN_POLICY = re.compile(r"random|guide|stand-in:uniform|baseline:\w+(-\w+)+")


def references(settings: Mapping[str, Any]) -> list[str]:
    """Returns the code, files and servers that env keywords or a config name, at any depth."""
    return list(dict.fromkeys(_search(settings)))


def untrusted(settings: Mapping[str, Any], given: Mapping[str, Any] | None = None) -> list[str]:
    """Returns the references that are neither in the `given` settings nor remembered."""
    own = references(given or {})
    return [each for each in references(settings) if each not in own and not _note(each).is_file()]


def check(
    settings: Mapping[str, Any], source: object, given: Mapping[str, Any] | None = None
) -> None:
    """Rejects stored settings with a reference that the user has not given.

    Args:
        settings: What was stored.
        source: The file or folder that they came from.
        given: The settings that the user gives now.
    """
    if names := untrusted(settings, given):
        raise UsageError(
            f"{source} names code, a file or a server that you have not used on this machine. "
            f"If you trust it, run: pokegym trust -- {shlex.join(names):.2000}"
        )


def remember(settings: Mapping[str, Any]) -> None:
    """Notes the references in the user's own settings, so that the files made from them open."""
    with suppress(SetupError):  # the data folder may be read-only; `check` then asks again
        for name in untrusted(settings):
            allow(name)


def allow(name: str) -> None:
    """Lets stored files use one reference, as it resolves from the working folder."""
    write_file(_note(name), f"{_identity(name)!a}\n".encode())


def _note(name: str) -> Path:
    return home() / "trusted" / hashlib.sha256(ascii(_identity(name)).encode()).hexdigest()


def _identity(name: str) -> str:
    """Adds where a name leads, since in another folder the same name may be another's code."""
    if match := re.fullmatch(r"(?:custom:)?(\w+)[\w.]*:\w+", name):
        return f"{name} in {plugins.location(match[1])}"
    prefix, _, path = name.partition(":") if name.startswith("blind:") else ("", "", name)
    is_path = path and ":" not in path and "\0" not in path
    return f"{prefix}{user_path(path).absolute()}" if is_path else name


def _search(value: Any) -> Iterator[str]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _search(item)
    elif isinstance(value, Mapping):
        for dotted, item in value.items():
            key, _, inner = str(dotted).partition(".")  # a grid's keys are dotted
            if key in _IS_REFERENCE:
                yield from filter(_IS_REFERENCE[key], _texts([inner, item] if inner else item))
            elif key == "policies" and isinstance(item, list):
                yield from _policies(item)
            elif key == "variants" and isinstance(item, Mapping):  # whose names are no keys
                yield from _search(list(item.values()))
            else:
                yield from _search({inner: item} if inner else item)


def _policies(entries: list[Any]) -> Iterator[str]:
    for entry in entries:
        fields = entry if isinstance(entry, Mapping) else {"policy": entry}
        name, arguments = str(fields.get("policy")), fields.get("policy_args")
        arguments = arguments if isinstance(arguments, Mapping) else {}
        names = name, *_texts(arguments.get("escalate"))
        yield from (each for each in names if not _BUILT_IN_POLICY.fullmatch(each))
        # An address is trusted for one provider, whose key it receives.
        yield from (f"{name.partition(':')[0]}@{url}" for url in _texts(arguments.get("base_url")))
        yield from _texts(arguments.get("template"))
        yield from _search(fields.get("env_args"))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str) and value:
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.items() if isinstance(value, Mapping) else value:
            yield from _texts(item)


def _is_code(text: str) -> bool:
    return ":" in text


def _is_file(start: str) -> bool:
    return not re.fullmatch(r"[a-z0-9-]{1,64}", start) or user_path(start).is_file()


# For each key of the env or of a config, which of its values lead outside pokegym.
_IS_REFERENCE: dict[str, Callable[[str], bool]] = {
    "rewards": _is_code,
    "observations": _is_code,
    "task": _is_code,
    "goal": _is_code,
    **dict.fromkeys(("wrappers", "training_wrappers", "network", "features_extractor"), _is_code),
    "optimizer": _is_code,
    "rllib": lambda text: "." in text or ":" in text,  # RLlib imports a dotted name
    "wandb": bool,
    "core": lambda core: not is_built_in(core),
    "rom": bool,
    "start": _is_file,
    "starts": _is_file,
    **dict.fromkeys(("clone", "data"), lambda source: source != "guide"),
    "address": lambda address: address != "local",
}
