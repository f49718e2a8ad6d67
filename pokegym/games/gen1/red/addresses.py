"""The RAM and ROM addresses of Red and Blue, which are the same in both.

Each line's comment names its symbol in the games' disassembly, and a test checks the two agree.
RAM addresses become offsets into their block, and ROM addresses become offsets into the file.
"""

from pokegym.games.gen1.tables import in_rom

WORK_RAM = 0xC000
HIGH_RAM = 0xFF80


def _work(address: int) -> int:
    return address - WORK_RAM


def _high(address: int) -> int:
    return address - HIGH_RAM


# The place
MAP = _work(0xD35E)  # wCurMap
Y = _work(0xD361)  # wYCoord
X = _work(0xD362)  # wXCoord
MAP_HEADER = _work(0xD367)  # wCurMapTileset
TILESET = _work(0xD52B)  # wTilesetBank
WARPS = _work(0xD3AF)  # wWarpEntries
DARKNESS = _work(0xD35D)  # wMapPalOffset
WILD = _work(0xD887)  # wGrassRate
MAP_BLOCKS = _work(0xC6E8)  # wOverworldMap
FACING = _work(0xC109)  # wSpritePlayerStateData1FacingDirection
PEOPLE_FACING = _work(0xC119)  # wSprite01StateData1FacingDirection
PEOPLE_Y = _work(0xC214)  # wSprite01StateData2MapY
PEOPLE_X = _work(0xC215)  # wSprite01StateData2MapX
HIDDEN_FLAGS = _work(0xD5A6)  # wToggleableObjectFlags
HIDDEN_FLAGS_END = _work(0xD5C6)  # wToggleableObjectFlagsEnd
HIDEABLE_PEOPLE = _work(0xD5CE)  # wToggleableObjectList

# The player
PLAYER_NAME = _work(0xD158)  # wPlayerName
RIVAL_NAME = _work(0xD34A)  # wRivalName
MONEY = _work(0xD347)  # wPlayerMoney
BADGES = _work(0xD356)  # wObtainedBadges
PARTY_COUNT = _work(0xD163)  # wPartyCount
PARTY_SPECIES = _work(0xD164)  # wPartySpecies
PARTY = _work(0xD16B)  # wPartyMons
PARTY_NICKNAMES = _work(0xD2B5)  # wPartyMonNicks
PARTY_END = _work(0xD2F7)  # wPartyDataEnd
BOX_COUNT = _work(0xDA80)  # wBoxCount
BOX = _work(0xDA96)  # wBoxMons
BOX_END = _work(0xDEE2)  # wBoxDataEnd
BOX_NUMBER = _work(0xD5A0)  # wCurrentBoxNum
STORED_ITEMS = _work(0xD53A)  # wNumBoxItems
BOX_NICKNAMES = _work(0xDE06)  # wBoxMonNicks
BAG = _work(0xD31D)  # wNumBagItems
TRAVEL = _work(0xD700)  # wWalkBikeSurfState
REPEL_STEPS = _work(0xD0DB)  # wRepelRemainingSteps
SAFARI_STEPS = _work(0xD70D)  # wSafariSteps
SAFARI_BALLS = _work(0xDA47)  # wNumSafariBalls
DEX_OWNED = _work(0xD2F7)  # wPokedexOwned
DEX_SEEN = _work(0xD30A)  # wPokedexSeen
HOURS = _work(0xDA41)  # wPlayTimeHours
MINUTES = _work(0xDA43)  # wPlayTimeMinutes
SECONDS = _work(0xDA44)  # wPlayTimeSeconds
OPTIONS = _work(0xD355)  # wOptions
SAVE_STATUS = _work(0xD088)  # wSaveFileStatus

# The story
EVENT_FLAGS = _work(0xD747)  # wEventFlags
SWITCH_CANS = _work(0xD743)  # wFirstLockTrashCanIndex
TOWNS_VISITED = _work(0xD70B)  # wTownVisitedFlag
HALL_OF_FAME_TEAMS = _work(0xD5A2)  # wNumHoFTeams
LAB_SCENE = _work(0xD5F0)  # wOaksLabCurScript
HALL_OF_FAME_SCENE = _work(0xD64B)  # wHallOfFameCurScript

