format: 1
env: PokemonFireRed-Starter-v0
task: null
env_args:
  obs_type: ram
name: null
backend: sb3
algorithm: ppo
steps: 200000
minutes: null
num_envs: 16
seed: 1
width: 128
bins: 0
ppo:
  learning_rate: 0.001
  n_steps: 64
  batch_size: 256
  n_epochs: 4
  gamma: 0.98
  gae_lambda: 0.9
  clip_range: 0.2
  ent_coef: 0.01
  vf_coef: 0.5
validation:
  every: 100000
  episodes: 20
  stop_at: 0.95
curriculum: null
imitation: null
ray:
  address: null
  env_runners: null
test_episodes: 50
blind_replay: true
