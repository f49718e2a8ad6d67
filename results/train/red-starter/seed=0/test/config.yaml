format: 1
pokegym: 2.0.0
env: PokemonRed-Starter-v0
env_args:
  obs_type: ram
policies:
- policy: runs/red-starter/seed=0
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
