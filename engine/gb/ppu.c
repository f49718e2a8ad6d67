// The picture, a line at a time. Eight pixels of a tile are handled as the bytes of one word.
#include <string.h>

#include "gb.h"

enum { TILE = 8, TILE_BYTES = 16, MAP_TILES = 32, WINDOW_LEFT = 7 };
enum { LOW_MAP = 0x1800, HIGH_MAP = 0x1C00, SIGNED_TILES = 0x1000 };  // in VRAM
enum { OBJECTS = 40, OBJECTS_ON_A_LINE = 10, OBJECT_LEFT = 8, OBJECT_TOP = 16 };
enum { OBJECT_Y, OBJECT_X, OBJECT_TILE, OBJECT_ATTRIBUTES, OBJECT_SIZE };

// The attributes of an object, and on the Color of a background tile.
enum {
    COLOR_PALETTE = 0x07,
    SECOND_BANK = 0x08,
    SECOND_GREY_PALETTE = 0x10,
    FLIP_X = 0x20,
    FLIP_Y = 0x40,
    PRIORITY = 0x80,  // of an object: behind the background. Of a tile: in front of objects
};

// A pixel of a line is a colour from 0 to 3, a palette above that, and PRIORITY.
enum { COLOR = 0x03, PALETTE_SHIFT = 2, OBJECT_COLORS = GB_COLORS / 2 };

static const u8 SHADES[4] = {0xFF, 0x99, 0x55, 0x00};

// Spreads the bits of a plane over the bytes of a word, with the leftmost pixel first.
INLINE u64 spread(u8 plane) {
    return (plane * 0x8040201008040201u >> 7) & EVERY_BYTE;
}

INLINE u64 tile_row(const Gb *gb, u32 offset, u32 row, u32 last_row, u8 attributes) {
    const u8 *planes = gb->state.vram[!!(attributes & SECOND_BANK)] + offset;
    planes += 2 * (attributes & FLIP_Y ? last_row - row : row);
    u64 pixels = spread(planes[0]) | spread(planes[1]) << 1;
    return attributes & FLIP_X ? __builtin_bswap64(pixels) : pixels;
}

// Draws whole tiles of a map's row `y` from `left` on the line, which has room to either side.
INLINE void draw_tiles(const Gb *gb, u8 *line, s32 left, u32 map, u32 column, u8 y, bool is_color) {
    const GbState *state = &gb->state;
    bool is_unsigned = state->io[LCDC] & LCDC_UNSIGNED_TILES;
    for (s32 x = left; x < GB_WIDTH; x += TILE, column++) {
        u32 entry = map + y / TILE * MAP_TILES + column % MAP_TILES;
        u8 tile = state->vram[0][entry], attributes = is_color ? state->vram[1][entry] : 0;
        u32 offset = is_unsigned ? tile * TILE_BYTES : SIGNED_TILES + (s8)tile * TILE_BYTES;
        u8 style = (attributes & COLOR_PALETTE) << PALETTE_SHIFT | (attributes & PRIORITY);
        U64_AT(line + x) =
            tile_row(gb, offset, y % TILE, TILE - 1, attributes) | style * EVERY_BYTE;
    }
}

INLINE void draw_background(Gb *gb, u8 *line, u32 y, bool is_color) {
    const u8 *io = gb->state.io;
    s32 window_left = io[WX] - WINDOW_LEFT;
    bool has_window = io[LCDC] & LCDC_WINDOW && y >= io[WY] && window_left < GB_WIDTH;
    if (!is_color && !(io[LCDC] & LCDC_BACKGROUND))
        memset(line, 0, GB_WIDTH);
    else if (!has_window || window_left > 0)
        draw_tiles(gb, line, -(io[SCX] % TILE), io[LCDC] & LCDC_BACKGROUND_MAP ? HIGH_MAP : LOW_MAP,
                   io[SCX] / TILE, y + io[SCY], is_color);
    if (has_window)
        draw_tiles(gb, line, window_left, io[LCDC] & LCDC_WINDOW_MAP ? HIGH_MAP : LOW_MAP, 0,
                   gb->window_line++, is_color);
}

