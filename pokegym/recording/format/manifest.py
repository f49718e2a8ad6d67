"""The schemas of a run's manifest and of its result."""

import json
import secrets
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from pokegym import __version__
from pokegym.config.record import (
    FORMAT_VERSION,
    MAX_AMOUNT,
    FreeValues,
    Natural,
    Record,
    Total,
    shallow,
)
from pokegym.emulators.cores import VERSIONED_NAME
from pokegym.games.session import Fidelity
from pokegym.policies import Profile
from pokegym.tasks.scores import Scoring

MAX_MILESTONES = 1_000
FIRST_STARTS_VERSION = 2  # of the first release

Counted = Annotated[dict[str, bool], Field(max_length=MAX_MILESTONES)]


class Track(Record):
    """The env, view and settings that scores must share to be ranked together."""

    env: str
    view: str
    settings: FreeValues = Field(default_factory=dict)  # keywords that change the problem

    def __str__(self) -> str:
        return ", ".join([self.env, self.view, *(f"{k}={v}" for k, v in self.settings.items())])


class PolicyRecord(Record):
    """The part of a policy's `Profile` that tells it from another."""

    name: str
    settings: FreeValues = Field(default_factory=dict)
    training_seed: int | None = None

    @classmethod
    def of(cls, profile: Profile) -> Self:
        """Returns the record of a profile."""
        settings = as_json(profile.settings)
        return cls(name=profile.name, settings=settings, training_seed=profile.training_seed)


class Machine(Record):
    """The ROM, core and fast path that a replay needs."""

    game: str
    revision: int
    rom_sha1: str
    core: Annotated[str, Field(pattern=f"^{VERSIONED_NAME}$")]
    fidelity: Fidelity
    fast_path: int

    @property
    def label(self) -> str:
        """The core and the ROM's revision, as a table shows them."""
        return f"{self.core}, ROM revision {self.revision}"


class StartRecord(Record):
    """The state at which a run begins."""

    name: str
    ram_hash: str
    milestones: tuple[str, ...]
    presses: str | None  # from power-on; `None` for a state of the user's own
    # Rises when the named starts change.
    version: Annotated[int, Field(ge=FIRST_STARTS_VERSION)] = FIRST_STARTS_VERSION


class Parent(Record):
    """The run that a branch left, the step at which it did, and its policy if that was another."""

    id: str
    step: int
    policy: PolicyRecord | None = None


class Manifest(Record):
    """A run's `manifest.json`."""

    model_config = ConfigDict(extra="allow")  # so that resuming a run loses no newer key

    format: int = FORMAT_VERSION
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    created: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    pokegym: str = __version__
    track: Track
    env_args: FreeValues
    seed: Annotated[int, Field(ge=0)]
    policy: PolicyRecord
    aids: tuple[str, ...]
    # The first step of each aid, and of each agent of a server, that came after the start.
    aid_steps: dict[str, Natural] = Field(default_factory=dict)
    agent_steps: dict[str, Natural] = Field(default_factory=dict)
    machine: Machine
    start: StartRecord
    counted: Counted  # the milestones from start to goal, and whether each counts in the score
    rules: FreeValues = Field(default_factory=dict)  # the runner's `Rules`
    parent: Parent | None = None

    def with_aids(self, aids: Iterable[str], step: int) -> Self:
        """Returns the manifest with aids that apply from a step on, unless they did already."""
        new = {
            aid: step for aid in aids if aid not in self.aids or step < self.aid_steps.get(aid, 0)
        }
        if not new:
            return self
        steps = {aid: first for aid, first in (self.aid_steps | new).items() if first > 0}
        listed = tuple(dict.fromkeys((*self.aids, *new)))
        return self.model_copy(update={"aids": listed, "aid_steps": steps})

    def until(self, step: int) -> Self:
        """Returns the manifest without the aids that came after a step."""
        aids = tuple(aid for aid in self.aids if self.aid_steps.get(aid, 0) <= step)
        steps = {aid: first for aid, first in self.aid_steps.items() if aid in aids}
        return self.model_copy(update={"aids": aids, "aid_steps": steps})

    @property
    def caps(self) -> dict[str, Any]:
        """The limits of its rules on turns and dollars, where it has them."""
        caps = {key: self.rules.get(key) for key in ("max_turns", "budget")}
        return {key: cap for key, cap in caps.items() if cap not in (None, "unlimited")}

    @property
    def scoring(self) -> Scoring:
        """The milestones that each of its scores counts."""
        return Scoring.of(self.machine.game, self.counted, self.start.milestones)


class Reached(Record):
    """What an episode had spent when it reached a milestone."""

    steps: Natural
    frames: Natural
    seconds: Total
    cost_usd: Total


class EpisodeResult(Record):
    """How an episode ended. The policy's own counters, such as `input_tokens`, are extra keys.

    Attributes:
        seed: The episode's seed.
        success: Whether it reached the goal.
        milestones: The step at which each milestone was reached.
        score: The number of reached milestones that count.
        steps: Button presses and restores.
        frames: Emulated frames.
        end_reason: The env's `EndReason`, a cap such as `"budget"`, or `"error"`.
        seconds: Wall-clock time.
        turns: Decisions of a model or an agent.
        cost_usd: Dollars spent.
        restores: Rollbacks, rewinds and loads.
        aids: The help that the policy had.
        trajectory: A hash of the presses.
        error: The message, if the episode ended in an error.
    """

    model_config = ConfigDict(extra="allow")

    seed: int
    success: bool
    milestones: dict[str, Natural]
    score: Annotated[int, Field(ge=0, le=MAX_MILESTONES)]
    steps: Natural
    frames: Natural
    end_reason: str
    seconds: Total
    turns: Natural = 0
    cost_usd: Total = 0.0
    restores: Natural = 0
    reached: dict[str, Reached] = Field(default_factory=dict)
    aids: tuple[str, ...] = ()
    trajectory: str = ""
    error: str | None = None

    @model_validator(mode="after")
    def _check_further_keys(self) -> Self:
        shallow(self.model_extra or {})
        return self

    @property
    def resumable(self) -> bool:
        """Whether the episode goes on when its run is opened again."""
        return self.end_reason in ("error", "stopped")

    @property
    def totals(self) -> dict[str, float]:
        """Every amount that adds up over episodes."""
        own = ("steps", "frames", "seconds", "turns", "cost_usd", "restores")
        numbers = {k: v for k, v in (self.model_extra or {}).items() if isinstance(v, int | float)}
        more = {key: value for key, value in numbers.items() if abs(value) <= MAX_AMOUNT}
        return {key: getattr(self, key) for key in own} | more


def as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    """Returns values as JSON holds them: a path as text, any other object as `module:Class`."""
    return dict(json.loads(json.dumps(dict(values), default=_name, skipkeys=True)))


def _name(value: object) -> str:
    if isinstance(value, partial):
        return _name(value.func)
    kind: Any = value if isinstance(value, type | FunctionType) else type(value)
    return str(value) if isinstance(value, Path) else f"{kind.__module__}:{kind.__name__}"
