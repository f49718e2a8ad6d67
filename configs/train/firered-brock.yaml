# Masked PPO from scratch:  pokegym train configs/train/firered-brock.yaml
env: PokemonFireRed-Brock-v0
algorithm: masked-ppo
steps: 400_000
num_envs: 32
overlap: true
ppo: {n_steps: 32, batch_size: 512, n_epochs: 3, learning_rate: 2e-3}
validation: {every: 50_000, episodes: 20, stop_at: 0.99}
test_episodes: 20
grid:
  seed: [0, 1, 2]
