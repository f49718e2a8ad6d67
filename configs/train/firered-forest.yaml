# Go-Explore, then PPO on its route:  pokegym train configs/train/firered-forest.yaml
env: PokemonFireRed-Forest-v0
algorithm: masked-ppo
steps: 1_200_000
env_args: {rewards: {tiles: 0.02, milestones: 1}}  # or covering the forest would pay best
bins: 4
exploration: {backward_steps: 50_000, episode_steps: 256}
num_envs: 32
overlap: true
ppo: {n_steps: 32, batch_size: 512, n_epochs: 3, learning_rate: {300k: 2e-3, 600k: 3e-4}}
validation: {every: 100_000, episodes: 20, stop_at: 0.95}
test_episodes: 20
grid:
  seed: [0, 1, 2]
