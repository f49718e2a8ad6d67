format: 1
pokegym: 1.0.0
env: null
env_args: {}
policies:
- policy: baseline:red-champion-options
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
