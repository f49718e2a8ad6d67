format: 1
pokegym: 1.0.0
env: PokemonFireRed-RivalBattle-v1
env_args:
  obs_type: ram
  rewards:
    tiles: 0
    battle: 1
    blackout: 0
policies:
- policy: runs/firered-rival-battle-v1/seed=1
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
