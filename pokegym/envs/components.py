"""Turning the `rewards` and `observations` keywords into terms and parts."""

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
from pokegym.envs.observations import RAM_PARTS, Array, ObservationPart, ScreenPart
from pokegym.errors import PokegymError, UsageError
from pokegym.games.session import Session
from pokegym.games.state import GameState
from pokegym.tasks.progress import Progress
from pokegym.tasks.rewards import STANDARD_TERMS, RewardTerm, TilesTerm

ObsType = Literal["both", "ram", "screen"]
_Piece = TypeVar("_Piece", RewardTerm, ObservationPart)

# An object, its class or "module:Class"; alone, in a list, or in a mapping with a name or weight.
Components = Mapping[Any, Any] | Iterable[Any] | str | RewardTerm | ObservationPart | None


def reward_terms(
    rewards: Components, weights: Mapping[str, float] | None = None, tile_maps: Collection[int] = ()
) -> dict[str, RewardTerm]:
    """Returns the standard terms and the user's own, by name and with their weights set.

    Args:
        rewards: The keyword.
        weights: The task's, which the keyword overrides.
        tile_maps: The ids of the maps on which `tiles` pays; with none, all.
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
    session: Session, obs_type: ObsType, observations: Components
) -> dict[str, ObservationPart]:
    """Returns the standard parts of an `obs_type` and the user's own, by name."""
    if obs_type not in ("both", "ram", "screen"):
        raise UsageError.unknown("obs_type", obs_type, ("both", "ram", "screen"))
    standard: list[ObservationPart] = [kind() for kind in RAM_PARTS if obs_type != "screen"]
    if obs_type != "ram":
        standard.append(ScreenPart(session))
    parts = {_name(part): part for part in standard}
    for key, value in _pairs(observations):
        part = _build(value, ObservationPart)
        if not isinstance(getattr(part, "space", None), Box):
            raise UsageError(f"{type(part).__name__} needs a `space`: a gymnasium.spaces.Box.")
        _add(parts, _Checked(part), key or _name(part))
    return parts


def blame(piece: RewardTerm | ObservationPart, error: Exception) -> NoReturn:
    """Raises what a user's term or part raised as one line, which no new worker would mend."""
    if isinstance(error, PokegymError) or type(piece) in STANDARD_TERMS:
        raise error
    cause = f"{type(piece).__name__} raised {type(error).__name__}: {error}"
    _, *frames = traceback.extract_tb(error.__traceback__)
    if not frames:  # the method was never entered
        raise UsageError(
            f"{cause}. Its methods are reset(self, state) and __call__(self, state, progress)."
        ) from error
    place = f"{Path(frames[0].filename).name}, line {frames[0].lineno}"
    raise UsageError(f"{cause} ({place}).") from error


class _Checked(ObservationPart):
    """A user's part, whose values become new arrays of its space's type and shape."""

    def __init__(self, part: ObservationPart) -> None:
        self.part = part
        self.space = part.space
        self._least_axes: Any = min(len(part.space.shape), 1)  # a number fills the shape (1,) too

    def reset(self, state: GameState) -> None:
        try:
            self.part.reset(state)
        except Exception as error:
            blame(self.part, error)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        try:
            given = self.part(state, progress)
        except Exception as error:
            blame(self.part, error)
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


def _pairs(pieces: Components) -> list[tuple[Any, Any]]:
    if isinstance(pieces, Mapping):
        return list(pieces.items())
    if isinstance(pieces, Iterable) and not isinstance(pieces, str):
        return [(None, piece) for piece in pieces]
    return [] if pieces is None else [(None, pieces)]


def _build(source: Any, base: type[_Piece]) -> _Piece:
    found = plugins.resolve(source) if isinstance(source, str) else source
    if isinstance(found, type) and issubclass(found, base):
        try:
            inspect.signature(found).bind()
        except TypeError as error:
            raise UsageError(f"{found.__name__} is {error}. Give an object of it.") from None
        return found()
    if isinstance(found, base):
        return copy.deepcopy(found)  # or envs made from one object would share its memory
    raise UsageError(f"{source!r} is not a pokegym.{base.__name__}; make it a subclass.")


def _add(pieces: dict[str, _Piece], piece: _Piece, name: str | None = None) -> _Piece:
    name = name or _name(piece)
    if name in pieces:
        raise UsageError(f"The name {name!r} is taken; give your class another `name`.")
    pieces[name] = piece
    return piece


def _name(piece: RewardTerm | ObservationPart) -> str:
    return piece.name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", type(piece).__name__).lower()
