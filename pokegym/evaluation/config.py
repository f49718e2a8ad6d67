"""The config of an evaluation."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from pokegym import __version__
from pokegym.config.record import FORMAT_VERSION, check_format
from pokegym.config.validation import Count, StrictModel, Whole
from pokegym.config.yaml_files import read_yaml, yaml_text
from pokegym.evaluation.tables import distinct_name
from pokegym.policies import Profile
from pokegym.recording.rules import Budget, Rules, Storage, SupervisorSetting

MAX_EPISODES = 100_000


class PolicyEntry(StrictModel):
    """A policy in an evaluation, by a name and arguments that `find_policy` takes."""

    policy: str
    policy_args: dict[str, Any] = Field(default_factory=dict)
    name: str | None = None  # in reports, if not the policy's own
    env_args: dict[str, Any] = Field(default_factory=dict)  # for this policy alone


def _policy_entry(value: object) -> object:
    return {"policy": value} if isinstance(value, str) else value


class Evaluation(StrictModel):
    """Policies on the same env, seeds and caps."""

    env: str | None = None  # defaults to the id that the policy was trained on
    env_args: dict[str, Any] = Field(default_factory=dict)
    policies: Annotated[
        list[Annotated[PolicyEntry, BeforeValidator(_policy_entry)]], Field(min_length=1)
    ]
    episodes: Annotated[Count, Field(le=MAX_EPISODES)] = 10
    seed: Whole = 0  # the first of the split's seeds
    split: Literal["test", "validation"] = "test"
    max_steps: Count | None = None
    max_turns: Count | None = None
    budget: Budget = None  # for each policy, split evenly over its episodes
    supervisor: SupervisorSetting = None
    storage: Storage = Storage()

    @classmethod
    def read(cls, path: Path) -> Self:
        """Reads a YAML file. An unknown key is a typo, unless a newer pokegym saved the file."""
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

    def label(self, entry: PolicyEntry) -> str:
        """Returns a policy's label, with the arguments that set it apart from its namesakes."""
        name = entry.name or entry.policy
        namesakes = [
            e.policy_args | e.env_args for e in self.policies if (e.name or e.policy) == name
        ]
        return distinct_name(name, entry.policy_args | entry.env_args, namesakes)

    def rules(self, profile: Profile) -> Rules:
        """Returns the rules of each of a policy's episodes."""
        shared = {key: getattr(self, key) for key in Rules.model_fields}
        return Rules(**shared).split(profile, self.episodes)


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)[:3]]
