PokemonLeafGreen-v0:
  env: PokemonLeafGreen-v0
  seed: 48
  actions: .SBEBRUULD DDDDDLLLLL LDRRRRUUUU UURRUAAAAA AAAAAAAAAA RAAAABADDD DAAAAAAAAA AAAAAAAAAA AAAAAAABBA
    AAAAAAAADD DDLDLLLLUU UUUUUUUUUU UUUUUUUUUU LLLLUUUUUR RRRUUUAAAA
  gives:
    start: {name: bedroom, ram: e9f1be0bff53742a}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 9, exit-house: 22, get-starter: 55, beat-rival: 98, route-1: 123}
    rewards:
      tiles: {0.02: 6-35 38 51 58-61 99-119 122-146}
      milestones: {1.0: 9 22 55 98 123}
      events: {0.25: 22 38 96 98, 0.5: 55}
      battle: {0.055556: 76, 0.111111: 78, 0.027778: 80 82 84, 0.115385: 149}
      levels: {0.25: 86}
    return: 8.755385
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10240
    observations: c269c659eac13600
    masks: 7e30805f9be4b83b
PokemonLeafGreen-LeaveHouse-v0:
  env: PokemonLeafGreen-LeaveHouse-v0
  seed: 34
  actions: .SBEBUUURR UULDDDDDDL LLLLLD
  gives:
    start: {name: bedroom, ram: e9f1be0bff53742a}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 13, exit-house: 26}
    rewards:
      tiles: {0.02: 6-26}
      milestones: {1.0: 13 26}
      events: {0.25: 26}
    return: 2.67
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 796
    observations: 669fd39c83570a9f
    masks: b1bd421310b6471a
PokemonLeafGreen-Starter-v0:
  env: PokemonLeafGreen-Starter-v0
  seed: 43
  actions: .SBEBURRRU URRRUULDDD DDDLLLLLLD RRRRUUUUUU RRUAAAAAAA AAAAAAAARA AAA
  gives:
    start: {name: bedroom, ram: e9f1be0bff53742a}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 17, exit-house: 30, get-starter: 63}
    rewards:
      tiles: {0.02: 6-43 46 59}
      milestones: {1.0: 17 30 63}
      events: {0.25: 30 46, 0.5: 63}
    return: 4.8
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3568
    observations: 9444b0db9aac17d6
    masks: e725680157784554
PokemonLeafGreen-RivalBattle-v0:
  env: PokemonLeafGreen-RivalBattle-v0
  seed: 12
  actions: .SBEBDRRDA AAAAAAAAAA AAAAAAAAAA AAAAABBAAA AAAAAA
  gives:
    start: {name: get-starter, ram: 45c77d512628cba5}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {beat-rival: 46}
    rewards:
      tiles: {0.02: 6-9}
      battle: {0.055556: 24 26 28, 0.069444: 30, 0.013889: 32}
      levels: {0.25: 34}
      events: {0.25: 44 46}
      milestones: {1.0: 46}
    return: 2.08
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4340
    observations: 73822a779e559952
    masks: 7bf1787a8e2f5cf4
PokemonLeafGreen-Route1-v0:
  env: PokemonLeafGreen-Route1-v0
  seed: 16
  actions: .SBEBUUUUU UULLLLUUUU URRRRUUAAA AAAAAAAAUU UULLUUUURR RRRRUUUUUU UUUAAADRAA UUUUUULLLU UU
  gives:
    start: {name: route-1, ram: f5c14a88aa036c87}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 82}
    rewards:
      tiles: {0.2: 6-27 39-63 71-81}
      battle: {0.066667: 30, 0.083333: 32 34, 0.016667: 36, 0.132353: 66}
      milestones: {10.0: 82}
      events: {0.25: 82}
    return: 22.232353
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4404
    observations: d7b3609353e5f077
    masks: 1ac181379f957783
