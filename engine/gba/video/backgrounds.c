// The backgrounds: tiled, affine and bitmap.
#include <string.h>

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

// Returns where a tile lies. Tiles that reach into those of the objects are not drawn.
INLINE u32 tile_start(u32 control, u32 entry, u32 tile_bytes) {
    return bits(control, 2, 2) * CHARACTER_BLOCK + bits(entry, 0, 10) * tile_bytes;
}

INLINE u32 flipped_rows(u32 entry) {
    return bit(entry, FLIP_Y) ? TILE - 1 : 0;
}

// Spreads a row of a 16-colour tile to a byte for each pixel.
INLINE u64 all_pixels(u32 row, bool flipped) {
    u64 pixels = (row | (u64)row << 16) & 0x0000FFFF0000FFFF;
    pixels = (pixels | pixels << 8) & 0x00FF00FF00FF00FF;
    pixels = (pixels | pixels << 4) & 0x0F0F0F0F0F0F0F0F;
    return flipped ? __builtin_bswap64(pixels) : pixels;
}

// The same for the even or the odd pixels.
INLINE u32 half_of_pixels(u32 row, bool flipped, bool odd) {
    u32 pixels = row >> 4 * (flipped != odd) & 0x0F0F0F0F;
    return flipped ? __builtin_bswap32(pixels) : pixels;
}

// The usual case, a tile at a time: 16 colours and no mosaic.
INLINE void draw_band(const u8 *vram, u32 control, u32 x, u32 y, u32 stride, Band *band) {
    static const u8 BLANK[TILE_BYTES];
    u32 left = TILE - x % TILE / stride, any = 0, blank_entry = ~0u;
    for (u32 i = 0; i <= GBA_WIDTH / TILE; i++, left += TILE / stride) {
        u32 entry = map_entry(vram, control, x / TILE + i, y / TILE), shown = 0;
        if (entry == blank_entry) {  // most of the upper layers
            for (u32 line = 0; line < TILE / stride; line++)
                memset(band->lines[line] + left, 0, TILE / stride);
            continue;
        }
        u32 offset = tile_start(control, entry, TILE_BYTES), flip_y = flipped_rows(entry);
        const u8 *tile = offset < OBJECT_TILES ? vram + offset : BLANK;
        u64 palette = (entry >> 12 << 4) * EVERY_BYTE;
        for (u32 line = 0; line < TILE / stride; line++) {
            u32 row = U32_AT(tile + 4 * ((line * stride + y % stride) ^ flip_y));
            u8 *out = band->lines[line] + left;
            shown |= row;
            if (stride == 2)
                U32_AT(out) = half_of_pixels(row, bit(entry, FLIP_X), x & 1) | palette;
            else
                U64_AT(out) = all_pixels(row, bit(entry, FLIP_X)) | palette;
        }
        any |= shown, blank_entry = shown ? blank_entry : entry;
    }
    band->is_empty = !any;
}

static const u8 *line_of_band(const Line *line, u32 control, u32 x, u32 y, Band *band) {
    u32 first_y = y - y % TILE + (y & (line->stride - 1));
    u64 key = (u64)(first_y + 1) << 32 | x << 16 | control;
    if (key != band->key && line->stride == 2) draw_band(line->state->vram, control, x, y, 2, band);
    if (key != band->key && line->stride == 1) draw_band(line->state->vram, control, x, y, 1, band);
    band->key = key;
    return band->is_empty ? NULL : band->lines[y % TILE >> (line->stride - 1)] + TILE;
}

static u8 tiled_pixel(const u8 *vram, u32 control, u32 x, u32 y) {
    u32 entry = map_entry(vram, control, x / TILE, y / TILE);
    u32 column = x % TILE ^ (bit(entry, FLIP_X) ? TILE - 1 : 0);
    u32 size = TILE_BYTES << bit(control, HAS_256_COLORS);
    u32 offset = tile_start(control, entry, size) + (y % TILE ^ flipped_rows(entry)) * size / TILE;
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

const u8 *draw_background(const Line *line, u32 number, Band *band) {
    const u8 *vram = line->state->vram;
    u32 mode = display_mode(line), control = REGISTER(line, BGCNT + 2 * number);
    u32 scroll_x = REGISTER(line, BGHOFS + 4 * number),
        scroll_y = REGISTER(line, BGVOFS + 4 * number);
    bool is_tiled = mode == 0 || number < 2;
    bool has_mosaic = bit(control, HAS_MOSAIC) && (u8)REGISTER(line, MOSAIC);
    band->opaque = is_tiled && !bit(control, HAS_256_COLORS) ? 0x0F : 0xFF;
    if (band->opaque == 0x0F && !has_mosaic)
        return line_of_band(line, control, scroll_x, scroll_y + line->y, band);
    u8 *indices = band->lines[0];
    band->key = 0;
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
    return band->lines[0];
}
