# The same PPO on RLlib:  pokegym train configs/train/red-leave-house-rllib.yaml [--ray ADDRESS]
env: PokemonRed-LeaveHouse-v0
backend: rllib
steps: 100_000
validation: {every: 10_000, stop_at: 1.0}
test_episodes: 50
