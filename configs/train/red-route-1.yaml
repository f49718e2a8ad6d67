# PPO from scratch, over buttons:  pokegym train configs/train/red-route-1.yaml
env: PokemonRed-Route1-v0
steps: 500_000
validation: {every: 100_000, episodes: 20, stop_at: 0.98}
test_episodes: 50
blind_replay: true
grid:
  seed: [0, 1, 2]
