"""The config of a training."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, Literal, Self

import gymnasium as gym
from pydantic import BeforeValidator, Field

from pokegym.config.validation import Amount, Count, StrictModel, Whole
from pokegym.config.yaml_files import yaml_text
from pokegym.emulators import Console
from pokegym.emulators.cores import full_core
from pokegym.errors import UsageError
from pokegym.evaluation.config import MAX_EPISODES
from pokegym.recording.seeds import MAX_ENVS, training_seed
from pokegym.tasks.named_starts import check_starter
from pokegym.tasks.table import Task, find_id, own_task
from pokegym.train.curriculum import MILESTONES, REACHED, CurriculumStarts
from pokegym.train.imitation.expert import ExpertActions
from pokegym.wrappers.make import check_keywords

Fraction = Annotated[Amount, Field(le=1)]

CONFIG_FORMAT = 1
GUIDE = "guide"  # among what imitation clones

_STEPS = {"LeaveHouse": 40_000, "": 1_000_000, "Champion": 1_000_000}  # by task
_OTHER_STEPS = 500_000
_VALIDATE_EVERY, _VALIDATE_STALLS = 20_000, 50  # steps at least, and times the task's stall limit


class Ppo(StrictModel):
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


class Validation(StrictModel):
    """Choosing the best network, on seeds that neither training nor the test uses.

    A validation comes early when the latest training episodes reach `stop_at`.
    """

    every: Count | None = None  # steps between two; by default more for longer tasks
    episodes: Annotated[Count, Field(le=MAX_ENVS)] = 20
    stop_at: Fraction | None = None  # the success rate that ends the training


def _starts(value: object) -> object:
    is_list = isinstance(value, list) and value and all(isinstance(each, str) for each in value)
    if not is_list and value not in (MILESTONES, REACHED):
        raise ValueError(f"it should be {MILESTONES}, {REACHED}, or a list of starts")
    return value


class Curriculum(StrictModel):
    """Where training episodes start. Validation and test use the task's own start."""

    starts: Annotated[str | list[str], BeforeValidator(_starts)]
    own_start: Fraction = 0.25


def _sources(value: object) -> object:
    return [value] if isinstance(value, str) else value


class Imitation(StrictModel):
    """Behaviour cloning and DAgger before PPO."""

    # The sources of demonstrations: "guide", and folders of recorded runs.
    clone: Annotated[tuple[str, ...], BeforeValidator(_sources), Field(min_length=1)] = (GUIDE,)
    guide_steps: Count = 30_000  # of demonstrations to collect from the guide
    epochs: Count = 8  # of behaviour cloning
    dagger_steps: Whole = 0  # with the guide as the expert
    replays: Count = 12  # samples drawn from the dataset for each DAgger step
    noise: Fraction = 0.05  # probability of a random action in DAgger, to cover mistakes
    learning_rate: Annotated[Amount, Field(gt=0)] = 2e-3
    batch_size: Annotated[Count, Field(le=65_536)] = 256
    anchor: Amount = 1.0  # the weight of the cloning loss in PPO's updates

    @property
    def clones_guide(self) -> bool:
        """Whether the guide's play is among what is cloned."""
        return GUIDE in self.clone

    @property
    def folders(self) -> list[str]:
        """The folders with recorded runs."""
        return [source for source in self.clone if source != GUIDE]

    @property
    def steps(self) -> int:
        """The env steps of imitation, each labelled by the guide."""
        return self.guide_steps * self.clones_guide + self.dagger_steps

    @property
    def aids(self) -> tuple[str, ...]:
        """What the network learns from."""
        used = {
            "guide's demonstrations": self.clones_guide,
            "recorded demonstrations": self.folders,
            "guide's corrections": self.dagger_steps,
        }
        return tuple(filter(used.get, used))


class Ray(StrictModel):
    """Where RLlib, and the test episodes, run."""

    address: str | None = None  # of an existing cluster; without it, RLlib starts a local Ray
    env_runners: Count | None = None  # defaults to as many as there are CPUs for


