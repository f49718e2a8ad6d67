env: PokegymPractice-v0
env_args: {goal: get-starter}
model: ./model
policy_args: {template: short.jinja, history: 0}
sft: {guide_episodes: 2, epochs: 20, learning_rate: 0.02}
grpo: {updates: 1, group_size: 2}
lora: {r: 2}
test_episodes: 3
test_turns: 3
