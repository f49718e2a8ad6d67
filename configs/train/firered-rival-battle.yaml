# PPO from scratch, over buttons:  pokegym train configs/train/firered-rival-battle.yaml
env: PokemonFireRed-RivalBattle-v0
steps: 200_000
validation: {every: 50_000, episodes: 40}
test_episodes: 50
blind_replay: true
grid:
  seed: [0, 1, 2]
