format: 1
pokegym: 1.0.0
env: PokemonRed-v0
env_args: {}
policies:
- policy: runs/red-badge-sft
  policy_args: {}
  name: null
  env_args: {}
episodes: 20
seed: 0
split: test
max_steps: null
max_turns: 1000
budget: null
supervisor: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
