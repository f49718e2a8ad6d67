"""What the parent and a worker say to each other.

The parent sends a `Setup`, and then requests: a method of `Slot`, its argument for each of some
envs, and whether to answer for each env at once. The worker answers with results by env.
"""

import contextlib
import io
import pickle
import struct
import sys
import traceback
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import Any, Self

import cloudpickle

from pokegym.envs.episode import Info
from pokegym.errors import UsageError

LENGTH = struct.Struct("<Q")  # of the message that follows, in bytes
PULSE_BYTES = 16  # the two counters of `Process.pulse`

# Reward, terminated, truncated, info, the reset's info if one followed, and the action mask.
Step = tuple[float, bool, bool, Info, Info | None, bytes | None]


@dataclass(frozen=True)
class Loss:
    """Why a worker's episodes were cut short: the `end_reason`, and a line for people."""

    reason: str
    text: str


@dataclass(frozen=True)
class Setup:
    """What a worker makes.

    Attributes:
        recipe: The id, the env_args and the wrappers, packed.
        count: The envs of all workers.
        settings: For each env of this one, the methods of `Slot` to run on it, with arguments.
    """

    recipe: bytes
    count: int
    settings: dict[int, list[tuple[str, Any]]]


@dataclass(frozen=True)
class Raised:
    """An exception on its way to the parent: as one env's result, or as a worker's last word."""

    packed: bytes
    summary: str
    trace: str

    @classmethod
    def of(cls, error: BaseException) -> Self:
        """Packs an exception."""
        packed = b""
        with contextlib.suppress(Exception):
            packed = cloudpickle.dumps(error)
        trace = "".join(traceback.format_exception(error)).rstrip()
        return cls(packed, f"{type(error).__name__}: {error}", trace)


def frame(message: Any) -> bytes:
    """Returns a message as it goes down a socket."""
    try:
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    except (pickle.PicklingError, AttributeError, TypeError):  # as for an `info` of the user's
        data = pack(message)
    return LENGTH.pack(len(data)) + data


def pack(value: Any) -> bytes:
    """Pickles a user's value, with the code of any class that a new process could not import."""
    file = io.BytesIO()
    with contextlib.ExitStack() as registered:
        try:
            _Packer(file, registered).dump(value)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise UsageError(
                f"A value cannot be sent between processes: {error}. Open files, locks and "
                "emulators stay where they are made."
            ) from error
    return file.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Extends cloudpickle's care for `__main__` to `__mp_main__` and modules loaded by path."""

    def __init__(self, file: io.BytesIO, registered: contextlib.ExitStack) -> None:
        super().__init__(file)
        self._registered = registered

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType):
            module = sys.modules.get(value.__module__)
            known = cloudpickle.list_registry_pickle_by_value()
            if module and module.__name__ not in known and not _importable(module.__name__):
                cloudpickle.register_pickle_by_value(module)
                self._registered.callback(cloudpickle.unregister_pickle_by_value, module)
        return super().reducer_override(value)


@cache
def _importable(module: str) -> bool:
    package = module.partition(".")[0]
    finders = (finder for finder in sys.meta_path if hasattr(finder, "find_spec"))
    return any(finder.find_spec(package, None) for finder in finders)
