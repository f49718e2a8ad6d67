PokemonLeafGreen-v0:
  env: PokemonLeafGreen-v0
  seed: 48
  actions: .SBEBRUULD DDDDDLLLLL LDRRRRUUUU UURRUAAAAA AAAAAAAAAA RAAAABADDD DAAAAAAAAA AAAAAAAAAA AAAAABBAAA
    AAAAAADDDD LDLLLLUUUU UUUUUUUUUU UUUUUUUULL LLUUUUURRR RUUAAAAAAA
  gives:
    start: {name: bedroom, ram: c2b4ab231ac961f4}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 9, exit-house: 22, get-starter: 55, beat-rival: 96, route-1: 121}
    rewards:
      tiles: {0.02: 6-35 38 51 58-61 97-117 120-143}
      milestones: {1.0: 9 22 55 96 121}
      events: {0.25: 22 38 94 96, 0.5: 55}
      battle: {0.041667: 76 78, 0.111111: 80, 0.055556: 82, 0.083333: 146 148 150}
      levels: {0.25: 84}
    return: 8.87
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10324
    observations: 67676a3224f773bf
    masks: c1fa18621441eed0
PokemonLeafGreen-LeaveHouse-v0:
  env: PokemonLeafGreen-LeaveHouse-v0
  seed: 34
  actions: .SBEBUUURR UULDDDDDDL LLLLLD
  gives:
    start: {name: bedroom, ram: c2b4ab231ac961f4}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 13, exit-house: 26}
    rewards:
      tiles: {0.02: 6-26}
      milestones: {1.0: 13 26}
      events: {0.25: 26}
    return: 2.67
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 800
    observations: 669fd39c83570a9f
    masks: b1bd421310b6471a
PokemonLeafGreen-Starter-v0:
  env: PokemonLeafGreen-Starter-v0
  seed: 43
  actions: .SBEBURRRU URRRUULDDD DDDLLLLLLD RRRRUUUUUU RRUAAAAAAA AAAAAAAARA AAA
  gives:
    start: {name: bedroom, ram: c2b4ab231ac961f4}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 17, exit-house: 30, get-starter: 63}
    rewards:
      tiles: {0.02: 6-43 46 59}
      milestones: {1.0: 17 30 63}
      events: {0.25: 30 46, 0.5: 63}
    return: 4.8
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3572
    observations: 9444b0db9aac17d6
    masks: e725680157784554
PokemonLeafGreen-RivalBattle-v0:
  env: PokemonLeafGreen-RivalBattle-v0
  seed: 12
  actions: .SBEBDRRDA AAAAAAAAAA AAAAAAAAAA AAABBAAAAA AAAA
  gives:
    start: {name: get-starter, ram: 34e755c3c4b8b72b}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {beat-rival: 44}
    rewards:
      tiles: {0.02: 6-9}
      battle: {0.055556: 24 26 28, 0.083333: 30}
      levels: {0.25: 32}
      events: {0.25: 42 44}
      milestones: {1.0: 44}
    return: 2.08
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4124
    observations: b1942fdd401d0b65
    masks: 4fc8b14c5a1c68db
PokemonLeafGreen-Route1-v0:
  env: PokemonLeafGreen-Route1-v0
  seed: 16
  actions: .SBEBUUUUU UULLLLUUUU URRRRUUAAA AAAAAAAAUU UULLUUUURR RRRRUUUUUU UUAAADRAAU UUUUUULLLU UU
  gives:
    start: {name: route-1, ram: 536b438aa5e0f1d0}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 82}
    rewards:
      tiles: {0.2: 6-27 39-62 70-81}
      battle: {0.083333: 32 34 36, 0.115385: 65}
      milestones: {10.0: 82}
      events: {0.25: 82}
    return: 22.215385
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4576
    observations: 9bab98164d66a337
    masks: b9a6617c9cc24e21
