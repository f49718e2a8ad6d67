"""Scoring a network on the validation seeds, all episodes at once and unrecorded."""

from typing import NamedTuple

import numpy as np
import torch

from pokegym.policies.network.model import Network, choose
from pokegym.recording.seeds import evaluation_seeds
from pokegym.vector.env import PokemonVectorEnv


class ValidationScore(NamedTuple):
    """Means over the episodes."""

    success_rate: float
    milestones: float
    steps: float

    @property
    def rank(self) -> tuple[float, float, float]:
        """Greater for the better network."""
        return self.success_rate, self.milestones, -self.steps


def validate(network: Network, envs: PokemonVectorEnv, masked: bool) -> ValidationScore:
    """Plays one episode in each env, sampling actions as training does."""
    seeds = evaluation_seeds(envs.num_envs, split="validation")
    rngs = [np.random.default_rng(seed) for seed in seeds]
    observations, _ = envs.reset(seed=list(seeds))
    playing, memory, steps, results = np.arange(envs.num_envs), None, 0, []
    while playing.size:
        batch = {name: torch.tensor(observations[name]) for name in network.shape.inputs}
        with torch.inference_mode():
            logits, memory = network(batch, memory)
        masks = envs.action_masks(playing) if masked else None
        envs.send(choose(logits, network.shape, masks, [rngs[i] for i in playing]), playing)
        observations, _, terminated, truncated, infos = envs.recv()
        steps += 1
        goes_on = ~(terminated | truncated)
        for row in np.flatnonzero(~goes_on):
            results.append((infos["is_success"][row], infos["milestones_reached"][row], steps))
        observations = {name: values[goes_on] for name, values in observations.items()}
        playing, memory = playing[goes_on], memory and tuple(m[:, goes_on] for m in memory)
    return ValidationScore(*np.mean(results, axis=0).tolist())
