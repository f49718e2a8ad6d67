# PPO from scratch, over buttons:  pokegym train configs/train/firered-starter.yaml
env: PokemonFireRed-Starter-v0
steps: 200_000
validation: {every: 100_000, episodes: 20, stop_at: 0.95}
test_episodes: 50
blind_replay: true
grid:
  seed: [0, 1, 2]