# A battle
IN_BATTLE = _work(0xD057)  # wIsInBattle
NEXT_OPPONENT = _work(0xD059)  # wCurOpponent
BATTLE_TYPE = _work(0xD05A)  # wBattleType
BATTLE_RESULT = _work(0xCF0B)  # wBattleResult
FIGHTER = _work(0xD014)  # wBattleMon
FIGHTER_NICKNAME = _work(0xD009)  # wBattleMonNick
FIGHTER_SLOT = _work(0xCC2F)  # wPlayerMonNumber
FIGHTER_DISABLED = _work(0xD06D)  # wPlayerDisabledMove
FIGHTER_STAGES = _work(0xCD1A)  # wPlayerMonStatMods
FIGHTER_CONDITIONS = _work(0xD062)  # wPlayerBattleStatus1
ENEMY_SPECIES = _work(0xCFD8)  # wEnemyMonSpecies2
ENEMY_STAGES = _work(0xCD2E)  # wEnemyMonStatMods
ENEMY_CONDITIONS = _work(0xD067)  # wEnemyBattleStatus1
ENEMY = _work(0xCFE5)  # wEnemyMon
ENEMY_NICKNAME = _work(0xCFDA)  # wEnemyMonNick
ENEMY_SLOT = _work(0xCFE8)  # wEnemyMonPartyPos
ENEMY_DISABLED = _work(0xD072)  # wEnemyDisabledMove
ENEMY_PARTY_COUNT = _work(0xD89C)  # wEnemyPartyCount
ENEMY_PARTY_HP = _work(0xD8A5)  # wEnemyMon1HP

# The screen and its menus
SCREEN = _work(0xC3A0)  # wTileMap
MENU_TOP = _work(0xCC24)  # wTopMenuItemY
MENU_LEFT = _work(0xCC25)  # wTopMenuItemX
MENU_CURSOR = _work(0xCC26)  # wCurrentMenuItem
MENU_LAST = _work(0xCC28)  # wMaxMenuItem
MENU_LAYOUT = _high(0xFFF6)  # hUILayoutFlags
MENU_MOVES = _work(0xD0DC)  # wMoves
MOVE_MENU_TYPE = _work(0xCCDB)  # wMoveMenuType
LIST = _work(0xCF8B)  # wListPointer
LIST_TYPE = _work(0xCF94)  # wListMenuID
LIST_SCROLL = _work(0xCC36)  # wListScrollOffset
DEX_LAST_SEEN = _work(0xCD3D)  # wDexMaxSeenMon
QUANTITY = _work(0xCF96)  # wItemQuantity
BAG_CURSOR = _work(0xCC2C)  # wBagSavedMenuItem
CHOSEN_ITEM = _work(0xCF91)  # wCurItem
CHOSEN_MEMBER = _work(0xCF92)  # wWhichPokemon
MEMBER_TO_SWAP = _work(0xCC35)  # wMenuItemToSwap
PARTY_MENU_TYPE = _work(0xD07D)  # wPartyMenuTypeOrMessageID
NEW_MOVE = _work(0xD0E0)  # wMoveNum
SHOWN_NAME = _work(0xCD6D)  # wNameBuffer
TYPED_TEXT = _work(0xCF4B)  # wStringBuffer

# Input handling
STACK_TOP = _work(0xDFFF)  # wStack
INTERRUPTED_BANK = _work(0xD122)  # wVBlankSavedROMBank
TEXT_SHOWN = _work(0xCFC4)  # wFontLoaded
IGNORED_BUTTONS = _work(0xCD6B)  # wJoyIgnore
WALK_COUNTER = _work(0xCFC5)  # wWalkCounter
MOVING_DIRECTION = _work(0xD528)  # wPlayerMovingDirection
HAS_STOOD_STILL = _work(0xCC4B)  # wCheckFor180DegreeTurn
ESCORT = _work(0xCC57)  # wNPCMovementScriptPointerTableNum
MOVEMENT_FLAGS = _work(0xD736)  # wMovementFlags
MISC_FLAGS = _work(0xCD60)  # wMiscFlags
STATUS_1 = _work(0xD728)  # wStatusFlags1
STATUS_3 = _work(0xD72D)  # wStatusFlags3
STATUS_4 = _work(0xD72E)  # wStatusFlags4
STATUS_5 = _work(0xD730)  # wStatusFlags5
STATUS_6 = _work(0xD732)  # wStatusFlags6
STATUS_7 = _work(0xD733)  # wStatusFlags7
ASLEEP = _high(0xFFD6)  # hVBlankOccurred
RELEASED_BUTTONS = _high(0xFFB2)  # hJoyReleased
PRESS_TIMER = _high(0xFFD5)  # hFrameCounter
RANDOM = _high(0xFFD3)  # hRandomAdd

