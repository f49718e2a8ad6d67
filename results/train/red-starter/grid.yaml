format: 1
scale_inputs: true
env: PokemonRed-Starter-v0
steps: 500000
validation:
  every: 100000
  episodes: 20
  stop_at: 0.95
test_episodes: 50
blind_replay: true
grid:
  seed:
  - 0
  - 1
  - 2
env_args: {}
