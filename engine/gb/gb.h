// The Game Boy, and the parts of the Game Boy Color that the practice game uses.
#pragma once

#include "../machine.h"
#include "registers.h"

enum {
    GB_WIDTH = 160,
    GB_HEIGHT = 144,
    LINE_CYCLES = 456,  // at normal speed, as are the next two
    VBLANK_CYCLE = GB_HEIGHT * LINE_CYCLES,
    FRAME_CYCLES = 154 * LINE_CYCLES,
    PAGE_SIZE = 0x1000,
    PAGES = 16,
    SRAM_BANKS = 4,
    GB_COLORS = 64,  // eight palettes of four for the background, then as many for objects
};

enum { B, C, D, E, H, L, F, A };  // in the order of an instruction's fields, where F's means [HL]

// A save state. Users store these, so its layout must not change.
typedef struct {
    s32 clock;        // CPU cycles, from near the start of this frame
    s32 frame_start;  // the clock when the LCD began this frame
    s32 serial_end;   // the clock when the serial transfer ends
    u16 divider;      // the 16-bit counter behind DIV, when the clock was 0
    u16 pc, sp;
    u8 registers[8];
    u8 interrupts_enabled, halted;
    u8 boot_frames;  // left before the cartridge starts
    u8 buttons;
    u8 rom_bank, sram_bank, sram_enabled;
    u8 reserved[3];
    u8 io[0x100];  // with high RAM and IE
    u8 oam[0x100];
    u8 colors[GB_COLORS * 2];
    u8 wram[WRAM_SIZE];
    u8 vram[2][VRAM_BANK_SIZE];
    u8 sram[SRAM_BANKS][SRAM_BANK_SIZE];
} GbState;

_Static_assert(sizeof(GbState) == 58020, "the stored layout has changed");

typedef struct Gb Gb;
typedef struct GbProgram GbProgram;

struct Gb {
    Machine machine;
    const GbProgram *program;
    const Rom *rom;
    bool is_color;

    // Compiled code is linked to nothing, and reaches the rest of the address space through these.
    u8 (*read_slowly)(Gb *, u16 address, s32 now);
    void (*write_slowly)(Gb *, u16 address, u8 value, s32 now);

    // Where each page of the address space lies; NULL where an access needs more work.
    const u8 *readable[PAGES];
    u8 *writable[PAGES];
    u32 bank_offsets[4];  // in the ROM, of each 16 KiB of the address space
    u8 instruction[4];    // a copy of one that lies in no single page

    s32 deadline;       // the CPU runs until its clock reaches this
    bool lcd_switched;  // on or off, which ends the frame
    u32 next_line;      // the first line of the picture that is still to be drawn
    u32 window_line;    // the lines of the window that have been drawn

    GbState state;
    u8 picture[GB_HEIGHT][GB_WIDTH];  // indices into `palette`
    u8 palette[GB_COLORS][3];
};

// gb.c
EXPORT Machine *gb_create(const GbProgram *);

// bus.c
void gb_map_memory(Gb *);
u8 gb_read_slowly(Gb *, u16 address, s32 now);
void gb_write_slowly(Gb *, u16 address, u8 value, s32 now);

// io.c
u8 gb_read_io(Gb *, u8 port, s32 now);
void gb_write_io(Gb *, u8 port, u8 value, s32 now);
void gb_set_buttons(Gb *, u8 buttons);

// cpu.c
void gb_run_cpu(Gb *, s32 deadline);

// ppu.c
void gb_draw_until(Gb *, u32 line);
void gb_finish_picture(Gb *);

// Returns how far to shift a duration of the LCD to get CPU cycles.
INLINE u32 gb_speed(const Gb *gb) {
    return gb->is_color && gb->state.io[KEY1] & KEY1_DOUBLE_SPEED;
}

// Makes the CPU return after this instruction, so that its next event is worked out anew.
INLINE void gb_reschedule(Gb *gb) {
    gb->deadline = 0;
}

INLINE u8 gb_read(Gb *gb, u16 address, s32 now) {
    const u8 *page = gb->readable[address / PAGE_SIZE];
    if (LIKELY(page)) return page[address % PAGE_SIZE];
    return gb->read_slowly(gb, address, now);
}

// Returns whether it went to plain memory.
INLINE bool gb_write(Gb *gb, u16 address, u8 value, s32 now) {
    u8 *page = gb->writable[address / PAGE_SIZE];
    if (UNLIKELY(!page)) return gb->write_slowly(gb, address, value, now), false;
    page[address % PAGE_SIZE] = value;
    return true;
}
