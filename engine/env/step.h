// One step of a game: a press, and then more frames until the game takes input.
#pragma once

#include "memo.h"

// What a call came to. After NEEDS_QUERY, the same call goes on once the result is in the cache.
typedef enum { DONE, NEEDS_QUERY, NEEDS_PYTHON, FAULTED } Status;

// As in pokegym/games/game.py.
typedef struct {
    u8 quick_buttons, quick_frames, held;
} PressRule;

typedef struct {
    Reader reader;
    u32 takes_input;  // the query, whose result is one byte
    u32 press_rule;   // the query, whose result is a `PressRule`
    u32 usual_hold, least_frames, most_frames, poll_frames, seen_frames;
    u32 waits, draws;
    u32 buttons, frames;  // of this step. The caller sets `frames` to 0 to begin one
    u32 hold, held;       // what the rule gave for this step
} Step;

EXPORT Status step_advance(Step *);
