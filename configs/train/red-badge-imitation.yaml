# Behaviour cloning and DAgger:  pokegym train configs/train/red-badge-imitation.yaml
env: PokemonRed-v0
steps: 200_000
width: 256
bins: 16
imitation: {guide_steps: 40_000, dagger_steps: 160_000}
validation: {every: 1_000_000, episodes: 2}
test_episodes: 30
grid:
  seed: [0, 1, 2]
