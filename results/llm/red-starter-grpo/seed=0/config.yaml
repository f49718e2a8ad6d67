format: 1
env: PokemonRed-Starter-v0
env_args: {}
model: HuggingFaceTB/SmolLM2-135M-Instruct
policy_args:
  head: choice
  template: configs/prompts/short.jinja
  history: 0
  forecast: false
  pick: sample
name: null
seed: 0
device: null
lora:
  r: 16
  lora_alpha: 32
  target_modules: all-linear
sft: null
grpo:
  updates: 50
  groups: 1
  group_size: 8
  horizon: 1
  gamma: 0.9
  episode_turns: 6
  invalid_penalty: 0.1
  learning_rate: 0.0002
  beta: 0.0
test_episodes: 50
test_turns: 8
