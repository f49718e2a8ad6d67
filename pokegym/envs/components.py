"""Builds reward terms and observation parts from the `rewards` and `observations` arguments."""

import copy
import math
import numbers
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, Literal, TypeVar

from pokegym import plugins, specs
from pokegym.envs.checked import CheckedPart
from pokegym.envs.observations import (
    LATE_PARTS,
    EventsPart,
    ObservationPart,
    PeoplePart,
    ScreenPart,
    VisitedImagePart,
    ram_parts,
)
from pokegym.errors import UsageError
from pokegym.games.session import Session
from pokegym.tasks.rewards import OPTIONAL_TERMS, STANDARD_TERMS, RewardTerm, TilesTerm
from pokegym.tasks.versions import SpaceTables

ObsType = Literal["both", "ram", "screen"]
_Component = TypeVar("_Component", RewardTerm, ObservationPart)

# An object, its class, "module:Class" or a spec with arguments; alone, in a list, or in a mapping
# with a name or a weight.
Components = Mapping[Any, Any] | Iterable[Any] | str | RewardTerm | ObservationPart | None

# The keywords of an env whose observation nobody reads. Leaving the other parts out saves time.
UNOBSERVED: dict[str, Any] = {
    "obs_type": "screen",
    "observations": {"screen": False, "milestones": True},
}

_WEIGHT = "weight"  # a further key of a term's spec


def reward_terms(
    rewards: Components, weights: Mapping[str, float] | None = None, tile_maps: Collection[int] = ()
) -> dict[str, RewardTerm]:
    """Returns the standard and custom reward terms by name, with their weights set.

    Args:
        rewards: The env's `rewards` argument.
        weights: The task's weights, which `rewards` overrides.
        tile_maps: The ids of the maps on which new tiles are rewarded; empty for all.
    """
    terms: dict[str, RewardTerm] = {kind.name: kind() for kind in STANDARD_TERMS}
    terms["tiles"] = TilesTerm(tile_maps)
    for key, value in (*_pairs(weights), *_pairs(rewards)):
        spec = {_WEIGHT: value} if key is not None and isinstance(value, numbers.Real) else value
        source, arguments = specs.split(spec, [_WEIGHT])
        if source is not None:
            if key in terms or (key and isinstance(source, str) and ":" not in source):
                raise UsageError(f"The weight of {key!r} must be a number, not {value!r}.")
            term = _add(terms, _build(source, arguments, RewardTerm), key)
        elif isinstance(key, str) and ":" not in key:
            term = _built_in_term(terms, key, arguments)
        else:
            term = _add(terms, _build(key, arguments, RewardTerm))
        weight = spec.get(_WEIGHT, term.weight) if isinstance(spec, Mapping) else term.weight
        if spec is None or not isinstance(weight, numbers.Real):
            raise UsageError(f"The weight of {_name(term)!r} must be a number, not {value!r}.")
        if not math.isfinite(weight):
            raise UsageError(f"The weight of {_name(term)!r} must be finite, not {weight}.")
        term.weight = float(weight)
    return terms


def _built_in_term(terms: dict[str, RewardTerm], name: str, args: dict[str, Any]) -> RewardTerm:
    if name in terms:
        if args:
            raise UsageError(f"The term {name!r} takes a weight, and no {specs.ARGS}.")
        return terms[name]
    if name in OPTIONAL_TERMS:
        return _add(terms, _build(OPTIONAL_TERMS[name], args, RewardTerm))
    error = UsageError.unknown("reward term", name, [*terms, *OPTIONAL_TERMS])
    if name.islower() and "." not in name:
        raise error
    module, _, kind = name.rpartition(".")
    raise UsageError(f"{error} A term of your own is named {module or 'module'}:{kind}.")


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
    standard = {part.name: part for part in ram_parts(tables)}
    makers: dict[str, Callable[..., ObservationPart]] = {
        **{name: partial(lambda part: part, part) for name, part in standard.items()},
        **{name: partial(kind, tables.late) for name, kind in LATE_PARTS.items()},
        EventsPart.name: EventsPart,
        PeoplePart.name: PeoplePart,
        VisitedImagePart.name: VisitedImagePart,
        ScreenPart.name: partial(ScreenPart, session),
    }
    named, own = _sorted_out(observations)
    wanted: dict[str, Any] = {} if obs_type == "screen" else dict.fromkeys([*standard, *of_task])
    wanted |= named if obs_type == "ram" else named | {"screen": named.get("screen")}
    parts: dict[str, ObservationPart] = {}
    for name, arguments in wanted.items():
        if name not in makers:
            error = UsageError.unknown("observation part", name, makers)
            raise UsageError(f"{error} A part of your own is named module:Class.")
        if arguments and name != VisitedImagePart.name:
            raise UsageError(f"The part {name!r} takes no {specs.ARGS}.")
        if arguments is not False:
            parts[name] = specs.call(makers[name], **arguments or {})
    for key, source, arguments in own:
        part = _build(source, arguments, ObservationPart)
        _add(parts, CheckedPart(part), key or _name(part))
    if not parts:
        raise UsageError("observations drops every part. Keep one at least.")
    return parts


def _sorted_out(
    observations: Components,
) -> tuple[dict[str, Any], list[tuple[str | None, Any, dict[str, Any]]]]:
    """Returns the built-in parts' arguments by name, with false for a drop, and the user's own."""
    named: dict[str, Any] = {}
    own = []
    for key, value in _pairs(observations):
        source, arguments = specs.split(None if isinstance(value, bool) else value)
        if source is None:
            key, source = None, key
        if _is_name(source):
            if key not in (None, source):
                raise UsageError(f"The built-in part {source!r} cannot be renamed to {key!r}.")
            named[source] = False if value is False else arguments
        elif value is not False:
            own.append((key, source, arguments))
    return named, own


def has_own_parts(observations: Components) -> bool:
    """Returns whether an `observations` argument has a part that the engine cannot make."""
    named, own = _sorted_out(observations)
    return bool(own) or named.get(VisitedImagePart.name, False) is not False


def has_own_terms(rewards: Components) -> bool:
    """Returns whether a `rewards` argument has anything but weights of the standard terms."""
    standard = [kind.name for kind in STANDARD_TERMS]
    return not all(k in standard and isinstance(v, numbers.Real) for k, v in _pairs(rewards))


def with_parts(observations: Components, names: Collection[str]) -> Components:
    """Returns an `observations` argument with some built-in parts added."""
    if not names:
        return observations
    if isinstance(observations, Mapping) and specs.CLASS not in observations:
        return {name: name for name in names} | dict(observations)
    return [*names, *(value for _, value in _pairs(observations))]


def _is_name(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier()


def _pairs(components: Components) -> list[tuple[Any, Any]]:
    if isinstance(components, Mapping):
        return [(None, components)] if specs.CLASS in components else list(components.items())
    if isinstance(components, Iterable) and not isinstance(components, str):
        return [(None, component) for component in components]
    return [] if components is None else [(None, components)]


def _build(source: Any, arguments: dict[str, Any], base: type[_Component]) -> _Component:
    found = plugins.resolve(source) if isinstance(source, str) else source
    kind = found.func if isinstance(found, partial) else found
    if isinstance(kind, type) and issubclass(kind, base):
        built: _Component = specs.call(found, **copy.deepcopy(arguments))
        return built
    if isinstance(found, base) and not arguments:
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
