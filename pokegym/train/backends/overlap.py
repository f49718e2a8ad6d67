"""PPO's update on a second thread, while the envs play the next rollout."""

import copy
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common.logger import Logger

from pokegym.policies.network.model import MASKED_LOGIT, Network
from pokegym.policies.network.sampling import choose
from pokegym.train.metrics import Curves

_MAX_WEIGHT = 2.0  # of a step's importance weight

Arrays = Mapping[str, NDArray[Any]]


@dataclass
class _Rollout:
    """Lists with a batch for each step. `observations` and `starts` also have the one after."""

    observations: list[Arrays]
    starts: list[NDArray[np.bool_]]
    logits: list[torch.Tensor] = field(default_factory=list)
    masks: list[Any] = field(default_factory=list)
    actions: list[NDArray[np.int64]] = field(default_factory=list)
    rewards: list[NDArray[np.float32]] = field(default_factory=list)
    truncated: dict[tuple[int, int], Arrays] = field(default_factory=dict)  # by step and env


class OverlappedPpo:
    """Plays with a copy of a network, while its SB3 model learns from the last rollout.

    The copy is always exactly one update behind, so the result does not depend on timing. As in
    decoupled PPO (Hilton et al., 2021), clipping is relative to the policy that the update begins
    with, and importance weights correct for the lag.

    Args:
        model: SB3's `PPO` or `MaskablePPO`.
        network: A network that shares the model's weights.
        masked: Whether it acts under the envs' masks.
    """

    def __init__(self, model: Any, network: Network, masked: bool) -> None:
        self._model, self._network, self._masked = model, network, masked
        self._actor = copy.deepcopy(network).eval().requires_grad_(False)
        for layer in self._actor.modules():
            if isinstance(layer, torch.nn.Linear):  # column by column is faster on few rows
                layer.weight.data = layer.weight.t().contiguous().t()
        self._last: _Rollout | None = None

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        """Plays one rollout, and meanwhile learns from the one before."""
        self._actor.load_state_dict(self._network.state_dict())
        self._model.set_logger(logger := Logger(None, []))  # the other is written out meanwhile
        with ThreadPoolExecutor(1) as thread:
            update = thread.submit(self._update, self._last)
            self._last = self._play(curves, on_step)
            update.result()
        for tag, value in logger.name_to_value.items():
            curves.logger.record(tag, value, logger.name_to_excluded[tag])

    def _play(self, curves: Curves, on_step: Callable[[], bool]) -> _Rollout | None:
        model, envs, last = self._model, self._model.env, self._last
        rngs = [np.random.default_rng([model.seed, model.num_timesteps])] * envs.num_envs
        rollout = _Rollout(
            [last.observations[-1] if last else envs.reset()],
            [last.starts[-1] if last else np.ones(envs.num_envs, np.bool_)],
        )
        curves.begin_rollout(model.num_timesteps)
        for step in range(model.n_steps):
            with torch.inference_mode():
                logits = self._actor(self._tensors(rollout.observations[-1]))[0].cpu()
            masks = np.array(envs.env_method("action_masks")) if self._masked else None
            actions = choose(logits, self._actor.shape, masks, rngs)
            observations, rewards, dones, infos = envs.step(actions)
            model.num_timesteps += envs.num_envs
            for index, info in enumerate(infos):
                curves.add_step(index, info, dones[index])
                if info["TimeLimit.truncated"]:
                    rollout.truncated[step, index] = info["terminal_observation"]
            rollout.observations.append(observations)
            rollout.starts.append(dones)
            rollout.logits.append(logits)
            rollout.masks.append(masks)
            rollout.actions.append(actions)
            rollout.rewards.append(rewards)
            if not on_step():
                return None
        curves.end_rollout(model.num_timesteps)
        return rollout

    def _update(self, rollout: _Rollout | None) -> None:
        if rollout is not None:
            # Adam's moments for a tile that is seldom seen decay to denormals, which are slow.
            torch.set_flush_denormal(True)
            with torch.no_grad():
                self._fill_buffer(rollout)
            self._model.train()

    def _fill_buffer(self, rollout: _Rollout) -> None:
        """Puts a rollout in the model's buffer, with the present values and probabilities."""
        network, buffer = self._network, self._model.rollout_buffer
        buffer.reset()
        size = buffer.buffer_size + 1, buffer.n_envs
        seen = _stacked(rollout.observations)
        features = network.encoder({k: v.flatten(0, 1) for k, v in self._tensors(seen).items()})
        values = network.critic(features).view(size)
        buffer.observations = {name: part[:-1] for name, part in seen.items()}
        buffer.actions = np.reshape(rollout.actions, buffer.actions.shape)
        buffer.rewards[:], buffer.episode_starts[:] = rollout.rewards, rollout.starts[:-1]
        buffer.values[:], buffer.full = values[:-1].cpu().numpy(), True
        if self._masked:
            buffer.action_masks[:] = rollout.masks
        if rollout.truncated:
            finals = self._tensors(_stacked(list(rollout.truncated.values())))
            later = network.critic(network.encoder(finals))[:, 0].cpu().numpy()
            buffer.rewards[tuple(np.transpose(list(rollout.truncated)))] += buffer.gamma * later
        buffer.compute_returns_and_advantage(values[-1], rollout.starts[-1])
        buffer.log_probs[:] = self._log_probs(network.actor(features).view(*size, -1)[:-1], rollout)
        lag = buffer.log_probs - self._log_probs(torch.stack(rollout.logits), rollout)
        buffer.advantages *= np.minimum(np.exp(lag), _MAX_WEIGHT)

    def _log_probs(self, logits: torch.Tensor, rollout: _Rollout) -> NDArray[np.float32]:
        logits = logits.cpu()
        if self._masked:
            logits = logits.masked_fill(~torch.as_tensor(np.array(rollout.masks)), MASKED_LOGIT)
        actions = torch.as_tensor(np.array(rollout.actions)).view(*logits.shape[:2], -1)
        sizes = list(self._network.shape.choices)
        parts = zip(torch.split(logits, sizes, 2), torch.split(actions, 1, 2), strict=True)
        chosen = [part.log_softmax(2).gather(2, action) for part, action in parts]
        return torch.cat(chosen, 2).sum(2).numpy()

    def _tensors(self, arrays: Arrays) -> dict[str, torch.Tensor]:
        device = self._model.device
        return {name: torch.as_tensor(part, device=device) for name, part in arrays.items()}


def _stacked(batches: list[Arrays]) -> dict[str, NDArray[Any]]:
    return {name: np.stack([each[name] for each in batches]) for name in batches[0]}
