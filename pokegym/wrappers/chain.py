"""The wrappers that a training's config names, which its policy also plays under."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

import gymnasium as gym
from pydantic import BeforeValidator, Field

from pokegym import plugins, specs
from pokegym.config.validation import Count, StrictModel
from pokegym.errors import UsageError
from pokegym.wrappers.actions import ActionSubset
from pokegym.wrappers.observations import MAX_FRAMES, FrameStack

Env = gym.Env[Any, Any]
Wrap = Callable[[Env], Env]


def _spec(value: object) -> object:
    name, _ = specs.split(value)
    if not isinstance(name, str) or ":" not in name:
        raise ValueError("it should be module:Class, or a mapping with that class and its args")
    return value


def listed(value: object) -> object:
    """Takes a lone value for a list of one."""
    return [value] if isinstance(value, str | dict) else value


Spec = Annotated[str | dict[str, Any], BeforeValidator(_spec)]
Specs = Annotated[tuple[Spec, ...], BeforeValidator(listed)]


class Stack(StrictModel):
    """The arguments of `FrameStack`."""

    size: Annotated[Count, Field(le=MAX_FRAMES)]
    parts: Annotated[tuple[str, ...], BeforeValidator(listed), Field(min_length=1)] | None = None


def _stack(value: object) -> object:
    return value if isinstance(value, dict | Stack | None) else {"size": value}


class Chain(StrictModel):
    """The keys of a config that wrap each env, from the innermost."""

    actions: Annotated[tuple[str, ...], Field(min_length=1)] | None = None
    wrappers: Specs = ()
    frame_stack: Annotated[Stack | None, BeforeValidator(_stack)] = None

    def wraps(self, more: Sequence[Spec] = ()) -> list[Wrap]:
        """Returns the wrappers as functions. `more` follow the user's own."""
        found: list[Wrap] = [partial(ActionSubset, actions=self.actions)] if self.actions else []
        for name, arguments in map(specs.split, (*self.wrappers, *more)):
            found.append(partial(_wrapped, plugins.resolve(name), arguments))
        return found + ([partial(FrameStack, **dict(self.frame_stack))] if self.frame_stack else [])


def _wrapped(wrapper: Any, arguments: dict[str, Any], env: Env) -> Env:
    if not isinstance(wrapped := specs.call(wrapper, env, **arguments), gym.Env):
        raise UsageError(f"The wrapper {wrapper!r:.100} gave {wrapped!r:.60}, which is no env.")
    return wrapped


def wrap_all(env: Env, wraps: Sequence[Wrap]) -> Env:
    """Applies wrappers in order."""
    for wrap in wraps:
        env = wrap(env)
    return env
