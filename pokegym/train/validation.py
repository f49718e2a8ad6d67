"""Scoring a network on the validation seeds, all episodes at once and unrecorded."""

from statistics import fmean
from typing import Any, NamedTuple, cast

import gymnasium as gym
import numpy as np
import torch

from pokegym.envs.env import PokemonEnv
from pokegym.errors import UsageError
from pokegym.policies.network.model import Network
from pokegym.policies.network.sampling import choose
from pokegym.recording.describe import milestones_ahead
from pokegym.recording.seeds import evaluation_seeds
from pokegym.tasks.scores import GAME, STANDARD, Scoring
from pokegym.vector.env import PokemonVectorEnv


class ValidationScore(NamedTuple):
    """Means over the episodes. Two scores are only of a task that may go past the standard one."""

    success_rate: float
    milestones: float
    steps: float
    game_milestones: float | None = None
    standard_milestones: float | None = None
    reward: float | None = None

    def is_as_good_as(self, other: "ValidationScore") -> bool:
        """Compares by success, then milestones, then steps."""
        mine, theirs = self.game_milestones, other.game_milestones
        if mine is None or theirs is None:  # also in a checkpoint of release 1.0
            mine, theirs = self.milestones, other.milestones
        elif self.success_rate == 1:  # further milestones were detours
            mine = theirs
        return (self.success_rate, mine, -self.steps) >= (other.success_rate, theirs, -other.steps)


def validate(network: Network, envs: PokemonVectorEnv, masked: bool) -> ValidationScore:
    """Plays one episode in each env, sampling actions as training does."""
    seeds = evaluation_seeds(envs.num_envs, split="validation")
    rngs = [np.random.default_rng(seed) for seed in seeds]
    observations, _ = envs.reset(seed=list(seeds))
    if not all(envs.apply(_is_the_tasks)):
        raise UsageError(
            "A wrapper gives episodes another start or goal than the task's, so they cannot be "
            "scored. List it under training_wrappers."
        )
    returns = np.zeros(envs.num_envs)
    playing, memory, steps, results = np.arange(envs.num_envs), None, 0, []
    while playing.size:
        batch = {name: torch.tensor(observations[name]) for name in network.shape.inputs}
        with torch.inference_mode():
            logits, memory = network(batch, memory)
        masks = envs.action_masks(playing) if masked else None
        envs.send(choose(logits, network.shape, masks, [rngs[i] for i in playing]), playing)
        observations, _, terminated, truncated, infos = envs.recv()
        steps += 1
        returns[playing] += sum(infos[key] for key in infos if key.startswith("reward_"))
        goes_on = ~(terminated | truncated)
        for row in np.flatnonzero(~goes_on):
            results.append((infos["is_success"][row], infos["milestones_reached"][row], steps))
        observations = {name: values[goes_on] for name, values in observations.items()}
        playing, memory = playing[goes_on], memory and tuple(m[:, goes_on] for m in memory)
    (scoring,), gained = envs.apply(_scoring, [0]), envs.get_attr("milestones")
    further = {
        key: fmean(map(scale.count, gained))
        for key, scale in scoring.scales.items()
        if scoring.is_open and key in (GAME, STANDARD)
    }
    return ValidationScore(
        *np.mean(results, axis=0).tolist(), **further | {"reward": fmean(returns)}
    )


def _is_the_tasks(env: gym.Env[Any, Any]) -> bool:
    base = cast(PokemonEnv, env.unwrapped)
    return base.episode.start_name == base.start.name and base.episode.has_default_goal


def _scoring(env: gym.Env[Any, Any]) -> Scoring:
    base = cast(PokemonEnv, env.unwrapped)
    return Scoring.of(base.session.rom.release.title, milestones_ahead(base), base.start.milestones)
