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
PokemonRed-Route1-v1:
  env: PokemonRed-Route1-v1
  seed: 41
  actions: .SBEBULLLL UUUURRRRAA AAAAAAAAUU UULLLUUUUU URRRRRUUUU UUUAAAAAAA AAAAUUUUUL LLUULU
  gives:
    start: {name: route-1, ram: 22ffdd663f9e933a}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 76}
    rewards:
      tiles: {0.2: 6-18 29-53 65-75}
      battle: {0.083333: 21 23 26 56 58 61}
      levels: {0.25: 63}
      milestones: {10.0: 76}
    return: 20.55
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4568
    observations: 9d408df62a2263bb
    masks: c670cba793ae856d
PokemonRed-Champion-v1:
  env: PokemonRed-Champion-v1
  seed: 4
  actions: .SBEBRDDDD DDLLLLDRRR UUUURRUAAA AAAAAAAAAA AAAAAAAAAA ADRRRUABBA AAABAADLLL DAAAAAAAAA AAAAAAAAAA
    AAAAAAAAAA AAAAAAAAAD DDDDDLLLUU UUUUUUUURU UUUUUUUUUL LUUUURRRRU
  gives:
    start: {name: bedroom, ram: 60c20a31a856dbc2}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 6, exit-house: 17, get-starter: 64, beat-rival: 105, route-1: 132}
    rewards:
      milestones: {1.0: 6 17 64 105 132}
      tiles: {0.02: 6-27 33 52-55 67-71 110-127 131-150}
      events: {0.25: 27 51 66 105, 0.5: 33}
      battle: {0.039474: 79 82, 0.026316: 85 91 94 97, 0.065789: 87}
      levels: {0.25: 99}
    return: 8.4
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9084
    observations: 45444eed318edae6
    masks: 2d3809bdb1bf19cd
PokemonRed-RivalBattle-v1:
  env: PokemonRed-RivalBattle-v1
  seed: 85
  actions: .SBEBUURRR RRRRRRRRRU UUUUUAAAAA AAAAADAAAA AUAAAAAAAA ADDAAAAUAA AUAAAAAAAA AAAAAAAAAA AAADDDDDDD
    RRDDDDLLLU UUUUAAAAAA AADDDDDLLU ULLLLLLLLL UUUURRRRRR RRRRRRUUUU
  gives:
    start: {name: cerulean-rival, ram: 99065b9c943ca8ba}
    rules: {goal: reach-route-24, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-25 90-104 118-131}
      battle: {0.174528: 40, 0.075472: 43, 0.25: 47 54, 0.221591: 59, 0.028409: 63}
      events: {0.25: 69}
    return: 2.23
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8020
    observations: f3ecff98a8ca3e18
    masks: 342fc4ea3b1ae22c
PokemonRed-MtMoon-v0:
  env: PokemonRed-MtMoon-v0
  seed: 78
  actions: .SBEBUUUAA AAAAAAAUUU UUURAAAAAA AAARDAAAAA DDDAAAAAAA AAAAALLDDD DDDLLLLLLL LUUUUUURAA AAAAAAAAAA
    AAAAAAAAAA AAAAADDDDA AAAAAAAASD DADAAAABBD DRRUUUURRU URRRRRRRRR
  gives:
    start: {name: mt-moon, ram: 8beb862d0210f4bc}
    rules: {goal: cerulean-city, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-8 18-24 34 64-77 134-144 148-150}
      battle: {0.17: 11, 0.08: 15, 0.217391: 27, 0.032609: 31, 0.088889: 44, 0.1: 47, 0.061111: 50, 0.120968: 84,
        0.129032: 87, 0.09375: 91, 0.070312: 94, 0.054688: 97, 0.03125: 100}
      events: {0.25: 55 105}
    return: 2.53
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11124
    observations: fb61446e23d3486e
    masks: 07fa36639798b8d3
