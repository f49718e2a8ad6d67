/* The Game Boy Advance. The game runs in the vertical blank, so it draws straight into video RAM. */
#include "console.h"

#define IO(offset) (*(volatile u16 *)(0x04000000 + (offset)))
#define DISPLAY IO(0x000)
#define DISPLAY_STATUS IO(0x004)
#define PANEL_LAYER IO(0x008)
#define MAP_LAYER IO(0x00A)
#define PANEL_SCROLL_X IO(0x010)
#define PANEL_SCROLL_Y IO(0x012)
#define MAP_SCROLL_X IO(0x014)
#define MAP_SCROLL_Y IO(0x016)
#define KEYS IO(0x130)
#define INTERRUPTS IO(0x200)
#define INTERRUPTS_ON IO(0x208)

#define BACKGROUND_COLOURS ((volatile u16 *)0x05000000)
#define SPRITE_COLOURS ((volatile u16 *)0x05000200)
#define BACKGROUND_PATTERNS ((volatile unsigned *)0x06000000)
#define SPRITE_PATTERNS ((volatile unsigned *)0x06010000)
#define SCREEN_BLOCK(n) ((volatile u16 *)(0x06000000 + 0x800 * (n)))
#define OAM ((volatile u16 *)0x07000000)

#define PANEL_BLOCK 30
#define MAP_BLOCK 31
#define CLEAR_PATTERN 512 /* past the art, where video RAM is zero */

#define SHOW_PANEL 0x0100
#define SHOW_MAP 0x1240 /* with its sprites, whose patterns are in a row */
#define BLANK_INTERRUPT 8
#define SPRITE_TALL 0x8000
#define SPRITE_OFF 0x0200
#define SPRITE_MIRRORED 0x1000
#define SPRITE_BEHIND_PANEL 0x0400
#define PATTERN_MIRRORED 0x0400

void sleep_until_blank(void);

/* Spreads the eight bits of a plane over eight nibbles, the leftmost pixel lowest. */
static unsigned spread(u8 plane)
{
    static const u16 nibbles[16] = {
        0x0000, 0x1000, 0x0100, 0x1100, 0x0010, 0x1010, 0x0110, 0x1110,
        0x0001, 0x1001, 0x0101, 0x1101, 0x0011, 0x1011, 0x0111, 0x1111,
    };
    return nibbles[plane >> 4] | (unsigned)nibbles[plane & 15] << 16;
}

static void load_colours(volatile u16 *to, const Palette *palettes)
{
    for (int i = 0; i < 4 * PALETTES; i++)
        to[i / 4 * 16 + i % 4] = palettes[i / 4][i % 4];
}

void console_start(const Palette *sprite_palettes)
{
    /* Colour 0 is clear here, so the backgrounds' shades move up by one. */
    for (int row = 0; row < 512 * 8; row++) {
        unsigned pixels = spread(art_patterns[2 * row]) | spread(art_patterns[2 * row + 1]) << 1;
        BACKGROUND_PATTERNS[row] = pixels + 0x11111111;
        SPRITE_PATTERNS[row] = pixels;
    }
    for (int i = 0; i < 32 * 32; i++)
        SCREEN_BLOCK(PANEL_BLOCK)[i] = CLEAR_PATTERN;
    for (int i = 0; i < 128; i++)
        OAM[4 * i] = SPRITE_OFF;
    load_colours(SPRITE_COLOURS, sprite_palettes);
    PANEL_LAYER = PANEL_BLOCK << 8;
    MAP_LAYER = MAP_BLOCK << 8 | 1;
    PANEL_SCROLL_X = (8 * PANEL_COLUMNS - SCREEN_WIDTH) / 2;
    PANEL_SCROLL_Y = 8 * PANEL_ROWS - SCREEN_HEIGHT;
    DISPLAY_STATUS = BLANK_INTERRUPT;
    INTERRUPTS = INTERRUPTS_ON = 1;
}

u8 console_frame(void)
{
    sleep_until_blank();
    return ~KEYS;
}

void console_palettes(const Palette *palettes)
{
    load_colours(BACKGROUND_COLOURS + 1, palettes);
    BACKGROUND_COLOURS[0] = palettes[0][1]; /* the paper around the panel */
}

static u16 screen_entry(u8 pattern, u8 style)
{
    return pattern | (style & SECOND_BANK ? 256 : 0) | (style & MIRRORED ? PATTERN_MIRRORED : 0)
        | (style & 7) << 12;
}

void console_tile(u8 x, u8 y, u8 first_pattern, u8 style)
{
    volatile u16 *at = SCREEN_BLOCK(MAP_BLOCK) + 64 * y + 2 * x;
    u16 entry = screen_entry(first_pattern, style);
    at[0] = entry;
    at[32] = entry + 1;
    at[1] = entry + 2;
    at[33] = entry + 3;
}

void console_scroll(s16 x, s16 y)
{
    MAP_SCROLL_X = x;
    MAP_SCROLL_Y = y;
}

void console_panel(u8 top)
{
    for (int y = 0; y < top; y++)
        for (int x = 0; x < PANEL_COLUMNS; x++)
            SCREEN_BLOCK(PANEL_BLOCK)[32 * y + x] = CLEAR_PATTERN;
    DISPLAY = top ? SHOW_PANEL | SHOW_MAP : SHOW_PANEL;
}

void console_patterns(u8 x, u8 y, u8 count, u8 pattern, u8 style)
{
    volatile u16 *at = SCREEN_BLOCK(PANEL_BLOCK) + 32 * y + x;
    u16 entry = screen_entry(pattern, style);
    while (count--)
        *at++ = entry;
}

void console_sprite(u8 slot, s16 x, s16 y, u8 first_pattern, u8 style)
{
    int mirrored = style & MIRRORED ? 1 : 0;
    for (int half = 0; half < 2; half++) {
        volatile u16 *entry = OAM + 8 * slot + 4 * half;
        entry[0] = (y & 255) | SPRITE_TALL;
        entry[1] = ((x + 8 * half) & 511) | mirrored * SPRITE_MIRRORED;
        entry[2] = (256 + first_pattern + 2 * (half ^ mirrored)) | SPRITE_BEHIND_PANEL
            | (style & 7) << 12;
    }
}

void console_hide_sprite(u8 slot)
{
    OAM[8 * slot] = OAM[8 * slot + 4] = SPRITE_OFF;
}
