PokemonRed-v0:
  env: PokemonRed-v0
  seed: 16
  actions: .SBEBURRRR DDDDDDLLLL DRRRUUUURR UAAAAAAAAA AAAAAAAAAA AAAAADRRRU ABBAAAABAA DLLLDAAAAA AAAAAAAAAA
    AAAAAAAAAA AAAAAAAAAA AAAAAADDDD DDLLLUUUUU UUUUURUUUU UUUUUULLAA
  gives:
    start: {name: bedroom, ram: 60c20a31a856dbc2}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 10, exit-house: 21, get-starter: 68, beat-rival: 112, route-1: 139}
    rewards:
      tiles: {0.02: 6-31 37 56-59 71-75 117-134 138-148}
      milestones: {1.0: 10 21 68 112 139}
      events: {0.25: 31 55 70 112, 0.5: 37}
      battle: {0.039474: 83, 0.026316: 85 88 90 93, 0.065789: 96, 0.013158: 99 102 104}
      levels: {0.25: 106}
    return: 8.3
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10384
    observations: 2352bb62ed10dff4
    masks: 94ba2f297fd41ade
PokemonRed-LeaveHouse-v0:
  env: PokemonRed-LeaveHouse-v0
  seed: 16
  actions: .SBEBURRRR DDDDDDLLLL D
  gives:
    start: {name: bedroom, ram: 60c20a31a856dbc2}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 10, exit-house: 21}
    rewards:
      tiles: {0.02: 6-21}
      milestones: {1.0: 10 21}
    return: 2.32
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 616
    observations: 87b1be92e646d482
    masks: d303406fd58cac31
PokemonRed-Starter-v0:
  env: PokemonRed-Starter-v0
  seed: 35
  actions: .SBEBUUURR RDDDDDDLLL LDRRRUUUUR RUAAAAAAAA AAAAAAAAAA AAAAAADRRR UABBAAAAB
  gives:
    start: {name: bedroom, ram: 60c20a31a856dbc2}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 11, exit-house: 22, get-starter: 69}
    rewards:
      tiles: {0.02: 6-32 38 57-60}
      milestones: {1.0: 11 22 69}
      events: {0.25: 32 56, 0.5: 38}
    return: 4.64
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3656
    observations: 9c848909728d246c
    masks: f7189724409cd93e
PokemonRed-RivalBattle-v0:
  env: PokemonRed-RivalBattle-v0
  seed: 35
  actions: .SBEBRDDDL LLLDAAAAAA AAAAAAAAAA AAAAAAAAAA AA
  gives:
    start: {name: get-starter, ram: 11feaf7b19c77baa}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14}
      battle: {0.052632: 22 35, 0.026316: 26 28, 0.013158: 31 33}
    return: 0.364211
    ending: {reason: blackout, terminated: true, truncated: false}
    frames: 4116
    observations: fab5509e2fcb6eb9
    masks: 846698740a70112f
PokemonRed-Route1-v0:
  env: PokemonRed-Route1-v0
  seed: 11
  actions: .SBEBUUUUU UULLUUUURR RRUUUULLLU UUUUURRRRR RRUAAAAAAA AAAUUUUUUA AAAAAAAAAA UUUUUULLLL LUUU
  gives:
    start: {name: route-1, ram: ea9d457c2fceb312}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 84}
    rewards:
      tiles: {0.2: 6-42 54-59 71-83}
      battle: {0.083333: 46 48 51 62 64 66}
      levels: {0.25: 68}
      milestones: {10.0: 84}
    return: 21.95
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4696
    observations: cb119e54e0c7cbf4
    masks: e1d90d1948a2b435
PokemonRed-Forest-v0:
  env: PokemonRed-Forest-v0
  seed: 7
  actions: .SBEBURRRR RRRRUUUUUU UULUURRRRR RUUUUUUUUU UUUUUUUUUU UUUULLLLLL LLLLLLLLDD DDDDDLLLLU UUUUUUUUUU
    UULLLLLDDL DDDDDDDDDD DDDDDDDLLL LLUADRAAUU LUAAAAAAAA AAAAAAAAAA
  gives:
    start: {name: viridian-forest, ram: e5b5020d28166fdb}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-123 129-132}
      battle: {0.046296: 136 139 142 145 148}
    return: 24.631481
    ending: {reason: null, terminated: false, truncated: false}
    frames: 6396
    observations: 34e1612f6cfe66f9
    masks: 7d7905f3d3c9e058
PokemonRed-Brock-v0:
  env: PokemonRed-Brock-v0
  seed: 92
  actions: .SBEBLLLUU ULULUAAAAA ADDDAAAAAA AAAAAAAAAA AAAAAADRDD DDDDLLLLLL UUUUURRRRR RRRDDDDRDD DDDDDDDLLL
    LLLUUUUUAA AAAAAADDDD DRRRUUUURR RUUUUUUUUU LLLLLLLLDD DLDDRRRRRR
  gives:
    start: {name: pewter-gym, ram: 4b7fdb31c6b488fb}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 47 49-53}
      battle: {0.229167: 25, 0.020833: 28, 0.204545: 33, 0.045455: 37}
      levels: {0.25: 40}
      events: {0.25: 46}
    return: 1.3
    ending: {reason: null, terminated: false, truncated: false}
    frames: 6564
    observations: 914aeda6466c18ef
    masks: d0caee545dd9a9b5
PokemonRed-Champion-v0:
  env: PokemonRed-Champion-v0
  seed: 22
  actions: .SBEBRURRR RDDDDDDLLL LDRRRUUUUR RUAAAAAAAA AAAAAAAAAA AAAAAADRRR UABBAAAABA ADLLLDAAAA AAAAAAAAAA
    AAAAAAAAAA AAAAAAAAAA AAAAAAAAAA AAADDDDDDL LLUUUUUUUU UURUUUUAAA
  gives:
    start: {name: bedroom, ram: 60c20a31a856dbc2}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 11, exit-house: 22, get-starter: 69, beat-rival: 119, route-1: 146}
    rewards:
      tiles: {0.02: 6-32 38 57-60 72-76 124-141 145-147}
      milestones: {1.0: 11 22 69 119 146}
      events: {0.25: 32 56 71 119, 0.5: 38}
      battle: {0.026316: 84 87 89 91 94 97 100 102, 0.013158: 105 108 111, 0.083333: 150}
      levels: {0.25: 113}
    return: 8.243333
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11256
    observations: 1150b20389a29fcc
    masks: 55f471dedb594f4b
