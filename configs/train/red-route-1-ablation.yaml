# Does the reward for new tiles matter? Two variants, by three seeds.
#   pokegym train configs/train/red-route-1-ablation.yaml
env: PokemonRed-Route1-v1
steps: 80_000
grid:
  seed: [0, 1, 2]
  variants:
    PPO: {}
    PPO without tile reward: {env_args.rewards.tiles: 0}