PokemonRed-Misty-v0:
  env: PokemonRed-Misty-v0
  seed: 50
  actions: .SBEBUUAAA ADAAAAAAUA AAAAAUURRU ULLAAAADAA AAAAUAAAAA AULAAAAAAA AAAAADAAAA AAAAAAAAAA AAAAAAAAAA
    A
  gives:
    start: {name: cerulean-gym, ram: 1ccb07137385ad5a}
    rules: {goal: cascade-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {cascade-badge: 91}
    rewards:
      tiles: {0.02: 6-7 26-33 52}
      battle: {0.25: 13 67, 0.223684: 17, 0.026316: 20, 0.234694: 43, 0.015306: 46, 0.131356: 71, 0.118644: 73}
      events: {0.25: 25 51 90-91}
      levels: {0.25: 75}
      milestones: {1.0: 91}
    return: 3.72
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8276
    observations: 5ae5d0b2efa7c095
    masks: 91b9f0bc55e39270
PokemonRed-Surge-v0:
  env: PokemonRed-Surge-v0
  seed: 37
  actions: .SBEBUUULU UUULLAAAAA DDDAAAAAAB AAAAAAABAA AAAAAAA.RR DDRRDRAAAA AUUULLLLUU LLDLAAAURR UUUUURAAAA
    AAAAAAAAAD DDAAAAAABA UAAAAABADA AAAAAAAAAA AAAAAA
  gives:
    start: {name: vermilion-gym, ram: 2b424b5e9e7f47df}
    rules: {goal: thunder-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {thunder-badge: 136}
    rewards:
      tiles: {0.02: 6-15 53-55 63-65 69-73 81-85}
      battle: {0.25: 24 32 103 112 120}
      levels: {0.25: 43}
      events: {0.25: 47 75 133, 0.75: 136}
      milestones: {1.0: 136}
    return: 4.52
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8604
    observations: 9c34c17cefe899fc
    masks: 1526e813d2430c1b
PokemonRed-RockTunnel-v0:
  env: PokemonRed-RockTunnel-v0
  seed: 47
  actions: .SBEBRRRRR RRRRDAAAAD DDAAAAAABA UUUAAAAAAA AALLLDDDRR RRRRRRRRRR RRUUUUUUUR RRDDDDDLLL LLLAAAADAA
    AAAAAAAAAA AADDDLLUUU LLLLLLLLUL LLUAAAAADA AAAABAAAAA AAAAAARRRU
  gives:
    start: {name: rock-tunnel-entrance, ram: 6ad1857199f8e8f4}
    rules: {goal: rock-tunnel, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 46-83 103-122 150}
      battle: {0.25: 23 36 95 130 141}
      events: {0.25: 42 102 146}
      levels: {0.25: 98}
    return: 3.61
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8392
    observations: 48ff6a970b89d21f
    masks: ecb9ca953f890887
PokemonRed-Erika-v0:
  env: PokemonRed-Erika-v0
  seed: 25
  actions: .SBEBDDDLL UULUUURAAA AADDAAAAAA BAAAAAAAAD DDDDRRRRRR UURUUUULAA AADDDAAAAA ABAUAAAAAA BADAAAAAAB
    AUAAAAAAAD DDDDDDLLLD DDDDDRRRRR RRRRRRRRRR RRRRRRRRUS DADAAAUUUU
  gives:
    start: {name: celadon-gym, ram: 9ce70a0fa7f361f1}
    rules: {goal: rainbow-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-16 43-44 48-57 104-139 147-150}
      battle: {0.25: 25 33 66 75}
      events: {0.25: 39 99}
    return: 2.76
    ending: {reason: null, terminated: false, truncated: false}
    frames: 7556
    observations: 65d847f350c2c86b
    masks: b153a6caed028f4b
PokemonRed-RocketHideout-v0:
  env: PokemonRed-RocketHideout-v0
  seed: 65
  actions: .SBEBDDDDD DRRRRDAAAA DDAAAAABAD AAAAAALLLL LLLLLLLLLL UAAAADDDAA AAABAAAAAA AARRRRRRUU RRUURRURDD
    DDDDLLLLLU ULAAAAADDD AAAAABAAAA AAABAAAAAA BAUAAAAAAB ADAAAAAAUU
  gives:
    start: {name: rocket-hideout-entrance, ram: 146a2e728933e249}
    rules: {goal: rocket-hideout, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-15 41-50 79-85 88-102 149-150}
      battle: {0.25: 23 31 59 111 118 126 143}
      events: {0.25: 36 72 148}
      levels: {0.25: 136}
    return: 3.63
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9864
    observations: 0704132d9b6f66ef
    masks: f090abe0377ff615
PokemonRed-Koga-v0:
  env: PokemonRed-Koga-v0
  seed: 29
  actions: .SBEBRUUUR RRAAAAAAAA AAADAAAAAA AAAAAAAALL DDDDDRRRRR RRRRRRRRRU UUUUAAAAAA AADDDDDLLL LLLLLLLLLL
    LULLLLUUUU URAAAAAAAA AABADAAAAA ADDDDDRRRR RRRRRUUUUU UUULLUAAAA
  gives:
    start: {name: fuchsia-gym, ram: 580ef391cf1165d7}
    rules: {goal: soul-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-12 41-64 92-101 132-145}
      battle: {0.152542: 21, 0.097458: 33, 0.25: 108 116}
      events: {0.25: 38 121}
    return: 2.35
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8784
    observations: d44d778f47ad3bdd
    masks: 1cced8972816da34
PokemonRed-SilphCo-v0:
  env: PokemonRed-SilphCo-v0
  seed: 19
  actions: .SBEBUURRR RRRRRRRURU RURUUUUUUU RRRURDDDDD DLAAAADDDA AAAAABAUAA AAABAAAAAA BAAAAAABAA AAAAAUULLD
    DLLLLLLDDD DLAAAADDAA AAABAAAAAA AUUUURRRDD DDDRRRRDAA AADDDAAAAA
  gives:
    start: {name: silph-co-entrance, ram: 014f1a2a3aa0ac15}
    rules: {goal: silph-co, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-41 88-101 129-137}
      battle: {0.25: 50 59 73 109 116 146}
      events: {0.25: 85 121}
    return: 3.18
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8600
    observations: 37354dca92ab3108
    masks: 762a617b534578b7
PokemonRed-Sabrina-v0:
  env: PokemonRed-Sabrina-v0
  seed: 31
  actions: .SBEBDULUU ULAAAAAADD DAAAAAABAA AAAAABAAAA AAAAAAAAAD DRUULAAAAA DDDAAAAAAB AUUAAAAAAD DDDRUURAAA
    AAADAAAAAA DDDDLULUUU LAAAAAAADD DAAAAAAAAA AADDRUULAA AAADAAAAAA
  gives:
    start: {name: saffron-gym, ram: 247084678fc513fe}
    rules: {goal: marsh-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-11 52-55 80-87 101-110 135-137}
      battle: {0.25: 22 64 74 95 145, 0.225: 38, 0.025: 43, 0.170635: 122, 0.079365: 126}
      events: {0.25: 49 79 100 132}
      levels: {0.25: 147}
    return: 3.62
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11772
    observations: 3401810a7aec4747
    masks: 4f81ac9eac538a16
PokemonRed-Blaine-v0:
  env: PokemonRed-Blaine-v0
  seed: 13
  actions: .SBEBUUUUU ULLLDLUAAA AAAAAAAAAR URRUUUUUUL LLLLDLLLUA AAAAAAAAAA AAAAADDDAA AAAABAAAAA AABAAAAAAA
    BAAAAAAAAR DDRDDDLLDL UAAAAAAAAA AAAAADDDAA AAAAADDDRR RDDLLDLUAA
  gives:
    start: {name: cinnabar-gym, ram: d03bd59260754d6b}
    rules: {goal: volcano-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-16 34-48 101-110 136-147}
      events: {0.25: 29, 0.5: 99 135}
      battle: {0.25: 69 77 85 93 129}
    return: 3.46
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8440
    observations: 1ba0a964bf8866d5
    masks: 2997036b892843ea
PokemonRed-Giovanni-v0:
  env: PokemonRed-Giovanni-v0
  seed: 78
  actions: .SBEBDDDLU RAAAAADAAA AAAAABAAAA AAAALUURRR DAAAAADAAA AAAAAAAARD RDDDRRDDDD LLLLLLLLLL LLLDDDDDDD
    DDDDDDDRRR RUUUUUAAAA AAAADDDDDL LUUUUUUUUL LUUUUUUUUU UUUUURRRRR
  gives:
    start: {name: viridian-gym, ram: 819cdca769f48b7e}
    rules: {goal: earth-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-10 35-40 59-60 65-106 122-130 138-150}
      battle: {0.25: 18 28 52}
      levels: {0.25: 22}
      events: {0.25: 34 58}
    return: 3.04
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9180
    observations: 830750cba70435e1
    masks: a6bc90a3bf9a594e
PokemonRed-VictoryRoad-v0:
  env: PokemonRed-VictoryRoad-v0
  seed: 8
  actions: .SBEBDDLLL LUURDSADDD AAADDLDRRR RRDRRUULUA AAAAAARDRR UULURRRRRR RRRRRRRDAA DDAAAARRUU ULLUURRURR
    DDLDDLAAAA ALLLLLLAAD DAAAALDDLL LLUUUURRRR RRUUUUUAAA AAAULLLLUA
  gives:
    start: {name: victory-road-entrance, ram: 18e58dd480767a7a}
    rules: {goal: victory-road, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 25 33-35 39 50 52 56 58 60 62 64 66 68 77-78 80 82 84-86 88-90 92-94 125-137
          144-148}
      battle: {0.25: 42 73 99 112}
    return: 2.08
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8796
    observations: baa92610c0341a21
    masks: 24bb948f98a300ef
PokemonRed-EliteFour-v0:
  env: PokemonRed-EliteFour-v0
  seed: 11
  actions: .SBEBUUURA AAAAAAAAAA ADDDAAAUUU AAAAAABAAA AAAAAAAABA DDDAAAAAAU AAAAAABADA AAAABAAAAA AAAAAAAAAA
    SDDADDDAAA ABBUUUUUUR AAAAAAAAAA AAADDAAAAA AABAAAAAAB AAAAAABAAA
  gives:
    start: {name: elite-four, ram: 857f353de5dc5654}
    rules: {goal: champion, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {beat-lorelei: 86}
    rewards:
      tiles: {0.02: 6-8 104-109}
      battle: {0.173077: 25, 0.076923: 31, 0.149194: 39, 0.100806: 43, 0.122857: 54, 0.117143: 57, 0.01: 61,
        0.25: 70 126 135 142 149, 0.122727: 77, 0.127273: 81}
      milestones: {1.0: 86}
      events: {0.25: 86 106}
    return: 3.93
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11756
    observations: 13094ca1aaae887d
    masks: 6c79d4d2b49a6949
