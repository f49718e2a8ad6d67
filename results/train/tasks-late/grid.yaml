format: 1
scale_inputs: true
algorithm: masked-ppo
steps: 50000
num_envs: 16
ppo:
  n_steps: 64
  batch_size: 512
  n_epochs: 3
  learning_rate: 0.002
validation:
  every: 50000
  episodes: 1
test_episodes: 10
grid:
  env:
  - PokemonRed-MtMoon-v0
  - PokemonRed-Misty-v0
  - PokemonRed-Surge-v0
  - PokemonRed-RockTunnel-v0
  - PokemonRed-Erika-v0
  - PokemonRed-RocketHideout-v0
  - PokemonRed-Koga-v0
  - PokemonRed-SilphCo-v0
  - PokemonRed-Sabrina-v0
  - PokemonRed-Blaine-v0
  - PokemonRed-Giovanni-v0
  - PokemonRed-VictoryRoad-v0
  - PokemonRed-EliteFour-v0
  - PokemonFireRed-MtMoon-v0
  - PokemonFireRed-Misty-v0
  - PokemonFireRed-Surge-v0
  - PokemonFireRed-RockTunnel-v0
  - PokemonFireRed-Erika-v0
  - PokemonFireRed-RocketHideout-v0
  - PokemonFireRed-Koga-v0
  - PokemonFireRed-SilphCo-v0
  - PokemonFireRed-Sabrina-v0
  - PokemonFireRed-Blaine-v0
  - PokemonFireRed-Giovanni-v0
  - PokemonFireRed-VictoryRoad-v0
  - PokemonFireRed-EliteFour-v0
  seed:
  - 0
  - 1
  - 2
