# PPO alone, with more time than red-badge.yaml takes:  pokegym train configs/train/red-badge-scratch.yaml
env: PokemonRed-v0
steps: 10_000_000
minutes: 27.7
validation: {every: 200_000, episodes: 4}
test_episodes: 20
