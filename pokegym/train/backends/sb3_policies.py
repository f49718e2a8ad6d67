"""Our network as the policy of a Stable-Baselines3 model, and back."""

import warnings
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from sb3_contrib import MaskablePPO, RecurrentPPO
from sb3_contrib.ppo_recurrent import MultiInputLstmPolicy
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper

from pokegym.policies.network.encoders import Encoder, make_encoder
from pokegym.policies.network.model import LOGITS, MASKED_LOGIT, VALUE, Columns, Network
from pokegym.policies.network.shape import Shape
from pokegym.train.backends.setup import make_optimizer, pick_device
from pokegym.train.config import Training
from pokegym.wrappers.observations import MASK, with_mask


class _FeaturesExtractor(BaseFeaturesExtractor):
    def __init__(self, observation_space: gym.Space[Any], shape: Shape) -> None:
        encoder = make_encoder(shape)
        super().__init__(observation_space, encoder.size)
        self.encoder = encoder

    def forward(self, observation: dict[str, torch.Tensor]) -> torch.Tensor:
        features: torch.Tensor = self.encoder(observation)
        return features

    def apply(self, function: Any) -> Any:
        """Keeps SB3's orthogonal initialisation from the user's weights, which may be trained."""
        return super().apply(function) if isinstance(self.encoder, Encoder) else self


class _MaskedLstmPolicy(MultiInputLstmPolicy):
    """Masks and memory together. The mask is in the observation, so the buffer keeps it."""

    def extract_features(self, obs: Any, *arguments: Any) -> Any:
        self._mask = obs[MASK]
        return super().extract_features(obs, *arguments)

    def get_distribution(self, obs: Any, *arguments: Any) -> Any:
        self._mask = obs[MASK]
        return super().get_distribution(obs, *arguments)

    def _get_action_dist_from_latent(self, latent_pi: torch.Tensor) -> Any:
        logits = self.action_net(latent_pi).masked_fill(self._mask == 0, MASKED_LOGIT)
        return self.action_dist.proba_distribution(action_logits=logits)


class _MaskInObservation(VecEnvWrapper):
    def __init__(self, envs: VecEnv) -> None:
        super().__init__(envs, with_mask(envs.observation_space, envs.action_space))

    def reset(self) -> Any:
        return self._with_masks(self.venv.reset())

    def step_wait(self) -> Any:
        observations, rewards, dones, infos = self.venv.step_wait()
        observations = self._with_masks(observations)
        for index in np.flatnonzero(dones):  # only its value is asked for, so any mask will do
            infos[index]["terminal_observation"][MASK] = observations[MASK][index]
        return observations, rewards, dones, infos

    def _with_masks(self, observations: Any) -> Any:
        return observations | {MASK: np.array(self.venv.env_method("action_masks"), np.uint8)}


def make_model(config: Training, envs: VecEnv, shape: Shape) -> Any:
    """Returns the SB3 model of a config."""
    given, layers = config.policy_kwargs, config.policy_kwargs.net_arch
    keywords: dict[str, Any] = {
        "features_extractor_class": _FeaturesExtractor,
        "features_extractor_kwargs": {"shape": shape},
        "net_arch": {"pi": [*layers.pi], "vf": [*layers.vf]} if layers else [shape.width],
        "activation_fn": getattr(torch.nn, shape.activation),
        "normalize_images": False,
        **given.model_dump(include={"ortho_init", "share_features_extractor"}),
    }
    algorithm: Any = MaskablePPO if config.masked else PPO
    policy: Any = "MultiInputPolicy"
    if shape.is_whole:
        keywords["net_arch"] = []
    if config.recurrent:
        keywords |= given.model_dump(include={"n_lstm_layers", "shared_lstm", "enable_critic_lstm"})
        keywords["lstm_hidden_size"] = shape.lstm_width or shape.width
        algorithm, policy = RecurrentPPO, MultiInputLstmPolicy
        if config.masked:
            policy, envs = _MaskedLstmPolicy, _MaskInObservation(envs)
    with warnings.catch_warnings():  # a last, smaller batch does no harm
        warnings.filterwarnings("ignore", "You have specified a mini-batch size")
        settings = config.ppo.at(0) | {"seed": config.seed, "device": pick_device(config)}
        model = algorithm(policy, envs, policy_kwargs=keywords, **settings)
    if shape.is_whole:
        model.policy.action_net, model.policy.value_net = Columns(LOGITS), Columns(VALUE)
    else:  # a randomly initialised critic drowns the small reward for a new tile in noise
        torch.nn.init.zeros_(model.policy.value_net.weight)
    model.policy.optimizer = make_optimizer(config, model.policy.parameters())
    return model


def as_network(policy: Any, shape: Shape, *, live: bool) -> Network:
    """Returns a network with a policy's weights: copies, or with `live` the very same."""
    with torch.random.fork_rng([]):  # its first weights must not use up the learner's numbers
        network = Network(shape)
    sources: list[tuple[Any, Any]] = [
        (network.encoder, policy.features_extractor.encoder),
        (network.actor[:-1], policy.mlp_extractor.policy_net),
        (network.actor[-1], policy.action_net),
        (network.critic[:-1], policy.mlp_extractor.value_net),
        (network.critic[-1], policy.value_net),
    ]
    if network.lstm is not None:
        sources.append((network.lstm, policy.lstm_actor))
    for ours, theirs in sources:
        ours.load_state_dict(theirs.state_dict(keep_vars=live), assign=live)
    return network
