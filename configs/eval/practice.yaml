# Three policies on the practice game, which needs no ROM:  pokegym eval configs/eval/practice.yaml
env: PokegymPractice-v0
episodes: 10
policies:
  - random
  - guide
  - policy: pokegym.policies.template:Explorer
    policy_args: {curiosity: 0.2}
