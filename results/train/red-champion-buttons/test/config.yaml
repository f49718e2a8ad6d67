format: 1
pokegym: 1.0.0
env: PokemonRed-Champion-v1
env_args:
  goal: earth-badge
  stall_steps: 5000
policies:
- policy: runs/red-champion-buttons
  policy_args: {}
  name: null
  env_args: {}
episodes: 10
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
