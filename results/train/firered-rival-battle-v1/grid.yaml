format: 1
scale_inputs: true
env: PokemonFireRed-RivalBattle-v1
algorithm: masked-ppo
steps: 400000
env_args:
  rewards:
    tiles: 0
    battle: 1
    blackout: 0
exploration:
  detours: false
  own_start: 1
num_envs: 32
overlap: true
ppo:
  n_steps: 32
  batch_size: 512
  n_epochs: 3
  gamma: 0.85
  ent_coef: 0.05
  learning_rate:
    250k: 0.002
    400k: 0.0003
validation:
  every: 50000
  episodes: 20
  stop_at: 0.95
test_episodes: 20
grid:
  seed:
  - 0
  - 1
  - 2
