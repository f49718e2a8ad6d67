format: 1
env: PokemonFireRed-RivalBattle-v1
actions: null
wrappers: []
frame_stack: null
other_envs: []
task: null
env_args:
  obs_type: ram
  rewards:
    tiles: 0
    battle: 1
    blackout: 0
name: null
backend: sb3
algorithm: masked-ppo
steps: 400000
minutes: null
num_envs: 32
seed: 1
width: 128
bins: 0
hash_size: 0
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
  learning_rate:
    '250000': 0.002
    '400000': 0.0003
  n_steps: 32
  batch_size: 512
  n_epochs: 3
  gamma: 0.85
  gae_lambda: 0.9
  clip_range: 0.2
  ent_coef: 0.05
  vf_coef: 0.5
  clip_range_vf: null
  normalize_advantage: true
  max_grad_norm: 0.5
  target_kl: null
overlap: true
rllib: {}
validation:
  every: 50000
  episodes: 20
  stop_at: 0.95
curriculum: null
imitation: null
exploration:
  steps: null
  backward_steps: 200000
  own_start: 1.0
  episode_steps: 512
  route_reward: 0.05
  detours: false
ray:
  address: null
  env_runners: null
test_episodes: 20
blind_replay: false
wandb: null
