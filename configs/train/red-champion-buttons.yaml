# Eight badges from the guide, over buttons:  pokegym train configs/train/red-champion-buttons.yaml
env: PokemonRed-Champion-v1
env_args:
  goal: earth-badge
  stall_steps: 5000
  observations: {events: true, people: true, visited: false}
steps: 1_400_000
num_envs: 8
width: 256
bins: 16
hash_size: 196_608
imitation:
  starter: squirtle
  guide_steps: 4_000
  dagger_steps: 1_396_000
  replays: 6
  noise: 0.02
  learning_rate: 1.5e-3
  batch_size: 512
  patience: 20
  prioritize: true
  packed: true
  dataset_gib: 4
ppo: {n_steps: 128}
validation: {every: 10_000_000, episodes: 1}
test_episodes: 0
