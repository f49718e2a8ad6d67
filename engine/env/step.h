// One step of a game: a press, and then more frames until the game takes input.
#pragma once

#include "memo.h"

// What a call came to. After NEEDS_QUERY, the same call goes on once the result is in the cache.
typedef enum { DONE, NEEDS_QUERY, NEEDS_PYTHON, FAULTED } Status;

typedef struct {
    Reader reader;
    u32 takes_input;  // the query, whose result is one byte
    u32 hold, least_frames, most_frames, poll_frames, seen_frames;
    u32 waits, draws;
    u32 buttons, frames;  // of this step. The caller sets `frames` to 0 to begin one
} Step;

EXPORT Status step_advance(Step *);
