// An env's step: the game's step, its reward, and the observation.
//
// Most steps are uneventful: they win nothing but perhaps a new tile, and end nothing. Those are
// counted here. Any other is left to Python, whose code is also the oracle for this.
#pragma once

#include "step.h"

enum { VIEW_COLUMNS = 11, VIEW_ROWS = 9 };  // tiles around the player
enum { MOST_VISITS = 8, MOST_PARTS = 16 };

typedef enum { PHASE_PRESS, PHASE_REWARD, PHASE_OBSERVE } Phase;

// The results of queries, as Python packs them.
typedef struct {
    s32 x, y;
    u32 is_set;  // for the player: a visit counts. For a person: is on the map
} Position;

typedef struct {
    u32 rows, columns;
    u8 tiles[];  // with margins of half a view
} Terrain;

// A part of the observation that is the result of a query.
typedef struct {
    u32 query, size;
    u8 *out;
} Part;

// What Python hands over after each step of its own, and takes back before the next.
typedef struct {
    s64 steps_left;    // before the episode's last
    s64 stall_left;    // likewise, if it makes no progress
    s64 stall_steps;   // what a new tile sets that to
    s64 frames;        // of the episode
    s64 steps, tiles;  // counted here
    s64 steps_since_tile;
    f64 tile_reward;
    u8 *visits;  // of this map, in the shape of its terrain; NULL if there are none yet
    u32 rows, columns;
    Value events;  // the result of that query, which an uneventful step leaves as it is
} Counts;

typedef struct {
    Step *step;
    u32 phase;
    u32 events, position, terrain, people, first_person;  // queries; each person has one
    Counts counts;
    f64 reward;

    u8 *view;   // the tiles around the player. Each of these four may be NULL
    u8 *tiles;  // the same, one-hot
    float *visited;
    u8 *screen;
    u32 tile_kinds, person_kind;
    u8 tile_slots[256];  // the place of each tile's bit among its `tile_kinds`
    u32 part_count;
    Part parts[MOST_PARTS];
} Env;

// Goes on from `phase`. After NEEDS_PYTHON, the caller rewards the step and calls this again.
EXPORT Status env_advance(Env *);

// observation.c
Status env_observe(Env *);
