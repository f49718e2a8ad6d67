format: 1
env: PokemonRed-v0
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
sft:
  data:
  - guide
  guide_episodes: 16
  starter: squirtle
  noise: 0.2
  max_rows: null
  epochs: 4.0
  learning_rate: 0.001
  batch_size: 4
grpo: null
test_episodes: 20
test_turns: 1000
