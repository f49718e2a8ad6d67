format: 1
pokegym: 1.0.0
env: PokemonFireRed-Champion-v0
env_args:
  obs_type: ram
  fidelity: exact
policies:
- policy: guide
  policy_args:
    starter: seed
  name: null
  env_args: {}
episodes: 1
seed: 200
split: test
max_steps: null
max_turns: null
budget: null
supervisor: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
