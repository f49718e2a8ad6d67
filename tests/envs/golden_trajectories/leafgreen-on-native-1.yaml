PokemonLeafGreen-v0:
  env: PokemonLeafGreen-v0
  seed: 48
  actions: .SBEBRUULD DDDDDLLLLL LDRRRRUUUU UURRUAAAAA AAAAAAAAAA RAAAABADDD DAAAAAAAAA AAAAAAAAAA AAAAAAAAAA
    AADDDDLDLL LLUUUUUUUU UUUUUUUUUU UUUULLLLUU UUURRRRUUA AAAAAAAAAA
  gives:
    start: {name: bedroom, ram: e4f2f30b0d11fdec}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 9, exit-house: 22, get-starter: 55, route-1: 117}
    rewards:
      tiles: {0.02: 6-35 38 51 58-61 93-113 116-139}
      milestones: {1.0: 9 22 55 117}
      events: {0.25: 22 38 90 92, 0.5: 55}
      battle: {0.055556: 76 78 82, 0.069444: 80, 0.066667: 142 144 146, 0.05: 148}
    return: 7.606111
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10832
    observations: 571fd760633af0a2
    masks: 85819ac2797df906
PokemonLeafGreen-LeaveHouse-v0:
  env: PokemonLeafGreen-LeaveHouse-v0
  seed: 34
  actions: .SBEBUUURR UULDDDDDDL LLLLLD
  gives:
    start: {name: bedroom, ram: e4f2f30b0d11fdec}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 13, exit-house: 26}
    rewards:
      tiles: {0.02: 6-26}
      milestones: {1.0: 13 26}
      events: {0.25: 26}
    return: 2.67
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 788
    observations: 669fd39c83570a9f
    masks: b1bd421310b6471a
PokemonLeafGreen-Starter-v0:
  env: PokemonLeafGreen-Starter-v0
  seed: 43
  actions: .SBEBURRRU URRRUULDDD DDDLLLLLLD RRRRUUUUUU RRUAAAAAAA AAAAAAAARA AAA
  gives:
    start: {name: bedroom, ram: e4f2f30b0d11fdec}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 17, exit-house: 30, get-starter: 63}
    rewards:
      tiles: {0.02: 6-43 46 59}
      milestones: {1.0: 17 30 63}
      events: {0.25: 30 46, 0.5: 63}
    return: 4.8
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3556
    observations: 9444b0db9aac17d6
    masks: e725680157784554
PokemonLeafGreen-RivalBattle-v0:
  env: PokemonLeafGreen-RivalBattle-v0
  seed: 12
  actions: .SBEBDRRDA AAAAAAAAAA AAAAAAAAAA AAAAAAABBA AAAAAAAA
  gives:
    start: {name: get-starter, ram: f458453edc8afe15}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {beat-rival: 48}
    rewards:
      tiles: {0.02: 6-9}
      battle: {0.055556: 24 26, 0.027778: 28 30, 0.041667: 32 34}
      levels: {0.25: 36}
      events: {0.25: 46 48}
      milestones: {1.0: 48}
    return: 2.08
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4796
    observations: 58d2dfdf65beeec9
    masks: e8c59f263d88b277
PokemonLeafGreen-Route1-v0:
  env: PokemonLeafGreen-Route1-v0
  seed: 16
  actions: .SBEBUUUUU UULLLLUUUU URRRRUUAAA AAAAAAAAUU UULLUUUURR RRRRUUUUUU UAAAAAAAAA ABBAUUUUUU UULLLUUU
  gives:
    start: {name: route-1, ram: 6fd7b9110172b7b3}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 88}
    rewards:
      tiles: {0.2: 6-27 39-61 75-87}
      battle: {0.066667: 30 32 34, 0.05: 36, 0.115385: 64 66, 0.019231: 68}
      levels: {0.25: 70}
      milestones: {10.0: 88}
      events: {0.25: 88}
    return: 22.6
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5372
    observations: 8afd6ec2eb701907
    masks: 6e8edf019a1d1a94
PokemonLeafGreen-Forest-v0:
  env: PokemonLeafGreen-Forest-v0
  seed: 12
  actions: .SBEBRRRRR UURURUUUUU UUUUUULUUR RURRRRUUUU UUUUUUUUUR UUUUULLLLU UUUUULLLLL LLLLLLLDDD DLLLLLLLLL
    UUUUUADRAA UUUUUUUULL LLLLLLDDDD DDDDDDDADR AADDDDDDDL LLLLLLLLLL
  gives:
    start: {name: viridian-forest, ram: 773f93cb29a0c6f6}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-95 101-127 133-150}
    return: 27.0
    ending: {reason: null, terminated: false, truncated: false}
    frames: 4712
    observations: 8465b24d918b3933
    masks: 6e23350f39ab58de
PokemonLeafGreen-Brock-v0:
  env: PokemonLeafGreen-Brock-v0
  seed: 44
  actions: .SBEBUULLL LLULLUAAAA ADRAAAABBA AAAAAAAAAL UUURRRURAA AAAAAAAADR AAAABBAAAA ABBAAAAAAA AA
  gives:
    start: {name: pewter-gym, ram: 1beae19a9d4d3a83}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {boulder-badge: 82}
    rewards:
      tiles: {0.02: 6-16 40-47}
      battle: {0.25: 24 61 68, 0.171875: 31, 0.078125: 33}
      levels: {0.25: 26 63 70}
      events: {0.25: 39, 0.75: 82}
      milestones: {1.0: 82}
    return: 4.13
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 7768
    observations: 74617c7957849d63
    masks: c8ab27ea146321b6
PokemonLeafGreen-Champion-v0:
  env: PokemonLeafGreen-Champion-v0
  seed: 74
  actions: .SBEBUUURR UULDDDDDDL LLLLLDRRRR UUUUUURRUA AAAAAAAAAA AAAARAAAAB ADDDDAAAAA AAAAAAAAAA AAAAAAAAAA
    AAAAAADDDD LDLLLLUUUU UUUUUUUUUU UUUUUUUULL LLUUUUURRR RUUUUUULLU
  gives:
    start: {name: bedroom, ram: e4f2f30b0d11fdec}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 13, exit-house: 26, get-starter: 59, route-1: 121}
    rewards:
      tiles: {0.02: 6-39 42 55 62-65 97-117 120-150}
      milestones: {1.0: 13 26 59 121}
      events: {0.25: 26 42 94 96, 0.5: 59}
      battle: {0.055556: 80 82, 0.125: 84}
    return: 7.576111
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9260
    observations: 7ce760d0f5228cba
    masks: c091dd0d0e589d0c
