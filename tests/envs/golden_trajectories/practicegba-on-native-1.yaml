PokegymPracticeGBA-v0:
  env: PokegymPracticeGBA-v0
  seed: 1
  actions: .SBEBRUURU RRRDDDLDLL LDRRRRRRRU UUAAADDDLL UUULUUUURR RUUAADDAAA ADDAAAADUD UDUDUAADDA AAAADDAAAA
    ADAADDAAAA DDAAAAUAAD DAAAADDAAA AADUDUDAAD DAAAADDAAA AUDAADDAAA
  gives:
    start: {name: bedroom, ram: 7cb5a19002966003}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: 256, ends_on_blackout: false}
    milestones: {leave-bedroom: 13, exit-house: 22, get-starter: 34, route-1: 47, win-battle: 65}
    rewards:
      tiles: {0.02: 6-32 41-53}
      milestones: {1.0: 13 22 34 47 65}
      events: {0.25: 34 65}
      battle: {0.1875: 58 97, 0.0625: 64 103, 0.160714: 80, 0.089286: 87, 0.15625: 132, 0.09375: 138,
        0.196429: 148}
      levels: {0.25: 90 121}
    return: 7.996429
    ending: {reason: null, terminated: false, truncated: false}
    frames: 3624
    observations: 6ad739b36e4c0cfb
    masks: 29722452ce45b216
blackout:
  env: PokegymPracticeGBA-v0
  env_args: {start: route-1, starter: 1}
  seed: 1
  actions: LLUURRUURR UUAADAAAAA DAAAAADAAA AAADAAAAAD AAAAADAAAA ADAAAAADAA AAADAAAAAD AAAAADAAAA AADAAAAADA
    AAAAAAAAAA ADD
  gives:
    start: {name: route-1, ram: 80e3fa7cd550fad3}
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
  env: PokegymPracticeGBA-v0
  env_args: {obs_type: screen}
  seed: 1
  actions: .SBEBRUURU RRRDDDLDLL LDRRRRRRRU UUAAADDDLL UUULUUUURR RUUAADDAAA ADDAAAADUD
  gives:
    start: {name: bedroom, ram: 7cb5a19002966003}
    rules: {goal: cairn-badge, max_steps: 2000, stall_steps: 256, ends_on_blackout: false}
    milestones: {leave-bedroom: 13, exit-house: 22, get-starter: 34, route-1: 47, win-battle: 65}
    rewards:
      tiles: {0.02: 6-32 41-53}
      milestones: {1.0: 13 22 34 47 65}
      events: {0.25: 34 65}
      battle: {0.1875: 58, 0.0625: 64}
    return: 6.55
    ending: {reason: null, terminated: false, truncated: false}
    frames: 1704
    observations: cfc2f0e1aaec20c9
    masks: bc717340cfb488f3
