format: 1
env: PokemonRed-Forest-v0
actions: null
wrappers: []
frame_stack: null
other_envs: []
task: null
env_args:
  obs_type: ram
  rewards:
    tiles: 0
    milestones: 0
    events: 0
    levels: 0
    battle: 0
name: null
backend: sb3
algorithm: masked-ppo
steps: 1000000
minutes: null
num_envs: 32
seed: 0
width: 128
bins: 4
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
    '600000': 0.002
    '1000000': 0.0003
  n_steps: 32
  batch_size: 512
  n_epochs: 3
  gamma: 0.98
  gae_lambda: 0.9
  clip_range: 0.2
  ent_coef: 0.02
  vf_coef: 0.5
  clip_range_vf: null
  normalize_advantage: true
  max_grad_norm: 0.5
  target_kl: null
overlap: true
rllib: {}
validation:
  every: 100000
  episodes: 20
  stop_at: 0.95
curriculum: null
imitation: null
exploration:
  steps: null
  backward_steps: 50000
  own_start: 0.3
  episode_steps: 256
  route_reward: 0.05
  detours: false
ray:
  address: null
  env_runners: null
test_episodes: 20
blind_replay: false
wandb: null
