// The backgrounds: tiled, affine and bitmap.
#include "video.h"

enum { SCREEN_BLOCK = 0x800, CHARACTER_BLOCK = 0x4000, BLOCK_TILES = 32, TILE_BYTES = 32 };
enum { HAS_MOSAIC = 6, HAS_256_COLORS = 7, WRAPS = 13, IS_WIDE = 14, IS_TALL = 15 };  // in BGCNT
enum { FLIP_X = 10, FLIP_Y = 11 };                                                    // in the map
enum { MODE_BITMAP = 3, MODE_PALETTE_BITMAP = 4, MODE_SMALL_BITMAP = 5 };
enum { SMALL_WIDTH = 160, SMALL_HEIGHT = 128, SECOND_FRAME = 0xA000 };
enum { MOSAIC_X = 0, MOSAIC_Y = 4 };

u32 backgrounds_of_mode(u32 mode) {
    static const u8 layers[8] = {0x0F, 0x07, 0x0C, LAYER_BG2, LAYER_BG2, LAYER_BG2};
    return layers[mode];
}

INLINE u32 display_mode(const Line *line) {
    return bits(REGISTER(line, DISPCNT), 0, 3);
}

INLINE u32 map_entry(const u8 *vram, u32 control, u32 column, u32 row) {
    u32 block = bits(control, 8, 5) + (column / BLOCK_TILES & bit(control, IS_WIDE));
    block += (row / BLOCK_TILES & bit(control, IS_TALL)) << bit(control, IS_WIDE);
    u32 entry = row % BLOCK_TILES * BLOCK_TILES + column % BLOCK_TILES;
    return U16_AT(vram + block * SCREEN_BLOCK + 2 * entry);
}

// Returns where a row of a tile lies. Tiles that reach into those of the objects are not drawn.
INLINE u32 tile_row(u32 control, u32 entry, u32 y, u32 tile_bytes) {
    u32 row = y % TILE ^ (bit(entry, FLIP_Y) ? TILE - 1 : 0);
    return bits(control, 2, 2) * CHARACTER_BLOCK +
           (bits(entry, 0, 10) * TILE + row) * (tile_bytes / TILE);
}

// The usual case, a tile at a time: 16 colours and no mosaic.
INLINE void draw_tiles(const u8 *vram, u32 control, u32 x, u32 y, u32 stride, u8 *out) {
    out -= x % TILE / stride;
    for (u32 i = 0; i <= GBA_WIDTH / TILE; i++, out += TILE / stride) {
        u32 entry = map_entry(vram, control, x / TILE + i, y / TILE);
        u32 offset = tile_row(control, entry, y, TILE_BYTES);
        u32 row = offset < OBJECT_TILES ? U32_AT(vram + offset) : 0;
        u32 even = row & 0x0F0F0F0F, odd = row >> 4 & 0x0F0F0F0F;
        u64 palette = (entry >> 12 << 4) * EVERY_BYTE;
        if (stride == 2) {
            u32 pixels = bit(entry, FLIP_X) != (x & 1) ? odd : even;
            U32_AT(out) = (bit(entry, FLIP_X) ? __builtin_bswap32(pixels) : pixels) | palette;
        } else {
            u64 pixels = (row | (u64)row << 16) & 0x0000FFFF0000FFFF;
            pixels = (pixels | pixels << 8) & 0x00FF00FF00FF00FF;
            pixels = (pixels | pixels << 4) & 0x0F0F0F0F0F0F0F0F;
            U64_AT(out) = (bit(entry, FLIP_X) ? __builtin_bswap64(pixels) : pixels) | palette;
        }
    }
}

static u8 tiled_pixel(const u8 *vram, u32 control, u32 x, u32 y) {
    u32 entry = map_entry(vram, control, x / TILE, y / TILE);
    u32 column = x % TILE ^ (bit(entry, FLIP_X) ? TILE - 1 : 0);
    u32 offset = tile_row(control, entry, y, TILE_BYTES << bit(control, HAS_256_COLORS));
    if (offset >= OBJECT_TILES) return 0;
    if (bit(control, HAS_256_COLORS)) return vram[offset + column];
    return bits(U32_AT(vram + offset), 4 * column, 4) | entry >> 12 << 4;
}

typedef struct {
    u32 x, y;
} Point;

