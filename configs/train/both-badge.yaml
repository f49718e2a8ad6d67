# One network for both generations:  pokegym train configs/train/both-badge.yaml
env: PokemonRed-v0
other_envs: [PokemonFireRed-v0]
steps: 272_000
width: 256
bins: 16
hash_size: 65_536
imitation:
  starter: squirtle
  guide_steps: 16_000
  epochs: 4
  dagger_steps: 256_000
  replays: 6
  batch_size: 512
  patience: 100
  prioritize: true
validation: {every: 1_000_000, episodes: 2}
test_episodes: 30
grid:
  seed: [0, 1, 2]
