"""What the vector env asks of its threads or its worker processes."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pokegym.envs.episode import Info
from pokegym.vector.buffers import Buffers
from pokegym.vector.messages import Step

Actions = NDArray[Any] | list[Any]
Flags = NDArray[np.bool_]
Steps = tuple[Any, NDArray[np.float64], Flags, Flags, Info]
StepsByEnv = tuple[Any, NDArray[np.float64], Flags, Flags, list[Info]]


class Backend(Protocol):
    """Holds the envs. Each has one job at a time: a step, or a method of `Slot`.

    Attributes:
        buffers: The arrays of the observations.
        description: What `Slot.describe` gives, unpacked.
    """

    buffers: Buffers
    description: tuple[Any, ...]

    @property
    def pids(self) -> tuple[int, ...]:
        """The ids of the worker processes."""

    def run(self, command: str, jobs: Mapping[int, Any]) -> list[Any]:
        """Runs a method of `Slot` on some envs, each with its argument, and returns the results."""

    def keep(self, name: str, command: str, jobs: Mapping[int, Any]) -> None:
        """Does as `run`, for a setting that an env's replacement must have too."""

    def start(self, ids: list[int], actions: Actions, mode: str, *, one_by_one: bool) -> None:
        """Begins a step of some envs in an autoreset mode. `one_by_one` is for `wait_for_first`."""

    def wait_for_all(self) -> None:
        """Returns when every step has finished."""

    def wait_for_first(self, count: int, among: Collection[int]) -> list[int]:
        """Returns, in rising order, the first of some envs to finish their steps."""

    def collect(self, ids: list[int]) -> Steps:
        """Returns the results of finished steps, or raises the first error among them."""

    def collect_each(self, ids: list[int]) -> StepsByEnv:
        """Does the same, with each env's `info` as a dict."""

    def masks(self, ids: list[int]) -> Flags:
        """Returns the action masks."""

    def close(self) -> None:
        """Frees the envs."""


def by_env(buffers: Buffers, ids: list[int], steps: Sequence[Step]) -> StepsByEnv:
    """Returns what `collect_each` does, given each env's step."""
    rewards, terminated, truncated, last, first, _ = zip(*steps, strict=True)
    infos = [
        info
        if new is None
        else {"final_obs": buffers.finals.take(index), "final_info": info, **new}
        for index, info, new in zip(ids, last, first, strict=True)
    ]
    flags = np.array(terminated), np.array(truncated)
    return buffers.observations.take(ids), np.array(rewards), *flags, infos
