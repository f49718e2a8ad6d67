"""Builds reward terms and observation parts from the `rewards` and `observations` arguments."""

import copy
import inspect
import math
import numbers
import re
import traceback
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NoReturn, TypeVar

import numpy as np
from gymnasium.spaces import Box

from pokegym import plugins
from pokegym.envs.observations import LATE_PARTS, Array, ObservationPart, ScreenPart, ram_parts
from pokegym.errors import PokegymError, UsageError
from pokegym.games.session import Session
from pokegym.games.state import GameState
from pokegym.tasks.progress import Progress
from pokegym.tasks.rewards import STANDARD_TERMS, RewardTerm, TilesTerm
from pokegym.tasks.versions import SpaceTables

ObsType = Literal["both", "ram", "screen"]
_Component = TypeVar("_Component", RewardTerm, ObservationPart)

# An object, its class or "module:Class"; alone, in a list, or in a mapping with a name or weight.
Components = Mapping[Any, Any] | Iterable[Any] | str | RewardTerm | ObservationPart | None


def reward_terms(
    rewards: Components, weights: Mapping[str, float] | None = None, tile_maps: Collection[int] = ()
) -> dict[str, RewardTerm]:
    """Returns the standard and custom reward terms by name, with their weights set.

    Args:
        rewards: The env's `rewards` argument.
        weights: The task's weights, which `rewards` overrides.
        tile_maps: The ids of the maps on which new tiles are rewarded; empty for all.
    """
    terms: dict[str, RewardTerm] = {
        _name(term): term for term in (kind() for kind in STANDARD_TERMS)
    }
    terms["tiles"] = TilesTerm(tile_maps)
    for key, value in (*_pairs(weights), *_pairs(rewards)):
        if key is None or not isinstance(value, numbers.Real):
            if key in terms or (key and isinstance(value, str) and ":" not in value):
                raise UsageError(f"The weight of {key!r} must be a number, not {value!r}.")
            _add(terms, _build(value, RewardTerm), key)
            continue
        if isinstance(key, str) and ":" not in key:
            if key not in terms:
                raise _unknown_term(key, terms)
            term = terms[key]
        else:
            term = _add(terms, _build(key, RewardTerm))
        term.weight = float(value)
    for name, term in terms.items():
        if not math.isfinite(term.weight):
            raise UsageError(f"The weight of {name!r} must be finite, not {term.weight}.")
    return terms


def _unknown_term(name: str, terms: Iterable[str]) -> UsageError:
    error = UsageError.unknown("reward term", name, terms)
    if name.islower() and "." not in name:
        return error
    module, _, kind = name.rpartition(".")
    return UsageError(f"{error} A term of your own is named {module or 'module'}:{kind}.")


def observation_parts(
    session: Session,
    tables: SpaceTables,
    obs_type: ObsType,
    observations: Components,
    of_task: Iterable[str] = (),
) -> dict[str, ObservationPart]:
    """Returns the standard parts of an `obs_type`, the task's and the user's own, by name."""
    if obs_type not in ("both", "ram", "screen"):
        raise UsageError.unknown("obs_type", obs_type, ("both", "ram", "screen"))
    standard = [] if obs_type == "screen" else ram_parts(tables)
    pairs = _pairs(observations)
    named = [value for _, value in pairs if _is_name(value)]
    for name in dict.fromkeys([*(() if obs_type == "screen" else of_task), *named]):
        standard.append(_late_part(name, tables))
    if obs_type != "ram":
        standard.append(ScreenPart(session))
    parts = {_name(part): part for part in standard}
    for key, value in pairs:
        if _is_name(value):
            if key not in (None, value):
                raise UsageError(f"The built-in part {value!r} cannot be renamed to {key!r}.")
            continue
        part = _build(value, ObservationPart)
        if not isinstance(getattr(part, "space", None), Box):
            raise UsageError(f"{type(part).__name__} needs a `space`: a gymnasium.spaces.Box.")
        _add(parts, _CheckedPart(part), key or _name(part))
    return parts


def has_own_parts(observations: Components) -> bool:
    """Returns whether an `observations` argument has anything but names of built-in parts."""
    return not all(_is_name(value) for _, value in _pairs(observations))


def with_parts(observations: Components, names: Collection[str]) -> Components:
    """Returns an `observations` argument with some built-in parts added."""
    if not names:
        return observations
    if isinstance(observations, Mapping):
        return {name: name for name in names} | dict(observations)
    return [*names, *(value for _, value in _pairs(observations))]


def _is_name(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier()


def _late_part(name: str, tables: SpaceTables) -> ObservationPart:
    if name not in LATE_PARTS:
        error = UsageError.unknown("observation part", name, LATE_PARTS)
        raise UsageError(f"{error} A part of your own is named module:Class.")
    return LATE_PARTS[name](tables.late)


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


class _CheckedPart(ObservationPart):
    """Wraps a custom part, and copies its values into arrays of its space's dtype and shape."""

    def __init__(self, part: ObservationPart) -> None:
        self.part = part
        self.space = part.space
        self._least_axes: Any = min(len(part.space.shape), 1)  # a number fills the shape (1,) too

    def reset(self, state: GameState) -> None:
        try:
            self.part.reset(state)
        except Exception as error:
            raise_user_error(self.part, error)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        try:
            given = self.part(state, progress)
        except Exception as error:
            raise_user_error(self.part, error)
        try:
            if given is None:  # which numpy would read as NaN
                raise TypeError
            value = np.array(given, self.space.dtype, ndmin=self._least_axes)
        except (TypeError, ValueError, OverflowError):
            raise UsageError(
                f"{type(self.part).__name__} gave {given!r:.60}, which is not in {self.space}."
            ) from None
        if value.shape != self.space.shape:
            raise UsageError(
                f"{type(self.part).__name__} gave the shape {value.shape}, "
                f"but its space has {self.space.shape}."
            )
        return value

    def get_state(self) -> Any:
        return self.part.get_state()

    def set_state(self, state: Any) -> None:
        self.part.set_state(state)


def _pairs(components: Components) -> list[tuple[Any, Any]]:
    if isinstance(components, Mapping):
        return list(components.items())
    if isinstance(components, Iterable) and not isinstance(components, str):
        return [(None, component) for component in components]
    return [] if components is None else [(None, components)]


def _build(source: Any, base: type[_Component]) -> _Component:
    found = plugins.resolve(source) if isinstance(source, str) else source
    if isinstance(found, type) and issubclass(found, base):
        try:
            inspect.signature(found).bind()
        except TypeError as error:
            raise UsageError(f"{found.__name__} is {error}. Give an object of it.") from None
        return found()
    if isinstance(found, base):
        return copy.deepcopy(found)  # or envs made from one object would share its state
    raise UsageError(f"{source!r} is not a pokegym.{base.__name__}; make it a subclass.")


def _add(
    components: dict[str, _Component], component: _Component, name: str | None = None
) -> _Component:
    name = name or _name(component)
    if name in components:
        raise UsageError(f"The name {name!r} is taken; give your class another `name`.")
    components[name] = component
    return component


def _name(component: RewardTerm | ObservationPart) -> str:
    return (
        component.name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", type(component).__name__).lower()
    )
