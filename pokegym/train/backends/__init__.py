"""PPO on Stable-Baselines3 and on RLlib."""
