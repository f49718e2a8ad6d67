"""Our network as a Stable-Baselines3 model, and back."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import gymnasium as gym
import torch
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv, VecNormalize, VecTransposeImage

from pokegym.policies.network.model import Encoder, Network, Shape
from pokegym.recording.seeds import resumed_seed, training_seed
from pokegym.train.config import Training
from pokegym.train.metrics import Curves
from pokegym.train.storage.checkpoint import Notes, TrainingState, load_checkpoint, save_checkpoint
from pokegym.vector.env import PokemonVectorEnv
from pokegym.vector.sb3 import SB3VecEnv

_ALGORITHMS: dict[str, Any] = {"ppo": PPO, "masked-ppo": MaskablePPO, "recurrent-ppo": RecurrentPPO}


class _FeaturesExtractor(BaseFeaturesExtractor):
    def __init__(self, observation_space: gym.Space[Any], shape: Shape) -> None:
        super().__init__(observation_space, shape.width)
        self.encoder = Encoder(shape)

    def forward(self, observation: dict[str, torch.Tensor]) -> torch.Tensor:
        return self.encoder.forward(observation)


class _RolloutCallback(BaseCallback):
    def __init__(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        super().__init__()
        self._curves, self._should_continue = curves, on_step

    def _on_rollout_start(self) -> None:
        self._curves.begin_rollout(self.model.num_timesteps)

    def _on_step(self) -> bool:
        for index, info in enumerate(self.locals["infos"]):
            self._curves.add_step(index, info, self.locals["dones"][index])
        return self._should_continue()

    def _on_rollout_end(self) -> None:
        self._curves.end_rollout(self.model.num_timesteps)


class Sb3Learner:
    """An SB3 model over a vector env, with rewards scaled by `VecNormalize`."""

    def __init__(self, config: Training, envs: PokemonVectorEnv) -> None:
        self._envs = envs
        spaces = envs.single_observation_space, envs.single_action_space
        self._shape = shape = Shape.of(*spaces, **config.network)
        self._scaler = VecNormalize(SB3VecEnv(envs), norm_obs=False, gamma=config.ppo.gamma)
        # Or SB3 would reorder the axes of any part that looks like an image, in training alone.
        self.model = _model(config, VecTransposeImage(self._scaler, skip=True), shape)
        # A randomly initialised critic drowns the small reward for a new tile in noise.
        torch.nn.init.zeros_(self.model.policy.value_net.weight)
        self._scaler.seed(training_seed(config.seed))  # SB3 gave them test seeds

    @property
    def steps(self) -> int:
        return int(self.model.num_timesteps)

    @property
    def stage(self) -> str:
        return "ppo"

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        self.model.set_logger(curves.logger)
        self.model.learn(
            1, _RolloutCallback(curves, on_step), log_interval=None, reset_num_timesteps=False
        )

    def call_envs(self, method: str, *arguments: Any) -> Sequence[Any]:
        return self._envs.call(method, *arguments)

    def network(self) -> Network:
        return self._as_network(live=False).eval()

    def live_network(self) -> Network:
        """Returns a network whose weights are the model's own, so that both learn as one."""
        return self._as_network(live=True).to(self.model.device)

    def save(self, path: Path, notes: Notes) -> None:
        policy, spread = self.model.policy, self._scaler.ret_rms
        returns = float(spread.mean), float(spread.var), float(spread.count)
        rest = TrainingState(steps=self.steps, returns=returns, notes=notes)
        save_checkpoint(path, policy, policy.optimizer, rest)

    def load(self, path: Path) -> Notes:
        policy, spread = self.model.policy, cast(Any, self._scaler.ret_rms)
        saved = load_checkpoint(path, policy, policy.optimizer)
        spread.mean, spread.var, spread.count = saved.returns
        self.model.num_timesteps = saved.steps
        self._scaler.seed(resumed_seed(self.model.seed or 0, self.steps))
        return saved.notes

    def _as_network(self, live: bool) -> Network:
        with torch.random.fork_rng([]):  # its first weights must not use up the learner's numbers
            network = Network(self._shape)
        policy = self.model.policy
        sources = [
            (network.encoder, policy.features_extractor.encoder),
            (network.actor[0], policy.mlp_extractor.policy_net[0]),
            (network.actor[2], policy.action_net),
            (network.critic[0], policy.mlp_extractor.value_net[0]),
            (network.critic[2], policy.value_net),
        ]
        if network.lstm is not None:
            sources.append((network.lstm, policy.lstm_actor))
        for ours, theirs in sources:
            ours.load_state_dict(theirs.state_dict(keep_vars=live), assign=live)
        return network


def _model(config: Training, envs: VecEnv, shape: Shape) -> Any:
    memory = {"lstm_hidden_size": shape.width, "shared_lstm": True, "enable_critic_lstm": False}
    with warnings.catch_warnings():  # a last, smaller batch does no harm
        warnings.filterwarnings("ignore", "You have specified a mini-batch size")
        return _ALGORITHMS[config.algorithm](
            "MultiInputLstmPolicy" if config.recurrent else "MultiInputPolicy",
            envs,
            seed=config.seed,
            policy_kwargs={
                "features_extractor_class": _FeaturesExtractor,
                "features_extractor_kwargs": {"shape": shape},
                "net_arch": [shape.width],
                "activation_fn": torch.nn.ReLU,
                "normalize_images": False,
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
                **(memory if config.recurrent else {}),
            },
            **config.ppo.model_dump(),
        )
