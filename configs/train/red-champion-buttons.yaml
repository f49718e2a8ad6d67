# Eight badges from the guide, over buttons:  pokegym train configs/train/red-champion-buttons.yaml
env: PokemonRed-Champion-v1
env_args:
  goal: earth-badge
  stall_steps: 5000
  observations: {events: true, people: true, visited: false}
steps: 1_200_000
num_envs: 6
width: 256
bins: 16
hash_size: 196_608
imitation:
  starter: squirtle
  guide_steps: 1_200
  dagger_steps: 1_198_800
  replays: 6
  noise: 0.02
  learning_rate: 1.5e-3
  batch_size: 512
  patience: 20
  prioritize: true
  packed: true
  dataset_gib: 3
ppo: {n_steps: 200}
validation: {every: 10_000_000, episodes: 1}
test_episodes: 0
