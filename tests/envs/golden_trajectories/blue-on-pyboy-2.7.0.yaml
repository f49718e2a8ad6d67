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
PokemonBlue-Route1-v1:
  env: PokemonBlue-Route1-v1
  seed: 73
  actions: .SBEBUULAA AAAAALUUUU RRRRUUUULL LUUUUUURRR RRUAAAAAAA AAAAUUUUUU UAAAAAAAAA AAAUUUUUUL LLUULU
  gives:
    start: {name: route-1, ram: 1ee74c3b1c3dcf7c}
    rules: {goal: viridian-city, max_steps: 1024, stall_steps: 512, ends_on_blackout: true}
    milestones: {viridian-city: 86}
    rewards:
      tiles: {0.2: 6-8 16-42 56-61 74-85}
      battle: {0.134615: 11, 0.115385: 13, 0.083333: 46, 0.1: 48, 0.066667: 51, 0.105263: 64, 0.065789: 67,
        0.078947: 70}
      levels: {0.25: 53}
      milestones: {10.0: 86}
    return: 20.6
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 5928
    observations: 241b5a7e54279ff5
    masks: bc542243edf23a12
PokemonBlue-Champion-v1:
  env: PokemonBlue-Champion-v1
  seed: 99
  actions: .SBEBUUUUR RDDDDDDLLL LDRRRUUUUR RUAAAAAAAA AAAAAAAAAA AAAAAADRRR UABBAAAABA ADLLLDAAAA AAAAAAAAAA
    AAAAAAAAAA AAAAAAAAAA AAAAAAAADD DDDDLLLUUU UUUUUUURUU UUUUUUUULL
  gives:
    start: {name: bedroom, ram: ee2abc375e2e1429}
    rules: {goal: champion, max_steps: 1000000, stall_steps: 20000, ends_on_blackout: false}
    milestones: {leave-bedroom: 11, exit-house: 22, get-starter: 69, beat-rival: 114, route-1: 141}
    rewards:
      tiles: {0.02: 6-32 38 57-60 72-76 119-136 140-150}
      milestones: {1.0: 11 22 69 114 141}
      events: {0.25: 32 56 71 114, 0.5: 38}
      battle: {0.026316: 84 91 94 97 99 102 105, 0.065789: 87}
      levels: {0.25: 108}
    return: 8.32
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9784
    observations: 91f838a5f3bdd9fa
    masks: 0cfa44093a0821eb
PokemonBlue-RivalBattle-v1:
  env: PokemonBlue-RivalBattle-v1
  seed: 28
  actions: .SBEBUUUUU URRRRRRRRR RRRUUUUUUA AAAAAAAAAD AAUAAAAAAA ADDAAAAUAA UAAAAAAAAA AAAAAAAAAA AADDDDDDDR
    RDDDDLLLUU UUUAAAAAAA ADDDDDLLUU LLLLLLLLLU UUURRRRRRR RRRRRUUUUU
  gives:
    start: {name: cerulean-rival, ram: ed47b0d41b7f2184}
    rules: {goal: reach-route-24, max_steps: 512, stall_steps: 384, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-29 89-103 117-128}
      battle: {0.193396: 41, 0.056604: 44, 0.25: 48 54, 0.232955: 59, 0.017045: 62}
      events: {0.25: 68}
    return: 2.27
    ending: {reason: null, terminated: false, truncated: false}
    frames: 7780
    observations: c055e2cdf5784846
    masks: 51bfbbe50af738ef
