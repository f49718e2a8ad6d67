PokemonBlue-v0:
  env: PokemonBlue-v0
  seed: 37
  actions: .SBEBUUUUR DDDDDDLLLL DRRRUUUURR UAAAAAAAAA AAAAAAAAAA AAAAADRRRU ABBAAAABAA DLLLDAAAAA AAAAAAAAAA
    AAAAAAAAAA AAADDDDDDL LLUUUUUUUU UURUUUUUUU UUULLUAAAA AAAAAAUUUU
  gives:
    start: {name: bedroom, ram: ee2abc375e2e1429}
    rules: {goal: boulder-badge, max_steps: 20000, stall_steps: 2000, ends_on_blackout: false}
    milestones: {leave-bedroom: 10, exit-house: 21, get-starter: 68, route-1: 126}
    rewards:
      tiles: {0.02: 6-31 37 56-59 71-75 104-121 125-135 147-150}
      milestones: {1.0: 10 21 68 126}
      events: {0.25: 31 55 70 99, 0.5: 37}
      battle: {0.039474: 82, 0.026316: 85 87 93 95, 0.083333: 139 142 144}
    return: 7.274737
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10376
    observations: 6af0f10d97dbff63
    masks: 90acd1ed65c42808
PokemonBlue-LeaveHouse-v0:
  env: PokemonBlue-LeaveHouse-v0
  seed: 62
  actions: .SBEBRRRDD DDDDLLLLD
  gives:
    start: {name: bedroom, ram: ee2abc375e2e1429}
    rules: {goal: exit-house, max_steps: 256, stall_steps: 128, ends_on_blackout: true}
    milestones: {leave-bedroom: 8, exit-house: 19}
    rewards:
      tiles: {0.02: 6-19}
      milestones: {1.0: 8 19}
    return: 2.28
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 568
    observations: db03fd8efc7bfa0e
    masks: ded50fd50966f7d5
PokemonBlue-Starter-v0:
  env: PokemonBlue-Starter-v0
  seed: 26
  actions: .SBEBUUURD DDDDDLLLLD RRRUUUURRU AAAAAAAAAA AAAAAAAAAA AAAADRRRUA BBAAAAB
  gives:
    start: {name: bedroom, ram: ee2abc375e2e1429}
    rules: {goal: get-starter, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {leave-bedroom: 9, exit-house: 20, get-starter: 67}
    rewards:
      tiles: {0.02: 6-30 36 55-58}
      milestones: {1.0: 9 20 67}
      events: {0.25: 30 54, 0.5: 36}
    return: 4.6
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 3604
    observations: 487aba190f69b9ac
    masks: 10499ef44fe41a82
PokemonBlue-RivalBattle-v0:
  env: PokemonBlue-RivalBattle-v0
  seed: 66
  actions: .SBEBDLLDA AAAAAAAAAA AAAAAAAAAA AAAAAAAAAA AAAAAAAAAA AAAAA
  gives:
    start: {name: get-starter, ram: ec401c6918d56a88}
    rules: {goal: beat-rival, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-9}
      battle: {0.026316: 17 20 27 29 31 34, 0.013158: 41 44 47 50 52}
    return: 0.303684
    ending: {reason: blackout, terminated: true, truncated: false}
    frames: 5736
    observations: 9084918330daaac7
    masks: 9ffd51c80fdef95b
PokemonBlue-Route1-v0:
  env: PokemonBlue-Route1-v0
  seed: 59
  actions: .SBEBUUUUU UULLUUUURR RRUUUULLLU UUUUURRRRR RRUUUUUUUU UUUULLLLLU UU
  gives:
    start: {name: route-1, ram: f259954c2b30bfb2}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 62}
    rewards:
      tiles: {0.2: 6-61}
      milestones: {10.0: 62}
    return: 21.2
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 1488
    observations: 3163c0d65a3c8720
    masks: ee3a825f306b551e
PokemonBlue-Forest-v0:
  env: PokemonBlue-Forest-v0
  seed: 15
  actions: .SBEBURRRR RRRUUUUUUU ULUURRRRRR UUUUUUUUUU UUUUUUUUUU UUULLLLLLL LLLLLLLDDD DDDDLLLLUU UUUUUUUUUU
    ULLLLLDDLD DDDDDDDDDD DDDDDDLLLL LUUULUAAAA AAAAAAAAAA AAAAAAAAAA
  gives:
    start: {name: viridian-forest, ram: 999e93ec26d17ba8}
    rules: {goal: pewter-city, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.2: 6-126}
      battle: {0.046296: 130 133, 0.055556: 136, 0.074074: 140, 0.027778: 144}
      events: {0.25: 150}
    return: 24.7
    ending: {reason: null, terminated: false, truncated: false}
    frames: 6152
    observations: 0757f729c368d32b
    masks: 86585ac9f2d452b7
PokemonBlue-Brock-v0:
  env: PokemonBlue-Brock-v0
  seed: 76
  actions: .SBEBLLUUU LULUAAAAAA DDDAAAAAAA AAAAAAAAAA AAAAAADRDD DDDDLLLLLL UUUUURRRRR RRRDDDDRDD DDDDDDDLLL
    LLLUUUUUAA AAAAAADDDD DRRRUUUURR RUUUUUUUUU LLLLLLLLDD DLDDRRRRRR
  gives:
    start: {name: pewter-gym, ram: 4b0f6093212e1201}
    rules: {goal: boulder-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-13 47 49-53}
      battle: {0.229167: 24, 0.020833: 27, 0.19697: 33, 0.05303: 37}
      levels: {0.25: 40}
      events: {0.25: 46}
    return: 1.28
    ending: {reason: null, terminated: false, truncated: false}
    frames: 6568
    observations: b88334165694b5e5
    masks: da7c51023821ba82
PokemonBlue-Champion-v0:
  env: PokemonBlue-Champion-v0
  seed: 1
  actions: .SBEBUUUUD DDDDDLLLLD RRRUUUURRU AAAAAAAAAA AAAAAAAAAA AAAADRRRUA BBAAAABAAD LLLDAAAAAA AAAAAAAAAA
    AAAAAAAAAA AAAAAAAAAA AAAAAAAADD DDDDLLLUUU UUUUUUURUU UUUUUUUULL
  gives:
    start: {name: bedroom, ram: ee2abc375e2e1429}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 9, exit-house: 20, get-starter: 67, beat-rival: 114, route-1: 141}
    rewards:
      tiles: {0.02: 6-30 36 55-58 70-74 119-136 140-150}
      milestones: {1.0: 9 20 67 114 141}
      events: {0.25: 30 54 69 114, 0.5: 36}
      battle: {0.039474: 81 84, 0.026316: 87 89 92, 0.013158: 99 106, 0.065789: 102}
      levels: {0.25: 108}
    return: 8.28
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9748
    observations: dfd909a31b36be1e
    masks: d9c3e72baa7d4cb8
