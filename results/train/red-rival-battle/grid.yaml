format: 1
scale_inputs: true
env: PokemonRed-RivalBattle-v0
steps: 100000
validation:
  every: 50000
  episodes: 40
test_episodes: 50
blind_replay: true
grid:
  seed:
  - 0
  - 1
  - 2
env_args: {}
