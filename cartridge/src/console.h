/* What the game asks of a console. gb/ and gba/ each provide it. */
#ifndef CONSOLE_H
#define CONSOLE_H

typedef unsigned char u8;
typedef signed char s8;
typedef unsigned short u16;
typedef signed short s16;

/* The screen, in pixels. */
#ifdef GBA
#define SCREEN_WIDTH 240
#define SCREEN_HEIGHT 160
#else
#define SCREEN_WIDTH 160
#define SCREEN_HEIGHT 144
#endif

/* The panel holds text and portraits in front of the map. Its size is in patterns. */
#define PANEL_COLUMNS 20
#define PANEL_ROWS 18

#define SPRITES 5
#define PALETTES 8

enum Key { KEY_A = 1, KEY_B = 2, KEY_SELECT = 4, KEY_START = 8,
           KEY_RIGHT = 16, KEY_LEFT = 32, KEY_UP = 64, KEY_DOWN = 128 };

/* A style is a palette's number plus any of these. */
#define SECOND_BANK 8
#define MIRRORED 32

typedef u16 Palette[4];

/* 512 patterns of 16 bytes, made from art/ by pack_art.py. */
extern const u8 art_patterns[];

void console_start(const Palette *sprite_palettes);

/* Shows what was drawn, sleeps until the next frame and returns the keys held. */
u8 console_frame(void);

void console_palettes(const Palette *palettes);

/* The map layer is 16 by 16 tiles of 16 pixels, and wraps around. */
void console_tile(u8 x, u8 y, u8 first_pattern, u8 style);
void console_scroll(s16 x, s16 y);

/* Shows the panel from row `top` down: 0 hides the map, PANEL_ROWS hides the panel. */
void console_panel(u8 top);
void console_patterns(u8 x, u8 y, u8 count, u8 pattern, u8 style);

/* A sprite is 16 by 16 pixels, from the second bank. */
void console_sprite(u8 slot, s16 x, s16 y, u8 first_pattern, u8 style);
void console_hide_sprite(u8 slot);

#endif
