format: 1
env: PokemonRed-v0
task: null
env_args:
  obs_type: ram
name: null
backend: sb3
algorithm: ppo
steps: 170000
minutes: 120.0
num_envs: 16
seed: 0
width: 256
bins: 16
ppo:
  learning_rate: 3.0e-05
  n_steps: 128
  batch_size: 256
  n_epochs: 2
  gamma: 0.98
  gae_lambda: 0.9
  clip_range: 0.1
  ent_coef: 0.0
  vf_coef: 0.5
validation:
  every: 200000
  episodes: 4
  stop_at: null
curriculum: null
imitation:
  clone:
  - guide
  guide_steps: 40000
  epochs: 8
  dagger_steps: 120000
  replays: 12
  noise: 0.05
  learning_rate: 0.002
  batch_size: 256
  anchor: 1.0
ray:
  address: null
  env_runners: null
test_episodes: 20
blind_replay: false
