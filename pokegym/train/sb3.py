"""Our network as a Stable-Baselines3 model, and back."""

import io
import pickle
from pathlib import Path
from typing import Any, cast

import gymnasium as gym
import torch
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecNormalize

from pokegym.errors import UsageError
from pokegym.files import write_file
from pokegym.policies.network_model import Encoder, Network, Shape
from pokegym.runs.seeds import TRAINING, training_seed
from pokegym.train.config import Training
from pokegym.vector.env import PokemonVectorEnv
from pokegym.vector.sb3 import SB3VecEnv

CHECKPOINT_VERSION = 1

_ALGORITHMS: dict[str, Any] = {"ppo": PPO, "masked-ppo": MaskablePPO, "recurrent-ppo": RecurrentPPO}
# Where each of the network's modules lies in an SB3 policy.
_PLACES = {
    "encoder.": "features_extractor.encoder.",
    "lstm.": "lstm_actor.",
    "actor.0.": "mlp_extractor.policy_net.0.",
    "actor.2.": "action_net.",
    "critic.0.": "mlp_extractor.value_net.0.",
    "critic.2.": "value_net.",
}


class _Features(BaseFeaturesExtractor):
    def __init__(self, observation_space: gym.Space[Any], shape: Shape) -> None:
        super().__init__(observation_space, shape.width)
        self.encoder = Encoder(shape)

    def forward(self, observation: dict[str, torch.Tensor]) -> torch.Tensor:
        if "screen" in observation:  # SB3 has put its channel first
            observation = observation | {"screen": observation["screen"].permute(0, 2, 3, 1)}
        return self.encoder.forward(observation)


class Learner:
    """An SB3 model over a vector env.

    Attributes:
        model: The model, which learns from rewards scaled by their running spread.
    """

    def __init__(self, config: Training, envs: PokemonVectorEnv) -> None:
        recurrent = config.algorithm == "recurrent-ppo"
        spaces = envs.single_observation_space, envs.single_action_space
        self._shape = shape = Shape.of(*spaces, width=config.width, recurrent=recurrent)
        self._scaler = VecNormalize(SB3VecEnv(envs), norm_obs=False, gamma=config.ppo.gamma)
        memory = {"lstm_hidden_size": shape.width, "shared_lstm": True, "enable_critic_lstm": False}
        self.model: Any = _ALGORITHMS[config.algorithm](
            "MultiInputLstmPolicy" if recurrent else "MultiInputPolicy",
            self._scaler,
            seed=config.seed,
            policy_kwargs={
                "features_extractor_class": _Features,
                "features_extractor_kwargs": {"shape": shape},
                "net_arch": [shape.width],
                "activation_fn": torch.nn.ReLU,
                "normalize_images": False,
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
                **(memory if recurrent else {}),
            },
            **config.ppo.model_dump(),
        )
        # A critic that starts with opinions drowns the small reward for a new tile in noise.
        torch.nn.init.zeros_(self.model.policy.value_net.weight)
        self._scaler.seed(training_seed(config.seed))  # SB3 gave them test seeds

    def network(self) -> Network:
        """Returns a copy of the present weights, on the CPU."""
        with torch.random.fork_rng([]):  # its first weights must not use up the learner's numbers
            network = Network(self._shape)
        weights = self.model.policy.state_dict()
        network.load_state_dict({name: weights[_place(name)] for name in network.state_dict()})
        return network.eval()

    def save(self, path: Path, notes: dict[str, Any]) -> None:
        """Writes all that it takes to go on, with the caller's notes."""
        policy, spread = self.model.policy, self._scaler.ret_rms
        state = {
            "format": CHECKPOINT_VERSION,
            "steps": self.model.num_timesteps,
            "weights": policy.state_dict(),
            "optimizer": policy.optimizer.state_dict(),
            "returns": [float(value) for value in (spread.mean, spread.var, spread.count)],
            "notes": notes,
        }
        file = io.BytesIO()
        torch.save(state, file)
        write_file(path, file.getvalue())

    def load(self, path: Path) -> dict[str, Any]:
        """Goes back to what `save` wrote, running no stored code, and returns the notes."""
        policy, spread = self.model.policy, self._scaler.ret_rms
        try:
            state = torch.load(path, self.model.device, weights_only=True)
            if state["format"] > CHECKPOINT_VERSION:
                raise UsageError(f"{path} is from a newer pokegym; upgrade to open it.")
            policy.load_state_dict(state["weights"])
            policy.optimizer.load_state_dict(state["optimizer"])
        except (pickle.UnpicklingError, RuntimeError, OSError, EOFError, KeyError) as error:
            raise UsageError(f"{path} is damaged, or not of the run in config.yaml.") from error
        spread.mean, spread.var, spread.count = state["returns"]
        self.model.num_timesteps = state["steps"]
        # Episodes that were under way are lost; the new ones must not repeat the first ones.
        self._scaler.seed(TRAINING.stop * state["steps"] + training_seed(self.model.seed or 0))
        return cast(dict[str, Any], state["notes"])


def _place(name: str) -> str:
    ours = next(prefix for prefix in _PLACES if name.startswith(prefix))
    return _PLACES[ours] + name.removeprefix(ours)
