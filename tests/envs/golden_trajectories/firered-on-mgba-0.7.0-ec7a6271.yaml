PokemonFireRed-v0:
  env: PokemonFireRed-v0
  seed: 18
  actions: .SBEBUURUU RRRUULDDDD DDLLLLLLDR RRRUUUUUUR RUAAAAAAAA AAAAAAARAA AABADDDDAA AAAAAAAAAA AAAAAAAAAA
    AAAAAAAAAA ADDDDLDLLL LUUUUUUUUU UUUUUUUUUU UUULLLLUAA AAAAAAAAAU
  gives:
    start: {name: bedroom, ram: a886f1ec24b0c89e}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 16, exit-house: 29, get-starter: 62, route-1: 126}
    rewards:
      tiles: {0.02: 6-42 45 58 65-68 102-122 125-137 150}
      milestones: {1.0: 16 29 62 126}
      events: {0.25: 29 45 99 101, 0.5: 62}
      battle: {0.055556: 83 85 87 89, 0.083333: 141 143 147}
    return: 7.532222
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11444
    observations: eb8e736cdb0566ab
    masks: 64586bf4d809e70b
PokemonFireRed-LeaveHouse-v0:
  env: PokemonFireRed-LeaveHouse-v0
  seed: 36
  actions: .SBEBDRRDR RRUULDDDDD DLLLLLLD
  gives:
    start: {name: bedroom, ram: a886f1ec24b0c89e}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 15, exit-house: 28}
    rewards:
      tiles: {0.02: 6-28}
      milestones: {1.0: 15 28}
      events: {0.25: 28}
    return: 2.71
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 852
    observations: 879a444d1fd0217b
    masks: 61e39238980246c6
PokemonFireRed-Starter-v0:
  env: PokemonFireRed-Starter-v0
  seed: 36
  actions: .SBEBDRRDR RRUULDDDDD DLLLLLLDRR RRUUUUUURR UAAAAAAAAA AAAAAARAAA A
  gives:
    start: {name: bedroom, ram: a886f1ec24b0c89e}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 15, exit-house: 28, get-starter: 61}
    rewards:
      tiles: {0.02: 6-41 44 57}
      milestones: {1.0: 15 28 61}
      events: {0.25: 28 44, 0.5: 61}
    return: 4.76
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3528
    observations: f8dcd85b5f1f1dd6
    masks: 2b4f3b9d454c7ba4
PokemonFireRed-RivalBattle-v0:
  env: PokemonFireRed-RivalBattle-v0
  seed: 81
  actions: .SBEBDDDAA AAAAAAAAAA AAAAAAAAAA A
  gives:
    start: {name: get-starter, ram: 46a46a76f903590f}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-8}
      battle: {0.041667: 23 25 27 29, 0.055556: 31}
    return: 0.282222
    ending: {reason: blackout, terminated: true, truncated: false}
    frames: 3408
    observations: 974d8a87685bc11f
    masks: 063882d6c4337e59
PokemonFireRed-Route1-v0:
  env: PokemonFireRed-Route1-v0
  seed: 1
  actions: .SBEBUUUUU UULLLLUAAA AAAAAAAAUU UUURRRRUAA ADRAAUUUUU ULLUUUURRR RRRUUUUADR AAUUUUUUUU UUULLLUUU
  gives:
    start: {name: route-1, ram: 19eb94446ec558b7}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 89}
    rewards:
      tiles: {0.2: 6-16 29-37 46-67 73-88}
      battle: {0.0625: 20 22 24 26}
      milestones: {10.0: 89}
      events: {0.25: 89}
    return: 22.1
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5020
    observations: 16e1b833f518219f
    masks: 972e8f47559b0243
PokemonFireRed-Forest-v0:
  env: PokemonFireRed-Forest-v0
  seed: 65
  actions: .SBEBURRRR RRRRUURURU UUUUUUUUUU LUURRURRRR UUUUUUUUUU UUURUUUUUL LLLUUUUUUL LLLLLLLLLL ADRAALDDDD
    LLLLLLLLLU UUUUUUUADR AAUUUUULLL LLLLLDDDDD DDDDDDDDDD DDDLLLLLLL
  gives:
    start: {name: viridian-forest, ram: 30ef653f465b1d81}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-80 86-107 113-150}
    return: 27.0
    ending: {reason: null, terminated: false, truncated: false}
    frames: 4736
    observations: 71fce329c22e2896
    masks: 34664aeec6e7f1c7
