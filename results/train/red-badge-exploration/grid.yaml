format: 1
scale_inputs: true
overlap: null
env: PokemonRed-v0
env_args:
  observations:
  - key_items
  rewards:
    battle: 1
    levels: 1
bins: 4
steps: 4000000
algorithm: masked-ppo
num_envs: 32
exploration:
  steps: 1500000
ppo:
  n_steps: 32
  batch_size: 512
  n_epochs: 3
  learning_rate:
    600k: 0.002
    1.4M: 0.0003
validation:
  every: 500000
  episodes: 20
  stop_at: 0.95
test_episodes: 30
grid:
  seed:
  - 0
  - 1
  - 2
