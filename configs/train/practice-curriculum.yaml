# The whole practice game, with most episodes begun at the best snapshots reached so far:
#   pokegym train configs/train/practice-curriculum.yaml
env: PokegymPractice-v0
steps: 500_000
curriculum: {starts: reached, own_start: 0.25}
