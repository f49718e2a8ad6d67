# The Boulder Badge, from the guide's choices:  pokegym finetune configs/finetune/red-badge-sft.yaml
env: PokemonRed-v0
model: HuggingFaceTB/SmolLM2-135M-Instruct
# The prompt has no history, so the likeliest option alone could go round in a circle.
policy_args: {template: configs/prompts/short.jinja, history: 0, forecast: false, pick: sample}
sft: {guide_episodes: 16, starter: squirtle, noise: 0.2, epochs: 4, batch_size: 4, learning_rate: 1e-3}
test_turns: 1000
