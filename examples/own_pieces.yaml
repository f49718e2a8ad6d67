# From the repository's root:  pokegym train examples/own_pieces.yaml
env: PokegymPractice-v0
task: examples.own_pieces:FirstWin
env_args:
  rewards: {"examples.own_pieces:NewMaps": 0.5}
  observations: ["examples.own_pieces:Boredom"]
steps: 40_000
