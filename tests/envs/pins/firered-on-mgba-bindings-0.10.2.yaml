PokemonFireRed-v0:
  env: PokemonFireRed-v0
  seed: 18
  actions: .SBEBUURUU RRRUULDDDD DDLLLLLLDR RRRUUUUUUR RUAAAAAAAA AAAAAAARAA AABADDDDAA AAAAAAAAAA AAAAAAAAAA
    AAAAAAADDD DLDLLLLUUU UUUUUUUUUU UUUUUUUUUL LLLUAAAAAA AAAUUUUURR
  gives:
    start: {name: bedroom, ram: a605da6bb3aa4ba8}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 16, exit-house: 29, get-starter: 62, route-1: 122}
    rewards:
      tiles: {0.02: 6-42 45 58 65-68 98-118 121-133 144-150}
      milestones: {1.0: 16 29 62 122}
      events: {0.25: 29 45 95 97, 0.5: 62}
      battle: {0.055556: 83 85, 0.111111: 87, 0.083333: 137 139 141}
    return: 7.652222
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10896
    observations: 0bf624c78bb0790b
    masks: e49cf10fd2c9f96d
PokemonFireRed-LeaveHouse-v0:
  env: PokemonFireRed-LeaveHouse-v0
  seed: 36
  actions: .SBEBDRRDR RRUULDDDDD DLLLLLLD
  gives:
    start: {name: bedroom, ram: a605da6bb3aa4ba8}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 15, exit-house: 28}
    rewards:
      tiles: {0.02: 6-28}
      milestones: {1.0: 15 28}
      events: {0.25: 28}
    return: 2.71
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 856
    observations: 879a444d1fd0217b
    masks: 61e39238980246c6
PokemonFireRed-Starter-v0:
  env: PokemonFireRed-Starter-v0
  seed: 36
  actions: .SBEBDRRDR RRUULDDDDD DLLLLLLDRR RRUUUUUURR UAAAAAAAAA AAAAAARAAA A
  gives:
    start: {name: bedroom, ram: a605da6bb3aa4ba8}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 15, exit-house: 28, get-starter: 61}
    rewards:
      tiles: {0.02: 6-41 44 57}
      milestones: {1.0: 15 28 61}
      events: {0.25: 28 44, 0.5: 61}
    return: 4.76
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3532
    observations: f8dcd85b5f1f1dd6
    masks: 2b4f3b9d454c7ba4
PokemonFireRed-RivalBattle-v0:
  env: PokemonFireRed-RivalBattle-v0
  seed: 81
  actions: .SBEBDDDAA AAAAAAAAAA AAAAAAAAAA A
  gives:
    start: {name: get-starter, ram: 86f2b189b8219c75}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-8}
      battle: {0.055556: 23 25 27 29}
    return: 0.282222
    ending: {reason: blackout, terminated: true, truncated: false}
    frames: 3208
    observations: 4a96bee790cd5921
    masks: 063882d6c4337e59
PokemonFireRed-Route1-v0: {env: PokemonFireRed-Route1-v0, seed: 1}
PokemonFireRed-Forest-v0: {env: PokemonFireRed-Forest-v0, seed: 65}
PokemonFireRed-Brock-v0: {env: PokemonFireRed-Brock-v0, seed: 40}
PokemonFireRed-Champion-v0: {env: PokemonFireRed-Champion-v0, seed: 19}
