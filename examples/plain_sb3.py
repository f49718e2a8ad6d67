"""PPO from plain Stable-Baselines3:  python examples/plain_sb3.py [STEPS]."""

import sys

import gymnasium as gym
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor

import pokegym  # noqa: F401  # registers the ids
from pokegym.vector import SB3VecEnv

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
task = {"obs_type": "ram", "goal": "exit-house", "max_steps": 256}
envs = VecMonitor(SB3VecEnv(gym.make_vec("PokegymPractice-v0", num_envs=8, **task)))

model = PPO("MultiInputPolicy", envs, n_steps=128, batch_size=256, ent_coef=0.01, gamma=0.98)
model.learn(steps)

reward, _ = evaluate_policy(model, envs, n_eval_episodes=8, deterministic=False)
print(f"Mean reward after {model.num_timesteps} steps: {reward:.2f}")
envs.close()