class Training(StrictModel):
    """The config of one training."""

    format: Annotated[Count, Field(le=CONFIG_FORMAT)] = CONFIG_FORMAT
    env: str
    task: str | None = None  # the user's own `Task` as `module:Name`, in place of the id's
    env_args: dict[str, Any] = Field(default_factory=dict)  # `obs_type` defaults to "ram"
    name: str | None = None  # its row in a comparison; defaults to the algorithm
    backend: Literal["sb3", "rllib"] = "sb3"
    algorithm: Literal["ppo", "masked-ppo", "recurrent-ppo"] = "ppo"
    steps: Count  # imitation's included, rounded up to whole rollouts
    minutes: Annotated[Amount, Field(gt=0)] | None = None  # a limit, validation included
    num_envs: Annotated[Count, Field(le=MAX_ENVS)] = 16
    seed: Whole = 0
    width: Annotated[Count, Field(le=4096)] = 128  # units in each hidden layer
    bins: Annotated[Whole, Field(le=64)] = 0  # of the piecewise-linear encoding
    scale_inputs: bool = True  # whether each observation part is scaled by its space's bounds
    ppo: Ppo = Ppo()
    validation: Validation = Validation()
    curriculum: Curriculum | None = None
    imitation: Imitation | None = None
    ray: Ray = Ray()
    test_episodes: Annotated[Whole, Field(le=MAX_EPISODES)] = 50  # for the final score
    blind_replay: bool = False  # also score the open-loop baseline

    @classmethod
    def with_defaults(cls, values: dict[str, Any], source: object = "") -> Self:
        """Checks values, filling in those that depend on the task."""
        task = find_id(values["env"])[1].name if isinstance(values.get("env"), str) else ""
        steps = _OTHER_STEPS if values.get("task") else _STEPS.get(task, _OTHER_STEPS)
        config = cls.checked({"steps": steps, **values}, source)
        training_seed(config.seed)
        if "task" in config.env_args:
            raise UsageError("Unknown keyword 'task'. Give yours as --set task=module:Name")
        check_keywords(config.all_env_args)
        if config.num_envs % (config.ray.env_runners or 1):
            raise UsageError(f"ray.env_runners must divide num_envs, which is {config.num_envs}.")
        if config.imitation:
            _check_imitation(config, config.imitation)
        return config.model_copy(update={"env_args": {"obs_type": "ram", **config.env_args}})

    def check_in_effect(self) -> None:
        """Rejects a setting that the others would make pointless."""
        plan, curriculum = self.imitation or Imitation(), self.curriculum
        pointless = {
            "ray.env_runners needs backend rllib.": self.ray.env_runners and self.backend == "sb3",
            "bins needs obs_type ram or both.": (
                self.bins and self.env_args.get("obs_type") == "screen"
            ),
            "curriculum.own_start must be below 1, or no episode would begin elsewhere.": (
                curriculum and curriculum.own_start == 1
            ),
            "imitation.guide_steps needs guide in imitation.clone.": (
                not plan.clones_guide and plan.guide_steps != Imitation().guide_steps
            ),
        }
        if message := next(filter(pointless.get, pointless), None):
            raise UsageError(message)
        starter = self.all_env_args.get("starter")
        if starter is not None and not (self.imitation and self.imitation.steps):  # the guide's
            with gym.make(self.env, **self.all_env_args) as env:
                find = env.get_wrapper_attr
                later = CurriculumStarts(env, **dict(curriculum)).named_starts if curriculum else ()
                check_starter(find("session").game, starter, find("start").name, *later)

    def find_task(self) -> Task:
        """Returns the user's own task, or else the id's."""
        return own_task(self.task) if self.task else find_id(self.env)[1]

    @property
    def all_env_args(self) -> dict[str, Any]:
        """`env_args` over the user's task, spelt out so that a run needs no module for it."""
        return (self.find_task().env_args() if self.task else {}) | self.env_args

    @property
    def env_wrappers(self) -> list[Callable[[Any], Any]]:
        """The wrappers of each training env."""
        wrappers: list[Callable[[Any], Any]] = []
        if self.curriculum:
            wrappers.append(partial(CurriculumStarts, **dict(self.curriculum)))
        if self.imitation and self.imitation.steps:
            wrappers.append(partial(ExpertActions, starter=self.all_env_args.get("starter")))
        return wrappers

    @property
    def network(self) -> dict[str, Any]:
        """The part of the network's shape that the env's spaces do not give."""
        unscaled: dict[str, Any] = {} if self.scale_inputs else {"bounds": {}}
        return {"width": self.width, "bins": self.bins, "recurrent": self.recurrent} | unscaled

    @property
    def aids(self) -> tuple[str, ...]:
        """What the network learns from, besides its play from the task's start."""
        aids = self.imitation.aids if self.imitation else ()
        if self.curriculum is None:
            return aids
        return *aids, f"curriculum of {'own snapshots' if self.collects else 'given starts'}"

    @property
    def collects(self) -> bool:
        """Whether episodes begin at snapshots that the envs have reached."""
        return self.curriculum is not None and self.curriculum.starts == REACHED

    @property
    def method(self) -> str:
        """The policy's name."""
        if self.imitation and self.imitation.steps == self.steps:
            return self.imitation_method
        prefix = "imitation + " * bool(self.imitation)
        return self.name or prefix + self.algorithm + " (RLlib)" * (self.backend == "rllib")

    @property
    def imitation_method(self) -> str:
        """The name of the policy that imitation gives before PPO."""
        return f"{self.name} (imitation alone)" if self.name else "imitation"

    def recipe(self, fingerprints: Sequence[str] = ()) -> str:
        """Returns a short hash of all that shapes the learning, apart from the seed.

        Published reports hold it, so a key that is added later must stay out of it at its default.
        `fingerprints` has one for each version of the user's code and files that it trained with.
        """
        aside = {"format", "name", "seed", "ray", "test_episodes", "blind_replay"}
        values = self.model_dump(mode="json", exclude=aside)
        if self.scale_inputs:
            del values["scale_inputs"]
        if any(fingerprints):
            values["fingerprints"] = list(fingerprints)
        values["env_args"].pop("rom", None)
        if values["env_args"].get("core") in map(full_core, Console):  # release 1.0's defaults
            del values["env_args"]["core"]
        return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:8]

    @property
    def masked(self) -> bool:
        """Whether the network acts under the env's action masks."""
        return self.algorithm == "masked-ppo"

    @property
    def recurrent(self) -> bool:
        """Whether the network has an LSTM."""
        return self.algorithm == "recurrent-ppo"

    @property
    def validate_every(self) -> int:
        """Steps of training between two validations."""
        by_task = _VALIDATE_STALLS * (self.find_task().stall_steps or 0)
        return self.validation.every or max(_VALIDATE_EVERY, by_task)

    def to_yaml(self) -> str:
        """Returns the config as a file."""
        return yaml_text(self.model_dump(mode="json"))


def _check_imitation(config: Training, plan: Imitation) -> None:
    if config.backend != "sb3":
        raise UsageError("imitation needs backend sb3.")
    if config.recurrent:
        raise UsageError("imitation needs algorithm ppo or masked-ppo; its dataset is unordered.")
    if (view := config.all_env_args.get("view", "buttons")) != "buttons":
        raise UsageError(f"imitation learns buttons, so env_args.view cannot be {view}.")
    if plan.steps > config.steps:
        raise UsageError(f"steps must be at least the {plan.steps:,} that imitation plays.")
