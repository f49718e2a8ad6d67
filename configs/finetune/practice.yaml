# A first fine-tuning, with no ROM:  pokegym finetune configs/finetune/practice.yaml
env: PokegymPractice-v0
env_args: {goal: get-starter}
model: HuggingFaceTB/SmolLM2-135M-Instruct
policy_args: {template: configs/prompts/short.jinja, history: 0, forecast: false}
sft: {guide_episodes: 6, noise: 0.3, epochs: 3, batch_size: 2}
grpo: {updates: 5, group_size: 4, episode_turns: 10}
test_episodes: 5
test_turns: 10