// Returns the point of background 2 or 3 that a pixel of the screen shows.
static Point transform(const Line *line, u32 number, u32 x, u32 y) {
    enum { PA = 0, PB = 2, PC_ = 4, PD = 6, ORIGIN_X = 8, ORIGIN_Y = 12, ORIGIN_BITS = 28 };
    const u8 *at = line->io + (number == 2 ? BG2PA : BG3PA);
    s32 across = sign_extend(U32_AT(at + ORIGIN_X), ORIGIN_BITS);
    s32 down = sign_extend(U32_AT(at + ORIGIN_Y), ORIGIN_BITS);
    across += (s16)U16_AT(at + PA) * (s32)x + (s16)U16_AT(at + PB) * (s32)y;
    down += (s16)U16_AT(at + PC_) * (s32)x + (s16)U16_AT(at + PD) * (s32)y;
    return (Point){across >> 8, down >> 8};
}

static u8 affine_pixel(const u8 *vram, u32 control, Point at) {
    u32 size = 128 << bits(control, 14, 2);
    if (!bit(control, WRAPS) && (at.x >= size || at.y >= size)) return 0;
    u32 entry = at.y % size / TILE * (size / TILE) + at.x % size / TILE;
    u32 tile = vram[bits(control, 8, 5) * SCREEN_BLOCK + entry];
    return vram[bits(control, 2, 2) * CHARACTER_BLOCK + (tile * TILE + at.y % TILE) * TILE +
                at.x % TILE];
}

// Returns the bitmap's pixel at a point, or NULL outside it.
static const u8 *bitmap_pixel(const Line *line, Point at) {
    u32 mode = display_mode(line), size = mode == MODE_PALETTE_BITMAP ? 1 : 2;
    u32 width = mode == MODE_SMALL_BITMAP ? SMALL_WIDTH : GBA_WIDTH;
    if (at.x >= width || at.y >= (mode == MODE_SMALL_BITMAP ? SMALL_HEIGHT : GBA_HEIGHT))
        return NULL;
    bool is_second = mode != MODE_BITMAP && REGISTER(line, DISPCNT) & DISPCNT_SECOND_FRAME;
    return line->state->vram + is_second * SECOND_FRAME + (at.y * width + at.x) * size;
}

static Point screen_point(const Line *line, u32 control, u32 x) {
    if (!bit(control, HAS_MOSAIC)) return (Point){x, line->y};
    return (Point){snap_to_mosaic(line, x, MOSAIC_X), snap_to_mosaic(line, line->y, MOSAIC_Y)};
}

// In two modes, background 2 has colours of its own. Its indices then only tell where it is.
bool has_direct_colors(const Line *line) {
    return display_mode(line) == MODE_BITMAP || display_mode(line) == MODE_SMALL_BITMAP;
}

u16 direct_color(const Line *line, u32 x) {
    Point at = screen_point(line, REGISTER(line, BGCNT + 2 * 2), x);
    const u8 *pixel = bitmap_pixel(line, transform(line, 2, at.x, at.y));
    return pixel ? U16_AT(pixel) : 0;
}

void draw_background(const Line *line, u32 number, BackgroundLine *out) {
    const u8 *vram = line->state->vram;
    u32 mode = display_mode(line), control = REGISTER(line, BGCNT + 2 * number);
    u32 scroll_x = REGISTER(line, BGHOFS + 4 * number),
        scroll_y = REGISTER(line, BGVOFS + 4 * number);
    bool is_tiled = mode == 0 || number < 2;
    bool has_mosaic = bit(control, HAS_MOSAIC) && (u8)REGISTER(line, MOSAIC);
    u8 *indices = out->padded + TILE;
    out->opaque = is_tiled && !bit(control, HAS_256_COLORS) ? 0x0F : 0xFF;
    if (out->opaque == 0x0F && !has_mosaic) {
        if (line->stride == 2)
            draw_tiles(vram, control, scroll_x, scroll_y + line->y, 2, indices);
        else
            draw_tiles(vram, control, scroll_x, scroll_y + line->y, 1, indices);
        return;
    }
    for (u32 x = 0; x < GBA_WIDTH; x += line->stride) {
        Point at = screen_point(line, control, x);
        if (is_tiled) {
            *indices++ = tiled_pixel(vram, control, scroll_x + at.x, scroll_y + at.y);
        } else if (mode < MODE_BITMAP) {
            *indices++ = affine_pixel(vram, control, transform(line, number, at.x, at.y));
        } else {
            const u8 *pixel = bitmap_pixel(line, transform(line, number, at.x, at.y));
            *indices++ = pixel && mode == MODE_PALETTE_BITMAP ? *pixel : pixel != NULL;
        }
    }
}
