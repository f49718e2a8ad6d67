format: 1
scale_inputs: true
env: PokemonFireRed-RivalBattle-v0
steps: 200000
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