PokemonLeafGreen-Forest-v0:
  env: PokemonLeafGreen-Forest-v0
  seed: 12
  actions: .SBEBRRRRR UURURUUUUU UUUUUULUUR RURRRRUUUU UUUUUUUUUR UUUUULLLLU UUUUULLLLL LLLLLLLDDD DLLLLLLLLL
    UUUUUADRAA UUUUUUUULL LLLLLLDDDD DDDDDDDADR AADDDDDDDL LLLLLLLLLL
  gives:
    start: {name: viridian-forest, ram: e5a81e687a4e0998}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-95 101-127 133-150}
    return: 27.0
    ending: {reason: null, terminated: false, truncated: false}
    frames: 4740
    observations: 900217e6ee6dd56c
    masks: 6e23350f39ab58de
PokemonLeafGreen-Brock-v0:
  env: PokemonLeafGreen-Brock-v0
  seed: 44
  actions: .SBEBUULLL LLULLUAAAA ADRAAAABBA AAAAAAAABB AAAADDDDDR RRDLLLLLLL UUUUURRRRR RRRRRRRRRD DDDDDDDDDD
    DDDLLLLLUU UUUAAAAADD DDDRRRRRUU UUUUUUUUUU UULLLLLLLL LLLLLLDDDD
  gives:
    start: {name: pewter-gym, ram: 09b6f03dd422bd3c}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-16 46-52}
      battle: {0.25: 24, 0.164062: 31, 0.085938: 35}
      levels: {0.25: 26 37}
      events: {0.25: 44}
    return: 1.61
    ending: {reason: null, terminated: false, truncated: false}
    frames: 7492
    observations: 3bf49eaefebc6964
    masks: f3b5a82886f9a785
PokemonLeafGreen-Champion-v0:
  env: PokemonLeafGreen-Champion-v0
  seed: 74
  actions: .SBEBUUURR UULDDDDDDL LLLLLDRRRR UUUUUURRUA AAAAAAAAAA AAAARAAAAB ADDDDAAAAA AAAAAAAAAA AAAAAAAAAA
    AAAAAADDDD LDLLLLUUUU UUUUUUUUUU UUUUUUUULL LLUUUUURRR RUUUUUULLU
  gives:
    start: {name: bedroom, ram: c2b4ab231ac961f4}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 13, exit-house: 26, get-starter: 59, route-1: 121}
    rewards:
      tiles: {0.02: 6-39 42 55 62-65 97-117 120-150}
      milestones: {1.0: 13 26 59 121}
      events: {0.25: 26 42 94 96, 0.5: 59}
      battle: {0.055556: 80 82 84 86}
    return: 7.562222
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9340
    observations: 523daf0db2448ef9
    masks: c091dd0d0e589d0c
PokemonLeafGreen-Route1-v1:
  env: PokemonLeafGreen-Route1-v1
  seed: 34
  actions: .SBEBUUUUL LLLUUUUURR RRUAAAAAAA AAUUUUULLU UUURRRRRRU UUUAAAAAAA ABBAUUUUUU UUUUULLLUU LU
  gives:
    start: {name: route-1, ram: 94e09344153d19f7}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 82}
    rewards:
      tiles: {0.2: 6-23 33-53 65-81}
      battle: {0.1: 26 28, 0.05: 30, 0.134615: 56, 0.115385: 58}
      levels: {0.25: 60}
      milestones: {10.0: 82}
      events: {0.25: 82}
    return: 22.2
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4768
    observations: 237c1954b8099de9
    masks: 2c253e97eebb9220
PokemonLeafGreen-Champion-v1:
  env: PokemonLeafGreen-Champion-v1
  seed: 68
  actions: .SBEBURURR RRUURRRUUL DDDDDDLLLL LLDRRRRUUU UUURRUAAAA AAAAAAAAAA ARAAAABADD DDAAAAAAAA AAAAAAAAAA
    AAAAAAAAAA AAADDDDLDL LLLUUUUUUU UUUUUUUUUU UUUUULLLLU UUUURRRRUA
  gives:
    start: {name: bedroom, ram: c2b4ab231ac961f4}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 20, exit-house: 33, get-starter: 66, route-1: 128}
    rewards:
      tiles: {0.02: 6-46 49 62 69-72 104-124 127-149}
      milestones: {1.0: 20 33 66 128}
      events: {0.25: 33 49 101 103, 0.5: 66}
      battle: {0.055556: 87 89 91 93}
    return: 7.542222
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9760
    observations: 8cac61f8f320c061
    masks: 68fce79185ca3c36
