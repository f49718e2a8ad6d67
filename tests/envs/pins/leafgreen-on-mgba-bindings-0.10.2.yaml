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
PokemonLeafGreen-Starter-v0: {env: PokemonLeafGreen-Starter-v0, seed: 43}
PokemonLeafGreen-RivalBattle-v0: {env: PokemonLeafGreen-RivalBattle-v0, seed: 12}
PokemonLeafGreen-Route1-v0: {env: PokemonLeafGreen-Route1-v0, seed: 16}
PokemonLeafGreen-Forest-v0: {env: PokemonLeafGreen-Forest-v0, seed: 12}
PokemonLeafGreen-Brock-v0: {env: PokemonLeafGreen-Brock-v0, seed: 44}
PokemonLeafGreen-Champion-v0: {env: PokemonLeafGreen-Champion-v0, seed: 74}
