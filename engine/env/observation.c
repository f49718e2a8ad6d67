// The observation. The parts that are grids are put together here; the others are only copied.
#include <string.h>

#include "env.h"

enum { VIEW_TILES = VIEW_ROWS * VIEW_COLUMNS };

static const void *look_up(Env *env, u32 query) {
    Reader *reader = &env->step->reader;
    Value value = memo_look_up(reader, query);
    return value == MISSING ? NULL : memo_bytes(reader->memo, value);
}

// Copies the view around the player out of a grid with margins. Off the map, it is all 0.
static void copy_view(const u8 *grid, u32 rows, u32 columns, const Position *at, u8 *view) {
    memset(view, 0, VIEW_TILES);
    if (at->x < 0 || at->y < 0 || (u32)at->y + VIEW_ROWS > rows ||
        (u32)at->x + VIEW_COLUMNS > columns)
        return;
    for (u32 row = 0; row < VIEW_ROWS; row++)
        memcpy(view + row * VIEW_COLUMNS, grid + (at->y + row) * columns + at->x, VIEW_COLUMNS);
}

static bool observe_view(Env *env, const Position *at) {
    const Terrain *terrain = look_up(env, env->terrain);
    const u32 *people = terrain ? look_up(env, env->people) : NULL;
    if (!people) return false;
    u8 *view = env->view;
    copy_view(terrain->tiles, terrain->rows, terrain->columns, at, view);
    for (u32 i = 0; i < *people; i++) {
        const Position *person = look_up(env, env->first_person + i);
        if (!person) return false;
        u32 row = person->y - at->y + VIEW_ROWS / 2, column = person->x - at->x + VIEW_COLUMNS / 2;
        if (person->is_set && row < VIEW_ROWS && column < VIEW_COLUMNS)
            view[row * VIEW_COLUMNS + column] = env->person_kind;
    }
    return true;
}

static void observe_tiles(Env *env) {
    memset(env->tiles, 0, VIEW_TILES * env->tile_kinds);
    for (u32 i = 0; i < VIEW_TILES; i++)
        env->tiles[i * env->tile_kinds + env->tile_slots[env->view[i]]] = 1;
}

static void observe_visits(Env *env, const Position *at) {
    const Counts *counts = &env->counts;
    u8 view[VIEW_TILES];
    copy_view(counts->visits, counts->visits ? counts->rows : 0, counts->columns, at, view);
    for (u32 i = 0; i < VIEW_TILES; i++) env->visited[i] = (float)view[i] / MOST_VISITS;
}

Status env_observe(Env *env) {
    for (const Part *part = env->parts; part < env->parts + env->part_count; part++) {
        const void *bytes = look_up(env, part->query);
        if (!bytes) return NEEDS_QUERY;
        memcpy(part->out, bytes, part->size);
    }
    if (env->view) {
        const Position *at = look_up(env, env->position);
        if (!at || !observe_view(env, at)) return NEEDS_QUERY;
        if (env->tiles) observe_tiles(env);
        if (env->visited) observe_visits(env, at);
    }
    if (env->screen) machine_picture_grey(env->step->reader.machine, env->screen);
    return DONE;
}
