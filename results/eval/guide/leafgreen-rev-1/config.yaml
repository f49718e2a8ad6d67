format: 1
pokegym: 1.0.0
env: PokemonLeafGreen-Champion-v0
env_args:
  obs_type: screen
  observations:
    screen: false
    milestones: true
policies:
- policy: guide
  policy_args:
    starter: seed
  name: null
  env_args: {}
episodes: 5
seed: 100
split: test
max_steps: null
max_turns: null
budget: null
supervisor: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
