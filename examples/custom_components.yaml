# From the repository's root:  pokegym train examples/custom_components.yaml
env: PokegymPractice-v0
task: examples.custom_components:FirstWin
env_args:
  rewards: {"examples.custom_components:NewMaps": 0.5}
  observations: ["examples.custom_components:Boredom"]
steps: 40_000