PokemonBlue-MtMoon-v0:
  env: PokemonBlue-MtMoon-v0
  seed: 62
  actions: .SBEBUAADD AAAAUUUUUU URAADDDAAA RDAAAAADDD AAAAAAAAAL LDDDDDDLLL LLLLLUUUUU URAAAAADDD AAAAAAAUAA
    AAAADDDDDD RRAADDDAAA UAAAAAAAAA UUUURRUAAD DDAAAUURRR RRRRRRRUUU
  gives:
    start: {name: mt-moon, ram: bf35142ded83998d}
    rules: {goal: cerulean-city, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      battle: {0.25: 11 28 81 133, 0.088889: 41, 0.161111: 43, 0.234375: 85, 0.015625: 89, 0.232143: 108,
        0.017857: 118}
      tiles: {0.02: 15-22 31 58-71 121-126 136-140 144-150}
      events: {0.25: 49 94}
    return: 3.07
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9904
    observations: 459b647d04c5f178
    masks: 333ac1cc91ad7b04
PokemonBlue-Misty-v0:
  env: PokemonBlue-Misty-v0
  seed: 26
  actions: .SBEBULLUU UUUAAAADAA AAAAUAAAAA AUURRUULLA AAADAAAUAA AAAAULAAAA AAAAAAAADA AAAAAAAAAA AAAAAAAAAA
    AAAA
  gives:
    start: {name: cerulean-gym, ram: 11a4d9cf48ad1267}
    rules: {goal: cascade-badge, max_steps: 1024, stall_steps: 768, ends_on_blackout: true}
    milestones: {cascade-badge: 94}
    rewards:
      tiles: {0.02: 6-13 32-39 55}
      battle: {0.25: 19 70, 0.223684: 23, 0.026316: 26, 0.214286: 45, 0.035714: 49, 0.127119: 74, 0.122881: 76}
      events: {0.25: 31 54 93-94}
      levels: {0.25: 78}
      milestones: {1.0: 94}
    return: 3.84
    ending: {reason: goal, terminated: true, truncated: false}
    frames: 8156
    observations: 4300228a57a99606
    masks: 3b712de199f45613
PokemonBlue-Surge-v0:
  env: PokemonBlue-Surge-v0
  seed: 81
  actions: .SBEBUUULL UAAAADDAAA AABAAAAAAA ADRRRRRRUU UULLAAAAAD DAAAAABAAA AAABAAAAAA ARRRRUUAAA ADAAAAAAAA
    DDDDDDDDDD DLLLDRRRUS DADAAAUUUU URRRUUUUUU UUUULLLLLL LUUUUUAAAA
  gives:
    start: {name: vermilion-gym, ram: cf96100fd61d1a3d}
    rules: {goal: thunder-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-11 35-44 74-77 93-109 117-146}
      battle: {0.25: 18 52 59 84}
      events: {0.25: 31 71 90}
    return: 3.09
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8900
    observations: 8f4f57742c826fab
    masks: 29f3088dca140ce1
PokemonBlue-RockTunnel-v0:
  env: PokemonBlue-RockTunnel-v0
  seed: 97
  actions: .SBEBDRRRR RRRDAAAADD DAAAAAABAA AAAAAALLLD DDRRRRRRRR RRRRRRUUUU UUURRRDDDD DLLAADDAAA LLLLAADDAA
    AAAAAADDDA AAAAAADDDL AADDAAALUU UAADDAAAAA LLLLLAADDA AALLLULLLU
  gives:
    start: {name: rock-tunnel-entrance, ram: 53a2f54810b6e652}
    rules: {goal: rock-tunnel, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-13 40-73 81-84 107-110 118-121 131-135 143-149}
      battle: {0.25: 22 30 78 89 100 126 140}
      events: {0.25: 36 106}
      levels: {0.25: 91}
    return: 3.82
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9468
    observations: aa8e4914913a9804
    masks: 1dabd3b10e82b6ad
PokemonBlue-Erika-v0:
  env: PokemonBlue-Erika-v0
  seed: 77
  actions: .SBEBUUUUL ULAAAADAAA AABAAAAAAB AAAAAABAAA AAAADDDDDD DLLLDDDDDD RRRRRRRRRR RRRRRRRRRR RRRUSDADAA
    AUUUUULLLL LLLLLLUUUU URURRRRRRR RRRUUUUUUU UUUUURRRRR UUUUUAAAAA
  gives:
    start: {name: celadon-gym, ram: d8c7582f7d842f1b}
    rules: {goal: rainbow-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-11 46-84 92-145}
      battle: {0.25: 18 25}
      events: {0.25: 44}
    return: 2.73
    ending: {reason: null, terminated: false, truncated: false}
    frames: 6612
    observations: a2c8a7953116386a
    masks: b3c50dd5a51647b2
PokemonBlue-RocketHideout-v0:
  env: PokemonBlue-RocketHideout-v0
  seed: 47
  actions: .SBEBDRRRR RRDAAAADDA AAAABADAAA AAALLLLLLL LLLLLLLUAA AADDDAAAAA BAAAAAAAAR RRRRRUURRU URRURDDDDD
    DLLLLLUULA AAAADDDAAA AABAAAAAAB AAAAAABAUA AAAABADAAA AAAAUUUURR
  gives:
    start: {name: rocket-hideout-entrance, ram: bcd197d86307ae1c}
    rules: {goal: rocket-hideout, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-12 40-47 76-99 145-150}
      battle: {0.25: 20 28 56 108 115 122 138}
      events: {0.25: 33 69 144}
      levels: {0.25: 65}
    return: 3.65
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9936
    observations: 430d6a46bf3d9831
    masks: 384eeb18254e2dc5
PokemonBlue-Koga-v0:
  env: PokemonBlue-Koga-v0
  seed: 26
  actions: .SBEBRRRRA AAAAAAAAAD DAAAAAALLD DDDLLLLLUU UUURAAAAAA AAAABAAAAA AAADDDDDRR RRRRRRRUUU UUUUULLUAA
    AAAAAAAABA AAAAABAAAA AAABAAAAAA ARRUUUUUUU LAAAAAAADD AAAAABADAA
  gives:
    start: {name: fuchsia-gym, ram: 3b4c50ad8c5abaad}
    rules: {goal: soul-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-9 30-43 74-87 124-130}
      battle: {0.161017: 18, 0.088983: 22, 0.25: 50 57 94 108 141 149}
      events: {0.25: 27 63 121}
      levels: {0.25: 110}
    return: 3.53
    ending: {reason: null, terminated: false, truncated: false}
    frames: 10736
    observations: dc0224a60443c623
    masks: 6c1ea5081dc58e8b
PokemonBlue-SilphCo-v0:
  env: PokemonBlue-SilphCo-v0
  seed: 78
  actions: .SBEBUURRR RRRRRRRURU RURUUUUUUU RRRURDDDDD DLAAAADDAA AAAABAAAAA ABAAAAAAAB AAAAAAABAA AAAAAUULLD
    DLLLLLLDDD DLAAAADAAA AAAABADAAA AAAUUUURRR DDDDDRRRRD AAAADAAAAA
  gives:
    start: {name: silph-co-entrance, ram: f4a5661079d95331}
    rules: {goal: silph-co, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-41 88-101 131-139}
      battle: {0.25: 49 57 73 108 118 146}
      events: {0.25: 85 123}
    return: 3.18
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8808
    observations: 9ae3e48601139242
    masks: 3830371d50105bb1
PokemonBlue-Sabrina-v0:
  env: PokemonBlue-Sabrina-v0
  seed: 6
  actions: .SBEBURRRD RDULUUULAA AAAADAAAAA AABAAAAAAA ABAAAAAAAA ADDRUULAAA AADDAAAAAB AAAAAAAADD DDRUURAAAA
    AADAAAAAAA AAAAAAAADD DDLULUUULA AAAAAADAAA AAAAADDRUU LAAAAADAAA
  gives:
    start: {name: saffron-gym, ram: 4614376303eb3e30}
    rules: {goal: marsh-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-17 54-57 79-86 109-118 138-140}
      battle: {0.25: 26 44 65 72 128, 0.153409: 94, 0.096591: 100, 0.235507: 148}
      events: {0.25: 51 78 108 135}
      levels: {0.25: 104}
    return: 3.725507
    ending: {reason: null, terminated: false, truncated: false}
    frames: 11652
    observations: da8bd14734f22686
    masks: 64324528ea1d1a4e
PokemonBlue-Blaine-v0:
  env: PokemonBlue-Blaine-v0
  seed: 1
  actions: .SBEBUUUUU UUUULLDLUA AAAAAAAAAA ARURRUUUUU ULLLLLDLLL UAAAAAAAAA AAAAAAADDD AAAAAABAAA AAAABAAAAA
    AABAAAAAAA ARDDRDDDLL DLUAAAAAAA AAAAAAADDD AAAAAAADDD RRRDDLLDLU
  gives:
    start: {name: cinnabar-gym, ram: 1169d11f3f7e3f18}
    rules: {goal: volcano-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-18 36-50 103-112 138-149}
      events: {0.25: 31, 0.5: 101 137}
      battle: {0.25: 71 79 87 95 131}
    return: 3.5
    ending: {reason: null, terminated: false, truncated: false}
    frames: 8388
    observations: cf85264e49b7a76c
    masks: da41e87e6786f481
PokemonBlue-Giovanni-v0:
  env: PokemonBlue-Giovanni-v0
  seed: 93
  actions: .SBEBUUUUA AAAADAAAAA ABADAAAAAB AUAAAAAAAD RDLLLLUUUL UULAAAAADA AAAAAABADA AAAAADDDDR DDDDDDLURA
    AAAADDAAAA AABAUAAAAA AALUURRRDA AAAADAAAAA AAARRRUULL AAAAADDAAA
  gives:
    start: {name: viridian-gym, ram: 6978895fb02549ed}
    rules: {goal: earth-badge, max_steps: 2048, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-9 40-52 78-79 82-88 113-118 134-135 140}
      battle: {0.25: 16 25 60 70 97 106 126 148}
      events: {0.25: 39 75 112 133}
      levels: {0.25: 129}
    return: 3.95
    ending: {reason: null, terminated: false, truncated: false}
    frames: 14452
    observations: 4142e0fd87f64e43
    masks: 093b865ac3f8e1c8
PokemonBlue-VictoryRoad-v0:
  env: PokemonBlue-VictoryRoad-v0
  seed: 49
  actions: .SBEBLLDDL AADDAAAALL LLLUURDSDA DADAADDLDA ADAAAAARRR RRDRRUULUR DRRUULUAAD DAAAARRRRR RRRRRRRRDR
    RUUULLUURR URRAAAAAAA DDLDDLLLLL LLDDLLLLUU UURRRRRRUU UUUULLLLUA
  gives:
    start: {name: victory-road-entrance, ram: a0b1fb5be89937ac}
    rules: {goal: victory-road, max_steps: 8192, stall_steps: 1024, ends_on_blackout: true}
    milestones: {}
    rewards:
      tiles: {0.02: 6-9 19-26 37 53-55 59 66-67 83 85 87 89-91 93 95 97-99 101-103 112-114 131-148}
      battle: {0.25: 15 72 106}
    return: 1.83
    ending: {reason: null, terminated: false, truncated: false}
    frames: 7632
    observations: a36a114cb62d4908
    masks: 38430e24eb6819ce
PokemonBlue-EliteFour-v0:
  env: PokemonBlue-EliteFour-v0
  seed: 55
  actions: .SBEBULUUU UUURAAAAAA AAAAAADAAA AADDAAAAAA BAUUAAAAAA BADDAAAAAA AAAABAAAAA AABAUUAAAA DADDDDDDDD
    DDDDDAAAAA ADDDADAUUU UAUUUAAAAD DDDDDDAAAA AAADDDAAAA AAAAAAAUUU
  gives:
    start: {name: elite-four, ram: e61cb71b1d7a1f92}
    rules: {goal: champion, max_steps: 4096, stall_steps: 1024, ends_on_blackout: true}
    milestones: {beat-lorelei: 143}
    rewards:
      tiles: {0.02: 6-13 148-150}
      battle: {0.223373: 28, 0.026627: 35, 0.25: 45 67, 0.158571: 55, 0.091429: 59, 0.165909: 77, 0.084091: 137}
      milestones: {1.0: 143}
      events: {0.25: 143 150}
    return: 2.97
    ending: {reason: null, terminated: false, truncated: false}
    frames: 9788
    observations: 18c4d8aa30fc0ffe
    masks: 8c288b1399a72675
