"""The sections of a training's config."""

from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field

from pokegym.config.validation import Amount, Count, StrictModel, Whole
from pokegym.policies.network.shape import Activation, Layers, Width
from pokegym.recording.seeds import MAX_ENVS
from pokegym.train.curriculum import MILESTONES, REACHED
from pokegym.train.schedule import Scheduled, check_setting, scheduled, value_at
from pokegym.wrappers.chain import listed

Fraction = Annotated[Amount, Field(le=1)]
Positive = Annotated[Amount, Field(gt=0)]
Weight = Annotated[Scheduled, scheduled(Amount)]

GUIDE = "guide"  # among what imitation clones


class Ppo(StrictModel):
    """PPO's hyperparameters, under SB3's names. `n_steps` are those of one env in a rollout."""

    learning_rate: Weight = 1e-3
    n_steps: Annotated[Count, Field(ge=2)] = 64
    batch_size: Annotated[Count, Field(ge=2)] = 256
    n_epochs: Count = 4
    gamma: Fraction = 0.98
    gae_lambda: Fraction = 0.9
    clip_range: Annotated[Scheduled, scheduled(Positive)] = 0.2
    ent_coef: Weight = 0.01
    vf_coef: Amount = 0.5
    clip_range_vf: Positive | None = None
    normalize_advantage: bool = True
    max_grad_norm: Positive = 0.5
    target_kl: Positive | None = None

    def at(self, steps: int) -> dict[str, Any]:
        """Returns the values after so many steps."""
        return {k: value_at(v, steps) if isinstance(v, dict) else v for k, v in self}


class NetArch(StrictModel):
    """The hidden layers of the actor and of the critic."""

    pi: Layers
    vf: Layers


def _net_arch(value: object) -> object:
    return {"pi": value, "vf": value} if isinstance(value, list | tuple) else value


def _activation(value: object) -> object:
    """Takes `tanh` and `torch.nn:Tanh` for `Tanh`."""
    word = str(value).rpartition(":")[2].replace("_", "").lower()
    return next((name for name in get_args(Activation) if name.lower() == word), value)


class PolicyKwargs(StrictModel):
    """The network after its encoder, under the names of SB3's `policy_kwargs`."""

    net_arch: Annotated[NetArch | None, BeforeValidator(_net_arch)] = None  # one layer of `width`
    activation_fn: Annotated[Activation, BeforeValidator(_activation)] = "ReLU"
    ortho_init: bool = True
    share_features_extractor: bool = True
    lstm_hidden_size: Width | None = None
    n_lstm_layers: Annotated[Count, Field(le=8)] = 1
    shared_lstm: bool = True
    enable_critic_lstm: bool = False


class Validation(StrictModel):
    """Choosing the best network, on seeds that neither training nor the test uses.

    A validation comes early when the latest training episodes reach `stop_at`.
    """

    every: Count | None = None  # steps between two; by default more for longer tasks
    episodes: Annotated[Count, Field(le=MAX_ENVS)] = 20
    stop_at: Fraction | None = None  # the success rate that ends the training


def _starts(value: object) -> object:
    is_list = isinstance(value, list) and value and all(isinstance(each, str) for each in value)
    if isinstance(value, dict) and value:
        return {str(start): check_setting(Amount, weight) for start, weight in value.items()}
    if not is_list and value not in (MILESTONES, REACHED):
        raise ValueError(
            f"it should be {MILESTONES}, {REACHED}, or starts, with weights or without"
        )
    return value


class Curriculum(StrictModel):
    """Where training episodes start. Validation and test use the task's own start."""

    starts: Annotated[str | list[str] | dict[str, Scheduled], BeforeValidator(_starts)]
    own_start: Annotated[Scheduled, scheduled(Fraction)] = 0.25
    prioritize_failures: bool = False


class Imitation(StrictModel):
    """Behaviour cloning and DAgger before PPO."""

    # The sources of demonstrations: "guide", and folders of recorded runs.
    clone: Annotated[tuple[str, ...], BeforeValidator(listed), Field(min_length=1)] = (GUIDE,)
    guide_steps: Count = 30_000  # of demonstrations to collect from the guide
    epochs: Count = 8  # of behaviour cloning
    dagger_steps: Whole = 0  # with the guide as the expert
    replays: Count = 12  # samples drawn from the dataset for each DAgger step
    noise: Fraction = 0.05  # probability of a random action in DAgger, to cover mistakes
    learning_rate: Positive = 2e-3
    batch_size: Annotated[Count, Field(le=65_536)] = 256
    anchor: Amount = 1.0  # the weight of the cloning loss in PPO's updates
    starter: str | Whole | None = None  # the guide's; by default, that of `env_args`
    patience: Count | None = None  # mistakes without progress, after which the guide takes over
    prioritize: bool = False  # whether samples are drawn by the network's latest error on them
    packed: bool = False  # whether the dataset keeps a bit for a flag and a byte for a fraction
    dataset_gib: Annotated[Positive, Field(le=1024)] = 2.0  # the most memory that the dataset takes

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


class Exploration(StrictModel):
    """Go-Explore before PPO. `backward_steps` and the steps of a schedule count from its end."""

    steps: Count | None = None  # at most; by default half of the training's
    backward_steps: Count = 200_000  # over which the earliest start moves to the route's beginning
    own_start: Annotated[Scheduled, scheduled(Fraction)] = 0.1
    episode_steps: Count = 512  # at most, of an episode that begins along the route
    route_reward: Amount = 0.05  # for each move along the route
    detours: bool = True  # whether the route passes the tiles where the search gained something


class Ray(StrictModel):
    """Where RLlib, and the test episodes, run."""

    address: str | None = None  # of an existing cluster; without it, RLlib starts a local Ray
    env_runners: Count | None = None  # defaults to as many as there are CPUs for
