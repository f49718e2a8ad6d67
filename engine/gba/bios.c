// What the BIOS does, written in C: starting the cartridge, interrupts and the system calls.
#include <string.h>

#include "bus.h"

enum {
    SOFT_RESET = 0x00,
    REGISTER_RAM_RESET = 0x01,
    HALT = 0x02,
    INTR_WAIT = 0x04,
    VBLANK_INTR_WAIT = 0x05,
    DIV = 0x06,
    SQRT = 0x08,
    ARCTAN2 = 0x0A,
    CPU_SET = 0x0B,
    CPU_FAST_SET = 0x0C,
    BG_AFFINE_SET = 0x0E,
    OBJ_AFFINE_SET = 0x0F,
    LZ77_TO_WRAM = 0x11,
    LZ77_TO_VRAM = 0x12,
};

// The top of IWRAM is the BIOS's own.
enum {
    BIOS_AREA = 0x7E00,
    SYSTEM_STACK = IWRAM_START + 0x7F00,
    IRQ_STACK = IWRAM_START + 0x7FA0,
    SUPERVISOR_STACK = IWRAM_START + 0x7FE0,
    SERVED_INTERRUPTS = 0x7FF8,
    INTERRUPT_HANDLER = 0x7FFC,
};

// A read of the BIOS gives the last instruction that was fetched from it. Null pointers meet these.
static const u32 AFTER_BOOT = 0xE129F000, AFTER_CALL = 0xE3A02004;
static const u32 IN_INTERRUPT = 0xE25EF004;

static const u8 SAVED_REGISTERS[] = {0, 1, 2, 3, 12, LR};  // around an interrupt

void gba_boot(Gba *gba) {
    GbaState *state = &gba->state;
    memset(state->iwram + BIOS_AREA, 0, IWRAM_SIZE - BIOS_AREA);
    memset(state->r, 0, sizeof state->r);
    state->flags = unpack_flags(0);
    state->control = MODE_SYSTEM;
    state->banks[BANK_IRQ] = (Bank){.sp = IRQ_STACK};
    state->banks[BANK_SUPERVISOR] = (Bank){.sp = SUPERVISOR_STACK};
    state->r[SP] = SYSTEM_STACK;
    state->bios_word = AFTER_BOOT;
    gba_stop(gba, ROM_START);
}

// Compiled code keeps only the flags that it will read, and a handler stores the SPSR in RAM. So
// the flags are set aside instead, and RAM is the same however much has been compiled.
void gba_enter_interrupt(Gba *gba) {
    GbaState *state = &gba->state;
    u32 *r = state->r, spsr = state->control | (r[PC] & THUMB ? PSR_THUMB : 0);
    state->interrupted_flags = pack_flags(state->flags);
    state->flags = unpack_flags(0);
    gba_set_control(gba, MODE_IRQ | PSR_NO_IRQ);
    state->spsr = spsr;
    r[LR] = (r[PC] & ~THUMB) + 4;
    r[SP] -= 4 * COUNT(SAVED_REGISTERS);
    for (u32 i = 0; i < COUNT(SAVED_REGISTERS); i++) stack(gba, r[SP])[i] = r[SAVED_REGISTERS[i]];
    r[0] = IO_START;
    r[LR] = INTERRUPT_RETURN;
    r[PC] = U32_AT(state->iwram + INTERRUPT_HANDLER) & ~3;
    state->bios_word = IN_INTERRUPT;
}

// Ends IntrWait, if the game's handler has marked one of its interrupts as served.
static bool has_waited_enough(GbaState *state) {
    AnyU16 *served = &U16_AT(state->iwram + SERVED_INTERRUPTS);
    if (!(*served & state->awaited_interrupts)) return !state->awaited_interrupts;
    *served &= ~state->awaited_interrupts;
    state->awaited_interrupts = 0;
    return true;
}

u32 gba_leave_interrupt(Gba *gba) {
    GbaState *state = &gba->state;
    u32 *r = state->r, spsr = state->spsr;
    for (u32 i = 0; i < COUNT(SAVED_REGISTERS); i++) r[SAVED_REGISTERS[i]] = stack(gba, r[SP])[i];
    r[SP] += 4 * COUNT(SAVED_REGISTERS);
    u32 address = (r[LR] - 4) | (spsr & PSR_THUMB ? THUMB : 0);
    gba_set_control(gba, spsr);
    state->flags = unpack_flags(state->interrupted_flags);
    state->bios_word = AFTER_CALL;  // that which halted
    state->halted = !has_waited_enough(state);
    return state->halted ? gba_stop(gba, address) : address;
}

