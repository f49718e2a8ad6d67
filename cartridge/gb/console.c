/* The Game Boy Color. The game draws into work RAM, which is copied in the vertical blank. */
#include <string.h>

#include "console.h"

#define IO(offset) (*(volatile u8 *)(0xFF00 + (offset)))
#define JOYPAD IO(0x00)
#define PENDING IO(0x0F)
#define LCD IO(0x40)
#define LCD_STATUS IO(0x41)
#define SCROLL_Y IO(0x42)
#define SCROLL_X IO(0x43)
#define LINE_NOW IO(0x44)
#define LINE_MATCH IO(0x45)
#define WINDOW_Y IO(0x4A)
#define WINDOW_X IO(0x4B)
#define VIDEO_BANK IO(0x4F)
#define DMA ((volatile u8 *)0xFF51)
#define BACKGROUND_PALETTES ((volatile u8 *)0xFF68)
#define SPRITE_PALETTES ((volatile u8 *)0xFF6A)
#define INTERRUPTS IO(0xFF)
#define OAM ((volatile u8 *)0xFE00)

#define PATTERNS 0x8000
#define BACKGROUND 0x9800
#define WINDOW 0x9C00

#define LCD_ON 0xF7 /* with the window at 0x9C00, patterns at 0x8000 and tall sprites */
#define IN_FRONT 0x80
#define ON_BLANK 1
#define ON_LINE 2
#define ON_LINE_STATUS 0x40

/* DMA needs these aligned. Each holds patterns and then their styles, in rows of 32. */
static __at(0xD000) u8 panel[2][1024];
static __at(0xD800) u8 map_row[2][64];

static u8 oam[SPRITES][8];
static const Palette *new_palettes;
static u8 scroll_x, scroll_y, panel_top, row_y;
static u8 panel_changed, row_changed, sprites_changed;

static void copy(u8 bank, u16 to, const u8 *from, u8 blocks_of_16)
{
    VIDEO_BANK = bank;
    DMA[0] = (u16)from >> 8;
    DMA[1] = (u8)(u16)from;
    DMA[2] = to >> 8;
    DMA[3] = (u8)to;
    DMA[4] = blocks_of_16 - 1;
}

static void load_palettes(volatile u8 *port, const Palette *palettes)
{
    const u8 *bytes = (const u8 *)palettes;
    u8 count = PALETTES * sizeof(Palette);
    *port++ = 0x80; /* from the first colour on */
    do
        *port = *bytes++;
    while (--count);
}

static void sleep_until(u8 interrupt)
{
    INTERRUPTS = interrupt;
    PENDING = 0;
    __asm__("ei\n halt\n nop\n di");
}

void console_start(const Palette *sprite_palettes)
{
    while (LINE_NOW < SCREEN_HEIGHT) {}
    LCD = 0;
    /* The patterns pass through the panel, since the linker does not align them. */
    for (u8 part = 0; part < 8; part++) {
        memcpy(panel[0], art_patterns + part * 1024, 1024);
        copy(part >> 2, PATTERNS + (part & 3) * 1024, panel[0], 64);
    }
    for (u8 i = 0; i < 160; i++)
        OAM[i] = 0;
    load_palettes(SPRITE_PALETTES, sprite_palettes);
    WINDOW_X = 7;
    LINE_MATCH = 1;
    LCD_STATUS = ON_LINE_STATUS;
    LCD = LCD_ON;
}

static void show_changes(void)
{
    SCROLL_X = scroll_x;
    SCROLL_Y = scroll_y;
    if (row_changed) {
        copy(0, BACKGROUND + (row_y << 6), map_row[0], 4);
        copy(1, BACKGROUND + (row_y << 6), map_row[1], 4);
        row_changed = 0;
    }
    if (panel_changed && panel_top < PANEL_ROWS) {
        u8 blocks = (PANEL_ROWS - panel_top) * 2;
        copy(0, WINDOW, panel[0] + (panel_top << 5), blocks);
        copy(1, WINDOW, panel[1] + (panel_top << 5), blocks);
    }
    panel_changed = 0;
    WINDOW_Y = panel_top << 3;
    if (new_palettes) {
        load_palettes(BACKGROUND_PALETTES, new_palettes);
        new_palettes = 0;
    }
    if (sprites_changed) {
        memcpy((u8 *)OAM, oam, sizeof oam);
        sprites_changed = 0;
    }
}

/* The game runs from the top of the picture, so that it is asleep where an emulator ends a frame. */
u8 console_frame(void)
{
    u8 keys;
    sleep_until(ON_BLANK);
    show_changes();
    sleep_until(ON_LINE);
    JOYPAD = 0x20;
    (void)JOYPAD; /* the lines need a moment to settle */
    keys = JOYPAD << 4;
    JOYPAD = 0x10;
    (void)JOYPAD;
    keys |= JOYPAD & 15;
    return ~keys;
}

void console_palettes(const Palette *palettes)
{
    new_palettes = palettes;
}

/* A frame takes the tiles of one row. */
void console_tile(u8 x, u8 y, u8 first_pattern, u8 style)
{
    u8 *at = map_row[0] + (u8)(x << 1);
    at[0] = first_pattern;
    at[32] = first_pattern + 1;
    at[1] = first_pattern + 2;
    at[33] = first_pattern + 3;
    at[64] = at[65] = at[96] = at[97] = style;
    row_y = y;
    row_changed = 1;
}

void console_scroll(s16 x, s16 y)
{
    scroll_x = x;
    scroll_y = y;
}

void console_panel(u8 top)
{
    panel_top = top;
    panel_changed = 1;
}

void console_patterns(u8 x, u8 y, u8 count, u8 pattern, u8 style)
{
    u8 *at = panel[0] + (y << 5) + x;
    style |= IN_FRONT;
    do {
        at[sizeof panel[0]] = style;
        *at++ = pattern;
    } while (--count);
    panel_changed = 1;
}

void console_sprite(u8 slot, s16 x, s16 y, u8 first_pattern, u8 style)
{
    u8 *entry = oam[slot], top = y + 16, left = x + 8;
    u8 swap = style & MIRRORED ? 2 : 0;
    style |= SECOND_BANK;
    *entry++ = top;
    *entry++ = left;
    *entry++ = first_pattern + swap;
    *entry++ = style;
    *entry++ = top;
    *entry++ = left + 8;
    *entry++ = first_pattern + 2 - swap;
    *entry = style;
    sprites_changed = 1;
}

void console_hide_sprite(u8 slot)
{
    oam[slot][0] = oam[slot][4] = 0;
    sprites_changed = 1;
}