PokemonFireRed-Brock-v0:
  env: PokemonFireRed-Brock-v0
  seed: 40
  actions: .SBEBULUUL ULLUAAAAAD RAAAABBAAA AAAAAAALUU URRRURAAAA AAAAAADRAA AABBAAAAAA ABBAAAAAAA AA
  gives:
    start: {name: pewter-gym, ram: a6277cd406d2c8c7}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {boulder-badge: 82}
    rewards:
      tiles: {0.02: 6-14 38-45}
      battle: {0.25: 22 59, 0.195312: 29, 0.054688: 31, 0.227273: 66, 0.022727: 68}
      levels: {0.25: 24 61 70}
      events: {0.25: 37, 0.75: 82}
      milestones: {1.0: 82}
    return: 4.09
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8408
    observations: 82bdba7fa63fada3
    masks: a72342bd0db7964a
PokemonFireRed-Champion-v0:
  env: PokemonFireRed-Champion-v0
  seed: 19
  actions: .SBEBURRRU URRRUULDDD DDDLLLLLLD RRRRUUUUUU RRUAAAAAAA AAAAAAAARA AAABADDDDA AAAAAAAAAA AAAAAAAAAA
    AAAAAAAAAA AAAADDDDLD LLLLUUUUUU UUUUUUUUUA AAAAAAAAAA UUUUUUULLL
  gives:
    start: {name: bedroom, ram: a886f1ec24b0c89e}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 17, exit-house: 30, get-starter: 63, route-1: 129}
    rewards:
      tiles: {0.02: 6-43 46 59 66-69 105-125 128-129 141-150}
      milestones: {1.0: 17 30 63 129}
      events: {0.25: 30 46 102 104, 0.5: 63}
      battle: {0.055556: 84, 0.027778: 86 88 90 92 94, 0.058824: 132 136 138, 0.073529: 134}
    return: 7.484444
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11408
    observations: 544c4b6b2cd78a80
    masks: 5bbb5c1e406ee386
PokemonFireRed-Route1-v1:
  env: PokemonFireRed-Route1-v1
  seed: 31
  actions: .SBEBUULLL LAAAAAAAAA UUUUURRRRU UUUUULLUUU URRRRRRUAA AAAAAABBAU UUUUUUUUUU UUULLLUULU
  gives:
    start: {name: route-1, ram: f8e167339fce945b}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 80}
    rewards:
      tiles: {0.2: 6-11 21-48 60-79}
      battle: {0.083333: 14 16 18, 0.153846: 51, 0.096154: 53}
      levels: {0.25: 55}
      milestones: {10.0: 80}
      events: {0.25: 80}
    return: 21.8
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4828
    observations: b24b74a23accb6a4
    masks: 5496dd515eacc2e9
PokemonFireRed-Champion-v1:
  env: PokemonFireRed-Champion-v1
  seed: 37
  actions: .SBEBRRDRR RUULDDDDDD LLLLLLDRRR RUUUUUURRU AAAAAAAAAA AAAAARAAAA BADDDDAAAA AAAAAAAAAA AAAAAAAAAA
    BBAAAAAAAA ADDDDLDLLL LUUUUUUUUU UUUUUUUUUU UUULLLLAAA AAAAAAUUUU
  gives:
    start: {name: bedroom, ram: a886f1ec24b0c89e}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 14, exit-house: 27, get-starter: 60, beat-rival: 101, route-1: 126}
    rewards:
      tiles: {0.02: 6-40 43 56 63-66 102-122 125-137 147-150}
      milestones: {1.0: 14 27 60 101 126}
      events: {0.25: 27 43 99 101, 0.5: 60}
      battle: {0.055556: 81 83, 0.125: 85, 0.013889: 87, 0.089286: 140 142, 0.071429: 144}
      levels: {0.25: 89}
    return: 8.83
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10616
    observations: f5877533da390c14
    masks: 50e670f886d465f7
