/* The tables of the game: one struct of bytes in the ROM, found by its signature.
 * pokegym/games/practice/layout.py mirrors it. Names end with a zero. */
#ifndef WORLD_H
#define WORLD_H

#include "console.h"

#define NAME 12        /* bytes */
#define MAP_SIZE 16    /* tiles */
#define MAP_WARPS 4
#define MAP_SIGNS 2
#define MAP_PEOPLE 4
#define KNOWN_MOVES 4

enum Direction { UP, DOWN, LEFT, RIGHT, NO_PRESS };
enum Ground { WALL, FLOOR, GRASS, WATER, LEDGE, COUNTER };
enum Job { NOBODY, TALKER, TRAINER, HEALER, CLERK, STARTER };

/* Number 0 means "none" in each of these. */
enum MapId { BEDROOM = 1, HOUSE, TOWN, LAB, CLINIC, ROUTE, GYM, MAP_COUNT };
enum SpeciesId { SPRIGLET = 1, CINDLE, DRIBBIT, NIBBIT, PIPWING, COBBLOD, SPECIES_COUNT };
enum MoveId { BUMP = 1, POUT, NIP, SEED_SHOT, SPARK_PUFF, DRIZZLE, BRAMBLE, BONFIRE, DOWNPOUR,
              PEBBLE, FUMBLE, MOVE_COUNT };
enum ItemId { POTION = 1, NET, ITEM_COUNT };

enum Type { PLAIN, LEAF, FLAME, AQUA, STONE, TYPE_COUNT };

/* The bits of `game.events`. */
enum Event { MET_MUM = 1, GOT_STARTER = 2, WON_BATTLE = 4, CAUGHT_ONE = 8, GOT_BADGE = 16 };

/* Who or what answers an A press; story.c has their parts. */
enum Script { MUM = 1, RANGER, GARDENER, BOTANIST, EGG, NURSE, SHOPKEEPER, HIKER, COACH, LEADER,
              TOWN_SIGN, LAB_SIGN, ROUTE_SIGN, GYM_SIGN };

typedef struct {
    char letter;     /* in a map's rows */
    u8 ground, pattern, palette;
} Tile;

typedef struct {
    u8 x, y;
    u8 press;        /* the direction to press while standing here, or NO_PRESS to step onto it */
    u8 to_map, to_x, to_y;
} Warp;

typedef struct {
    u8 x, y, script;
} Sign;

typedef struct {
    u8 job, x, y, facing;
    u8 range;        /* tiles that it wanders from (x, y) */
    u8 gone_after;   /* the event that removes it */
    u8 species;      /* of a starter */
    u8 script, sprite, palette;
    char name[NAME];
} Person;

typedef struct {
    char name[NAME];
    u8 width, height, outdoors;
    u8 north, south; /* the connected maps; their columns line up */
    Warp warps[MAP_WARPS];
    Sign signs[MAP_SIGNS];
    Person people[MAP_PEOPLE];
    char rows[MAP_SIZE][MAP_SIZE];
} Map;

typedef struct {
    char name[NAME];
    u8 type, hp, attack, defense, speed, portrait;
    u8 moves[KNOWN_MOVES], learnt_at[KNOWN_MOVES];
} Species;

typedef struct {
    char name[NAME];
    u8 type, power, accuracy, pp; /* accuracy in percent; power 0 lowers the foe's attack */
} Move;

typedef struct {
    char name[NAME];
    u8 price, heals;              /* an item that heals nothing catches */
} Item;

#define TILE_COUNT 24

typedef struct {
    char signature[16];
    char types[TYPE_COUNT][NAME];
    u8 chart[TYPE_COUNT][TYPE_COUNT]; /* [attack][defence], in halves of the normal damage */
    Species species[SPECIES_COUNT];
    Move moves[MOVE_COUNT];
    Item items[ITEM_COUNT];
    Tile tiles[TILE_COUNT];
    Map maps[MAP_COUNT];
} World;

extern const World world;

#endif
