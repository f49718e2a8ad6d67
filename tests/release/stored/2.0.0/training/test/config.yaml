format: 1
pokegym: 2.0.0
env: PokegymPractice-v0
env_args:
  obs_type: ram
  goal: leave-bedroom
  max_steps: 40
  rewards:
    tiles: 0.05
policies:
- policy: ./training
  policy_args: {}
  name: null
  env_args: {}
episodes: 3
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
