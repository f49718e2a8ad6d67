# Random play in each view, and the guide, under the same caps. Each view is ranked apart.
env: PokemonRed-v0
env_args: {obs_type: ram}
episodes: 20
max_steps: 5000
policies:
  - guide
  - random
  - policy: random
    env_args: {view: options}
  - policy: random
    env_args: {view: skills}
