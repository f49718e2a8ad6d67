// The objects, or sprites. A plain one is drawn as an affine one whose matrix at most flips it.
#include <string.h>

#include "video.h"

enum { IS_AFFINE = 8, IS_DOUBLED = 9, IS_HIDDEN = 9, HAS_MOSAIC = 12, HAS_256_COLORS = 13 };
enum { FLIP_X = 12, FLIP_Y = 13 };  // in the second attribute
enum { MODE_NORMAL, MODE_TRANSLUCENT, MODE_WINDOW };
enum { ENTRY_SIZE = 8, MATRIX_OFFSET = 6, ONE = 0x100 };
enum { TILE_BYTES = 32, TILES_IN_A_ROW = 32, TILE_MEMORY = 0x8000, FIRST_TILE_BESIDE_BITMAP = 512 };
enum { MOSAIC_X = 8, MOSAIC_Y = 12 };

// Width and height, by shape and size.
static const u8 SIZES[4][4][2] = {
    {{8, 8}, {16, 16}, {32, 32}, {64, 64}},
    {{16, 8}, {32, 8}, {32, 16}, {64, 32}},
    {{8, 16}, {8, 32}, {16, 32}, {32, 64}},
};

static void read_matrix(const u8 *oam, u32 first, u32 second, Object *object) {
    object->centre_x = object->tile_width / 2 * ONE;
    object->centre_y = object->tile_height / 2 * ONE;
    if (bit(first, IS_AFFINE)) {
        const u8 *entries = oam + bits(second, 9, 5) * 4 * ENTRY_SIZE + MATRIX_OFFSET;
        for (u32 i = 0; i < 4; i++) object->matrix[i] = (s16)U16_AT(entries + i * ENTRY_SIZE);
        return;
    }
    object->matrix[0] = bit(second, FLIP_X) ? -ONE : ONE;
    object->matrix[3] = bit(second, FLIP_Y) ? -ONE : ONE;
    object->centre_x -= bit(second, FLIP_X);
    object->centre_y -= bit(second, FLIP_Y);
}

u32 list_objects(const GbaState *state, Object objects[OBJECTS]) {
    u32 count = 0;
    for (const u8 *entry = state->oam; entry < state->oam + OAM_SIZE; entry += ENTRY_SIZE) {
        u32 first = U16_AT(entry), second = U16_AT(entry + 2), third = U16_AT(entry + 4);
        if (!bit(first, IS_AFFINE) && bit(first, IS_HIDDEN)) continue;
        const u8 *size = SIZES[first >> 14][second >> 14];
        s32 width = size[0] << bit(first, IS_DOUBLED), height = size[1] << bit(first, IS_DOUBLED);
        s32 left = sign_extend(second, 9), top = (u8)first;
        if (top + height > 256) top -= 256;
        if (top >= GBA_HEIGHT || left >= GBA_WIDTH) continue;
        objects[count] = (Object){
            .left = left,
            .top = top,
            .width = width,
            .height = height,
            .tile_width = size[0],
            .tile_height = size[1],
            .first_tile = bits(third, 0, 10),
            .palette = third >> 12 << 4,
            .priority = bits(third, 10, 2),
            .mode = bits(first, 10, 2),
            .has_256_colors = bit(first, HAS_256_COLORS),
            .has_mosaic = bit(first, HAS_MOSAIC),
        };
        read_matrix(state->oam, first, second, &objects[count++]);
    }
    return count;
}

// Returns the index of a pixel in an object's picture, which is 0 where that is clear.
INLINE u8 object_pixel(const u8 *tiles, const Object *object, u32 row_tiles, u32 x, u32 y) {
    u32 start = (object->first_tile + y / TILE * row_tiles) * TILE_BYTES;
    u32 pixel = (x / TILE * TILE + y % TILE) * TILE + x % TILE;
    if (object->has_256_colors) return tiles[(start + pixel) % TILE_MEMORY];
    u8 color = bits(tiles[(start + pixel / 2) % TILE_MEMORY], x % 2 * 4, 4);
    return color ? color | object->palette : 0;
}

static void draw_object(const Line *line, Object object, ObjectLine *out) {
    const u8 *tiles = line->state->vram + OBJECT_TILES;
    const s32 *matrix = object.matrix;
    bool is_1d = REGISTER(line, DISPCNT) & DISPCNT_OBJECTS_1D;
    u32 row_tiles = is_1d ? object.tile_width / TILE << object.has_256_colors : TILES_IN_A_ROW;
    u32 stride = line->stride, end = MAX(object.left + object.width, 0);
    if (object.has_mosaic)  // the last block is drawn whole
        end = snap_to_mosaic(line, end + bits(REGISTER(line, MOSAIC), MOSAIC_X, 4), MOSAIC_X);
    end = MIN(end, GBA_WIDTH);
    s32 y = object.has_mosaic ? snap_to_mosaic(line, line->y, MOSAIC_Y) : line->y;
    s32 down = MAX(y - object.top, 0) - object.height / 2;
    for (u32 i = (MAX(object.left, 0) + stride - 1) / stride; i * stride < end; i++) {
        s32 x = object.has_mosaic ? snap_to_mosaic(line, i * stride, MOSAIC_X) : i * stride;
        s32 across = MAX(x - object.left, 0) - object.width / 2;
        u32 u = (object.centre_x + matrix[0] * across + matrix[1] * down) >> 8;
        u32 v = (object.centre_y + matrix[2] * across + matrix[3] * down) >> 8;
        if (u >= (u32)object.tile_width || v >= (u32)object.tile_height) continue;
        u8 index = object_pixel(tiles, &object, row_tiles, u, v);
        if (object.mode == MODE_WINDOW) {
            out->in_window[i] |= index;
        } else if (object.priority < out->priorities[i] && (index || out->indices[i])) {
            // As on the hardware, even a clear pixel gives its priority to one that is drawn there.
            out->priorities[i] = object.priority;
            out->translucent[i] = object.mode == MODE_TRANSLUCENT;
            if (index) out->indices[i] = index;
        }
    }
    out->priorities_used |= 1 << object.priority;
    out->any_translucent |= object.mode == MODE_TRANSLUCENT;
}

void draw_objects(const Line *line, const Object *objects, u32 count, ObjectLine *out) {
    memset(out, 0, sizeof *out);
    memset(out->priorities, NO_OBJECT, sizeof out->priorities);
    u32 display = REGISTER(line, DISPCNT);
    if (!(display >> 8 & LAYER_OBJECTS)) return;
    u32 first_tile =
        backgrounds_of_mode(bits(display, 0, 3)) == LAYER_BG2 ? FIRST_TILE_BESIDE_BITMAP : 0;
    for (const Object *object = objects; object < objects + count; object++)
        if (line->y - object->top < (u32)object->height && object->first_tile >= first_tile)
            draw_object(line, *object, out);
}
