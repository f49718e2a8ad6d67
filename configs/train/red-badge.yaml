# Behaviour cloning and DAgger, over buttons:  pokegym train configs/train/red-badge.yaml
env: PokemonRed-v0
steps: 160_000
width: 256
bins: 16
hash_size: 32_768
imitation:
  starter: squirtle
  guide_steps: 16_000
  epochs: 4
  dagger_steps: 144_000
  replays: 6
  batch_size: 512
  patience: 100
  prioritize: true
validation: {every: 1_000_000, episodes: 2}
test_episodes: 30
