"""Our network as an RLlib module, and the learner that trains it."""

import math
from typing import Any

import numpy as np
import torch
from ray.rllib.algorithms.ppo.torch.ppo_torch_learner import PPOTorchLearner
from ray.rllib.core.columns import Columns
from ray.rllib.core.distribution.torch.torch_distribution import TorchMultiCategorical
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from torch import Tensor, nn

from pokegym.policies.network.model import MASKED_LOGIT, Network
from pokegym.policies.network.shape import Shape
from pokegym.train.backends.rllib_env import FLAT, IMAGE, MASK
from pokegym.train.backends.setup import make_optimizer

_MEMORY = ("hidden", "cell")

Batch = dict[str, Any]


class NetworkModule(TorchRLModule, ValueFunctionAPI):
    """Runs a `Network` on packed observations. Its `model_config` holds the `shape`."""

    def setup(self) -> None:
        shape = Shape.model_validate(self.model_config["shape"])
        self.network = network = Network(shape)
        self._flat = {name: shape.inputs[name] for name in shape.flat_names}
        if len(shape.choices) > 1:
            self.action_dist_cls = TorchMultiCategorical.get_partial_dist_cls(
                input_lens=list(shape.choices)
            )
        if not shape.is_whole:
            _initialise(network, self.model_config["ortho_init"])

    def get_initial_state(self) -> Batch:
        if (lstm := self.network.lstm) is None:
            return {}
        return {name: np.zeros((lstm.num_layers, lstm.hidden_size), np.float32) for name in _MEMORY}

    def compute_values(self, batch: Batch, embeddings: Tensor | None = None) -> Tensor:
        features = self._features(batch)[0] if embeddings is None else embeddings
        values: Tensor = self.network.critic(features).squeeze(-1)
        return values

    def _forward(self, batch: Batch, **_: Any) -> Batch:
        outputs = self._forward_train(batch)
        del outputs[Columns.EMBEDDINGS]
        return outputs

    def _forward_train(self, batch: Batch, **_: Any) -> Batch:
        features, outputs = self._features(batch)
        logits = self.network.actor(features)
        if MASK in batch[Columns.OBS]:
            logits = logits.masked_fill(batch[Columns.OBS][MASK] == 0, MASKED_LOGIT)
        return outputs | {Columns.ACTION_DIST_INPUTS: logits, Columns.EMBEDDINGS: features}

    def _features(self, batch: Batch) -> tuple[Tensor, Batch]:
        network, packed = self.network, batch[Columns.OBS]
        if network.lstm is None:
            return network.encoder(self._unpack(packed)), {}
        sequences = next(iter(packed.values())).shape[:2]  # RLlib adds an axis of time
        features = network.encoder(self._unpack({k: v.flatten(0, 1) for k, v in packed.items()}))
        memory = tuple(
            batch[Columns.STATE_IN][name].transpose(0, 1).contiguous() for name in _MEMORY
        )
        features, memory = network.lstm(features.unflatten(0, sequences).transpose(0, 1), memory)
        state = {name: part.transpose(0, 1) for name, part in zip(_MEMORY, memory, strict=True)}
        return features.transpose(0, 1), {Columns.STATE_OUT: state}

    def _unpack(self, packed: Batch) -> Batch:
        sizes = [math.prod(shape) for shape in self._flat.values()]
        parts = packed[FLAT].split(sizes, dim=1) if sizes else ()
        flat = {n: p.reshape(-1, *self._flat[n]) for n, p in zip(self._flat, parts, strict=True)}
        return flat | {name: packed[IMAGE + name] for name in self.network.shape.image_names}


def _initialise(network: Network, orthogonal: bool) -> None:
    """Gives the built-in layers the first weights that they have on SB3."""
    own = [] if network.shape.features_extractor else [*network.encoder.modules()]
    for layer in (*own, *network.actor, *network.critic) if orthogonal else ():
        if isinstance(layer, nn.Linear | nn.Conv2d) and layer.bias is not None:
            nn.init.orthogonal_(layer.weight, 0.01 if layer is network.actor[-1] else math.sqrt(2))
            nn.init.zeros_(layer.bias)
    nn.init.zeros_(network.critic[-1].get_parameter("weight"))


class NetworkLearner(PPOTorchLearner):
    """RLlib's PPO loss, with SB3's optimizer and the metrics that SB3 logs besides."""

    def configure_optimizers_for_module(self, module_id: str, config: Any = None) -> None:
        parameters = self.get_parameters(self.module[module_id])
        self.register_optimizer(
            module_id=module_id,
            optimizer=make_optimizer(config.env_config["training"], parameters),
            params=parameters,
        )

    def compute_loss_for_module(
        self, *, module_id: str, config: Any, batch: Batch, fwd_out: Batch
    ) -> Any:
        with torch.no_grad():
            kind = self.module[module_id].get_train_action_dist_cls()
            now = kind.from_logits(fwd_out[Columns.ACTION_DIST_INPUTS]).logp(batch[Columns.ACTIONS])
            change = (now - batch[Columns.ACTION_LOGP])[batch[Columns.LOSS_MASK]]
            metrics = {
                "approx_kl": (change.expm1() - change).mean(),
                "clip_fraction": (change.expm1().abs() > config.clip_param).float().mean(),
            }
        self.metrics.log_dict(metrics, key=module_id, window=1)
        return super().compute_loss_for_module(
            module_id=module_id, config=config, batch=batch, fwd_out=fwd_out
        )
