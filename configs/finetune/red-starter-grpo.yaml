# GRPO alone:  pokegym finetune configs/finetune/red-starter-grpo.yaml
env: PokemonRed-Starter-v0
model: HuggingFaceTB/SmolLM2-135M-Instruct
policy_args: {template: configs/prompts/short.jinja, history: 0, forecast: false, pick: sample}
grpo: {updates: 50, episode_turns: 6, learning_rate: 2e-4}
test_episodes: 50
test_turns: 8
