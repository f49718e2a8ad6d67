format: 1
pokegym: 1.0.0
env: PokemonRed-Champion-v0
env_args:
  obs_type: screen
  max_steps: 1024
  stall_steps: null
  observations:
  - events
  - visited_image
  - party
  - milestones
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
policies:
- policy: runs/red-experiments
  policy_args: {}
  name: null
  env_args: {}
episodes: 20
seed: 0
split: test
max_steps: null
max_turns: null
budget: null
supervisor: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
