format: 1
pokegym: 1.0.0
env: PokemonFireRed-RivalBattle-v0
env_args: {}
policies:
- policy: stand-in:uniform
  policy_args:
    head: choice
  name: null
  env_args: {}
episodes: 5
seed: 0
split: test
max_steps: null
max_turns: 15
budget: null
supervisor: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
