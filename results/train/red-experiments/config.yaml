format: 1
env: PokemonRed-Champion-v0
actions:
- down
- left
- right
- up
- a
- b
- start
wrappers: []
frame_stack:
  size: 3
  parts:
  - screen
task: null
env_args:
  obs_type: screen
  max_steps: 1024
  stall_steps: null
  observations:
  - events
  - visited_image
  - party
  - milestones
  rewards:
    events: 2
    badges: 5
    healing: 5
    tiles: 0.0125
    stuck: -0.025
    milestones: 0
    levels: 0
    battle: 0
    blackout: 0
name: experiments
backend: sb3
algorithm: ppo
steps: 300000
minutes: null
num_envs: 16
seed: 0
width: 128
bins: 0
scale_inputs: true
training_wrappers: []
features_extractor: null
network: null
policy_kwargs:
  net_arch: null
  activation_fn: ReLU
  ortho_init: true
  share_features_extractor: true
  lstm_hidden_size: null
  n_lstm_layers: 1
  shared_lstm: true
  enable_critic_lstm: false
optimizer: null
normalize_rewards: true
device: auto
ppo:
  learning_rate: 0.001
  n_steps: 64
  batch_size: 256
  n_epochs: 2
  gamma: 0.997
  gae_lambda: 0.95
  clip_range: 0.2
  ent_coef: 0.01
  vf_coef: 0.5
  clip_range_vf: null
  normalize_advantage: true
  max_grad_norm: 0.5
  target_kl: null
rllib: {}
validation:
  every: 100000
  episodes: 8
  stop_at: null
curriculum: null
imitation: null
ray:
  address: null
  env_runners: null
test_episodes: 20
blind_replay: false
wandb: null
