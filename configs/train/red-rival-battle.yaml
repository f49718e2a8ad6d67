# PPO from scratch, over buttons:  pokegym train configs/train/red-rival-battle.yaml
env: PokemonRed-RivalBattle-v0
steps: 100_000
validation: {every: 50_000, episodes: 40}
test_episodes: 50
blind_replay: true
grid:
  seed: [0, 1, 2]
