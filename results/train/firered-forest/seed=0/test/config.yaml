format: 1
pokegym: 1.0.0
env: PokemonFireRed-Forest-v0
env_args:
  obs_type: ram
  rewards:
    tiles: 0
    milestones: 0
    events: 0
    levels: 0
    battle: 0
policies:
- policy: runs/firered-forest/seed=0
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
