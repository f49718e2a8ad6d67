# Behaviour cloning and DAgger, over buttons:  pokegym train configs/train/firered-badge.yaml
env: PokemonFireRed-v0
steps: 160_000
width: 256
bins: 16
imitation: {starter: squirtle, guide_steps: 32_000, epochs: 4, dagger_steps: 128_000, replays: 8}
validation: {every: 1_000_000, episodes: 2}
test_episodes: 30
grid:
  seed: [0, 1, 2]
