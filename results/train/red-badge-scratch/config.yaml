format: 1
env: PokemonRed-v0
task: null
env_args:
  obs_type: ram
name: null
backend: sb3
algorithm: ppo
steps: 10000000
minutes: 27.7
num_envs: 16
seed: 0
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
  every: 200000
  episodes: 4
  stop_at: null
curriculum: null
imitation: null
ray:
  address: null
  env_runners: null
test_episodes: 20
blind_replay: false
