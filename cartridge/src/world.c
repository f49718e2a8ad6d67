/* The creatures, moves, items and maps. */
#include "game.h"

#define ADULT(script, job, x, y, facing, clothes, name) \
    { job, x, y, facing, 0, 0, 0, script, SPRITE_ADULT, clothes, name }
#define WALKER(script, x, y, clothes, name) \
    { TALKER, x, y, DOWN, 1, 0, 0, script, SPRITE_CHILD, clothes, name }
#define EGG_OF(species, x, y, colour) \
    { STARTER, x, y, DOWN, 0, GOT_STARTER, species, EGG, SPRITE_EGG, colour, "egg" }

const World world = {
    .signature = "PRACTICE WORLD",

    .types = { "PLAIN", "LEAF", "FLAME", "AQUA", "STONE" },
    .chart = {
        /* against PLAIN, LEAF, FLAME, AQUA, STONE */
        [PLAIN] = { 2, 2, 2, 2, 1 },
        [LEAF]  = { 2, 1, 1, 4, 4 },
        [FLAME] = { 2, 4, 1, 1, 2 },
        [AQUA]  = { 2, 1, 4, 1, 4 },
        [STONE] = { 2, 2, 2, 2, 1 },
    },

    .species = {
        { "" },
        /* name, type, HP, attack, defense, speed, portrait, moves, the levels that teach them */
        { "SPRIGLET", LEAF,  12, 11, 12, 10, PORTRAIT_SPRIGLET,
          { BUMP, POUT, SEED_SHOT, BRAMBLE }, { 1, 1, 1, 9 } },
        { "CINDLE",   FLAME, 11, 13, 11, 13, PORTRAIT_CINDLE,
          { BUMP, POUT, SPARK_PUFF, BONFIRE }, { 1, 1, 1, 9 } },
        { "DRIBBIT",  AQUA,  13, 11, 11, 11, PORTRAIT_DRIBBIT,
          { BUMP, POUT, DRIZZLE, DOWNPOUR }, { 1, 1, 1, 9 } },
        { "NIBBIT",   PLAIN,  8,  8,  8, 12, PORTRAIT_NIBBIT, { BUMP, POUT, NIP }, { 1, 1, 6 } },
        { "PIPWING",  PLAIN,  7,  9,  7, 16, PORTRAIT_PIPWING, { BUMP, POUT, NIP }, { 1, 4, 8 } },
        { "COBBLOD",  STONE, 11,  9, 13,  4, PORTRAIT_COBBLOD, { BUMP, PEBBLE }, { 1, 1 } },
    },

    .moves = {
        { "" },
        /* name, type, power, accuracy, PP */
        { "BUMP",       PLAIN, 35,  95, 30 },
        { "POUT",       PLAIN,  0, 100, 20 },
        { "NIP",        PLAIN, 45, 100, 20 },
        { "SEED SHOT",  LEAF,  40, 100, 20 },
        { "SPARK PUFF", FLAME, 40, 100, 20 },
        { "DRIZZLE",    AQUA,  40, 100, 20 },
        { "BRAMBLE",    LEAF,  60,  95, 10 },
        { "BONFIRE",    FLAME, 60,  95, 10 },
        { "DOWNPOUR",   AQUA,  60,  95, 10 },
        { "PEBBLE",     STONE, 40,  90, 15 },
        { "FUMBLE",     PLAIN, 25, 100,  0 },
    },

    .items = { { "" }, { "POTION", 50, 20 }, { "NET", 40, 0 } },

    .tiles = {
        { '.', FLOOR,   TILE_LAWN,       GREEN },
        { 'T', WALL,    TILE_TREE,       GREEN },
        { ' ', WALL,    TILE_VOID,       WOOD },
        { '_', FLOOR,   TILE_FLOOR,      WOOD },
        { ':', FLOOR,   TILE_PATH,       GOLD },
        { 'w', GRASS,   TILE_TALL_GRASS, GREEN },
        { '*', FLOOR,   TILE_FLOWERS,    GREEN },
        { 'v', LEDGE,   TILE_LEDGE,      SAND },
        { '~', WATER,   TILE_WATER,      BLUE },
        { 'S', WALL,    TILE_SIGN,       SAND },
        { 'r', WALL,    TILE_ROOF,       RED },
        { 'b', WALL,    TILE_ROOF,       BLUE },
        { 'g', WALL,    TILE_ROOF,       GOLD },
        { 'p', WALL,    TILE_ROOF,       PLUM },
        { 'W', WALL,    TILE_WALL,       PLASTER },
        { 'D', FLOOR,   TILE_DOOR,       PLASTER },
        { '=', WALL,    TILE_WALLPAPER,  WALLPAPER },
        { 'K', WALL,    TILE_SHELF,      WOOD },
        { 'B', WALL,    TILE_BED,        FABRIC },
        { '/', FLOOR,   TILE_STAIRS,     WOOD },
        { 'C', COUNTER, TILE_COUNTER,    WOOD },
        { 'M', FLOOR,   TILE_MAT,        FABRIC },
        { 'P', WALL,    TILE_PLANT,      FOLIAGE },
        { 'O', WALL,    TILE_BOULDER,    ROCK },
    },

    .maps = {
        { "" },
        {
            "Bedroom", 6, 5, .warps = { { 5, 1, NO_PRESS, HOUSE, 6, 1 } },
            .rows = {
                "======",
                "KK___/",
                "______",
                "B_____",
                "_____P",
            },
        },
        {
            "Home", 7, 6,
            .warps = { { 6, 1, NO_PRESS, BEDROOM, 5, 1 }, { 2, 5, DOWN, TOWN, 3, 5 } },
            .people = { ADULT(MUM, TALKER, 1, 3, RIGHT, IN_PINK, "mum") },
            .rows = {
                "=======",
                "KKP___/",
                "_______",
                "C______",
                "_______",
                "P_M___P",
            },
        },
        {
            "Fernwick", 15, 12, 1, .north = ROUTE,
            .warps = {
                { 3, 4, NO_PRESS, HOUSE, 2, 5 },
                { 10, 4, NO_PRESS, LAB, 3, 5 },
                { 10, 8, NO_PRESS, CLINIC, 3, 5 },
            },
            .signs = { { 5, 7, TOWN_SIGN }, { 12, 4, LAB_SIGN } },
            .people = {
                { TALKER, 7, 1, DOWN, 0, GOT_STARTER, 0, RANGER, SPRITE_ADULT, IN_GREEN, "ranger" },
                WALKER(GARDENER, 5, 9, IN_PINK, "gardener"),
            },
            .rows = {
                "TTTTTTT:TTTTTTT",
                "TTTTTTT:TTTTTTT",
                "T.rrr.*:.ppp.*T",
                "T.rrr..:.ppp..T",
                "T*WDW..:.WDWS.T",
                "T..::::::::...T",
                "T......:.bbb..T",
                "T~~~.S.:.bbb.*T",
                "T~~~...:.WDW..T",
                "T~~~*..::::...T",
                "T*......*...*.T",
                "TTTTTTTTTTTTTTT",
            },
        },
        {
            "Lab", 7, 6, .warps = { { 3, 5, DOWN, TOWN, 10, 5 } },
            .people = {
                ADULT(BOTANIST, TALKER, 1, 2, DOWN, IN_GREY, "botanist"),
                EGG_OF(SPRIGLET, 2, 2, IN_GREEN),
                EGG_OF(CINDLE, 3, 2, IN_RED),
                EGG_OF(DRIBBIT, 4, 2, IN_BLUE),
            },
            .rows = {
                "=======",
                "KKPPPKK",
                "__CCC__",
                "_______",
                "_______",
                "P__M__P",
            },
        },
        {
            "Clinic", 7, 6, .warps = { { 3, 5, DOWN, TOWN, 10, 9 } },
            .people = {
                ADULT(NURSE, HEALER, 2, 1, DOWN, IN_PINK, "nurse"),
                ADULT(SHOPKEEPER, CLERK, 5, 1, DOWN, IN_BLUE, "clerk"),
            },
            .rows = {
                "=======",
                "BB_PK_K",
                "CCCCCCC",
                "_______",
                "_______",
                "P__M__P",
            },
        },
        {
            "Route 1", 15, 16, 1, .south = TOWN,
            .warps = { { 4, 3, NO_PRESS, GYM, 3, 7 } },
            .signs = { { 6, 14, ROUTE_SIGN }, { 7, 3, GYM_SIGN } },
            .people = { WALKER(HIKER, 6, 8, IN_BLUE, "hiker") },
            .rows = {
                "TTTTTTTTTTTTTTT",
                "T*ggggg.TT~~~~T",
                "T.ggggg*.T~~~~T",
                "T.WWDWWS..*~~~T",
                "T...:::::::..*T",
                "T*........:...T",
                "TvvvvvvvTwwwwTT",
                "Twww....TwwwwwT",
                "Twww.....wwwwwT",
                "Twww...*..www.T",
                "Twwww.........T",
                "TTwwwwTvvvvvvvT",
                "T.wwww....wwwwT",
                "T*..::::..wwwwT",
                "T.....S:*.wwwTT",
                "TTTTTTT:TTTTTTT",
            },
        },
        {
            "Gym", 7, 8, .warps = { { 3, 7, DOWN, ROUTE, 4, 4 } },
            .people = {
                ADULT(LEADER, TRAINER, 3, 1, DOWN, IN_GOLD, "leader"),
                ADULT(COACH, TALKER, 5, 6, LEFT, IN_BLUE, "coach"),
            },
            .rows = {
                "=======",
                "OO___OO",
                "O_____O",
                "__OOO__",
                "_______",
                "OO___OO",
                "_______",
                "P__M__P",
            },
        },
    },
};