# The battery save
SAVED_WORK = _work(0xD2F7)  # wMainDataStart

# Tables in ROM
SPECIES_NAMES = in_rom(0x07, 0x421E)  # MonsterNames
DEX_ORDER = in_rom(0x10, 0x5024)  # PokedexOrder
MOVES = in_rom(0x0E, 0x4000)  # Moves
MOVE_NAMES = in_rom(0x2C, 0x4000)  # MoveNames
TYPE_NAMES = in_rom(0x09, 0x7DAE)  # TypeNames
TYPE_CHART = in_rom(0x0F, 0x6474)  # TypeEffects
ITEM_NAMES = in_rom(0x01, 0x472B)  # ItemNames
ITEM_PRICES = in_rom(0x01, 0x4608)  # ItemPrices
TM_PRICES = in_rom(0x1E, 0x7FA7)  # TechnicalMachinePrices
KEY_ITEMS = in_rom(0x03, 0x6799)  # KeyItemFlags
MAP_HEADERS = in_rom(0x00, 0x01AE)  # MapHeaderPointers
MAP_BANKS = in_rom(0x03, 0x423D)  # MapHeaderBanks
WILD_POKEMON = in_rom(0x03, 0x4EEB)  # WildDataPointers
TILESETS = in_rom(0x03, 0x47BE)  # Tilesets
WATER_TILESETS = in_rom(0x03, 0x68E0)  # WaterTilesets
LEDGES = in_rom(0x06, 0x66CF)  # LedgeTiles
PATTERN_PAIRS = in_rom(0x00, 0x0C7E)  # TilePairCollisionsLand
DOOR_PATTERNS = in_rom(0x06, 0x662C)  # DoorTileIDPointers
WARP_PATTERNS = in_rom(0x03, 0x44CC)  # WarpTileIDPointers
MAT_PATTERNS = in_rom(0x03, 0x4477)  # WarpTileListPointers
HOLE_TARGETS = in_rom(0x01, 0x63BF)  # DungeonWarpList
HOLE_LANDINGS = in_rom(0x01, 0x63D8)  # DungeonWarpData
WATER_PAIRS = in_rom(0x00, 0x0CA0)  # TilePairCollisionsWater
BICYCLE_TILESETS = in_rom(0x00, 0x09E2)  # BikeRidingTilesets
DIG_TILESETS = in_rom(0x03, 0x5FFD)  # EscapeRopeTilesets
HIDEABLE = in_rom(0x03, 0x4AEA)  # ToggleableObjectStates
FIXTURE_MAPS = in_rom(0x11, 0x6A40)  # HiddenEventMaps
FIXTURES = in_rom(0x11, 0x6A96)  # HiddenEventPointers
HIDEOUT_FLOORS = in_rom(0x11, 0x5759)  # RocketHideoutElevatorWarpMaps
SILPH_FLOORS = in_rom(0x11, 0x5811)  # SilphCoElevatorWarpMaps
STORE_FLOORS = in_rom(0x12, 0x464A)  # CeladonMartElevatorWarpMaps
VIRIDIAN_STOCK = in_rom(0x00, 0x2442)  # ViridianMartClerkText
BASE_STATS = in_rom(0x0E, 0x43DE)  # BaseStats
MEW_STATS = in_rom(0x01, 0x425B)  # MewBaseStats
EVOLUTIONS = in_rom(0x0E, 0x705C)  # EvosMovesPointerTable
MACHINE_MOVES = in_rom(0x04, 0x7773)  # TechnicalMachines
SLOT_CHANCES = in_rom(0x04, 0x7918)  # WildMonEncounterSlotChances
GOOD_ROD = in_rom(0x03, 0x627F)  # GoodRodMons
SUPER_ROD = in_rom(0x03, 0x6919)  # SuperRodData

# The routines that fixtures run
PC = in_rom(0x18, 0x6516)  # OpenPokemonCenterPC
BILLS_COMPUTER = in_rom(0x07, 0x6B6E)  # BillsHousePC
TRASH_CAN = in_rom(0x17, 0x5DFC)  # GymTrashScript
QUIZ = in_rom(0x07, 0x6A17)  # PrintCinnabarQuiz
STATUE_1F = in_rom(0x11, 0x4316)  # Mansion1Script_Switches
STATUE_2F = in_rom(0x14, 0x6037)  # Mansion2Script_Switches
STATUE_3F = in_rom(0x14, 0x627A)  # Mansion3Script_Switches
STATUE_B1F = in_rom(0x14, 0x6420)  # Mansion4Script_Switches
