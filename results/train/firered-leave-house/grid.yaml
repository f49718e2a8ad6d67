format: 1
scale_inputs: true
env: PokemonFireRed-LeaveHouse-v0
steps: 200000
validation:
  every: 50000
  episodes: 20
  stop_at: 1.0
test_episodes: 50
blind_replay: true
grid:
  seed:
  - 0
  - 1
  - 2
env_args: {}
