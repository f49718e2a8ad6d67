"""What the runner asks of a policy, and what it offers in return."""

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
    """What a run records of its policy. Every value is JSON, and none is a secret.

    Attributes:
        name: Its row in a table. By default the name that it was found by.
        view: The view that it needs, which is its track; `None` if it plays in any.
        aids: Its help besides the view, such as `"masks"` or `"demonstrations"`.
        settings: Whatever else decides how it plays, such as a temperature.
        env_id: The env that it plays when none is named.
        env_args: Keywords of the env that it needs, such as `obs_type`.
        task_args: More keywords for when no env is named, such as the goal that it trained for.
        training_seed: Policies that differ in this alone share a row.
        max_workers: The processes that it should run in at most, unless the user says otherwise.
        default_budget: Dollars that it may spend when the user gives no budget; `None` if it
            costs nothing.
    """

    name: str = ""
    _: KW_ONLY
    view: str | None = None
    aids: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    env_id: str | None = None
    env_args: Mapping[str, Any] = field(default_factory=dict)
    task_args: Mapping[str, Any] = field(default_factory=dict)
    training_seed: int | None = None
    max_workers: int | None = None
    default_budget: float | None = None


@dataclass(frozen=True)
class Note:
    """A word to the policy from outside the game.

    Attributes:
        kind: `"blackout"` or `"stall"` when the supervisor saw a failure, `"recovered"` at the
            first milestone after one, `"instruction"` from a person.
        text: A sentence or two for a model to read.
    """

    kind: Literal["blackout", "stall", "recovered", "instruction"]
    text: str


class Capped(Exception):  # noqa: N818
    """Raised by a policy to end its episode at a cap of its own; the argument is the `end_reason`.

    A `PokegymError` from a policy, such as a refused key, fails the whole evaluation. Any other
    exception ends one episode as an error.
    """


class Journal(Protocol):
    """A policy's pen in the record of one episode. Values are JSON.

    Attributes:
        usage: The totals of `count`, and `turns`. A rollback refunds none of them.
    """

    @property
    def usage(self) -> Mapping[str, float]: ...

    @property
    def budget_left(self) -> float:
        """Dollars that this episode may still spend; infinite without a budget."""

    def emit(self, kind: str, text: str = "", **data: Any) -> None:
        """Records an event. It belongs to the turn that ends next."""

    def count(self, **amounts: float) -> None:
        """Adds to totals such as `cost_usd` or `input_tokens`, and puts that on disk at once."""

    def end_turn(self, summary: str = "", **data: Any) -> None:
        """Closes a turn: the events, amounts and presses since the last one.

        Exports know `observation`, `reasoning`, `result` (texts), `tool_calls` (each with `name`
        and `arguments`), `probabilities` (by option) and `pictures` (names from `keep_picture`),
        and show any other key as it is.
        """

    def keep_picture(self, picture: Pixels) -> str:
        """Stores a picture beside the log, and returns its name."""

    def add_aid(self, aid: str) -> None:
        """Declares help that began during the episode, such as a swap of models."""


class Policy:
    """Chooses actions. Only `act` must be written; a class that has it need not inherit from this.

    Its public attributes are its memory, which checkpoints keep as JSON: numbers, text, arrays,
    containers and random generators. Attributes that begin with `_` are left out, so keep
    clients, keys and weights in those, or override `get_state` and `set_state`.

    Attributes:
        profile: What runs record of it.
        env: The env that it plays, as `wrap` returned it.
        journal: The record of the present episode.
    """

    profile: Profile = Profile()
    env: gym.Env[Any, Any]
    journal: Journal

    def check(self) -> None:
        """Raises a `PokegymError` if it cannot play. Called once, after the ROM has been found."""

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        """Returns the env to play: `env`, which is in its view, or a wrapper over it.

        A wrapper with a memory joins `env.unwrapped.attachments`. Unless it leaves observations
        alone or is an `ObservationWrapper`, it needs a `restore(snapshot)` like that of the views.
        """
        return env

    def reset(self, seed: int) -> None:
        """Begins an episode. Also called before `set_state` when a run is resumed."""

    def act(self, observation: Any, info: Info) -> Any:
        """Returns the action for `env.step`."""
        raise NotImplementedError

    def observe(self, observation: Any, reward: float, done: bool, info: Info) -> None:
        """Takes note of what the action did, the last one included."""

    def tell(self, note: Note) -> None:
        """Takes a note from the supervisor or a person, before the next `act`."""

    def report(self, turns: Sequence[Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
        """Returns its own figures for an evaluation's report, given each episode's turns."""
        return {}

    def get_state(self) -> Any:
        """Returns what it remembers, as JSON values."""
        return {name: _save(self, name) for name in vars(self) if _is_memory(name)}

    def set_state(self, state: Any) -> None:
        """Goes back to what `get_state` returned."""
        for name in [name for name in vars(self) if _is_memory(name)]:
            delattr(self, name)
        vars(self).update({name: _load(value) for name, value in state.items() if _is_memory(name)})

    def close(self) -> None:
        """Frees what it holds."""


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
