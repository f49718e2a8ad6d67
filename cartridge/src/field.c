/* Walking, warps, and the people who walk by themselves. */
#include "game.h"

#define STEP 16          /* pixels, and frames */
#define ENCOUNTER_ODDS 6 /* one step in this many through tall grass */

const Map *map;

static const s8 step_x[] = { [UP] = 0, [DOWN] = 0, [LEFT] = -1, [RIGHT] = 1 };
static const s8 step_y[] = { [UP] = -1, [DOWN] = 1, [LEFT] = 0, [RIGHT] = 0 };

/* Returns the index of the person on a tile, or CANCELLED. */
static u8 person_at(u8 x, u8 y)
{
    const Actor *actor = game.people;
    for (u8 i = 0; i < MAP_PEOPLE; i++, actor++)
        if (actor->present && actor->x == x && actor->y == y)
            return i;
    return CANCELLED;
}

static u8 is_free(u8 x, u8 y)
{
    u8 ground = tile_at(x, y)->ground;
    return (ground == FLOOR || ground == GRASS) && person_at(x, y) == CANCELLED;
}

/* Removes the people whose part in the story is over. */
void dismiss_people(void)
{
    for (u8 i = 0; i < MAP_PEOPLE; i++)
        game.people[i].present = map->people[i].job && !(map->people[i].gone_after & game.events);
}

void go_to(u8 map_id, u8 x, u8 y)
{
    game.scene = SCENE_SCRIPT;
    map = &world.maps[game.map = map_id];
    game.visited |= 1 << map_id;
    game.player.x = x;
    game.player.y = y;
    for (u8 i = 0; i < MAP_PEOPLE; i++) {
        Actor *actor = &game.people[i];
        const Person *person = &map->people[i];
        actor->x = person->x;
        actor->y = person->y;
        actor->facing = person->facing;
        actor->stride = 0;
    }
    dismiss_people();
    draw_map();
    show_map();
}

/* Takes the warp under the player that answers to `press`, and returns whether there was one. */
static u8 take_warp(u8 press)
{
    for (const Warp *warp = map->warps; warp < map->warps + MAP_WARPS && warp->to_map; warp++) {
        if (warp->x == game.player.x && warp->y == game.player.y && warp->press == press) {
            go_to(warp->to_map, warp->to_x, warp->to_y);
            return 1;
        }
    }
    return 0;
}

static void wander(Actor *actor, const Person *person)
{
    u8 way = actor->facing = roll(4), range = person->range;
    u8 x = actor->x + step_x[way], y = actor->y + step_y[way];
    if ((u8)(x - person->x + range) > 2 * range || (u8)(y - person->y + range) > 2 * range)
        return;
    if (is_free(x, y) && (x != game.player.x || y != game.player.y)) {
        actor->x = x;
        actor->y = y;
        actor->stride = STEP;
    }
}

/* A frame in which the walkers go about: each tries a step once a second. */
static void field_frame(void)
{
    Actor *actor = game.people;
    for (u8 i = 0; i < MAP_PEOPLE; i++, actor++) {
        if (actor->stride)
            actor->stride--;
        else if (!game.frames && map->people[i].range)
            wander(actor, &map->people[i]);
        else
            continue;
        draw_person(i);
    }
    frame();
}

/* Moves the player one tile, or two over a ledge. */
static void advance(u8 tiles)
{
    Actor *player = &game.player;
    player->x += step_x[player->facing] * (s8)tiles;
    player->y += step_y[player->facing] * (s8)tiles;
    for (player->stride = tiles * STEP; player->stride;) {
        u8 left = --player->stride;
        draw_people(tiles == 1 ? 0 : (left < STEP ? left : 2 * STEP - left) >> 1);
        field_frame();
    }
    if (!take_warp(NO_PRESS) && tile_at(player->x, player->y)->ground == GRASS
        && !roll(ENCOUNTER_ODDS))
        wild_battle();
}

/* Returns whether the player went anywhere. */
static u8 walk(u8 way)
{
    u8 x = game.player.x + step_x[way], y = game.player.y + step_y[way];
    if (game.player.facing != way) {
        game.player.facing = way;
        draw_people(0);
    }
    if (take_warp(way))
        return 1;
    if (y == 255 && map->north)
        go_to(map->north, x, world.maps[map->north].height - 1);
    else if (y == map->height && map->south)
        go_to(map->south, x, 0);
    else if (is_free(x, y))
        advance(1);
    else if (way == DOWN && tile_at(x, y)->ground == LEDGE && is_free(x, y + 1))
        advance(2);
    else
        return 0;
    return 1;
}

/* Talks to the person ahead, across a counter too, or reads the sign there. */
static void interact(void)
{
    u8 way = game.player.facing;
    u8 x = game.player.x + step_x[way], y = game.player.y + step_y[way], who = person_at(x, y);
    if (who == CANCELLED && tile_at(x, y)->ground == COUNTER)
        who = person_at(x + step_x[way], y + step_y[way]);
    game.scene = SCENE_SCRIPT;
    if (who != CANCELLED) {
        const Person *person = &map->people[who];
        if (person->job != STARTER)
            game.people[who].facing = way ^ 1;
        game.people[who].stride = 0;
        draw_person(who);
        run_script(person->script, person->species);
        return;
    }
    for (const Sign *sign = map->signs; sign < map->signs + MAP_SIGNS; sign++)
        if (sign->script && sign->x == x && sign->y == y)
            run_script(sign->script, 0);
}

static u8 held_direction(void)
{
    return held & KEY_UP ? UP : held & KEY_DOWN ? DOWN : held & KEY_LEFT ? LEFT : RIGHT;
}

void field(void)
{
    for (;;) {
        game.scene = SCENE_FIELD;
        game.listening = 1;
        field_frame();
        game.listening = 0;
        if (pressed & KEY_A)
            interact();
        else if (pressed & KEY_START)
            start_menu();
        else
            while (held & (KEY_UP | KEY_DOWN | KEY_LEFT | KEY_RIGHT) && walk(held_direction()))
                game.scene = SCENE_FIELD;
    }
}
