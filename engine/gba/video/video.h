// The picture, drawn a line at a time from video memory as it is at the end of a frame.
//
// With a stride of 2, only every other line and column is drawn, and a line's arrays hold just
// those columns. The arrays are bytes, so that the compiler can work on many pixels at once.
#pragma once

#include "../gba.h"

enum { TILE = 8, BACKGROUNDS = 4, OBJECTS = 128, PRIORITIES = 4 };
enum { LINE_ROOM = 256 };  // more than a line has pixels

// The layers' bits in DISPCNT's upper byte, the window registers and BLDCNT.
enum { LAYER_BG2 = 0x04, LAYER_OBJECTS = 0x10, LAYER_BACKDROP = 0x20 };
enum { WINDOW_ALLOWS_EFFECTS = 0x20, WINDOW_ALLOWS_ALL = 0x3F };

typedef struct {
    const GbaState *state;
    u8 io[DISPLAY_END];  // the display's registers, as DMA has left them for this line
    u32 y, stride;
} Line;

#define REGISTER(line, offset) U16_AT((line)->io + (offset))

// A background's lines within one row of its tiles. They are drawn together, and used for as long
// as its registers stay the same.
typedef struct {
    u8 lines[TILE][TILE + LINE_ROOM];  // indices into the palette, after room for part of a tile
    u8 opaque;                         // the bits of an index of which one must be set
    bool is_empty;
    u64 key;  // what they were drawn from, or 0
} Band;

// An entry of the OAM that may be on screen.
typedef struct {
    s32 left, top, width, height;  // of the area that it may cover
    s32 tile_width, tile_height;   // of its picture, in pixels
    s32 matrix[4];                 // from the screen to its picture, in 8-bit fixed point
    s32 centre_x, centre_y;        // in its picture, likewise
    u32 first_tile, palette, priority, mode;
    bool has_256_colors, has_mosaic;
} Object;

enum { NO_OBJECT = PRIORITIES };

typedef struct {
    u8 indices[LINE_ROOM];  // into the objects' half of the palette
    u8 priorities[LINE_ROOM];
    u8 translucent[LINE_ROOM];
    u8 in_window[LINE_ROOM];
    u8 priorities_used;  // a bit for each
    bool any_translucent;
} ObjectLine;

// backgrounds.c
u32 backgrounds_of_mode(u32 mode);
// Returns the line's indices, which lie in the band, or NULL if none is opaque.
const u8 *draw_background(const Line *, u32 number, Band *);
bool has_direct_colors(const Line *);
u16 direct_color(const Line *, u32 x);

// objects.c
u32 list_objects(const GbaState *, Object objects[OBJECTS]);
void draw_objects(const Line *, const Object *, u32 count, ObjectLine *);

// Rounds a coordinate down to a mosaic's grid, whose size is in four bits of MOSAIC.
INLINE u32 snap_to_mosaic(const Line *line, u32 coordinate, u32 first_bit) {
    return coordinate - coordinate % (bits(REGISTER(line, MOSAIC), first_bit, 4) + 1);
}
