"""Checking what the user's reward terms and observation parts do."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces

from pokegym.envs.observations import ObservationPart
from pokegym.errors import PokegymError, UsageError
from pokegym.games.state import GameState
from pokegym.tasks.progress import Progress
from pokegym.tasks.rewards import STANDARD_TERMS, RewardTerm

ARRAY_SPACES = (spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary)


def raise_user_error(component: RewardTerm | ObservationPart, error: Exception) -> NoReturn:
    """Re-raises an error from user code as a `UsageError`, so that no worker retries it."""
    if isinstance(error, PokegymError) or type(component) in STANDARD_TERMS:
        raise error
    cause = f"{type(component).__name__} raised {type(error).__name__}: {error}"
    _, *frames = traceback.extract_tb(error.__traceback__)
    if not frames:  # the method was never entered
        raise UsageError(
            f"{cause}. Its methods are reset(self, state) and __call__(self, state, progress)."
        ) from error
    place = f"{Path(frames[0].filename).name}, line {frames[0].lineno}"
    raise UsageError(f"{cause} ({place}).") from error


class CheckedPart(ObservationPart):
    """Wraps a custom part, and copies its values into arrays of its space's dtype and shape."""

    def __init__(self, part: ObservationPart) -> None:
        self._name = type(part).__name__
        if not _holds_arrays(getattr(part, "space", None)):
            raise UsageError(
                f"{self._name} needs a `space` of gymnasium.spaces: a Box, Discrete, "
                "MultiDiscrete or MultiBinary, or a Dict or Tuple of those."
            )
        self.part, self.space = part, part.space

    def reset(self, state: GameState) -> None:
        try:
            self.part.reset(state)
        except Exception as error:
            raise_user_error(self.part, error)

    def __call__(self, state: GameState, progress: Progress) -> Any:
        try:
            given = self.part(state, progress)
        except Exception as error:
            raise_user_error(self.part, error)
        return self._value(given, self.space)

    def get_state(self) -> Any:
        return self.part.get_state()

    def set_state(self, state: Any) -> None:
        self.part.set_state(state)

    def _value(self, given: Any, space: spaces.Space[Any]) -> Any:
        if isinstance(space, spaces.Dict):
            if isinstance(given, Mapping) and given.keys() == space.keys():
                return {key: self._value(given[key], inner) for key, inner in space.items()}
        elif isinstance(space, spaces.Tuple):
            if isinstance(given, list | tuple) and len(given) == len(space):
                return tuple(map(self._value, given, space))
        elif (value := self._array(given, space)) is not None:
            if isinstance(space, spaces.Box):
                return value
            if space.contains(value) and np.array_equal(value.ravel(), np.ravel(given)):
                return value[()]  # a `Discrete` holds numbers, not arrays
        raise UsageError(f"{self._name} gave {given!r:.60}, which is not in {space}.")

    def _array(self, given: Any, space: spaces.Space[Any]) -> Any:
        if given is None:  # which numpy would read as NaN
            return None
        least_axes: Any = min(len(space.shape or ()), 1)  # a number fills the shape (1,) too
        try:
            value = np.array(given, space.dtype, ndmin=least_axes)
        except (TypeError, ValueError, OverflowError):
            return None
        if value.shape != space.shape:
            raise UsageError(
                f"{self._name} gave the shape {value.shape}, but its space has {space.shape}."
            )
        return value


def _holds_arrays(space: object) -> bool:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        inner = space.values() if isinstance(space, spaces.Dict) else space
        return len(space) > 0 and all(map(_holds_arrays, inner))
    return isinstance(space, ARRAY_SPACES)
