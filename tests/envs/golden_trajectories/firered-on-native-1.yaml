PokemonFireRed-v0:
  env: PokemonFireRed-v0
  seed: 18
  actions: .SBEBUURUU RRRUULDDDD DDLLLLLLDR RRRUUUUUUR RUAAAAAAAA AAAAAAARAA AABADDDDAA AAAAAAAAAA AAAAAAAAAA
    AABBAAAAAA AAADDDDLDL LLLUUUUUUU UUUUUUUUUU UUUUULLLLU AAAAAAAAAU
  gives:
    start: {name: bedroom, ram: 4ada8caa63eb1f8b}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 16, exit-house: 29, get-starter: 62, beat-rival: 103, route-1: 128}
    rewards:
      tiles: {0.02: 6-42 45 58 65-68 104-124 127-139 150}
      milestones: {1.0: 16 29 62 103 128}
      events: {0.25: 29 45 101 103, 0.5: 62}
      battle: {0.055556: 83 87, 0.111111: 85, 0.027778: 89, 0.083333: 143 145 147}
      levels: {0.25: 91}
    return: 8.81
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10404
    observations: 88d7c09676e6e9d1
    masks: f134821452638b53
PokemonFireRed-LeaveHouse-v0:
  env: PokemonFireRed-LeaveHouse-v0
  seed: 36
  actions: .SBEBDRRDR RRUULDDDDD DLLLLLLD
  gives:
    start: {name: bedroom, ram: 4ada8caa63eb1f8b}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 15, exit-house: 28}
    rewards:
      tiles: {0.02: 6-28}
      milestones: {1.0: 15 28}
      events: {0.25: 28}
    return: 2.71
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 844
    observations: 879a444d1fd0217b
    masks: 61e39238980246c6
PokemonFireRed-Starter-v0:
  env: PokemonFireRed-Starter-v0
  seed: 36
  actions: .SBEBDRRDR RRUULDDDDD DLLLLLLDRR RRUUUUUURR UAAAAAAAAA AAAAAARAAA A
  gives:
    start: {name: bedroom, ram: 4ada8caa63eb1f8b}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 15, exit-house: 28, get-starter: 61}
    rewards:
      tiles: {0.02: 6-41 44 57}
      milestones: {1.0: 15 28 61}
      events: {0.25: 28 44, 0.5: 61}
    return: 4.76
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3512
    observations: f8dcd85b5f1f1dd6
    masks: 2b4f3b9d454c7ba4
PokemonFireRed-RivalBattle-v0:
  env: PokemonFireRed-RivalBattle-v0
  seed: 81
  actions: .SBEBDDDAA AAAAAAAAAA AAAAAAAAAA AAAABBAAAA AAAAA
  gives:
    start: {name: get-starter, ram: 8d280f9cc1f67563}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {beat-rival: 45}
    rewards:
      tiles: {0.02: 6-8}
      battle: {0.041667: 23 25 27, 0.111111: 29, 0.013889: 31}
      levels: {0.25: 33}
      events: {0.25: 43 45}
      milestones: {1.0: 45}
    return: 2.06
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4356
    observations: e18f205e0709c33e
    masks: d012c37dc920a956
PokemonFireRed-Route1-v0:
  env: PokemonFireRed-Route1-v0
  seed: 1
  actions: .SBEBUUUUU UULLLLUAAA AAAAAAUUUU URRRRUUAAA AAAAAAABBA UUUULLUUUU RRRRRRUUUU UUUUAAAAAD RAAUUUUUUU
    LLLUUU
  gives:
    start: {name: route-1, ram: e11aadda6d91964b}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 96}
    rewards:
      tiles: {0.2: 6-16 27-37 51-74 84-95}
      battle: {0.0625: 20 22, 0.125: 24, 0.066667: 40 42, 0.116667: 44, 0.058824: 77 79}
      levels: {0.25: 46}
      milestones: {10.0: 96}
      events: {0.25: 96}
    return: 22.717647
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 6416
    observations: 32a2f9a6f4b01120
    masks: ebdc70edf6a5959e
PokemonFireRed-Forest-v0:
  env: PokemonFireRed-Forest-v0
  seed: 65
  actions: .SBEBURRRR RRRRUURURU UUUUUUUUUU LUURRURRRR UUUUUUUUUU UUURUUUUUL LLLUUUUUUL LLLLLLLLLL ADRAALDDDD
    LLLLLLLLLU UUUUUADRAA UUUUUUULLL LLLLLDDDDD DDDDDDDDDD DADRAADDLL
  gives:
    start: {name: viridian-forest, ram: 685d9c6c3552915c}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-80 86-105 111-141 147-150}
    return: 26.0
    ending: {reason: null, terminated: false, truncated: false}
    frames: 5228
    observations: f9fa87473a5bb1c5
    masks: 7f0dbaac6d407985
PokemonFireRed-Brock-v0:
  env: PokemonFireRed-Brock-v0
  seed: 40
  actions: .SBEBULUUL ULLUAAAAAD RAAAABBAAA AAAABBAAAA LUUURRRURA AAAAAAAAAD RAAAAAAAAB BAAAAAAAAA
  gives:
    start: {name: pewter-gym, ram: 635aa9685a9d94bf}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {boulder-badge: 80}
    rewards:
      tiles: {0.02: 6-14 41-48}
      battle: {0.25: 22 62 66, 0.1875: 29, 0.0625: 31}
      levels: {0.25: 24 33 68}
      events: {0.25: 40, 0.75: 80}
      milestones: {1.0: 80}
    return: 4.09
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 7700
    observations: 2eb905eb204fa46c
    masks: 8aa3cc8010fba403
PokemonFireRed-Champion-v0:
  env: PokemonFireRed-Champion-v0
  seed: 19
  actions: .SBEBURRRU URRRUULDDD DDDLLLLLLD RRRRUUUUUU RRUAAAAAAA AAAAAAAARA AAABADDDDA AAAAAAAAAA AAAAAAAAAA
    AAAAAAAAAA DDDDLDLLLL UUUUUUUUUU UUUUUUUAAA AAAAAADRAA UUUUULLLLU
  gives:
    start: {name: bedroom, ram: 4ada8caa63eb1f8b}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 17, exit-house: 30, get-starter: 63, route-1: 125}
    rewards:
      tiles: {0.02: 6-43 46 59 66-69 101-121 124-127 141-150}
      milestones: {1.0: 17 30 63 125}
      events: {0.25: 30 46 98 100, 0.5: 63}
      battle: {0.041667: 84 86 88 90, 0.15: 132, 0.066667: 136}
    return: 7.463333
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10968
    observations: 60e81bde2a72a21c
    masks: 123300ed06fc8270
