format: 1
env: PokemonRed-v0
actions: null
wrappers: []
frame_stack: null
other_envs:
- PokemonFireRed-v0
task: null
env_args:
  obs_type: ram
name: null
backend: sb3
algorithm: ppo
steps: 272000
minutes: null
num_envs: 16
seed: 2
width: 256
bins: 16
hash_size: 65536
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
  n_epochs: 4
  gamma: 0.98
  gae_lambda: 0.9
  clip_range: 0.2
  ent_coef: 0.01
  vf_coef: 0.5
  clip_range_vf: null
  normalize_advantage: true
  max_grad_norm: 0.5
  target_kl: null
overlap: false
rllib: {}
validation:
  every: 1000000
  episodes: 2
  stop_at: null
curriculum: null
imitation:
  clone:
  - guide
  guide_steps: 16000
  epochs: 4
  dagger_steps: 256000
  replays: 6
  noise: 0.05
  learning_rate: 0.002
  batch_size: 512
  anchor: 1.0
  starter: squirtle
  patience: 100
  prioritize: true
  packed: false
  dataset_gib: 2.0
exploration: null
ray:
  address: null
  env_runners: null
test_episodes: 30
blind_replay: false
wandb: null
