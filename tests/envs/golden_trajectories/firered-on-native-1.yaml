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
PokemonFireRed-RivalBattle-v1:
  env: PokemonFireRed-RivalBattle-v1
  seed: 95
  actions: .SBEBURRRR RRRRRRRRRU UUUUUAAAAA ARAAAAAADA AAAAAAAAAU AAAAAAAAAA AAAAAAAAAA ADDDDDDDDD RRRDDDDLLL
    UUUUUAAAAA DDDDDLLLUU LLLLLLLULL UUUUURRRRR RRRRRRRUUU UUUUUUUUUU
  gives:
    start: {name: cerulean-rival, ram: 7219a270f3db7407}
    rules: {goal: reach-route-24, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {reach-route-24: 150}
    rewards:
      tiles: {0.02: 6-25 78-95 106-124 144-150}
      battle: {0.147959: 33, 0.102041: 35, 0.141304: 40, 0.108696: 42, 0.25: 46 51}
      events: {0.25: 57 67}
      milestones: {1.0: 150}
    return: 3.78
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8848
    observations: 0150e85fde7f3cd8
    masks: 31825da61bc12448
PokemonFireRed-Route1-v1:
  env: PokemonFireRed-Route1-v1
  seed: 31
  actions: .SBEBUULLL LAAAAAAAUU UUURRRRUUU UUULLUUUUR RRRRRUAAAA AAAABBAUUU UUUUUUUUUU UULLLUULU
  gives:
    start: {name: route-1, ram: e2f622ca02c38862}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 79}
    rewards:
      tiles: {0.2: 6-11 19-45 58-78}
      battle: {0.083333: 14, 0.166667: 16, 0.134615: 49, 0.115385: 51}
      levels: {0.25: 53}
      milestones: {10.0: 79}
      events: {0.25: 79}
    return: 21.8
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 4476
    observations: dbee651d9a07a683
    masks: a0933b3c910e0400
PokemonFireRed-MtMoon-v0:
  env: PokemonFireRed-MtMoon-v0
  seed: 92
  actions: .SBEBUUUAL UURAARAAAA ARDAAAAARA AAAAAAAAAL LDDDDDLLLA ARAAALLDLD LLLLLLUUUU UURAADRAAA AAAADRAAAA
    AAAAAADDDD DDRRUUUAAD AAAURRRUUU RRRRRRRRRR RRUUUUUUUU AADRAALAAA
  gives:
    start: {name: mt-moon, ram: 5c546c9f3c12d5c7}
    rules: {goal: cerulean-city, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-8 10-13 22 44-49 56-72 105-107 114-126 130-140}
      battle: {0.214286: 17, 0.035714: 19, 0.098837: 30, 0.087209: 32, 0.063953: 34, 0.25: 53 87 91 111,
        0.23: 145, 0.02: 148}
      events: {0.25: 39 96}
      levels: {0.25: 150}
    return: 3.66
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11924
    observations: 287e17b2511a9ffc
    masks: 12851ff8fad4266d
