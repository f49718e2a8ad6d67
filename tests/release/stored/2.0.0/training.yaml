env: PokegymPractice-v0
env_args: {goal: leave-bedroom, max_steps: 40, rewards: {tiles: 0.05}}
steps: 4096
num_envs: 4
width: 8
ppo: {learning_rate: 1e-2, n_steps: 32, batch_size: 64}
validation: {every: 2048, episodes: 4}
test_episodes: 3
