"""What a training run is asked to do."""

from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field

from pokegym.runs.config import Amount, Count, Settings, Whole
from pokegym.runs.seeds import MAX_ENVS
from pokegym.tasks.table import find_id

Fraction = Annotated[Amount, Field(le=1)]

_STEPS = {"LeaveHouse": 80_000, "": 1_000_000, "Champion": 1_000_000}  # by task
_OTHER_STEPS = 500_000
_VALIDATE_EVERY, _VALIDATE_STALLS = 20_000, 50  # steps at least, and times the task's stall limit


class Ppo(Settings):
    """PPO's hyperparameters, under SB3's names. `n_steps` are those of one env in a rollout."""

    learning_rate: Annotated[Amount, Field(gt=0)] = 1e-3
    n_steps: Annotated[Count, Field(ge=2)] = 64
    batch_size: Annotated[Count, Field(ge=2)] = 256
    n_epochs: Count = 4
    gamma: Fraction = 0.98
    gae_lambda: Fraction = 0.9
    clip_range: Annotated[Amount, Field(gt=0)] = 0.2
    ent_coef: Amount = 0.01
    vf_coef: Amount = 0.5


class Validation(Settings):
    """Choosing the best network, on seeds that neither training nor the test uses.

    Attributes:
        every: Steps of training between two validations; by default more for longer tasks.
        episodes: Episodes in each.
        stop_at: A rate of success that ends the training early.
    """

    every: Count | None = None
    episodes: Annotated[Count, Field(le=MAX_ENVS)] = 20
    stop_at: Fraction | None = None


class Training(Settings):
    """A training run.

    Attributes:
        env: The id.
        env_args: Its keywords; `obs_type` is `"ram"` unless they say otherwise.
        algorithm: PPO, PPO under the env's action masks, or PPO with an LSTM.
        steps: Steps to train for, rounded up to whole rollouts.
        num_envs: Envs that play at once.
        seed: The training seed.
        width: Units in each of the network's hidden layers.
        test_episodes: Episodes in which the best network, and random play, are scored at the end.
    """

    env: str
    env_args: dict[str, Any] = Field(default_factory=dict)
    algorithm: Literal["ppo", "masked-ppo", "recurrent-ppo"] = "ppo"
    steps: Count
    num_envs: Annotated[Count, Field(le=MAX_ENVS)] = 16
    seed: Whole = 0
    width: Annotated[Count, Field(le=4096)] = 128
    ppo: Ppo = Ppo()
    validation: Validation = Validation()
    test_episodes: Whole = 50

    @classmethod
    def with_defaults(cls, values: dict[str, Any], source: object = "") -> Self:
        """Checks values, filling in those that depend on the task."""
        task = find_id(values["env"])[1].name if isinstance(values.get("env"), str) else ""
        config = cls.checked({"steps": _STEPS.get(task, _OTHER_STEPS), **values}, source)
        return config.model_copy(update={"env_args": {"obs_type": "ram", **config.env_args}})

    @property
    def validate_every(self) -> int:
        """Steps of training between two validations."""
        by_task = _VALIDATE_STALLS * find_id(self.env)[1].stall_steps
        return self.validation.every or max(_VALIDATE_EVERY, by_task)

    def to_yaml(self) -> str:
        """Returns the run's config file."""
        return yaml.safe_dump(self.model_dump(mode="json"), sort_keys=False)