PokemonFireRed-Misty-v0:
  env: PokemonFireRed-Misty-v0
  seed: 14
  actions: .SBEBUULLL LLUUURRRRR RRRUUULLLD LLUAAAADRA AUAAAAAAUR AAAAAAADRA AUAADAAAAA AUAAAABBAA AAA
  gives:
    start: {name: cerulean-gym, ram: f708a21e434acfd5}
    rules: {goal: cascade-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {cascade-badge: 83}
    rewards:
      tiles: {0.02: 6-33 49}
      battle: {0.184783: 40, 0.065217: 43, 0.230263: 60, 0.019737: 66, 0.223214: 70, 0.026786: 73}
      events: {0.25: 48, 1.0: 83}
      levels: {0.25: 75}
      milestones: {1.0: 83}
    return: 3.83
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 7328
    observations: 8a3c08eae3ac9fcd
    masks: 8c1258f136658f88
PokemonFireRed-Surge-v0:
  env: PokemonFireRed-Surge-v0
  seed: 61
  actions: .SBEBRRUUU LAAAUULAAU UAAAAAAAAA AUUUUUURAA AAAAAADAAA ABAUAAAABA RAAAAAAAA
  gives:
    start: {name: vermilion-gym, ram: 56749f5ffdc17b9a}
    rules: {goal: thunder-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {thunder-badge: 69}
    rewards:
      tiles: {0.02: 6-10 15-16 20-21 32-37}
      events: {0.25: 19 31, 1.25: 69}
      battle: {0.25: 26 48 55 62}
      milestones: {1.0: 69}
    return: 4.05
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5728
    observations: d4a6e1c21ae121c3
    masks: a979b08b1103bf88
PokemonFireRed-RockTunnel-v0:
  env: PokemonFireRed-RockTunnel-v0
  seed: 55
  actions: .SBEBDDRRR RRRRDRRRDA ADAAAAAAAD AAAABAURAA AAAALLLDDD RRRRRRRRRR RAAAAARRRR RRRUUUUUUU UUURRRDDDD
    DDDDLLLLLL LLULAAAARA AAAAADDDLL UULLLLLLLL LULLULAADA AALLUAAAAA
  gives:
    start: {name: rock-tunnel-entrance, ram: f31b578476308dd1}
    rules: {goal: rock-tunnel, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-18 48-61 67-103 117-135 143-144}
      battle: {0.25: 23 31 39 64 110 140 150}
      events: {0.25: 44 115}
    return: 3.95
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10396
    observations: 1a18328dc9f2af1d
    masks: ab26d45732deba61
PokemonFireRed-Erika-v0:
  env: PokemonFireRed-Erika-v0
  seed: 37
  actions: .SBEBULLUU URRUAAAAAA AABADAAAAB AUAAAABADA AAAAADLLLL LLUAAAAAAA AABBABADAA AAAALUUAAA AAAAABADAA
    AAAALUUUUU RSADADARRR AAAAAAAAAR UAAAAAAAAA AAAAAABAAA AABARAAAAA
  gives:
    start: {name: celadon-gym, ram: 8e7b3c22535c53a1}
    rules: {goal: rainbow-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 49-52 75-77 95-101 108-110 120}
      battle: {0.25: 19 26 59 69 82 114 133 139 146}
      events: {0.25: 45 74 94 119}
      levels: {0.25: 61}
    return: 4.04
    ending: {reason: null, terminated: false, truncated: false}
    frames: 14704
    observations: 82da9ce778c9d54c
    masks: eb5615a76e914fb3
PokemonFireRed-RocketHideout-v0:
  env: PokemonFireRed-RocketHideout-v0
  seed: 62
  actions: .SBEBDDDDD DRRRRRRDRR DAAAADRAAA ABAUAAAAAA ULLLLLLLLL LLLLLLLLLL LUAAAARAAA ABAAAAABBA AARRRRRRUU
    UUUURRUURR RRRRDDDDLL LLLLLAAAAR AAAABAAAAA BADAAAABAA AAABAAAAAA
  gives:
    start: {name: rocket-hideout-entrance, ram: 8cc555e1d3654d3d}
    rules: {goal: rocket-hideout, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-20 41-42 50-61 89-115}
      battle: {0.25: 28 35 68 121 127 134 146}
      events: {0.25: 40 82}
      levels: {0.25: 76}
    return: 3.62
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10624
    observations: 8574891c81bce0ac
    masks: c4cc87c6a37e005e
PokemonFireRed-Koga-v0:
  env: PokemonFireRed-Koga-v0
  seed: 17
  actions: .SBEBDLLLL UUUUURAAAA RAAAABBABA LAAAAAADDD DDRRRRRRRR RRRRUUUUUL AAAAAARAAD AAAAAAUUUU LLUAAAAADR
    AAAABAAAAA BAAAAABAAA AAAARRRUUU UUUUUAAAAR AAAABALAAA ABARAAAABB
  gives:
    start: {name: fuchsia-gym, ram: f2bb6e911edc764e}
    rules: {goal: soul-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-15 47-59 77-82 117-125}
      battle: {0.25: 22 32 91 103 131 138, 0.176339: 68, 0.073661: 71}
      levels: {0.25: 24 147}
      events: {0.25: 37 76 114}
    return: 3.76
    ending: {reason: null, terminated: false, truncated: false}
    frames: 13404
    observations: 9ba1d48d454e5c04
    masks: 682a4a8a008ee407
PokemonFireRed-SilphCo-v0:
  env: PokemonFireRed-SilphCo-v0
  seed: 8
  actions: .SBEBUUUUU UULUUUUUUU URURRRRRRR RRRRRUUULL UAUUUUADDR RDDDRRRRRR DDDDLLLLDD DLAAAAAAAA ABADRAAAAA
    AUUUURRRRU UURRRRRRRA AARAAAAAAL LLULLLLLLL LLLLLLLLLL LLLLULAAAA
  gives:
    start: {name: silph-co-entrance, ram: c9a501a34f6d830b}
    rules: {goal: silph-co, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-40 48-50 52-71 95-98 103-109 123-132 134-146}
      battle: {0.25: 78 86 114 150}
      events: {0.25: 91 119}
    return: 3.34
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8048
    observations: 30c39550e1ecb85e
    masks: 171d6fad128fb7c9
PokemonFireRed-Sabrina-v0:
  env: PokemonFireRed-Sabrina-v0
  seed: 64
  actions: .SBEBRRRRR RURUULUUUL LAAAAAAAAA BAAAAABAAA AAAAAADDRR RUULLLAAAA AAAAABAAAA AAADDDDDLL UUULLLUURR
    RAAAAAAAAB AAAAABAAAA ABAAAAAAAD DDDDLLLUUR RRAAAAAAAA AAAAADDDDD
  gives:
    start: {name: saffron-gym, ram: 5b2fa557e28379aa}
    rules: {goal: marsh-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-21 47-49 51-56 74-91 120-132 146-150}
      battle: {0.25: 27 62 68 96 102 108, 0.163551: 39, 0.086449: 41, 0.157787: 138, 0.092213: 140}
      events: {0.25: 46 73 119 145}
    return: 4.22
    ending: {reason: null, terminated: false, truncated: false}
    frames: 13368
    observations: 400b0d8c01708820
    masks: 54522b2ae8a47248
PokemonFireRed-Blaine-v0:
  env: PokemonFireRed-Blaine-v0
  seed: 31
  actions: .SBEBUUUUU UUUUULLAAA AAAAABAAAA ABBABAAAAA AAAAUUUUUU ULAAAAAAAA BAAAAABAAA AAAAULLDLL LLDLLAAAAA
    AAABAAAAAB AAAAABAAAA AAADDDDDDL AAAAAAAAAA DDDDDDDLAA AAAAAAAAAA
  gives:
    start: {name: cinnabar-gym, ram: 4376125aca6855ec}
    rules: {goal: volcano-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-17 45-51 75-85 114-120 131-137}
      battle: {0.25: 22 28 90 96 102 108 125, 0.178571: 37, 0.071429: 39, 0.235577: 143, 0.014423: 145}
      levels: {0.25: 30}
      events: {0.5: 44 113 130 150, 0.25: 74}
    return: 5.63
    ending: {reason: null, terminated: false, truncated: false}
    frames: 15188
    observations: c04d2816de0951ca
    masks: 4435236d0147cea0
PokemonFireRed-Giovanni-v0:
  env: PokemonFireRed-Giovanni-v0
  seed: 11
  actions: .SBEBDDDDL URAAAARAAA ABAAAAAAAL UURRRDAAAA RAAAAAARRR UUUULUUULA AAAAAAAABA DRAAAABBAB AAAAABAAAA
    ABALUAAAAA ARRRDDDRRU RUAAAAAAAA BAAAAABAAA AAAADRDLLL LULLAAAAAA
  gives:
    start: {name: viridian-gym, ram: 362af0428175831d}
    rules: {goal: earth-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-11 30-35 48-58 102-112 135 140 143-144}
      battle: {0.25: 18 24 42 65 73 82 96 117 123 149}
      events: {0.25: 29 47 101 134}
      levels: {0.25: 75}
    return: 4.51
    ending: {reason: null, terminated: false, truncated: false}
    frames: 15148
    observations: 1c54da3ab267750d
    masks: 062e3eb1f8a68c34
PokemonFireRed-VictoryRoad-v0:
  env: PokemonFireRed-VictoryRoad-v0
  seed: 90
  actions: .SBEBLLLLL LUURDSAADA AADDLDRAAR AAARRRRRRR DRRUAARAAA UULURDRRAA DAAAUULURR RRRRRRRRRR RDRRUUULLU
    URRURRAARA AADDLDDLLL LLLLDDLLLL LUUUUURAAA AAABBRRRRR RRUURUUUUU
  gives:
    start: {name: victory-road-entrance, ram: 4e726ed804814108}
    rules: {goal: victory-road, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-14 24 41-43 54 66-68 70 72 74 76 78 80 82-84 86 88 90-92 94-96 104-106 124-126 136-150}
      battle: {0.25: 31 62 130}
      levels: {0.25: 132}
    return: 2.1
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9472
    observations: fb4d5abb13958fe9
    masks: c85dcfc377210021
PokemonFireRed-EliteFour-v0:
  env: PokemonFireRed-EliteFour-v0
  seed: 72
  actions: .SBEBDAAAA AAAARALDDD DDDDAAAAAA AAAAAADAAA AUUUUUUAAA AADDDDDDAA AAAAAAUUUU UUAAAAADDD AAAALARAAA
    ABAAAAABAL DAAAABARAA AABAUAAAAA AAASDAUUUA AAAABBUULU URAAAAAAAA
  gives:
    start: {name: elite-four, ram: ecd55b957fd0cb34}
    rules: {goal: champion, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {beat-lorelei: 121}
    rewards:
      tiles: {0.02: 6 138-141}
      battle: {0.25: 88 94 102 109 116}
      milestones: {1.0: 121}
      events: {0.25: 121}
    return: 2.6
    ending: {reason: null, terminated: false, truncated: false}
    frames: 15556
    observations: 52c3d1eb64fd4ca6
    masks: a92bdc90f24367f9
PokemonFireRed-Champion-v1:
  env: PokemonFireRed-Champion-v1
  seed: 37
  actions: .SBEBRRDRR RUULDDDDDD LLLLLLDRRR RUUUUUURRU AAAAAAAAAA AAAAARAAAA BADDDDAAAA AAAAAAAAAA AAAAAAAAAA
    AABBAAAAAA AAADDDDLDL LLLUUUUUUU UUUUUUUUUU UUUUULLLLA AAAAAAAAUU
  gives:
    start: {name: bedroom, ram: 4ada8caa63eb1f8b}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 14, exit-house: 27, get-starter: 60, beat-rival: 103, route-1: 128}
    rewards:
      tiles: {0.02: 6-40 43 56 63-66 104-124 127-139 149-150}
      milestones: {1.0: 14 27 60 103 128}
      events: {0.25: 27 43 101 103, 0.5: 60}
      battle: {0.041667: 81 83 85 87, 0.083333: 89, 0.115385: 142 144, 0.019231: 146}
      levels: {0.25: 91}
    return: 8.79
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10980
    observations: 629a4f25dc86bc27
    masks: d4a6cb7fe91a11b2
