format: 1
scale_inputs: true
env: PokemonRed-Forest-v0
algorithm: masked-ppo
steps: 1000000
env_args:
  rewards:
    tiles: 0
    milestones: 0
    events: 0
    levels: 0
    battle: 0
bins: 4
exploration:
  detours: false
  backward_steps: 50000
  episode_steps: 256
  own_start: 0.3
num_envs: 32
overlap: true
ppo:
  n_steps: 32
  batch_size: 512
  n_epochs: 3
  ent_coef: 0.02
  learning_rate:
    600k: 0.002
    1M: 0.0003
validation:
  every: 100000
  episodes: 20
  stop_at: 0.95
test_episodes: 20
grid:
  seed:
  - 0
  - 1
  - 2
