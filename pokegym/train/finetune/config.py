"""The config of a fine-tuning."""

import hashlib
import json
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from pokegym.config.validation import Amount, Count, StrictModel, Whole
from pokegym.config.yaml_files import yaml_text
from pokegym.errors import UsageError
from pokegym.evaluation.config import MAX_EPISODES
from pokegym.policies.llm.finetuned import KEPT_SETTINGS
from pokegym.policies.llm.settings import Settings
from pokegym.recording.seeds import MAX_ENVS, training_seed
from pokegym.tasks.table import find_id
from pokegym.train.sections import GUIDE, Fraction, Positive
from pokegym.wrappers.chain import listed
from pokegym.wrappers.make import check_keywords

CONFIG_FORMAT = 1
MAY_CHANGE = {"test_episodes", "test_turns", "device"}  # at a resume; they shape no learning

_BatchSize = Annotated[Count, Field(le=4096)]


class Lora(StrictModel):
    """The adapter, under PEFT's names."""

    r: Annotated[Count, Field(le=1024)] = 16
    lora_alpha: Count = 32
    target_modules: str | list[str] = "all-linear"


class Sft(StrictModel):
    """Supervised fine-tuning."""

    # The sources: "guide", folders of recorded runs, and files that `pokegym export` wrote.
    data: Annotated[tuple[str, ...], BeforeValidator(listed), Field(min_length=1)] = (GUIDE,)
    guide_episodes: Annotated[Count, Field(le=MAX_ENVS)] = 8
    starter: str | Whole | None = None  # the guide's
    noise: Fraction = 0.1  # the probability of a random option, so that the data covers mistakes
    max_rows: Count | None = None  # a random sample of the distinct ones
    epochs: Positive = 1
    learning_rate: Positive = 5e-4
    batch_size: _BatchSize = 8


class Grpo(StrictModel):
    """GRPO. A group is one turn, played several times from one snapshot."""

    updates: Count = 100
    groups: _BatchSize = 1  # in an update
    group_size: Annotated[_BatchSize, Field(ge=2)] = 8
    horizon: Annotated[Count, Field(le=1000)] = 1  # turns whose reward counts for the first
    gamma: Fraction = 0.9  # for each turn
    episode_turns: Count = 50  # after which the env that supplies the snapshots is reset
    invalid_penalty: Amount = 0.1
    learning_rate: Positive = 1e-4
    beta: Amount = 0  # the weight of the KL divergence from the model that it began with


class Finetuning(StrictModel):
    """The config of one fine-tuning."""

    format: Annotated[Count, Field(le=CONFIG_FORMAT)] = CONFIG_FORMAT
    env: str
    env_args: dict[str, Any] = Field(default_factory=dict)
    model: Annotated[str, Field(min_length=1)]  # a name on the Hugging Face Hub, or a folder
    policy_args: dict[str, Any] = Field(default_factory=dict)  # `head` defaults to "choice"
    name: str | None = None  # its row in a comparison
    seed: Whole = 0
    device: str | None = None  # by default a GPU, if there is one
    lora: Lora = Lora()
    sft: Sft | None = None
    grpo: Grpo | None = None
    test_episodes: Annotated[Whole, Field(le=MAX_EPISODES)] = 20
    test_turns: Count | None = None  # the limit of each

    @classmethod
    def with_defaults(cls, values: dict[str, Any], source: object = "") -> Self:
        """Checks values."""
        config = cls.checked(values, source)
        find_id(config.env)
        training_seed(config.seed)
        check_keywords(config.env_args)
        if not (config.sft or config.grpo):
            raise UsageError("Give a section sft, grpo or both. `sft: {}` takes every default.")
        if "view" in config.env_args:
            raise UsageError("The head decides the view. Leave out env_args.view.")
        if other := config.policy_args.keys() - KEPT_SETTINGS - {"template"}:
            raise UsageError.unknown("setting", min(other), sorted({*KEPT_SETTINGS, "template"}))
        config = config.model_copy(update={"policy_args": {"head": "choice"} | config.policy_args})
        config.settings()
        return config

    def settings(self, **changes: Any) -> Settings:
        """Returns those of the model's policy. No variable sets any, so the config is whole."""
        own = {"summaries": "plain", "device": self.device} | self.policy_args | changes
        return Settings.checked(own, "policy_args")

    @property
    def stages(self) -> list[str]:
        """The sections that it has, in order."""
        return [name for name in ("sft", "grpo") if getattr(self, name)]

    def recipe(self, template: str) -> str:
        """Returns a hash of all that shapes the learning but the seed, given the template's."""
        values = self.model_dump(mode="json", exclude={"format", "name", "seed", *MAY_CHANGE})
        values["policy_args"]["template"] = template
        return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:8]

    def to_yaml(self) -> str:
        """Returns the config as a file."""
        return yaml_text(self.model_dump(mode="json"))
