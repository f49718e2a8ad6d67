# Four short runs on the practice game, which needs no ROM: does the reward for new tiles help?
#   pokegym train configs/train/practice-ablation.yaml
env: PokegymPractice-v0
env_args: {goal: exit-house, max_steps: 256}
steps: 20_000
test_episodes: 20
grid:
  env_args.rewards: [{}, {tiles: 0}]
  seed: [0, 1]
