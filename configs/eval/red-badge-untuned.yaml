# What configs/finetune/red-badge-sft.yaml is compared with, on the same prompt, seeds and turns.
env: PokemonRed-v0
episodes: 20
max_turns: 1000
policies:
  - policy: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    policy_args: &prompt
      {head: choice, template: configs/prompts/short.jinja, history: 0, forecast: false, pick: sample}
  - policy: stand-in:uniform
    policy_args: *prompt
