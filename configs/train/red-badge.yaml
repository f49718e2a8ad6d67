# The guide, DAgger and then PPO, over buttons:  pokegym train configs/train/red-badge.yaml
env: PokemonRed-v0
steps: 170_000
minutes: 120
width: 256
bins: 16
imitation: {clone: guide, guide_steps: 40_000, dagger_steps: 120_000}
ppo: {learning_rate: 3e-5, n_steps: 128, n_epochs: 2, ent_coef: 0, clip_range: 0.1}
validation: {every: 200_000, episodes: 4}
test_episodes: 20
