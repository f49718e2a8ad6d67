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
PokemonLeafGreen-RivalBattle-v1:
  env: PokemonLeafGreen-RivalBattle-v1
  seed: 14
  actions: .SBEBRRRRR RRRUUUUUUA AAAAARAAAA AADAAAAAAA AAAUAAAAAA AAAAAAAAAA AAAAAUUUUU UU
  gives:
    start: {name: cerulean-rival, ram: bfe48c7aecae56e4}
    rules: {goal: reach-route-24, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {reach-route-24: 72}
    rewards:
      tiles: {0.02: 6-19 66-72}
      battle: {0.147959: 27, 0.102041: 29, 0.130435: 34, 0.119565: 36, 0.25: 40 45}
      events: {0.25: 51 61}
      milestones: {1.0: 72}
    return: 2.92
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5996
    observations: 1ce5e6baa88ee790
    masks: c374c602604f00a4
PokemonLeafGreen-Route1-v1:
  env: PokemonLeafGreen-Route1-v1
  seed: 34
  actions: .SBEBUUUUL LLLUUUUURR RRUAAAAAAA AAUUUUULLU UUURRRRRRU UUUAAAAAAA AAABBAUUUU UUUUUUULLL UULU
  gives:
    start: {name: route-1, ram: c065536636c83f1b}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 84}
    rewards:
      tiles: {0.2: 6-23 33-53 67-83}
      battle: {0.1: 26 28, 0.05: 30, 0.083333: 56 58 60}
      levels: {0.25: 62}
      milestones: {10.0: 84}
      events: {0.25: 84}
    return: 22.2
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5140
    observations: b4bb5649806e13e7
    masks: e5f2337d77fe3625
PokemonLeafGreen-MtMoon-v0:
  env: PokemonLeafGreen-MtMoon-v0
  seed: 25
  actions: .SBEBUUUUR RDAAAAADRA AAAAAAALLD DDDDLAADAA ALLLLLDLDL LLLAADAAAL LUUUUAADRA AAUURAAAAD AAAAAAAAAA
    DDDDDDRRUU UUAADAAAAB BRRRUUURRR RRRRRRRRRU UUUUAADRAA AUUUUAAAAA
  gives:
    start: {name: mt-moon, ram: a345334c1c260233}
    rules: {goal: cerulean-city, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-11 34 42-53 60-65 73-74 99-102 112-123 127-134 142-145}
      battle: {0.127907: 20, 0.122093: 22, 0.25: 39 57 70 81 85 106 139 148}
      events: {0.25: 27 90}
      levels: {0.25: 108}
    return: 4.1
    ending: {reason: null, terminated: false, truncated: false}
    frames: 12380
    observations: fbbce464a2327eb1
    masks: 82bb2ccba9a83571
PokemonLeafGreen-Misty-v0:
  env: PokemonLeafGreen-Misty-v0
  seed: 90
  actions: .SBEBRURUU ULLLLLUUUR RRRRRRRUUU LLLDLLUAAA ADAAAAAADR RURRRDDDLL LLLLLLDDDR RRRRDDDDDL DDDDRRRRRD
    DDDLLLLLLL UUUUULAADD AAAABBADDD DDRRRRRRRU UUUUULLLUL LUUURUUULL
  gives:
    start: {name: cerulean-gym, ram: 29ebfa7260b182cf}
    rules: {goal: cascade-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-37 78-105 134-140}
      battle: {0.25: 43}
      events: {0.25: 48}
    return: 1.84
    ending: {reason: null, terminated: false, truncated: false}
    frames: 5660
    observations: 9e869e83a3166945
    masks: fb79af9f133c60c0
