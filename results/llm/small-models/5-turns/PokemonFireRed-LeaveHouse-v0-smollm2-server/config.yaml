format: 1
pokegym: 1.0.0
env: PokemonFireRed-LeaveHouse-v0
env_args: {}
policies:
- policy: compatible:SmolLM2-135M-Instruct
  policy_args:
    head: choice
    base_url: http://127.0.0.1:8080/v1
  name: null
  env_args: {}
episodes: 5
seed: 0
split: test
max_steps: null
max_turns: 5
budget: null
supervisor: null
storage:
  frames: false
  checkpoint_seconds: 1.5
  checkpoint_megabytes: 120.0
