# Catching a Pokémon in the middle of the game, from the starts where the agent still fails.
#   pokegym train configs/train/firered-catch.yaml
env: PokemonFireRed-Champion-v1
env_args: {start: ss-anne, goal: catch, view: options, max_steps: 1500, ends_on_blackout: true}
algorithm: masked-ppo
steps: 30_000
curriculum:
  starts: {mt-moon: 2, cascade-badge: 1, help-bill: {0: 2, 20k: 1}}
  prioritize_failures: true
validation: {every: 10_000}
