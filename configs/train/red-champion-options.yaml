# The whole game from the guide, over options:  pokegym train configs/train/red-champion-options.yaml
env: PokemonRed-Champion-v1
env_args:
  view: options
  stall_steps: 3000
  observations: {events: true, people: true, tiles: false, visited: false, menu: false}
steps: 180_000
num_envs: 3
width: 192
bins: 16
hash_size: 65_536
imitation:
  starter: squirtle
  guide_steps: 900
  dagger_steps: 179_100
  replays: 14
  noise: 0.01
  learning_rate: 1.5e-3
  patience: 5
  prioritize: true
  packed: true
ppo: {n_steps: 100}
validation: {every: 1_000_000, episodes: 1}
test_episodes: 0
