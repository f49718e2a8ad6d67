"""PPO in one file, in the style of CleanRL, with videos of the first env.

python examples/cleanrl_ppo.py PokemonRed-LeaveHouse-v0 --steps 40000 --out runs/cleanrl

It needs the `train` extra and, for Gymnasium's `RecordVideo`, `pip install moviepy`.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from gymnasium.wrappers import FlattenObservation, RecordVideo
from torch import nn
from torch.distributions import Categorical
from torch.utils.tensorboard import SummaryWriter

import pokegym  # noqa: F401  # registers the ids

ROLLOUT, MINIBATCH, EPOCHS = 64, 256, 4
RATE, GAMMA, LAMBDA, CLIP, ENTROPY, VALUE, MAX_NORM = 1e-3, 0.98, 0.9, 0.2, 0.01, 0.5, 0.5
TRAINING_SEEDS = 2**31  # those below are for tests and validation


def record_first(folder: Path, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
    """Films the episodes 0, 1, 8, 27... of the first env."""
    if env.unwrapped.env_index != 0:
        return env
    return RecordVideo(env, str(folder), disable_logger=True)


class Agent(nn.Module):
    """An actor and a critic over one hidden layer."""

    def __init__(self, inputs: int, actions: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(inputs, 128), nn.LayerNorm(128), nn.ReLU())
        self.actor, self.critic = nn.Linear(128, actions), nn.Linear(128, 1)
        for head in (self.actor, self.critic):
            nn.init.zeros_(head.weight)

    def forward(self, observations: torch.Tensor) -> tuple[Categorical, torch.Tensor]:
        features = self.body(observations)
        return Categorical(logits=self.actor(features)), self.critic(features)[:, 0]


def tensor(values: Any) -> torch.Tensor:
    """Returns arrays as floats."""
    return torch.as_tensor(np.asarray(values), dtype=torch.float32)


def update(agent: Agent, optimizer: torch.optim.Optimizer, batch: list[torch.Tensor]) -> None:
    """Takes PPO's gradient steps on one rollout."""
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(batch[0])).split(MINIBATCH):
            observations, actions, before, advantages, returns = (each[rows] for each in batch)
            policy, values = agent(observations)
            ratio = (policy.log_prob(actions) - before).exp()
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            gain = torch.min(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
            loss = VALUE * (values - returns) ** 2 - gain - ENTROPY * policy.entropy()
            optimizer.zero_grad()
            loss.mean().backward()
            nn.utils.clip_grad_norm_(agent.parameters(), MAX_NORM)
            optimizer.step()


def train(envs: gym.vector.VectorEnv, steps: int, seed: int, writer: SummaryWriter) -> list[bool]:
    """Returns whether each training episode succeeded."""
    agent = Agent(envs.single_observation_space.shape[0], envs.single_action_space.n)
    optimizer = torch.optim.Adam(agent.parameters(), RATE, eps=1e-5)
    observations = tensor(envs.reset(seed=TRAINING_SEEDS + seed * envs.num_envs)[0])
    returns, wins = np.zeros(envs.num_envs), []
    for first in range(0, steps, ROLLOUT * envs.num_envs):
        rollout = []
        with torch.no_grad():
            for step in range(ROLLOUT):
                policy, values = agent(observations)
                actions = policy.sample()
                after, rewards, terminated, truncated, info = envs.step(actions.numpy())
                returns += rewards
                for index in np.flatnonzero(terminated | truncated):
                    at = first + (step + 1) * envs.num_envs
                    wins.append(bool(info["final_info"]["is_success"][index]))
                    writer.add_scalar("charts/episodic_return", returns[index], at)
                    writer.add_scalar("charts/success_rate", np.mean(wins[-50:]), at)
                    returns[index] = 0
                    if truncated[index]:  # the episode would have gone on
                        last = tensor(info["final_obs"][index])[None]
                        rewards[index] += GAMMA * agent(last)[1].item()
                outcome = tensor(rewards), tensor(~(terminated | truncated))
                rollout.append((observations, actions, policy.log_prob(actions), values, *outcome))
                observations = tensor(after)
            rows, advantage, later = [], 0, agent(observations)[1]
            for *taken, values, rewards, goes_on in reversed(rollout):
                advantage = rewards - values + GAMMA * goes_on * (later + LAMBDA * advantage)
                rows.append((*taken, advantage, advantage + values))
                later = values
        update(agent, optimizer, [torch.cat(column) for column in zip(*rows, strict=True)])
    return wins


def main() -> None:
    """Trains on the id that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("env")
    parser.add_argument("--steps", type=int, default=40_000)
    parser.add_argument("--num-envs", type=int, default=16)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("runs/cleanrl"))
    flags = parser.parse_args()
    torch.manual_seed(flags.seed)
    torch.set_num_threads(1)  # the envs need the other cores
    envs = gym.make_vec(
        flags.env,
        flags.num_envs,
        obs_type="ram",
        render_mode="rgb_array",
        autoreset_mode="SameStep",
        env_wrappers=[partial(record_first, flags.out / "videos"), FlattenObservation],
    )
    with SummaryWriter(flags.out) as writer:
        wins = train(envs, flags.steps, flags.seed, writer)[-50:]
    envs.close()
    print(f"{sum(wins)} of the last {len(wins)} training episodes succeeded.")


if __name__ == "__main__":
    main()
