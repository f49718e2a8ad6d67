PokegymPractice-v0:
  env: PokegymPractice-v0
  seed: 36
  actions: .SBEBUUURR DDDLDLLLDR RRRRRRUUUA AADDDLLUUU LUUUURRRUU DUDUDUAADD AAAADDAAAA DUDUAADDAA AADDAAAAAD
    AADDAAAADD AAAAUAADDA AAADDAAAAA DUDUDUDAAD DAAAADDAAA AUAADDAAAA
  gives:
    start: {name: bedroom, ram: 5426cb08d8bc602a}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: 256, ends_on_blackout: false}
    milestones: {leave-bedroom: 10, exit-house: 19, get-starter: 31, route-1: 44, win-battle: 68}
    rewards:
      tiles: {0.02: 6-29 38-50}
      milestones: {1.0: 10 19 31 44 68}
      events: {0.25: 31 68}
      battle: {0.1875: 61, 0.0625: 67, 0.160714: 110, 0.089286: 116}
      levels: {0.25: 88 119}
    return: 7.24
    ending: {reason: null, terminated: false, truncated: false}
    frames: 3624
    observations: de9777c531053561
    masks: 508ee177e25f127f
blackout:
  env: PokegymPractice-v0
  env_args: {start: route-1, starter: 1}
  seed: 1
  actions: LLUURRUURR UUAADAAAAA DAAAAADAAA AAADAAAAAD AAAAADAAAA ADAAAAADAA AAADAAAAAD AAAAADAAAA AADAAAAADA
    AAAAAAAAAA ADD
  gives:
    start: {name: route-1, ram: 1ce3c86f89cdf40d}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: 256, ends_on_blackout: false}
    milestones: {}
    rewards:
      tiles: {0.02: 1-12 96}
      blackout: {-0.5: 92}
      events: {0.25: 98}
    return: 0.01
    ending: {reason: null, terminated: false, truncated: false}
    frames: 2472
    observations: 5476e2b64cb65a0a
    masks: bbe0fedd3bafe22f
screen:
  env: PokegymPractice-v0
  env_args: {obs_type: screen}
  seed: 36
  actions: .SBEBUUURR DDDLDLLLDR RRRRRRUUUA AADDDLLUUU LUUUURRRUU DUDUDUAADD AAAADDAAAA
  gives:
    start: {name: bedroom, ram: 5426cb08d8bc602a}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: 256, ends_on_blackout: false}
    milestones: {leave-bedroom: 10, exit-house: 19, get-starter: 31, route-1: 44, win-battle: 68}
    rewards:
      tiles: {0.02: 6-29 38-50}
      milestones: {1.0: 10 19 31 44 68}
      events: {0.25: 31 68}
      battle: {0.1875: 61, 0.0625: 67}
    return: 6.49
    ending: {reason: null, terminated: false, truncated: false}
    frames: 1704
    observations: 69c63e5b95420dc8
    masks: 0e3936c5fbf58646
options:
  env: PokegymPractice-v0
  env_args: {view: options, start: route-1, stall_steps: null}
  seed: 2
  actions: [1, 2, 2, 1, 0, 0, 4, 4, 1, 0, 4, 2, 0, 4, 1, 0, 3, 2, 0, 0, 3, 3, 3, 2, 3, 1, 2, 2, 0, 0,
    0, 1, 4, 0, 1, 2, 2, 0, 1, 0, 0, 2, 0, 0, 0, 0, 1, 2, 0, 4, 3, 3, 0, 0, 3, 1, 3, 4, 1, 3]
  gives:
    start: {name: route-1, ram: 13dc72462eec420f}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: null, ends_on_blackout: false}
    milestones: {}
    rewards:
      tiles: {0.08: 1 3 9, 0.26: 2, 0.06: 6 11 17-18 26 50, 0.18: 22, 0.1: 31 33 36 51, 0.02: 39 45 48,
        0.04: 40 42 44 56, 0.12: 43 47}
      battle: {0.089286: 19-20, 0.078125: 54}
      events: {0.25: 42}
    return: 2.406696
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8484
    observations: bc0585aa412b474b
    masks: 11ea982e6d3f2308
skills:
  env: PokegymPractice-v0
  env_args: {view: skills, start: route-1, stall_steps: null}
  seed: 3
  actions:
  - [2, 1, 2]
  - [13, 0, 0]
  - [4, 2, 0]
  - [11, 2, 1]
  - [11, 2, 0]
  - [11, 1, 1]
  - [11, 0, 2]
  - [4, 2, 1]
  - [14, 0, 1]
  - [4, 0, 0]
  - [11, 1, 2]
  - [11, 1, 1]
  - [14, 0, 1]
  - [1, 0, 2]
  - [0, 4, 4]
  - [2, 0, 2]
  - [3, 2, 0]
  - [3, 0, 1]
  - [13, 0, 2]
  - [0, 4, 5]
  - [2, 1, 0]
  - [0, 5, 4]
  - [2, 2, 1]
  - [3, 2, 2]
  - [2, 0, 2]
  - [2, 2, 1]
  - [1, 0, 1]
  - [3, 2, 2]
  - [1, 1, 2]
  - [1, 1, 2]
  - [2, 1, 2]
  - [2, 2, 2]
  - [0, 4, 4]
  - [13, 0, 2]
  - [3, 2, 2]
  - [0, 5, 5]
  - [1, 0, 1]
  - [0, 4, 5]
  - [3, 2, 2]
  - [13, 0, 1]
  - [3, 0, 2]
  - [0, 6, 4]
  - [1, 2, 1]
  - [13, 2, 0]
  - [2, 0, 2]
  - [3, 2, 2]
  - [13, 2, 2]
  - [0, 4, 4]
  - [2, 2, 2]
  - [2, 1, 1]
  - [13, 0, 1]
  - [5, 1, 2]
  - [13, 2, 1]
  - [13, 0, 1]
  - [1, 0, 2]
  - [3, 2, 0]
  - [13, 2, 0]
  - [0, 6, 5]
  - [2, 0, 0]
  - [1, 2, 0]
  gives:
    start: {name: route-1, ram: 13dc72462eec420f}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: null, ends_on_blackout: false}
    milestones: {win-battle: 33}
    rewards:
      tiles: {0.08: 3 30, 0.12: 14 41, 0.2: 18, 0.1: 27, 0.02: 33 48 60, 0.06: 43, 0.04: 52 58}
      battle: {0.109375: 4-5, 0.03125: 7}
      milestones: {1.0: 7}
      events: {0.25: 7}
      levels: {0.25: 7}
    return: 2.65
    ending: {reason: null, terminated: false, truncated: false}
    frames: 3372
    observations: 79d87685f2fb6085
    masks: 33dd17f3fbf75a0a
