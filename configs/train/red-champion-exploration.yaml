# How far the search alone gets in two hours:  pokegym train configs/train/red-champion-exploration.yaml
env: PokemonRed-Champion-v1
steps: 100_000_000
minutes: 120
algorithm: masked-ppo
num_envs: 1
exploration: {steps: 99_000_000}
validation: {every: 100_000_000, episodes: 1}
test_episodes: 0
