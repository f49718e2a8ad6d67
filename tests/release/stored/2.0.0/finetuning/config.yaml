format: 1
env: PokegymPractice-v0
env_args:
  goal: get-starter
model: ./model
policy_args:
  head: choice
  template: short.jinja
  history: 0
name: null
seed: 0
device: null
lora:
  r: 2
  lora_alpha: 32
  target_modules: all-linear
sft:
  data:
  - guide
  guide_episodes: 2
  starter: null
  noise: 0.1
  max_rows: null
  epochs: 20.0
  learning_rate: 0.02
  batch_size: 8
grpo:
  updates: 1
  groups: 1
  group_size: 2
  horizon: 1
  gamma: 0.9
  episode_turns: 50
  invalid_penalty: 0.1
  learning_rate: 0.0001
  beta: 0.0
test_episodes: 3
test_turns: 3