PokemonLeafGreen-Surge-v0:
  env: PokemonLeafGreen-Surge-v0
  seed: 25
  actions: .SBEBRURUR AAALAAUUU. AAAADAAAAB AAAAAAAUUU AAAAAAAAAA UUUUUURAAA AAAAADAAAA BAUAAAABAR AAAABBAAAA
    A
  gives:
    start: {name: vermilion-gym, ram: 6d05a9fc1fee85b1}
    rules: {goal: thunder-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {thunder-badge: 91}
    rewards:
      tiles: {0.02: 6-9 17-18 20 38-40 51-56}
      events: {0.25: 16 37 50, 1.0: 91}
      battle: {0.25: 26 32 45 74 81}
      levels: {0.25: 83}
      milestones: {1.0: 91}
    return: 4.57
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8492
    observations: ef8785ca56234c93
    masks: 1855f4637764ce72
PokemonLeafGreen-RockTunnel-v0:
  env: PokemonLeafGreen-RockTunnel-v0
  seed: 97
  actions: .SBEBDDDDD DRRRRRDRRR DAAAADAAAA BAURAAAAAA LLLDDDRRRR RRRRRRRRRR RRAADAAARR UUUUUUUUUU RRRDDDDDDD
    DLLLLLLLLU LAAAARAAAA AADDDLLUUL LLLLLAADAA ALLLULLULL UAAAAAAAAB
  gives:
    start: {name: rock-tunnel-entrance, ram: 53bfbed90aab34ed}
    rules: {goal: rock-tunnel, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-20 44-62 69-100 114-125 132-140}
      battle: {0.25: 27 35 66 107 129 146}
      events: {0.25: 40 112}
    return: 3.74
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10028
    observations: 04e9778ead1d6f8e
    masks: 51c8f1e65c09086a
PokemonLeafGreen-Erika-v0:
  env: PokemonLeafGreen-Erika-v0
  seed: 25
  actions: .SBEBUUUUU LLUAAAAADA AAABAUAAAA AARRRRRRUA AAADAAAABB ABAUAAAABA DAAAABAUAA AAAADLLDDD DDDLDDRDDD
    RRRRRRRRRR RRRRRRRRRR RRRRRRRRUS ADADAUUUUU ULLLLLLLLL UUUUUURRRR
  gives:
    start: {name: celadon-gym, ram: c3d4890dc858b0a0}
    rules: {goal: rainbow-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-12 35-39 78-118 126-150}
      battle: {0.25: 20 27 45 55}
      events: {0.25: 32 74}
      levels: {0.25: 47}
    return: 3.31
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8932
    observations: 54d31d66ada318b2
    masks: f0dc021a923d9ecd
PokemonLeafGreen-RocketHideout-v0:
  env: PokemonLeafGreen-RocketHideout-v0
  seed: 51
  actions: .SBEBDDLLL LLLLLLLDAA AADAAAABAA AAABBAAARR RRRRDDRRRR RRRRRRRRDR RDAAAADAAA ABAURAAAAA AUUULLLLLU
    UUULLUURDD DDLLLLLLLA AAAAAABADA AAABAAAAAB AUAAAABARA AAAAAUUUUR
  gives:
    start: {name: rocket-hideout-entrance, ram: c50275185573a805}
    rules: {goal: rocket-hideout, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-17 45-61 82-109 146-150}
      battle: {0.25: 24 68 76 113 120 126 140}
      levels: {0.25: 32}
      events: {0.25: 38 81 145}
    return: 3.99
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11348
    observations: b74905ae0b9376ee
    masks: 2bee17e0b3c64d07
PokemonLeafGreen-Koga-v0:
  env: PokemonLeafGreen-Koga-v0
  seed: 20
  actions: .SBEBDLLLL LUUUUURAAA ADRAAAABAL UAAAAAADDD DDRRRRRRRR RRRRUUUUUA AAAARAADAA AAAADDDDDL LLLLLDRRUR
    RRRRRRRRRR RRRUUUUUAA AAADDDDDDL LLLLLLLLLL LLLLLURRRR RRUUUUUUUU
  gives:
    start: {name: fuchsia-gym, ram: 2c302fe6e4bfd477}
    rules: {goal: soul-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-16 48-59 86-108 119-132 148-150}
      battle: {0.25: 24 32, 0.162946: 66, 0.087054: 69}
      events: {0.25: 37 74}
    return: 2.51
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8216
    observations: d1ddced199b03e67
    masks: b015f6d25a86863c
PokemonLeafGreen-SilphCo-v0:
  env: PokemonLeafGreen-SilphCo-v0
  seed: 75
  actions: .SBEBUUUUU LULUUUUUUU URURRRRRRR RRRRRUUULL UAUUUUADDR RDDDRRRRRR DDDDLLLLDD DLAAAAADRA AAABAAAAAA
    AUUUURRRRU UURRRRRRRA AADRAAUAAA AAALLLULLL LLLLLLLLLL LLLLLLLLLD
  gives:
    start: {name: silph-co-entrance, ram: 12a87225c2025b5c}
    rules: {goal: silph-co, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-40 48-50 52-71 95-98 103-109 127-136 138-150}
      battle: {0.25: 80 86, 0.212121: 115, 0.037879: 118}
      events: {0.25: 91 123}
    return: 3.09
    ending: {reason: null, terminated: false, truncated: false}
    frames: 7540
    observations: 288be79df9c3e85c
    masks: 031b62df05e1cce3
PokemonLeafGreen-Sabrina-v0:
  env: PokemonLeafGreen-Sabrina-v0
  seed: 35
  actions: .SBEBRRRRR RURUULUUUL LAAAAADRAA AABAAAAABA AAAAAADDRR RUULLLAAAA ADRAAAABAL UAAAAAADDD DDLLUUULLL
    UURRRAAAAD RAAAABAAAA ABAAAAABAL UAAAAAADDD DDLLLUURRR AAAAADRAAL
  gives:
    start: {name: saffron-gym, ram: 03ad68adfa23a067}
    rules: {goal: marsh-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-21 47-49 51-56 78-95 128-140}
      battle: {0.25: 29 41 64 72 102 108 114, 0.223361: 148}
      events: {0.25: 46 77 127}
    return: 3.843361
    ending: {reason: null, terminated: false, truncated: false}
    frames: 13108
    observations: 54120524c9a240b4
    masks: d609e2ba052ad089
PokemonLeafGreen-Blaine-v0:
  env: PokemonLeafGreen-Blaine-v0
  seed: 90
  actions: .SBEBUUUUR UUUUULAAAA DRAAAABAAA AABAAAAAAA AABBAAADDD DDDDDDDDDL DDDDRDDDDL LLLLLLUUUU UAAAAADDDD
    DRRRRRRRUU UUUUULUUUU UUUURUUUUU UUUUUUULAA AADRAAAABA AAAABAAAAA
  gives:
    start: {name: cinnabar-gym, ram: 0f30b204afc9b375}
    rules: {goal: volcano-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-15 53-81 103-105 108-109 121-127}
      battle: {0.25: 23 29, 0.127551: 35, 0.122449: 39}
      levels: {0.25: 41}
      events: {0.5: 47}
    return: 2.52
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10672
    observations: 7ec0252c9e3c60e6
    masks: aaa486a3ead2fd67
PokemonLeafGreen-Giovanni-v0:
  env: PokemonLeafGreen-Giovanni-v0
  seed: 94
  actions: .SBEBDDDDD LURAAAARAA AABAAAAAAA LUURRRDAAA AAAAAAARRR UUUULUUULA AAAARAAAAB AAAAABBAAA BAAABAAAAA
    BAAAAABAAA AAAARRRDDD RRURUAAAAA AAABAAAAAB AAAAAAADRD LLLLULLAAA
  gives:
    start: {name: viridian-gym, ram: 35f36997f1e25607}
    rules: {goal: earth-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-12 31-36 48-49 51-58 105-115 138 143 146-147}
      battle: {0.25: 19 25 42 66 72 87 99 120 126}
      events: {0.25: 30 47 104 137}
      levels: {0.25: 74}
    return: 4.26
    ending: {reason: null, terminated: false, truncated: false}
    frames: 15504
    observations: 7e98c61cec3bf1f8
    masks: e676ff96b1d39cc9
PokemonLeafGreen-VictoryRoad-v0:
  env: PokemonLeafGreen-VictoryRoad-v0
  seed: 7
  actions: .SBEBLLDDL LLLLAARAAA LUURDSADDD ADDAAADDLD AAAAADRRRR RRRDRRUULU RDRAARAAAR UULURRRRRR RRRRRRRDRA
    ARAAARUUUL LUURRURRDD LDDLAAAAAL LLLLLLDDLL LLLUUUUURA AAAARRRRRR
  gives:
    start: {name: victory-road-entrance, ram: f70e567050fe94a9}
    rules: {goal: victory-road, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 21-24 38 54-56 60 73-74 82 84 86 88-89 96 98 100 102-104 106-108 110-112 136-139
          145-150}
      battle: {0.25: 18 43 67 117}
    return: 1.94
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9724
    observations: 7d8a832ab4e99952
    masks: db622d9941806967
PokemonLeafGreen-EliteFour-v0:
  env: PokemonLeafGreen-EliteFour-v0
  seed: 35
  actions: .SBEBURRUU RRAAAAAAAA RAAAAAAAAA UAAAAAAAAA AAAUAAAALA DAAAABAUAA DRAAAABAAA AABAAAAABA LAARAAAAAA
    AAAAAASDAU UUUUUUAAAA ADDDDDDAAA AABBUURULU URAAAAAAAA AAAAAAABRA
  gives:
    start: {name: elite-four, ram: 9f9bd0b8558bfd68}
    rules: {goal: champion, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {beat-lorelei: 94}
    rewards:
      tiles: {0.02: 6-12 125-131}
      battle: {0.25: 52 63 69 75 144, 0.172727: 82, 0.077273: 89}
      milestones: {1.0: 94}
      events: {0.25: 94}
    return: 3.03
    ending: {reason: null, terminated: false, truncated: false}
    frames: 16076
    observations: c4af46e5803b4453
    masks: deb7fb905932c292
PokemonLeafGreen-Champion-v1:
  env: PokemonLeafGreen-Champion-v1
  seed: 68
  actions: .SBEBURURR RRUURRRUUL DDDDDDLLLL LLDRRRRUUU UUURRUAAAA AAAAAAAAAA ARAAAABADD DDAAAAAAAA AAAAAAAAAA
    AAAAAAAABB AAAAAAAAAD DDDLDLLLLU UUUUUUUUUU UUUUUUUUUU ULLLLUUUUU
  gives:
    start: {name: bedroom, ram: e4f2f30b0d11fdec}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 20, exit-house: 33, get-starter: 66, beat-rival: 109, route-1: 134}
    rewards:
      tiles: {0.02: 6-46 49 62 69-72 110-130 133-150}
      milestones: {1.0: 20 33 66 109 134}
      events: {0.25: 33 49 107 109, 0.5: 66}
      battle: {0.055556: 87 89 91 93, 0.027778: 95}
      levels: {0.25: 97}
    return: 8.72
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9316
    observations: 1ebcb9f7993490d1
    masks: d4e7ed72ff971c8e
