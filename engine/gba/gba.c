// Power-on, and a frame: the vertical blank's interrupt, and then the game until it waits again.
#include <stdlib.h>
#include <string.h>

#include "bus.h"

// The line that VCOUNT shows while the game runs, and the one that it shows to a game that waits.
enum { RUNNING_LINE = GBA_HEIGHT + 1, LAST_VISIBLE_LINE = GBA_HEIGHT - 1 };

// A game that has not halted after so many backward branches is checked for a busy wait. Each
// further check comes after twice as many, and the frame ends after the last.
enum { FIRST_CHECK = 1 << 14, LAST_CHECK = 1 << 20, BRANCHES_FOR_EACH_PROBE = 128 };
enum { MOST_LONG_FRAMES = 30, WORK_IN_A_FRAME = 1 << 28 };

static u64 hash_ram(const Gba *gba) {
    u64 hash = 0;
    for (const RamBlock *block = gba->machine.ram; block < gba->machine.ram + RAM_BLOCKS; block++)
        for (u32 i = 0; i < block->size; i += 16)
            hash = hash_step(hash ^ U64_AT(block->data + i), U64_AT(block->data + i + 8));
    return hash;
}

INLINE bool is_running(const Gba *gba) {
    return !gba->state.halted && !gba->machine.fault;
}

// Runs on for some backward branches, and returns whether the same registers and RAM come round.
static bool is_busy_waiting(Gba *gba, u32 branches) {
    u32 registers[16];
    memcpy(registers, gba->state.r, sizeof registers);
    u64 hash = 0;
    for (u32 rounds = 0; branches-- && rounds < 2 && is_running(gba);) {
        gba_run_cpu(gba, 0);
        if (memcmp(registers, gba->state.r, sizeof registers)) continue;
        u64 before = hash;
        hash = hash_ram(gba);
        if (rounds++) return hash == before;
    }
    return false;
}

// Returns false if the game is still at work after the last check.
static bool run_until_waiting(Gba *gba) {
    for (s32 branches = FIRST_CHECK; branches <= LAST_CHECK; branches *= 2) {
        gba_run_cpu(gba, branches);
        if (is_busy_waiting(gba, branches / BRANCHES_FOR_EACH_PROBE)) {
            IO16(gba, VCOUNT) = LAST_VISIBLE_LINE;  // which may be what it waits for
            if (is_busy_waiting(gba, branches / BRANCHES_FOR_EACH_PROBE)) return true;
        }
        if (!is_running(gba)) return true;
    }
    return false;
}

static void begin_vblank(Gba *gba) {
    GbaState *state = &gba->state;
    IO16(gba, VCOUNT) = RUNNING_LINE;
    IO16(gba, DISPSTAT) |= DISPSTAT_IN_VBLANK;
    if (IO16(gba, DISPSTAT) & DISPSTAT_VBLANK_INTERRUPT) IO16(gba, IF) |= INTERRUPT_VBLANK;
    if (!(IO16(gba, IE) & IO16(gba, IF))) return;
    state->halted = false;
    if (IO16(gba, IME) & 1 && !(state->control & PSR_NO_IRQ)) gba_enter_interrupt(gba);
}

// The picture is made from video memory when it is asked for, so `draw` changes nothing.
static void run_frame(Machine *machine, u8 buttons, bool draw) {
    (void)draw;
    Gba *gba = (Gba *)machine;
    GbaState *state = &gba->state;
    IO16(gba, KEYINPUT) = ALL_KEYS & ~buttons;
    gba->work_left = WORK_IN_A_FRAME;
    gba_advance_timers(gba);
    begin_vblank(gba);
    if (state->halted) return;
    state->long_frames = run_until_waiting(gba) ? 0 : state->long_frames + 1;
    if (state->long_frames > MOST_LONG_FRAMES) gba_fail(gba, FAULT_RUNAWAY);
}

static u8 read_byte(Machine *machine, u32 address) {
    return load8((Gba *)machine, address);
}

// Unlike the CPU, this can write a single byte of video memory.
static void write_byte(Machine *machine, u32 address, u8 value) {
    u32 region = address >> 24;
    if (region >= REGION_EWRAM && region <= REGION_OAM) *locate((Gba *)machine, address) = value;
}

static void state_changed(Machine *machine) {
    Gba *gba = (Gba *)machine;
    Flags *flags = &gba->state.flags;
    *flags = (Flags){flags->n & 1, flags->z & 1, flags->c & 1, flags->v & 1};
    gba_map_flash(gba);
}

static const Console GBA = {
    run_frame, gba_picture_rgb, gba_picture_grey, read_byte, write_byte, state_changed,
};

Machine *gba_create(const Program *program) {
    Gba *gba = calloc(1, sizeof *gba);
    if (!gba) return NULL;
    GbaState *state = &gba->state;
    gba->machine = (Machine){
        .console = &GBA,
        .state = state,
        .state_size = sizeof *state,
        .ram = {{EWRAM_START, EWRAM_SIZE, state->ewram}, {IWRAM_START, IWRAM_SIZE, state->iwram}},
    };
    gba->program = program;
    memset(state->flash, 0xFF, sizeof state->flash);
    gba_map_memory(gba);
    gba_reset_io(gba);
    gba_boot(gba);
    return &gba->machine;
}