// Lists the objects on a line, with the one that is in front first.
static u32 find_objects(const Gb *gb, u32 y, u32 height, const u8 *found[OBJECTS_ON_A_LINE]) {
    u32 count = 0;
    for (u32 i = 0; i < OBJECTS && count < OBJECTS_ON_A_LINE; i++) {
        const u8 *object = gb->state.oam + i * OBJECT_SIZE;
        if (y + OBJECT_TOP - object[OBJECT_Y] >= height) continue;
        u32 place = count++;
        for (; !gb->is_color && place && found[place - 1][OBJECT_X] > object[OBJECT_X]; place--)
            found[place] = found[place - 1];
        found[place] = object;
    }
    return count;
}

static void draw_objects(Gb *gb, const u8 *background, u32 y) {
    const u8 *io = gb->state.io, *objects[OBJECTS_ON_A_LINE];
    u32 height = io[LCDC] & LCDC_TALL_OBJECTS ? 2 * TILE : TILE;
    bool background_can_hide = !gb->is_color || io[LCDC] & LCDC_BACKGROUND;
    for (u32 i = find_objects(gb, y, height, objects); i--;) {
        const u8 *object = objects[i];
        u8 attributes = object[OBJECT_ATTRIBUTES] & (gb->is_color ? ~0 : ~SECOND_BANK);
        u8 tile = object[OBJECT_TILE] & (height > TILE ? ~1 : ~0);
        u8 shades = io[attributes & SECOND_GREY_PALETTE ? OBP1 : OBP0];
        u8 first_color = OBJECT_COLORS + ((attributes & COLOR_PALETTE) << PALETTE_SHIFT);
        u32 row = y + OBJECT_TOP - object[OBJECT_Y];
        u64 pixels = tile_row(gb, tile * TILE_BYTES, row, height - 1, attributes);
        for (u32 x = object[OBJECT_X] - OBJECT_LEFT; pixels; x++, pixels >>= 8) {
            u32 color = pixels & COLOR;
            if (!color || x >= GB_WIDTH) continue;
            bool is_behind = background_can_hide && (attributes | background[x]) & PRIORITY;
            if (is_behind && background[x] & COLOR) continue;
            gb->picture[y][x] = gb->is_color ? first_color + color : bits(shades, 2 * color, 2);
        }
    }
}

static void draw_line(Gb *gb, u32 y) {
    u8 padded[TILE + GB_WIDTH + TILE], *line = padded + TILE, *out = gb->picture[y];
    if (gb->is_color) {
        draw_background(gb, line, y, true);
        for (u32 x = 0; x < GB_WIDTH; x++) out[x] = line[x] & ~PRIORITY;
    } else {
        draw_background(gb, line, y, false);
        u8 shades[4];
        for (u32 color = 0; color < 4; color++)
            shades[color] = bits(gb->state.io[BGP], 2 * color, 2);
        u8 s0 = shades[0], s1 = shades[1], s2 = shades[2], s3 = shades[3];
        for (u32 x = 0; x < GB_WIDTH;
             x++)  // selections, since they vectorise and a lookup does not
            out[x] = line[x] & 2 ? (line[x] & 1 ? s3 : s2) : (line[x] & 1 ? s1 : s0);
    }
    if (gb->state.io[LCDC] & LCDC_OBJECTS) draw_objects(gb, line, y);
}

// Draws the lines before `line` that are still to be drawn.
void gb_draw_until(Gb *gb, u32 line) {
    for (; gb->next_line < MIN(line, GB_HEIGHT); gb->next_line++) draw_line(gb, gb->next_line);
}

// Draws the other lines, or a blank picture if the LCD is off, and notes the colours.
void gb_finish_picture(Gb *gb) {
    bool is_on = gb->state.io[LCDC] & LCDC_ON;
    if (is_on)
        gb_draw_until(gb, GB_HEIGHT);
    else
        memset(gb->picture, 0, sizeof gb->picture);
    for (u32 i = 0; i < (gb->is_color ? GB_COLORS : COUNT(SHADES)); i++)
        for (u32 channel = 0; channel < 3; channel++) {
            u8 color = bits(U16_AT(gb->state.colors + 2 * i), 5 * channel, 5) << 3;
            gb->palette[i][channel] = gb->is_color && is_on ? color : SHADES[i % COUNT(SHADES)];
        }
}
