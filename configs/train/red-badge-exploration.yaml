# Go-Explore, then PPO on its route:  pokegym train configs/train/red-badge-exploration.yaml
env: PokemonRed-v0
env_args: {observations: [key_items], rewards: {battle: 1, levels: 1}}
bins: 4
steps: 4_000_000
algorithm: masked-ppo
num_envs: 32
overlap: true
exploration: {steps: 1_500_000}
ppo: {n_steps: 32, batch_size: 512, n_epochs: 3, learning_rate: {600k: 2e-3, 1.4M: 3e-4}}
validation: {every: 500_000, episodes: 20, stop_at: 0.95}
test_episodes: 30
grid:
  seed: [0, 1, 2]
