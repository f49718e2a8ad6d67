"""The interface between the runner and a policy."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Protocol

import gymnasium as gym
import numpy as np

from pokegym.emulators import Pixels
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.plugins import decode, encode


@dataclass(frozen=True)
class Profile:
    """Describes a policy to the runner and in reports. Use JSON values, and no secrets.

    Attributes:
        name: The name in reports. Defaults to the name given to `find_policy`.
        view: The action space that it needs, or `None` for any.
        aids: Any help that it has, such as `"masks"` or `"demonstrations"`.
        settings: Other values that affect its play, such as a temperature.
        env_id: The env to play when the user names none.
        other_env_ids: Further envs that it was made for.
        env_args: Env keywords that it needs, such as `obs_type`.
        task_args: Further env keywords for when the user names no env, such as its goal.
        training_seed: Policies that differ only in this seed share a row in a comparison.
        max_workers: The default limit on evaluation processes.
        waits: Whether it mostly waits for a server, so that its processes may outnumber the cores.
        default_budget: Dollars to spend when the user gives no budget, or `None` if it is free.
    """

    name: str = ""
    _: KW_ONLY
    view: str | None = None
    aids: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    env_id: str | None = None
    other_env_ids: tuple[str, ...] = ()
    env_args: Mapping[str, Any] = field(default_factory=dict)
    task_args: Mapping[str, Any] = field(default_factory=dict)
    training_seed: int | None = None
    max_workers: int | None = None
    waits: bool = False
    default_budget: float | None = None


@dataclass(frozen=True)
class Note:
    """A message to the policy from the supervisor or a person.

    Attributes:
        kind: `"blackout"` or `"stall"` after a failure, `"recovered"` at the next milestone, or
            `"instruction"` from a person.
        text: The message, written for a model to read.
    """

    kind: Literal["blackout", "stall", "recovered", "instruction"]
    text: str


class Capped(Exception):  # noqa: N818
    """Raise `Capped("reason")` in a policy to end the episode with that `end_reason`.

    A `PokegymError` from a policy, such as a rejected API key, stops the whole evaluation. Any
    other exception ends only that episode, as an error.
    """


class Journal(Protocol):
    """Lets a policy write to the episode's log, as `self.journal`. Use JSON values.

    Attributes:
        usage: The totals of `count`, and the number of `turns`. A rollback does not lower them.
    """

    @property
    def usage(self) -> Mapping[str, float]: ...

    @property
    def budget_left(self) -> float:
        """Dollars that this episode may still spend; infinite without a budget."""

    def emit(self, kind: str, text: str = "", **data: Any) -> None:
        """Logs an event as part of the current turn."""

    def count(self, **amounts: float) -> None:
        """Adds to counters such as `cost_usd` or `input_tokens`, and writes them at once."""

    def end_turn(self, summary: str = "", **data: Any) -> None:
        """Logs a turn, which covers the events, counts and presses since the last one.

        Args:
            summary: The turn's title.
            **data: Exports lay out `observation`, `reasoning` and `result` (text), `tool_calls`
                (each with `name` and `arguments`), `probabilities` (by option) and `pictures`
                (names from `keep_picture`). They show other keys as they are.
        """

    def keep_picture(self, picture: Pixels) -> str:
        """Stores a picture beside the log, and returns its name."""

    def add_aid(self, aid: str) -> None:
        """Declares help that began during the episode, such as a swap of models."""


class Policy:
    """The base class of policies. Only `act` is required.

    Example:
        ```python
        class PressA(Policy):
            def act(self, observation, info):
                return 5
        ```

    Checkpoints save the public attributes as JSON. Numbers, text, arrays, containers and random
    generators are supported. Keep clients, keys and weights in attributes that begin with `_`,
    or override `get_state` and `set_state`.

    Attributes:
        profile: Describes the policy to the runner and in reports.
        env: Its env, as `wrap` returned it.
        journal: Writes to the current episode's log.
    """

    profile: Profile = Profile()
    env: gym.Env[Any, Any]
    journal: Journal

    def check(self) -> None:
        """Raises a `PokegymError` if it cannot play. Called once, after the ROM has been found."""

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        """Returns the env to play. Override it to add wrappers.

        A stateful wrapper adds itself to `env.unwrapped.attachments`. A wrapper that changes
        observations needs a `restore(snapshot)` method, unless it is an `ObservationWrapper`.
        """
        return env

    def reset(self, seed: int) -> None:
        """Begins an episode. Also called before `set_state` when a run is resumed."""

    def act(self, observation: Any, info: Info) -> Any:
        """Returns the action for `env.step`."""
        raise NotImplementedError

    def observe(self, observation: Any, reward: float, done: bool, info: Info) -> None:
        """Called after each action with its result, the last action included."""

    def tell(self, note: Note) -> None:
        """Receives a message from the supervisor or a person, before the next `act`."""

    def report(self, turns: Sequence[Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
        """Returns extra metrics for an evaluation's report, given each episode's turns."""
        return {}

    def get_state(self) -> Any:
        """Returns the state for a checkpoint, as JSON values."""
        return {name: _save(self, name) for name in vars(self) if _is_memory(name)}

    def set_state(self, state: Any) -> None:
        """Restores a state from `get_state`."""
        for name in [name for name in vars(self) if _is_memory(name)]:
            delattr(self, name)
        vars(self).update({name: _load(value) for name, value in state.items() if _is_memory(name)})

    def close(self) -> None:
        """Releases its resources."""


def _is_memory(name: str) -> bool:
    return not name.startswith("_") and name not in ("profile", "env", "journal")


def _save(policy: Policy, name: str) -> Any:
    value = getattr(policy, name)
    if isinstance(value, np.random.Generator):
        return {"Generator": encode(value.bit_generator.state)}
    if isinstance(value, random.Random):
        return {"Random": encode(value.getstate())}
    try:
        return encode(value)
    except TypeError as error:
        raise UsageError(
            f"{type(policy).__name__}.{name} {error}. Call it _{name} if it is no memory, or "
            "override get_state and set_state."
        ) from error


def _load(value: Any) -> Any:
    match value:
        case {"Generator": saved}:
            state = decode(saved)
            kinds = {kind.__name__: kind for kind in np.random.BitGenerator.__subclasses__()}
            bits = kinds[state["bit_generator"]]()
            bits.state = state
            return np.random.Generator(bits)
        case {"Random": saved}:
            generator = random.Random()
            generator.setstate(decode(saved))
            return generator
    return decode(value)
