# Go-Explore, then PPO on its route:  pokegym train configs/train/firered-rival-battle-v1.yaml
env: PokemonFireRed-RivalBattle-v1
algorithm: masked-ppo
steps: 400_000
env_args: {rewards: {tiles: 0, battle: 1, blackout: 0}}
# Without the route, PPO may settle for wild battles. The search plays one starter, so its starts are not used.
exploration: {detours: false, own_start: 1}
num_envs: 32
overlap: true
ppo: {n_steps: 32, batch_size: 512, n_epochs: 3, gamma: 0.85, ent_coef: 0.05, learning_rate: {250k: 2e-3, 400k: 3e-4}}
validation: {every: 50_000, episodes: 20, stop_at: 0.95}
test_episodes: 20
grid:
  seed: [0, 1, 2]
