"""What an evaluation is asked to do, from flags or a YAML file."""

import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter

from pokegym import __version__
from pokegym.config.validation import Amount, Count, StrictModel, Whole
from pokegym.config.yaml_files import read_yaml, yaml_text
from pokegym.evaluation.tables import tell_apart
from pokegym.policies import Profile
from pokegym.recording.format.record import FORMAT_VERSION, check_format

MAX_EPISODES = 100_000
UNLIMITED = "unlimited"


def _budget(value: Any) -> Any:
    if isinstance(value, str) and value.lower() in (UNLIMITED, "none"):
        return UNLIMITED
    return value if value is None else _DOLLARS.validate_python(value)


_DOLLARS = TypeAdapter(Amount, config=ConfigDict(allow_inf_nan=False))
# `None` stands for the policy's default.
Budget = Annotated[float | Literal["unlimited"] | None, BeforeValidator(_budget)]


class Supervision(StrictModel):
    """Rolling back to the last milestone on a blackout or a stall.

    Attributes:
        rollbacks: Rollbacks to one milestone at most. With 0 the policy only gets the notes.
        stall_steps: Steps without progress that are a stall; by default the env's own limit.
    """

    rollbacks: Whole = 3
    stall_steps: Count | None = None


class Storage(StrictModel):
    """What a run keeps besides its log.

    Attributes:
        frames: Whether each step's picture is stored, so that the run can be seen without a ROM.
        checkpoint_seconds: CPU time between two checkpoints, which bounds the time of a seek.
        checkpoint_megabytes: The limit past which checkpoints are thinned. Those at milestones
            and on request stay.
    """

    frames: bool = False
    checkpoint_seconds: Amount = 1.5
    checkpoint_megabytes: Amount = 120


class Rules(StrictModel):
    """What the runner holds one episode to.

    Attributes:
        max_turns: Turns after which it ends as `max_turns`.
        budget: Dollars after which it ends as `budget`, or `"unlimited"`. By default the
            policy's `default_budget`.
        supervisor: How it is supervised, if it is.
        storage: What its run keeps.
    """

    max_turns: Count | None = None
    budget: Budget = None
    supervisor: Supervision | None = None
    storage: Storage = Storage()

    def for_policy(self, profile: Profile) -> Self:
        """Returns the rules with the policy's default budget, if they give none."""
        if self.budget is not None:
            return self
        return self.model_copy(update={"budget": profile.default_budget})

    @property
    def dollars(self) -> float:
        """The budget as a number, which is infinite if there is none."""
        return math.inf if self.budget is None or self.budget == "unlimited" else self.budget

    @property
    def aids(self) -> tuple[str, ...]:
        """The help that these rules give."""
        if self.supervisor is None:
            return ()
        return ("rollback",) if self.supervisor.rollbacks else ("supervisor notes",)


class PolicyEntry(StrictModel):
    """A policy in an evaluation.

    Attributes:
        policy: What `find_policy` takes.
        policy_args: Arguments of its constructor.
        name: Its row, if not its own name.
        env_args: Keywords of the env for this policy alone, such as its view.
    """

    policy: str
    policy_args: dict[str, Any] = Field(default_factory=dict)
    name: str | None = None
    env_args: dict[str, Any] = Field(default_factory=dict)


def _entrant(value: object) -> object:
    return {"policy": value} if isinstance(value, str) else value


def _supervision(value: object) -> object:
    return ({} if value else None) if isinstance(value, bool) else value


SupervisorSetting = Annotated[Supervision | None, BeforeValidator(_supervision)]  # or a switch


class Evaluation(StrictModel):
    """Policies on the same env, seeds and caps.

    Attributes:
        env: The id; by default that which the policy was trained on.
        seed: The first of the split's seeds.
        budget: Dollars for each policy, split evenly over its episodes, or `"unlimited"`. By
            default the policy's `default_budget`.
    """

    env: str | None = None
    env_args: dict[str, Any] = Field(default_factory=dict)
    policies: Annotated[
        list[Annotated[PolicyEntry, BeforeValidator(_entrant)]], Field(min_length=1)
    ]
    episodes: Annotated[Count, Field(le=MAX_EPISODES)] = 10
    seed: Whole = 0
    split: Literal["test", "validation"] = "test"
    max_steps: Count | None = None
    max_turns: Count | None = None
    budget: Budget = None
    supervisor: SupervisorSetting = None
    storage: Storage = Storage()

    @classmethod
    def read(cls, path: Path) -> Self:
        """Reads a YAML file. An unknown key is a slip, unless a newer pokegym saved the file."""
        values = read_yaml(path)
        check_format(values, FORMAT_VERSION, path)
        values.pop("format", None)
        saved_by = str(values.pop("pokegym", __version__))
        if _release(saved_by) > _release(__version__):
            values = cls.without_unknown_keys(values)
        return cls.checked(values, path)

    def to_yaml(self) -> str:
        """Returns the file that `read` takes."""
        head = {"format": FORMAT_VERSION, "pokegym": __version__}
        return yaml_text(head | self.model_dump(mode="json"))

    def label(self, entrant: PolicyEntry) -> str:
        """Returns what to call one of its policies, with the arguments that tell it from a twin."""
        name = entrant.name or entrant.policy
        twins = [e.policy_args | e.env_args for e in self.policies if (e.name or e.policy) == name]
        return tell_apart(name, entrant.policy_args | entrant.env_args, twins)

    def rules(self, profile: Profile) -> Rules:
        """Returns the rules of each of a policy's episodes."""
        total = profile.default_budget if self.budget is None else self.budget
        return Rules(
            max_turns=self.max_turns,
            budget=total if total is None or total == "unlimited" else total / self.episodes,
            supervisor=self.supervisor,
            storage=self.storage,
        )


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)[:3]]
