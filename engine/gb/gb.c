// Power-on, and the events of a frame.
#include <stdlib.h>
#include <string.h>

#include "handler.h"

enum { HEADER_COLOR = 0x143, HAS_COLOR = 0x80, ENTRY_POINT = 0x100 };

// There is no boot ROM. The console waits as long as PyBoy's does, and then starts the cartridge
// with the clocks and registers that PyBoy's leaves, so that the same presses give the same game.
enum { BOOT_FRAMES = 56, BOOT_CLOCK = 66232, BOOT_DIVIDER = 0xC428, BOOT_RETURN_ADDRESS = 0x00B1 };
static const u8 BOOT_REGISTERS[8] = {[A] = 0x01, [F] = 0xD0, [E] = 0x8F, [L] = 0x87};
static const u8 BOOT_IO[0x100] = {
    [IF] = INTERRUPT_VBLANK, [LCDC] = 0x91, [BGP] = 0xFC, [OBP0] = 0xFF, [OBP1] = 0xFF,
};
enum { COLOR_BOOT_A = 0x11, BOOT_SP = 0xFFFE };

static void power_on(Gb *gb) {
    GbState *state = &gb->state;
    memcpy(state->registers, BOOT_REGISTERS, sizeof BOOT_REGISTERS);
    memcpy(state->io, BOOT_IO, sizeof BOOT_IO);
    if (gb->is_color) state->registers[A] = COLOR_BOOT_A;
    state->pc = ENTRY_POINT;
    state->sp = BOOT_SP;
    U16_AT(&state->io[BOOT_SP - 2 - IO_START]) = BOOT_RETURN_ADDRESS;
    state->rom_bank = 1;
    state->boot_frames = BOOT_FRAMES;
    state->clock = BOOT_CLOCK;
    state->divider = BOOT_DIVIDER;
}

// Returns the clock at one of the LCD's own cycles in this frame.
static s32 lcd_time(const Gb *gb, s32 cycle) {
    return gb->state.frame_start + (cycle << gb_speed(gb));
}

// Runs the CPU up to its next event, and raises that event's interrupt.
static void run_to_next_event(Gb *gb) {
    GbState *state = &gb->state;
    u8 *io = state->io, transfer = SC_TRANSFERRING | SC_INTERNAL_CLOCK;
    s32 start = state->clock, deadline = lcd_time(gb, FRAME_CYCLES);
    s32 vblank = lcd_time(gb, VBLANK_CYCLE), match = lcd_time(gb, io[LYC] * LINE_CYCLES);
    bool awaits_vblank = io[LCDC] & LCDC_ON && start < vblank;
    bool awaits_match = io[LCDC] & LCDC_ON && io[STAT] & STAT_INTERRUPT_ON_MATCH && start < match;
    if (awaits_vblank) deadline = MIN(deadline, vblank);
    if (awaits_match) deadline = MIN(deadline, match);
    if ((io[SC] & transfer) == transfer) deadline = MIN(deadline, state->serial_end);

    gb_run_cpu(gb, deadline);

    if (awaits_match && state->clock >= match) io[IF] |= INTERRUPT_STAT;
    if (awaits_vblank && state->clock >= vblank && !gb->lcd_switched) {
        io[IF] |= INTERRUPT_VBLANK;
        if (gb->next_line <= GB_HEIGHT) gb_finish_picture(gb);
    }
    if ((io[SC] & transfer) == transfer && state->clock >= state->serial_end) {
        io[SC] &= ~SC_INTERNAL_CLOCK;
        io[IF] |= INTERRUPT_SERIAL;
    }
}

// Counts time from the new frame, so that no clock grows without bound.
static void begin_next_frame(Gb *gb) {
    GbState *state = &gb->state;
    s32 start = lcd_time(gb, FRAME_CYCLES);
    if (gb->lcd_switched) start = state->io[LCDC] & LCDC_ON ? state->clock : state->frame_start;
    state->clock -= start;
    state->divider += start;
    state->serial_end = MAX(state->serial_end - start, 0);
    state->frame_start = 0;
}

static void run_frame(Machine *machine, u8 buttons, bool draw) {
    enum { NOT_DRAWN = GB_HEIGHT + 1 };
    Gb *gb = (Gb *)machine;
    GbState *state = &gb->state;
    gb_set_buttons(gb, buttons);
    if (state->boot_frames) {
        state->boot_frames--;
        return;
    }
    gb_map_memory(gb);
    gb->lcd_switched = false;
    gb->next_line = draw ? 0 : NOT_DRAWN;
    gb->window_line = 0;
    while (state->clock < lcd_time(gb, FRAME_CYCLES) && !gb->lcd_switched && !machine->fault)
        run_to_next_event(gb);
    if (draw && !(state->io[LCDC] & LCDC_ON)) gb_finish_picture(gb);
    gb->next_line = NOT_DRAWN;
    begin_next_frame(gb);
}

static void picture_rgb(Machine *machine, u8 *out) {
    const Gb *gb = (Gb *)machine;
    for (u32 y = 0; y < GB_HEIGHT; y++)
        for (u32 x = 0; x < GB_WIDTH; x++, out += 3) memcpy(out, gb->palette[gb->picture[y][x]], 3);
}

static void picture_grey(Machine *machine, u8 *out) {
    enum { GREEN = 1 };
    const Gb *gb = (Gb *)machine;
    for (u32 y = 0; y < GB_HEIGHT; y += GREY_STRIDE)
        for (u32 x = 0; x < GB_WIDTH; x += GREY_STRIDE)
            *out++ = gb->palette[gb->picture[y][x]][GREEN];
}

static u8 read_byte(Machine *machine, u32 address) {
    Gb *gb = (Gb *)machine;
    return gb_read(gb, address, gb->state.clock);
}

static void write_byte(Machine *machine, u32 address, u8 value) {
    Gb *gb = (Gb *)machine;
    gb_write(gb, address, value, gb->state.clock);
}

static void state_changed(Machine *machine) {
    Gb *gb = (Gb *)machine;
    GbState *state = &gb->state;
    state->frame_start = 0;
    state->clock = (u32)state->clock % FRAME_CYCLES;
    state->serial_end = (u32)state->serial_end % FRAME_CYCLES;
    gb_map_memory(gb);
}

static const Console GAME_BOY = {
    run_frame, picture_rgb, picture_grey, read_byte, write_byte, state_changed,
};

Machine *gb_create(const GbProgram *program) {
    Gb *gb = calloc(1, sizeof *gb);
    if (!gb) return NULL;
    GbState *state = &gb->state;
    gb->machine = (Machine){
        .console = &GAME_BOY,
        .state = state,
        .state_size = sizeof *state,
        .ram = {{WRAM_START, WRAM_SIZE, state->wram}, {HRAM_START, HRAM_SIZE, state->io + HRAM}},
    };
    gb->program = program, gb->rom = &program->rom;
    gb->read_slowly = gb_read_slowly, gb->write_slowly = gb_write_slowly;
    gb->is_color = gb->rom->data[HEADER_COLOR] & HAS_COLOR;
    gb_finish_picture(gb);
    power_on(gb);
    gb_map_memory(gb);
    return &gb->machine;
}
