#include "env.h"

// Returns the count of visits to the player's tile, or NULL if the player is off the map.
static u8 *visits_at(const Counts *counts, const Position *at) {
    u32 row = at->y, column = at->x;
    if (row > counts->rows - VIEW_ROWS || column > counts->columns - VIEW_COLUMNS) return NULL;
    return &counts->visits[(row + VIEW_ROWS / 2) * counts->columns + column + VIEW_COLUMNS / 2];
}

static Status reward_step(Env *env) {
    Reader *reader = &env->step->reader;
    Counts *counts = &env->counts;
    if (counts->steps_left <= 0 || counts->stall_left <= 0) return NEEDS_PYTHON;
    Value events = memo_look_up(reader, env->events);
    if (events == MISSING) return NEEDS_QUERY;
    if (events != counts->events) return NEEDS_PYTHON;
    Value position = memo_look_up(reader, env->position);
    if (position == MISSING) return NEEDS_QUERY;
    const Position *at = (const Position *)memo_bytes(reader->memo, position);
    if (at->is_set && !counts->visits) return NEEDS_PYTHON;

    u8 *visits = at->is_set ? visits_at(counts, at) : NULL;
    bool is_new = visits && !*visits;
    if (visits && *visits < MOST_VISITS) ++*visits;
    counts->steps++, counts->steps_left--;
    counts->frames += env->step->frames;
    counts->tiles += is_new;
    counts->steps_since_tile = is_new ? 0 : counts->steps_since_tile + 1;
    counts->stall_left = is_new ? counts->stall_steps : counts->stall_left - 1;
    env->reward = is_new ? counts->tile_reward : 0;
    return DONE;
}

Status env_advance(Env *env) {
    if (env->phase == PHASE_PRESS) {
        Status status = step_advance(env->step);
        if (status != DONE) return status;
        env->phase = PHASE_REWARD;
    }
    if (env->phase == PHASE_REWARD) {
        Status status = reward_step(env);
        if (status != NEEDS_QUERY) env->phase = PHASE_OBSERVE;
        if (status != DONE) return status;
    }
    return env_observe(env);
}
