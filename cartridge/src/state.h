/* Everything that a playthrough changes: one struct of bytes at the start of work RAM, which is
 * 0xC000 on the Game Boy and 0x03000000 on the GBA. pokegym/games/practice/layout.py mirrors it.
 * It is whole at the end of every frame, and equal on both consoles after equal presses. */
#ifndef STATE_H
#define STATE_H

#include "world.h"

#define PARTY_SIZE 4
#define MENU_SIZE 4
#define LINE 18 /* letters */

enum Scene { SCENE_TITLE, SCENE_FIELD, SCENE_SCRIPT, SCENE_BATTLE };

enum Menu { NO_MENU, MENU_START, MENU_BATTLE, MENU_MOVES, MENU_PARTY, MENU_BAG, MENU_SHOP,
            MENU_WARES, MENU_QUANTITY, ASK_STARTER, ASK_HEAL, ASK_PURCHASE };

typedef struct {
    u8 species, level, hp, max_hp, attack, defense, speed;
    u8 experience; /* gained since this level */
    u8 moves[KNOWN_MOVES], pp[KNOWN_MOVES];
} Creature;

/* Where the map's person of the same index is now. */
typedef struct {
    u8 present, x, y, facing;
    u8 stride;     /* pixels still to walk to (x, y) */
} Actor;

typedef struct {
    char signature[8]; /* "FERNWICK" */
    u8 random[4];  /* never all zero */
    u16 money;     /* little-endian */
    u8 frames, seconds, minutes, hours;

    u8 scene;
    u8 listening;  /* whether a press would be noticed now */
    u8 events;
    u8 visited;    /* bit n is map n */
    u8 seen, owned; /* bit n is species n */
    u8 bag[ITEM_COUNT];
    u8 party_count;
    Creature party[PARTY_SIZE];

    u8 map;
    Actor player, people[MAP_PEOPLE];

    /* These hold during SCENE_BATTLE. */
    u8 trainer;
    u8 slot;       /* the party member on the field */
    u8 foes_waiting;
    Creature foe;

    char text[2][LINE + 1];
    u8 menu, entry_count, cursor;
    char entries[MENU_SIZE][NAME];
} State;

extern State game;
_Static_assert(sizeof(State) <= 0x200, "the linkers keep 0x200 bytes for the state");

#endif
