// The GBA, without cycle timing: a frame lasts until the game waits for the vertical blank.
#pragma once

#include "../machine.h"
#include "alu.h"
#include "registers.h"

enum { GBA_WIDTH = 240, GBA_HEIGHT = 160 };
enum { SP = 13, LR = 14, PC = 15 };

// The low byte of the CPSR. Whether the CPU is in Thumb state is kept in bit 0 of code addresses.
enum { MODE_IRQ = 0x12, MODE_SUPERVISOR = 0x13, MODE_SYSTEM = 0x1F, MODE_MASK = 0x1F };
enum { PSR_THUMB = 0x20, PSR_NO_IRQ = 0x80, PSR_CONTROL = 0xDF };
enum { THUMB = 1 };

typedef struct {
    u32 sp, lr, spsr;
} Bank;

enum { BANK_SYSTEM, BANK_IRQ, BANK_SUPERVISOR, BANKS };

// The farthest that one instruction reaches above the stack pointer, with room to spare.
enum { STACK_REACH = 0x400 };

// A save state. Users store these, so its layout must not change.
typedef struct {
    u32 r[16];  // r[PC] is where to go on, and is only valid while the CPU is stopped
    Flags flags;
    u32 control, spsr;
    Bank banks[BANKS];
    u32 interrupted_flags;  // see gba_enter_interrupt
    u32 halted;
    u32 awaited_interrupts;  // by IntrWait
    u32 bios_word;           // what any read of the BIOS gives
    u32 flash_command, flash_bank, flash_shows_id;
    u32 long_frames;  // in a row, that the game did not end itself
    u16 timer_reloads[TIMERS];
    u32 reserved[10];
    u8 io[IO_SIZE];
    u8 palette[PALETTE_SIZE];
    u8 oam[OAM_SIZE];
    u8 iwram[IWRAM_SIZE + STACK_REACH];
    u8 ewram[EWRAM_SIZE];
    u8 vram[VRAM_SPAN];
    u8 flash[2][FLASH_BANK_SIZE];
} GbaState;

_Static_assert(sizeof(GbaState) == 561344, "the stored layout has changed");

typedef struct Gba Gba;

// Runs guest code from `address`, and returns the address at which the guest goes on. That is the
// caller's return address, unless the guest jumped elsewhere or the CPU has stopped.
typedef u32 (*Function)(Gba *, u32 address);

enum { CODE_SIZE = 0x400000, MOST_FUNCTIONS = 0x10000 };  // code further into a ROM is interpreted

// A cartridge and its recompiled functions, which any number of machines share.
typedef struct {
    Rom rom;
    // Compiled code is linked to nothing, and reaches the engine through these.
    Function call;
    void (*store)(Gba *, u32 address, u32 value, u32 size);
    void (*bios)(Gba *, u32 number);
    Function functions[MOST_FUNCTIONS];  // by number; `gba_interpret` until one is installed
    u16 numbers[CODE_SIZE / 2];          // of the function at each halfword, or 0
} Program;

// What a library of compiled functions exports: an array of these, ending with number 0.
typedef struct {
    u32 number, address;
    Function function;
} CompiledFunction;

typedef struct {
    u8 *data;
    u32 mask;
} Region;

struct Gba {
    Machine machine;
    const Program *program;
    s32 branches_left;  // backward branches, after which the CPU stops
    s32 work_left;      // a rough bound on all else in one frame, after which the game has run away
    u32 depth;          // of host calls that a guest could nest without end
    bool stopped, in_dma;
    Region regions[REGIONS];
    GbaState state;
};

#define IO16(gba, offset) U16_AT((gba)->state.io + (offset))
#define IO32(gba, offset) U32_AT((gba)->state.io + (offset))

// gba.c
EXPORT Machine *gba_create(const Program *);

// cpu.c
EXPORT Program *gba_create_program(const Rom *);
EXPORT void gba_install_functions(Program *, const CompiledFunction *);
u32 gba_interpret(Gba *, u32 address);
u32 gba_call(Gba *, u32 address);
void gba_run_cpu(Gba *, s32 branches);
u32 gba_cpsr(const Gba *);
void gba_set_control(Gba *, u32 control);
u32 gba_fail(Gba *, Fault);

// arm.c and thumb.c: these interpret up to the next jump, and return its target.
u32 gba_run_arm(Gba *, u32 address);
u32 gba_run_thumb(Gba *, u32 address);

// bus.c
void gba_map_memory(Gba *);
void gba_store_slowly(Gba *, u32 address, u32 value, u32 size);
void gba_transfer(Gba *, u32 source, u32 target, u32 count, u32 size, s32 source_step,
                  s32 target_step);

// io.c
void gba_write_io(Gba *, u32 offset, u16 value);
void gba_reset_io(Gba *);
void gba_advance_timers(Gba *);

// flash.c
void gba_map_flash(Gba *);
void gba_write_flash(Gba *, u16 offset, u8 value);

// bios.c
enum { INTERRUPT_RETURN = 0x138 };  // the address in the BIOS to which a handler returns
void gba_boot(Gba *);
void gba_call_bios(Gba *, u32 number);
void gba_enter_interrupt(Gba *);
u32 gba_leave_interrupt(Gba *);

// bios_math.c
void gba_divide(u32 *r, s32 dividend, s32 divisor);
u32 gba_square_root(u32);
u16 gba_arctan2(s32 x, s32 y);
void gba_set_background_matrices(Gba *, u32 source, u32 target, u32 count);
void gba_set_object_matrices(Gba *, u32 source, u32 target, u32 count, u32 stride);

// video/compose.c
void gba_picture_rgb(Machine *, u8 *out);
void gba_picture_grey(Machine *, u8 *out);

// Stops the CPU, to go on at an address later. The result is never a return address in Thumb code.
INLINE u32 gba_stop(Gba *gba, u32 address) {
    gba->stopped = true;
    gba->state.r[PC] = address;
    return 0;
}

// Takes a branch. Only backward ones are counted, alike in the interpreter and in compiled code.
INLINE u32 gba_branch(Gba *gba, u32 from, u32 to) {
    return to <= from && --gba->branches_left < 0 ? gba_stop(gba, to) : to;
}
