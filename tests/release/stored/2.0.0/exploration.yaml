env: PokegymPractice-v0
env_args: {goal: exit-house, max_steps: 60}
algorithm: masked-ppo
actions: [up, down, left, right, a, b]
exploration: {steps: 3000}
steps: 4096
num_envs: 4
width: 8
hash_size: 256
ppo: {n_steps: 32, batch_size: 64}
validation: {every: 2048, episodes: 2}
test_episodes: 3
