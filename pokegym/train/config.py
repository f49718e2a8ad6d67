"""The config of a training."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from pokegym.config.validation import Count, Whole
from pokegym.config.yaml_files import yaml_text
from pokegym.emulators import Console
from pokegym.emulators.cores import full_core
from pokegym.envs.components import has_own_parts
from pokegym.errors import UsageError
from pokegym.evaluation.config import MAX_EPISODES
from pokegym.policies.network.shape import MAX_HASH_SIZE, SCREEN
from pokegym.recording.seeds import MAX_ENVS, training_seed
from pokegym.tasks.table import Task, find_id, own_task
from pokegym.train.checks import check_combination
from pokegym.train.curriculum import REACHED, CurriculumStarts
from pokegym.train.exploration.curriculum import BackwardCurriculum
from pokegym.train.imitation.expert import ExpertActions
from pokegym.train.sections import (
    Curriculum,
    Exploration,
    Imitation,
    PolicyKwargs,
    Positive,
    Ppo,
    Ray,
    Validation,
)
from pokegym.wrappers.chain import Chain, Spec, Specs, Wrap, listed
from pokegym.wrappers.make import check_keywords
from pokegym.wrappers.observations import as_boxes

CONFIG_FORMAT = 1

# Keys that do not shape the learning, and those that release 1.0 lacked.
_NOT_IN_RECIPE = {
    "format",
    "name",
    "seed",
    "ray",
    "test_episodes",
    "blind_replay",
    "device",
    "wandb",
}
_LATER_KEYS = {
    "": (
        *("scale_inputs", "actions", "wrappers", "training_wrappers", "frame_stack", "network"),
        *("features_extractor", "policy_kwargs", "optimizer", "normalize_rewards", "rllib"),
        *("exploration", "other_envs", "hash_size", "overlap"),
    ),
    "ppo": ("clip_range_vf", "normalize_advantage", "max_grad_norm", "target_kl"),
    "curriculum": ("prioritize_failures",),
    "exploration": ("detours",),
    "imitation": ("starter", "patience", "prioritize", "packed", "dataset_gib"),
}
_IN_SHAPE = "width", "bins", "recurrent", "features_extractor", "network", "hash_size"
_STEPS = {"LeaveHouse": 40_000, "": 1_000_000, "Champion": 1_000_000}  # by task
_OTHER_STEPS = 500_000
_VALIDATE_EVERY, _VALIDATE_STALLS = 20_000, 50  # steps at least, and times the task's stall limit


class Training(Chain):
    """The config of one training."""

    format: Annotated[Count, Field(le=CONFIG_FORMAT)] = CONFIG_FORMAT
    env: str
    other_envs: Annotated[tuple[str, ...], BeforeValidator(listed)] = ()  # to learn as well
    task: str | None = None  # the user's own `Task` as `module:Name`, in place of the id's
    env_args: dict[str, Any] = Field(default_factory=dict)  # `obs_type` defaults to "ram"
    name: str | None = None  # its row in a comparison; defaults to the algorithm
    backend: Literal["sb3", "rllib"] = "sb3"
    algorithm: Literal["ppo", "masked-ppo", "recurrent-ppo", "masked-recurrent-ppo"] = "ppo"
    steps: Count  # imitation's and exploration's included, rounded up to whole rollouts
    minutes: Positive | None = None  # a limit, validation included
    num_envs: Annotated[Count, Field(le=MAX_ENVS)] = 16
    seed: Whole = 0
    width: Annotated[Count, Field(le=4096)] = 128  # units in each hidden layer
    bins: Annotated[Whole, Field(le=64)] = 0  # of the piecewise-linear encoding
    hash_size: Annotated[Whole, Field(le=MAX_HASH_SIZE)] = 0  # rows of hashed embeddings
    scale_inputs: bool = True  # whether each observation part is scaled by its space's bounds
    training_wrappers: Specs = ()  # which validation and the test go without
    features_extractor: Spec | None = None  # in place of the built-in encoder
    network: Spec | None = None  # in place of the whole network
    policy_kwargs: PolicyKwargs = PolicyKwargs()
    optimizer: Spec | None = None  # in place of Adam
    normalize_rewards: bool = True
    device: Literal["auto", "cpu", "cuda"] = "auto"
    ppo: Ppo = Ppo()
    overlap: bool = False  # whether the network learns from one rollout while it plays the next
    rllib: dict[str, Any] = Field(default_factory=dict)  # for `PPOConfig.training`
    validation: Validation = Validation()
    curriculum: Curriculum | None = None
    imitation: Imitation | None = None
    exploration: Exploration | None = None
    ray: Ray = Ray()
    test_episodes: Annotated[Whole, Field(le=MAX_EPISODES)] = 50  # for the final score
    blind_replay: bool = False  # also score the open-loop baseline
    wandb: Annotated[str, Field(pattern=r"^([^/]+/)?[^/]+$")] | None = None  # ENTITY/PROJECT

    @classmethod
    def with_defaults(cls, values: dict[str, Any], source: object = "") -> Self:
        """Checks values, filling in those that depend on the task."""
        task = find_id(values["env"])[1].name if isinstance(values.get("env"), str) else ""
        steps = _OTHER_STEPS if values.get("task") else _STEPS.get(task, _OTHER_STEPS)
        config = cls.checked({"steps": steps, **values}, source)
        training_seed(config.seed)
        for each in config.other_envs:
            find_id(each)
        if "task" in config.env_args:
            raise UsageError("Unknown keyword 'task'. Give yours as --set task=module:Name")
        check_keywords(config.all_env_args)
        check_combination(config)
        return config.model_copy(update={"env_args": {"obs_type": "ram", **config.env_args}})

    def find_task(self) -> Task:
        """Returns the user's own task, or else the id's."""
        return own_task(self.task) if self.task else find_id(self.env)[1]

    @property
    def all_env_args(self) -> dict[str, Any]:
        """`env_args` over the user's task, spelt out so that a run needs no module for it."""
        return (self.find_task().env_args() if self.task else {}) | self.env_args

    @property
    def chain(self) -> Chain:
        """The wrappers that its policy plays under."""
        return Chain(**{key: getattr(self, key) for key in Chain.model_fields})

    def env_wrappers(self, *, training: bool) -> list[Wrap]:
        """Returns the wrappers of each env that it learns from, or else of any other."""
        wraps = self.wraps(self.training_wrappers if training else ())
        if wraps or has_own_parts(self.all_env_args.get("observations")):
            wraps.append(as_boxes)
        if training and self.curriculum:
            wraps.insert(0, partial(CurriculumStarts, **dict(self.curriculum)))
        if training and self.exploration:
            wraps.insert(
                0, partial(BackwardCurriculum, settings=self.exploration, gamma=self.ppo.gamma)
            )
        if training and self.imitation and self.imitation.steps:
            starter, patience = self.imitation.starter, self.imitation.patience
            starter = self.all_env_args.get("starter") if starter is None else starter
            wraps.append(partial(ExpertActions, starter=starter, patience=patience))
        return wraps

    @property
    def shape_settings(self) -> dict[str, Any]:
        """The part of the network's shape that the env's spaces do not give."""
        after, layers = self.policy_kwargs, self.policy_kwargs.net_arch
        return {
            **{key: getattr(self, key) for key in _IN_SHAPE},
            **({} if self.scale_inputs else {"bounds": {}, "images": [SCREEN]}),
            "actor_layers": layers and layers.pi,
            "critic_layers": layers and layers.vf,
            "activation": after.activation_fn,
            "lstm_width": after.lstm_hidden_size,
            "lstm_layers": after.n_lstm_layers,
        }

    @property
    def aids(self) -> tuple[str, ...]:
        """What the network learns from, besides its play from the task's start."""
        aids = self.imitation.aids if self.imitation else ()
        aids += ("exploration with restores",) * bool(self.exploration)
        aids += ("training wrappers",) * bool(self.training_wrappers)  # which may choose starts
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
        prefix = "imitation + " * bool(self.imitation) + "exploration + " * bool(self.exploration)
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
        values = self.model_dump(mode="json", exclude=_NOT_IN_RECIPE)
        changed = self.model_dump(exclude_defaults=True)
        for section, keys in _LATER_KEYS.items():
            own, given = (
                each.get(section) or {} if section else each for each in (values, changed)
            )
            for key in set(keys) - given.keys():
                own.pop(key, None)
        if any(fingerprints):
            values["fingerprints"] = list(fingerprints)
        values["env_args"].pop("rom", None)
        if values["env_args"].get("core") in map(full_core, Console):  # release 1.0's defaults
            del values["env_args"]["core"]
        return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:8]

    @property
    def masked(self) -> bool:
        """Whether the network acts under the env's action masks."""
        return "masked" in self.algorithm

    @property
    def recurrent(self) -> bool:
        """Whether the network has an LSTM."""
        return "recurrent" in self.algorithm

    @property
    def validate_every(self) -> int:
        """Steps of training between two validations."""
        by_task = _VALIDATE_STALLS * (self.find_task().stall_steps or 0)
        return self.validation.every or max(_VALIDATE_EVERY, by_task)

    def to_yaml(self) -> str:
        """Returns the config as a file."""
        values = self.model_dump(mode="json")
        return yaml_text({key: values[key] for key in ("format", "env")} | values)
