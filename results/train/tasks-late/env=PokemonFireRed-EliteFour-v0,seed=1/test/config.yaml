format: 1
pokegym: 1.0.0
env: PokemonFireRed-EliteFour-v0
env_args:
  obs_type: ram
policies:
- policy: runs/tasks-late/env=PokemonFireRed-EliteFour-v0,seed=1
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