PokemonLeafGreen-Forest-v0:
  env: PokemonLeafGreen-Forest-v0
  seed: 12
  actions: .SBEBRRRRR UURURUUUUU UUUUUULUUR RURRRRUUUU UUUUUUUUUR UUUUULLLLU UUUUULLLLL LLLLLLLDDD DLLLLLLLLL
    UUUUUADRAA UUUUUUUULL LLLLLLDDDD DDDDDDADRA ADDDDDDDDL LLLLLLLLLL
  gives:
    start: {name: viridian-forest, ram: 754b0d74aefe0bf2}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-95 101-126 132-150}
    return: 27.0
    ending: {reason: null, terminated: false, truncated: false}
    frames: 4732
    observations: d2eef6fff890c0c2
    masks: e65a83a286eb156c
PokemonLeafGreen-Brock-v0:
  env: PokemonLeafGreen-Brock-v0
  seed: 44
  actions: .SBEBUULLL LLULLUAAAA ADRAAAABBA AAAAAAAAAA ALUUURRRUR AAAAAAAAAA DRAAAABBAA AAABBAAAAA AAAA
  gives:
    start: {name: pewter-gym, ram: 5d52cf4a4106d75a}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {boulder-badge: 84}
    rewards:
      tiles: {0.02: 6-16 42-49}
      battle: {0.25: 24 63 70, 0.164062: 31, 0.085938: 35}
      levels: {0.25: 26 65 72}
      events: {0.25: 41, 0.75: 84}
      milestones: {1.0: 84}
    return: 4.13
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8468
    observations: 97ec9f9c429e76dd
    masks: 11aae804fc50095c
PokemonLeafGreen-Champion-v0:
  env: PokemonLeafGreen-Champion-v0
  seed: 74
  actions: .SBEBUUURR UULDDDDDDL LLLLLDRRRR UUUUUURRUA AAAAAAAAAA AAAARAAAAB ADDDDAAAAA AAAAAAAAAA AAAAAAAAAB
    BAAAAAAAAA DDDDLDLLLL UUUUUUUUUU UUUUUUUUUU UULLLLUUUU URRRRUUUUU
  gives:
    start: {name: bedroom, ram: e9f1be0bff53742a}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 13, exit-house: 26, get-starter: 59, beat-rival: 100, route-1: 125}
    rewards:
      tiles: {0.02: 6-39 42 55 62-65 101-121 124-150}
      milestones: {1.0: 13 26 59 100 125}
      events: {0.25: 26 42 98 100, 0.5: 59}
      battle: {0.055556: 80 82, 0.111111: 84, 0.027778: 86}
      levels: {0.25: 88}
    return: 8.76
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9184
    observations: 99337cf741aaf2f1
    masks: 2b0d368333b49922
PokemonLeafGreen-Route1-v1:
  env: PokemonLeafGreen-Route1-v1
  seed: 34
  actions: .SBEBUUUUL LLLUUUUURR RRUAAAAAAA AAUUUUULLU UUURRRRRRU UUAAAAAAAA AABBAUUUUU UUUUUUULLL UULU
  gives:
    start: {name: route-1, ram: 454faf2b8a37b11f}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 84}
    rewards:
      tiles: {0.2: 6-23 33-52 66-83}
      battle: {0.1: 26 28, 0.05: 30}
      levels: {0.25: 61}
      milestones: {10.0: 84}
      events: {0.25: 84}
    return: 21.95
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5180
    observations: f9d652c450b91726
    masks: 1a72add757e4ab49
PokemonLeafGreen-Champion-v1:
  env: PokemonLeafGreen-Champion-v1
  seed: 68
  actions: .SBEBURURR RRUURRRUUL DDDDDDLLLL LLDRRRRUUU UUURRUAAAA AAAAAAAAAA ARAAAABADD DDAAAAAAAA AAAAAAAAAA
    AAAAAABBAA AAAAAAADDD DLDLLLLUUU UUUUUUUUUU UUUUUUUUUL LLLUUUUURR
  gives:
    start: {name: bedroom, ram: e9f1be0bff53742a}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 20, exit-house: 33, get-starter: 66, beat-rival: 107, route-1: 132}
    rewards:
      tiles: {0.02: 6-46 49 62 69-72 108-128 131-150}
      milestones: {1.0: 20 33 66 107 132}
      events: {0.25: 33 49 105 107, 0.5: 66}
      battle: {0.055556: 87 89 91, 0.083333: 93}
      levels: {0.25: 95}
    return: 8.76
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9204
    observations: e15c702dbc538856
    masks: 85b87156ce748bf6
