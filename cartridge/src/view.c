/* The picture of the map and of the people on it. */
#include "game.h"

static s16 camera_x, camera_y; /* pixels */

/* Returns a tile of the current map; trees or darkness lie around it. */
const Tile *tile_at(u8 x, u8 y)
{
    static const Tile *by_letter[128];
    if (!by_letter[' '])
        for (const Tile *tile = world.tiles; tile < world.tiles + TILE_COUNT; tile++)
            by_letter[(u8)tile->letter] = tile;
    if (x < map->width && y < map->height)
        return by_letter[(u8)map->rows[y][x]];
    return by_letter[map->outdoors ? 'T' : ' '];
}

/* Draws the map in the dark, a row each frame. */
void draw_map(void)
{
    console_palettes(dark_palettes);
    hide_people();
    close_page();
    for (u8 y = 0; y < MAP_SIZE; y++) {
        for (u8 x = 0; x < MAP_SIZE; x++) {
            const Tile *tile = tile_at(x, y);
            console_tile(x, y, tile->pattern, tile->palette);
        }
        frame();
    }
}

void show_map(void)
{
    close_page();
    console_palettes(map->outdoors ? outdoor_palettes : indoor_palettes);
    draw_people(0);
}

void hide_people(void)
{
    for (u8 slot = 0; slot < SPRITES; slot++)
        console_hide_sprite(slot);
}

/* Returns the pixel of an actor along one axis, in which `forward` is the way up the numbers. */
static s16 place(const Actor *actor, u8 tile, u8 forward)
{
    s16 pixel = tile << 4;
    if (actor->facing == forward)
        return pixel - actor->stride;
    return actor->facing == (forward ^ 1) ? pixel + actor->stride : pixel;
}

/* Centres the player without showing what is past the map; a small map is centred itself. */
static s16 follow(s16 player, u8 tiles, u8 screen)
{
    s16 spare = (tiles << 4) - screen, wanted = player + 8 - (screen >> 1);
    if (spare <= 0)
        return spare >> 1;
    return wanted < 0 ? 0 : wanted > spare ? spare : wanted;
}

static void draw_actor(u8 slot, const Actor *actor, u8 sprite, u8 style, u8 lift)
{
    static const u8 poses[] = { [UP] = 4, [DOWN] = 0, [LEFT] = 8, [RIGHT] = 8 }; /* patterns */
    s16 x = place(actor, actor->x, RIGHT) - camera_x, y = place(actor, actor->y, DOWN) - camera_y;
    if (x <= -16 || x >= SCREEN_WIDTH || y <= -12 || y >= SCREEN_HEIGHT) {
        console_hide_sprite(slot);
        return;
    }
    if (actor->facing == RIGHT || (actor->facing != LEFT && actor->stride & 8))
        style |= MIRRORED;
    if (actor->stride & 4)
        lift++;
    console_sprite(slot, x, y - 3 - lift, sprite + poses[actor->facing], style);
}

/* Moves the camera and the sprites; the player is `lift` pixels off the ground. */
void draw_people(u8 lift)
{
    const Actor *actor = game.people;
    const Person *person = map->people;
    camera_x = follow(place(&game.player, game.player.x, RIGHT), map->width, SCREEN_WIDTH);
    camera_y = follow(place(&game.player, game.player.y, DOWN), map->height, SCREEN_HEIGHT);
    console_scroll(camera_x, camera_y);
    draw_actor(0, &game.player, SPRITE_CHILD, IN_RED, lift);
    for (u8 slot = 1; slot <= MAP_PEOPLE; slot++, actor++, person++) {
        if (actor->present)
            draw_actor(slot, actor, person->sprite, person->palette, 0);
        else
            console_hide_sprite(slot);
    }
}

/* The same for one person, which is all that a frame needs while the player stands still. */
void draw_person(u8 index)
{
    const Person *person = &map->people[index];
    draw_actor(index + 1, &game.people[index], person->sprite, person->palette, 0);
}
