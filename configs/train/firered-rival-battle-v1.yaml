# Masked PPO from scratch:  pokegym train configs/train/firered-rival-battle-v1.yaml
env: PokemonFireRed-RivalBattle-v1
algorithm: masked-ppo
steps: 800_000
# With the usual weights, touring the city pays better than the battle.
env_args: {rewards: {tiles: 0.005, battle: 1, blackout: 0, milestones: 5}}
num_envs: 32
overlap: true
ppo: {n_steps: 32, batch_size: 512, n_epochs: 3, learning_rate: {400k: 2e-3, 700k: 3e-4}}
validation: {every: 100_000, episodes: 20, stop_at: 0.95}
test_episodes: 20
grid:
  seed: [0, 1, 2]
