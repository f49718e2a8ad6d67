# The set-up of PokemonRedExperiments (its second version), sized for a small machine.
#   pokegym train configs/train/red-experiments.yaml
env: PokemonRed-Champion-v0
name: experiments
env_args:
  max_steps: 1024
  stall_steps: null
  obs_type: screen
  observations: [events, visited_image, party, milestones]
  rewards:
    events: 2
    badges: 5
    healing: 5
    tiles: 0.0125
    stuck: -0.025
    milestones: 0
    levels: 0
    battle: 0
    blackout: 0
actions: [down, left, right, up, a, b, start]
frame_stack: {size: 3, parts: [screen]}
steps: 300_000
ppo: {gamma: 0.997, gae_lambda: 0.95, n_epochs: 2}
validation: {every: 100_000, episodes: 8}
test_episodes: 20
