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
PokemonFireRed-Route1-v0:
  env: PokemonFireRed-Route1-v0
  seed: 1
  actions: .SBEBUUUUU UULLLLUAAA AAAAAAAAUU UUURRRRUUU UUULLUUUUR RRRRRUAAAA AAADRAAUUU UUUUUUUUAD RAAUUUULLL
    UUU
  gives:
    start: {name: route-1, ram: e2cbffc2072f6cbc}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 93}
    rewards:
      tiles: {0.2: 6-16 29-55 68-78 84-92}
      battle: {0.0625: 20 22 24 26}
      milestones: {10.0: 93}
      events: {0.25: 93}
    return: 22.1
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5760
    observations: eabc7a030f775f1c
    masks: 64cb117421132c3c
PokemonFireRed-Forest-v0:
  env: PokemonFireRed-Forest-v0
  seed: 65
  actions: .SBEBURRRR RRRRUURURU UUUUUUUUUU LUURRURRRR UUUUUUUUUU UUURUUUUUL LLLUUUUUUL LLLLLLLLLL ADRAALDDDD
    LLLLLLLLLU UUUUUUUADR AAUUUUULLL LLLLLDDDDD DDDDDDDDDD DDDLLLLLLL
  gives:
    start: {name: viridian-forest, ram: ac7bc52d16729554}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-80 86-107 113-150}
    return: 27.0
    ending: {reason: null, terminated: false, truncated: false}
    frames: 4748
    observations: f0d094bf711ba58f
    masks: 34664aeec6e7f1c7
PokemonFireRed-Brock-v0:
  env: PokemonFireRed-Brock-v0
  seed: 40
  actions: .SBEBULUUL ULLUAAAAAD RAAAABBAAA AAAAAAADDD DDRRRDLLLL LLLUUUUURR RRRRRRRRRR RRDDDDDDDD DDDDDDLLLL
    LUUUUUAAAA ADDDDDRRRR RUUUUUUUUU UUUUULLLLL LLLLLLLLLD DDDDRRRRRR
  gives:
    start: {name: pewter-gym, ram: 21bdaed255a4ad84}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 39-45}
      battle: {0.25: 22, 0.21875: 29, 0.03125: 31}
      levels: {0.25: 24}
      events: {0.25: 37}
    return: 1.32
    ending: {reason: null, terminated: false, truncated: false}
    frames: 6964
    observations: cf9fc8a252b29050
    masks: f05dcfb0e57373a8
PokemonFireRed-Champion-v0:
  env: PokemonFireRed-Champion-v0
  seed: 19
  actions: .SBEBURRRU URRRUULDDD DDDLLLLLLD RRRRUUUUUU RRUAAAAAAA AAAAAAAARA AAABADDDDA AAAAAAAAAA AAAAAAAAAA
    AAAAAAAAAA AADDDDLDLL LLUUUUUUUU UUUUUUUUUU UUUULLLAAA AAAAAALUUU
  gives:
    start: {name: bedroom, ram: a605da6bb3aa4ba8}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 17, exit-house: 30, get-starter: 63, route-1: 127}
    rewards:
      tiles: {0.02: 6-43 46 59 66-69 103-123 126-137 147-150}
      milestones: {1.0: 17 30 63 127}
      events: {0.25: 30 46 100 102, 0.5: 63}
      battle: {0.041667: 84 86 88 90 92, 0.096154: 140 142, 0.057692: 144}
    return: 7.578333
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10904
    observations: 1003173db9ff16f6
    masks: dd8c3de7bc2f79b7
PokemonFireRed-Route1-v1:
  env: PokemonFireRed-Route1-v1
  seed: 31
  actions: .SBEBUULLL LAAAAAAAAA UUUUURRRRU UUUUULLUUU URRRRRRUAA AAAAAABBAU UUUUUUUUUU UUULLLUULU
  gives:
    start: {name: route-1, ram: 0eae1057bed9df63}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 80}
    rewards:
      tiles: {0.2: 6-11 21-48 60-79}
      battle: {0.083333: 14 16 18, 0.1: 51, 0.15: 53}
      levels: {0.25: 55}
      milestones: {10.0: 80}
      events: {0.25: 80}
    return: 21.8
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4680
    observations: c5a46eebc13e3167
    masks: 5496dd515eacc2e9
PokemonFireRed-Champion-v1:
  env: PokemonFireRed-Champion-v1
  seed: 37
  actions: .SBEBRRDRR RUULDDDDDD LLLLLLDRRR RUUUUUURRU AAAAAAAAAA AAAAARAAAA BADDDDAAAA AAAAAAAAAA AAAAAAAAAA
    AAAAAAADDD DLDLLLLUUU UUUUUUUUUU UUUUUUUUUL LLLAAAAAAA AAAAAAUUUU
  gives:
    start: {name: bedroom, ram: a605da6bb3aa4ba8}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 14, exit-house: 27, get-starter: 60, route-1: 122}
    rewards:
      tiles: {0.02: 6-40 43 56 63-66 98-118 121-133 147-150}
      milestones: {1.0: 14 27 60 122}
      events: {0.25: 27 43 95 97, 0.5: 60}
      battle: {0.055556: 81 83 85 87 136 138 140 142, 0.027778: 144}
    return: 7.552222
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11280
    observations: c0d5c48201f23c68
    masks: ae2d380c88b3faee
