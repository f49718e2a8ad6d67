"""The errors that a user can cause and fix. Each message names the cause and the fix."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self


class PokegymError(Exception):
    """The base of pokegym's errors. The command line prints them without a traceback."""


class RomError(PokegymError):
    """A ROM is missing, damaged or of an unsupported game."""


class StateError(PokegymError):
    """A snapshot, emulator state or battery save cannot be loaded."""


class SetupError(PokegymError):
    """An emulator core, an optional package, a display or a writable folder is missing."""


class UsageError(PokegymError, ValueError):
    """An argument or a config value is invalid. It is also a `ValueError`."""

    @classmethod
    def unknown(cls, what: str, value: object, choices: Iterable[str]) -> Self:
        """Returns the error for a name that is not among `choices`, with the nearest if any is."""
        names = list(choices)
        near = [name for name in names if name.casefold() == str(value).casefold()]
        near = near or difflib.get_close_matches(str(value), names, n=1, cutoff=0.7)
        hint = f"Did you mean {near[0]!r}?" if near else f"Choose from: {', '.join(names)}."
        return cls(f"Unknown {what} {value!r}. {hint}")


def install_command(extra: str) -> str:
    """Returns the command that installs one of the package's extras."""
    return f'pip install "pokegym-suite[{extra}]"'


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import of an optional package into a line that names the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise SetupError(f"{error.name} is not installed. Run: {install_command(extra)}") from None
