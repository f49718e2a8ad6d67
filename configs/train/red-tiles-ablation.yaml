# Does the reward for new tiles matter? Two variants, by three seeds.
#   pokegym train configs/train/red-tiles-ablation.yaml
env: PokemonRed-LeaveHouse-v0
steps: 30_000
grid:
  seed: [0, 1, 2]
  variants:
    PPO: {}
    PPO without tile reward: {env_args.rewards.tiles: 0}
