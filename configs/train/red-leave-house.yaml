# PPO from scratch, over buttons:  pokegym train configs/train/red-leave-house.yaml
env: PokemonRed-LeaveHouse-v0
steps: 500_000
validation: {every: 50_000, episodes: 20, stop_at: 1.0}
test_episodes: 50
blind_replay: true
grid:
  seed: [0, 1, 2]
