format: 1
pokegym: 2.0.0
env: PokemonFireRed-Route1-v0
env_args:
  obs_type: ram
policies:
- policy: random
  policy_args: {}
  name: null
  env_args: {}
episodes: 50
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
