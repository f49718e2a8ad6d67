env: PokegymPractice-v0
env_args: {goal: get-starter}
episodes: 1
max_turns: 4
supervisor: {rollbacks: 1}
policies:
  - policy: stand-in:uniform
    policy_args: {pick: sample}
