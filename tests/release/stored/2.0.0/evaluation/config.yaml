format: 1
pokegym: 2.0.0
env: PokegymPractice-v0
env_args:
  goal: get-starter
policies:
- policy: stand-in:uniform
  policy_args:
    pick: sample
  name: null
  env_args: {}
episodes: 1
seed: 0
split: test
max_steps: null
max_turns: 4
budget: null
supervisor:
  rollbacks: 1
  stall_steps: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
