format: 1
env: PokegymPractice-v0
task: null
env_args:
  obs_type: ram
  goal: leave-bedroom
  max_steps: 40
  rewards:
    tiles: 0.05
name: null
backend: sb3
algorithm: ppo
steps: 4096
minutes: null
num_envs: 4
seed: 0
width: 8
bins: 0
ppo:
  learning_rate: 0.01
  n_steps: 32
  batch_size: 64
  n_epochs: 4
  gamma: 0.98
  gae_lambda: 0.9
  clip_range: 0.2
  ent_coef: 0.01
  vf_coef: 0.5
validation:
  every: 2048
  episodes: 4
  stop_at: null
curriculum: null
imitation: null
ray:
  address: null
  env_runners: null
test_episodes: 3
blind_replay: false
