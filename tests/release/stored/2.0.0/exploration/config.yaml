format: 1
env: PokegymPractice-v0
actions:
- up
- down
- left
- right
- a
- b
wrappers: []
frame_stack: null
other_envs: []
task: null
env_args:
  obs_type: ram
  goal: exit-house
  max_steps: 60
name: null
backend: sb3
algorithm: masked-ppo
steps: 4096
minutes: null
num_envs: 4
seed: 0
width: 8
bins: 0
hash_size: 256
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
  n_steps: 32
  batch_size: 64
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
  every: 2048
  episodes: 2
  stop_at: null
curriculum: null
imitation: null
exploration:
  steps: 3000
  backward_steps: 200000
  own_start: 0.1
  episode_steps: 512
  route_reward: 0.05
  detours: true
ray:
  address: null
  env_runners: null
test_episodes: 3
blind_replay: false
wandb: null