static void wait_for_interrupts(Gba *gba, bool only_new, u16 interrupts) {
    GbaState *state = &gba->state;
    IO16(gba, IME) = 1;
    if (only_new) U16_AT(state->iwram + SERVED_INTERRUPTS) &= ~interrupts;
    state->awaited_interrupts = interrupts;
    state->halted = gba->stopped = !has_waited_enough(state);
}

static void reset_memory(Gba *gba, u32 which) {
    enum { OTHER_REGISTERS = 7 };
    GbaState *state = &gba->state;
    u8 *blocks[] = {state->ewram, state->iwram, state->palette, state->vram, state->oam};
    u32 sizes[] = {EWRAM_SIZE, BIOS_AREA, PALETTE_SIZE, VRAM_SIZE, OAM_SIZE};
    for (u32 i = 0; i < COUNT(blocks); i++)
        if (bit(which, i)) memset(blocks[i], 0, sizes[i]);
    u16 line = IO16(gba, VCOUNT);
    if (bit(which, OTHER_REGISTERS)) gba_reset_io(gba);
    IO16(gba, VCOUNT) = line;
    IO16(gba, DISPCNT) = DISPCNT_FORCED_BLANK;
    gba->work_left -= EWRAM_SIZE / 4;
}

static void copy(Gba *gba, u32 source, u32 target, u32 control, bool is_fast) {
    enum { FILLS = 24, COPIES_WORDS = 26, FAST_BLOCK = 8 };
    u32 count = bits(control, 0, 20), size = is_fast || bit(control, COPIES_WORDS) ? 4 : 2;
    if (is_fast) count = (count + FAST_BLOCK - 1) & -FAST_BLOCK;
    if (source >= EWRAM_START)  // the BIOS does not copy from itself
        gba_transfer(gba, source, target, count, size, !bit(control, FILLS), 1);
}

// Writes one byte of output. Video memory takes halfwords, so there it joins its neighbour.
INLINE void put_byte(Gba *gba, u32 address, u8 value) {
    u32 region = address >> 24;
    if (region >= REGION_EWRAM && region <= REGION_OAM && region != REGION_IO)
        *locate(gba, address) = value;
}

static void decompress_lz77(Gba *gba, u32 source, u32 target) {
    enum { SHORTEST_RUN = 3 };
    if (source < EWRAM_START) return;
    s32 left = load32_aligned(gba, source) >> 8;
    gba->work_left -= left;
    for (source += 4; left > 0;) {
        u32 kinds = load8(gba, source++);
        for (u32 mask = 0x80; mask && left > 0; mask >>= 1) {
            if (!(kinds & mask)) {
                put_byte(gba, target++, load8(gba, source++));
                left--;
                continue;
            }
            u32 code = load8(gba, source) << 8 | load8(gba, source + 1);
            u32 distance = bits(code, 0, 12) + 1;
            source += 2;
            for (u32 run = (code >> 12) + SHORTEST_RUN; run; run--, left--, target++)
                put_byte(gba, target, load8(gba, target - distance));
        }
    }
}

// The caller has put its return address in r[PC], for the calls that stop the CPU.
void gba_call_bios(Gba *gba, u32 number) {
    u32 *r = gba->state.r;
    gba->state.bios_word = AFTER_CALL;
    switch (number) {
    case SOFT_RESET: gba_boot(gba); break;
    case REGISTER_RAM_RESET: reset_memory(gba, r[0]); break;
    case HALT: gba->state.halted = gba->stopped = true; break;
    case INTR_WAIT: wait_for_interrupts(gba, r[0], r[1]); break;
    case VBLANK_INTR_WAIT: wait_for_interrupts(gba, true, INTERRUPT_VBLANK); break;
    case DIV: gba_divide(r, r[0], r[1]); break;
    case SQRT: r[0] = gba_square_root(r[0]); break;
    case ARCTAN2: r[0] = gba_arctan2(r[0], r[1]); break;
    case CPU_SET: copy(gba, r[0], r[1], r[2], false); break;
    case CPU_FAST_SET: copy(gba, r[0], r[1], r[2], true); break;
    case BG_AFFINE_SET: gba_set_background_matrices(gba, r[0], r[1], r[2]); break;
    case OBJ_AFFINE_SET: gba_set_object_matrices(gba, r[0], r[1], r[2], r[3]); break;
    case LZ77_TO_WRAM:
    case LZ77_TO_VRAM: decompress_lz77(gba, r[0], r[1]); break;
    default: gba_fail(gba, FAULT_BAD_INSTRUCTION);
    }
    if (gba->work_left <= 0) gba_fail(gba, FAULT_RUNAWAY);
}
