"""PPO from plain RLlib:  python examples/plain_rllib.py [STEPS]."""

import sys

import gymnasium as gym
import numpy as np
import ray
from gymnasium.wrappers import DtypeObservation, FlattenObservation
from ray.rllib.algorithms.ppo import PPOConfig
from ray.tune.registry import register_env


def make_env(_config):
    """Returns the env with one flat observation, which RLlib's default network takes."""
    task = {"obs_type": "ram", "goal": "exit-house", "max_steps": 256}
    env = gym.make("pokegym:PokegymPractice-v0", **task)  # the prefix imports pokegym on each node
    return DtypeObservation(FlattenObservation(env), np.float32)


steps = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
config = (
    PPOConfig()
    .environment("practice")
    .env_runners(num_env_runners=1, num_envs_per_env_runner=2)
    .training(train_batch_size_per_learner=1024, minibatch_size=256, num_epochs=4, lr=7e-4)
)

ray.init(ignore_reinit_error=True)
register_env("practice", make_env)
algorithm, played = config.build_algo(), 0
while played < steps:
    metrics = algorithm.train()["env_runners"]
    played = int(metrics["num_env_steps_sampled_lifetime"])
    print(f"Mean reward after {played} steps: {metrics['episode_return_mean']:.2f}")
algorithm.stop()
