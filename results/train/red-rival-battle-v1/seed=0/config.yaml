format: 1
env: PokemonRed-RivalBattle-v1
actions: null
wrappers: []
frame_stack: null
other_envs: []
task: null
env_args:
  obs_type: ram
  rewards:
    milestones: 5
name: null
backend: sb3
algorithm: masked-ppo
steps: 800000
minutes: null
num_envs: 32
seed: 0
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
    '400000': 0.002
    '700000': 0.0003
  n_steps: 32
  batch_size: 512
  n_epochs: 3
  gamma: 0.98
  gae_lambda: 0.9
  clip_range: 0.2
  ent_coef: 0.01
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
exploration: null
ray:
  address: null
  env_runners: null
test_episodes: 20
blind_replay: false
wandb: null
