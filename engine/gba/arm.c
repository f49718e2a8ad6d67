// The interpreter of ARM code. The games use it only to start and to dispatch interrupts.
#include "bus.h"

enum { AND, EOR, SUB, RSB, ADD, ADC, SBC, RSC, TST, TEQ, CMP, CMN, ORR, MOV, BIC, MVN };

// Bits that several formats share.
enum {
    SETS_FLAGS = 20,
    LOADS = 20,
    WRITES_BACK = 21,
    ADDS = 23,
    INDEXES_FIRST = 24,
    IMMEDIATE = 25
};

INLINE u32 *field(Gba *gba, u32 instruction, u32 first_bit) {
    return &gba->state.r[bits(instruction, first_bit, 4)];
}

// Returns the address after an instruction that wrote to a register.
INLINE u32 after_writing(Gba *gba, const u32 *target, u32 next) {
    return target == &gba->state.r[PC] ? *target & ~3 : next;
}

INLINE u32 shifted_register(Gba *gba, u32 instruction, Flags *flags) {
    u32 kind = bits(instruction, 5, 2), amount = bits(instruction, 7, 5);
    u32 value = *field(gba, instruction, 0);
    if (bit(instruction, 4)) return shift(flags, kind, value, (u8)*field(gba, instruction, 8));
    if (amount || kind == LSL) return shift(flags, kind, value, amount);
    if (kind != ROR) return shift(flags, kind, value, 32);
    u32 extended = value >> 1 | (u32)flags->c << 31;  // RRX
    flags->c = value & 1;
    return extended;
}

INLINE u32 second_operand(Gba *gba, u32 instruction, Flags *flags) {
    if (!bit(instruction, IMMEDIATE)) return shifted_register(gba, instruction, flags);
    return shift(flags, ROR, (u8)instruction, 2 * bits(instruction, 8, 4));
}

// MRS and MSR
static void transfer_status(Gba *gba, u32 instruction, u32 value) {
    enum { WRITES = 21, USES_SPSR = 22, CONTROL_FIELD = 16, FLAGS_FIELD = 19 };
    GbaState *state = &gba->state;
    u32 status = bit(instruction, USES_SPSR) ? state->spsr : gba_cpsr(gba);
    if (!bit(instruction, WRITES)) {
        *field(gba, instruction, 12) = status;
        return;
    }
    u32 mask =
        (bit(instruction, FLAGS_FIELD) ? 0xF0000000 : 0) | bit(instruction, CONTROL_FIELD) * 0xFF;
    status = (status & ~mask) | (value & mask);
    if (bit(instruction, USES_SPSR)) {
        state->spsr = status;
    } else {
        state->flags = unpack_flags(status);
        gba_set_control(gba, status);
    }
}

INLINE u32 process_data(Gba *gba, u32 instruction, u32 next) {
    u32 carry = gba->state.flags.c;
    Flags unused = {.c = carry},
          *flags = bit(instruction, SETS_FLAGS) ? &gba->state.flags : &unused;
    u32 x = *field(gba, instruction, 16), y = second_operand(gba, instruction, flags);
    u32 operation = bits(instruction, 21, 4), *target = field(gba, instruction, 12), result;
    bool only_tests = operation >= TST && operation <= CMN;
    if (only_tests && !bit(instruction, SETS_FLAGS))
        return transfer_status(gba, instruction, y), next;
    switch (operation) {
    case AND:
    case TST: result = logical(flags, x & y); break;
    case EOR:
    case TEQ: result = logical(flags, x ^ y); break;
    case SUB:
    case CMP: result = subtract(flags, x, y); break;
    case RSB: result = subtract(flags, y, x); break;
    case ADD:
    case CMN: result = add(flags, x, y, 0); break;
    case ADC: result = add(flags, x, y, carry); break;
    case SBC: result = add(flags, x, ~y, carry); break;
    case RSC: result = add(flags, y, ~x, carry); break;
    case ORR: result = logical(flags, x | y); break;
    case MOV: result = logical(flags, y); break;
    case BIC: result = logical(flags, x & ~y); break;
    default: result = logical(flags, ~y);
    }
    if (only_tests) return next;
    *target = result;
    return after_writing(gba, target, next);
}

static void multiply(Gba *gba, u32 instruction) {
    enum { ACCUMULATES = 21, IS_SIGNED = 22, IS_LONG = 23 };
    u32 x = *field(gba, instruction, 0), y = *field(gba, instruction, 8);
    u32 *low = field(gba, instruction, 12), *high = field(gba, instruction, 16);
    u64 product;
    if (bit(instruction, IS_LONG)) {
        product = bit(instruction, IS_SIGNED) ? (u64)((s64)(s32)x * (s32)y) : (u64)x * y;
        if (bit(instruction, ACCUMULATES)) product += (u64)*high << 32 | *low;
        *low = product;
    } else {
        product = (u64)(x * y + (bit(instruction, ACCUMULATES) ? *low : 0)) << 32;
    }
    *high = product >> 32;
    if (bit(instruction, SETS_FLAGS))
        gba->state.flags.n = product >> 63, gba->state.flags.z = !product;
}

typedef enum { WORD, HALFWORD, SIGNED_BYTE, SIGNED_HALFWORD, BYTE } Width;

static u32 load(const Gba *gba, Width width, u32 address) {
    switch (width) {
    case WORD: return load32(gba, address);
    case HALFWORD: return load16(gba, address);
    case SIGNED_BYTE: return load8_signed(gba, address);
    case SIGNED_HALFWORD: return load16_signed(gba, address);
    default: return load8(gba, address);
    }
}

static void store(Gba *gba, Width width, u32 address, u32 value) {
    if (width == WORD)
        store32(gba, address, value);
    else if (width == BYTE)
        store8(gba, address, value);
    else
        store16(gba, address, value);
}

INLINE Width word_or_byte(u32 instruction) {
    return bit(instruction, 22) ? BYTE : WORD;
}

static u32 transfer(Gba *gba, u32 instruction, Width width, u32 offset, u32 next) {
    u32 *base = field(gba, instruction, 16), *data = field(gba, instruction, 12), value = *data;
    u32 indexed = bit(instruction, ADDS) ? *base + offset : *base - offset;
    u32 address = bit(instruction, INDEXES_FIRST) ? indexed : *base;
    if (!bit(instruction, INDEXES_FIRST) || bit(instruction, WRITES_BACK)) *base = indexed;
    if (!bit(instruction, LOADS)) return store(gba, width, address, value), next;
    *data = load(gba, width, address);
    return after_writing(gba, data, next);
}

static void swap(Gba *gba, u32 instruction) {
    u32 address = *field(gba, instruction, 16), old = load(gba, word_or_byte(instruction), address);
    store(gba, word_or_byte(instruction), address, *field(gba, instruction, 0));
    *field(gba, instruction, 12) = old;
}

static u32 transfer_several(Gba *gba, u32 instruction, u32 next) {
    u32 *r = gba->state.r, *base = field(gba, instruction, 16), list = (u16)instruction;
    u32 size = 4 * __builtin_popcount(list),
        end = bit(instruction, ADDS) ? *base + size : *base - size;
    u32 address = bit(instruction, ADDS) ? *base : end;
    if (bit(instruction, INDEXES_FIRST) == bit(instruction, ADDS)) address += 4;
    bool loads = bit(instruction, LOADS), writes_back = bit(instruction, WRITES_BACK);
    if (loads && writes_back) *base = end;  // unless it is loaded itself
    for (; list; list &= list - 1, address += 4) {
        if (loads)
            r[__builtin_ctz(list)] = load32_aligned(gba, address);
        else
            store32(gba, address, r[__builtin_ctz(list)]);
    }
    if (!loads && writes_back) *base = end;
    return loads && bit(instruction, PC) ? r[PC] & ~3 : next;
}

// The encodings that data processing leaves free, with bits 7 and 4 both set.
static u32 execute_extension(Gba *gba, u32 instruction, u32 next) {
    enum { SWAPS = 24, OFFSET_IS_IMMEDIATE = 22 };
    Width width = bits(instruction, 5, 2);
    if (width == WORD) {
        (bit(instruction, SWAPS) ? swap : multiply)(gba, instruction);
        return next;
    }
    u32 offset = bit(instruction, OFFSET_IS_IMMEDIATE)
                     ? bits(instruction, 8, 4) << 4 | bits(instruction, 0, 4)
                     : *field(gba, instruction, 0);
    return transfer(gba, instruction, width, offset, next);
}

// Returns the address of the next instruction.
INLINE u32 step(Gba *gba, u32 address) {
    enum { BX = 0x012FFF10, BX_MASK = 0x0FFFFFF0, EXTENSION = 0x90, LINKS = 24, IS_SWI = 24 };
    u32 instruction = load32_aligned(gba, address), *r = gba->state.r, next = address + 4;
    if (instruction >> 28 != ALWAYS && !holds(&gba->state.flags, instruction >> 28)) return next;
    r[PC] = address + 8;
    switch (bits(instruction, 25, 3)) {
    case 0:
        if ((instruction & BX_MASK) == BX) return *field(gba, instruction, 0);
        if ((instruction & EXTENSION) == EXTENSION)
            return execute_extension(gba, instruction, next);
        return process_data(gba, instruction, next);
    case 1: return process_data(gba, instruction, next);
    case 2:
        return transfer(gba, instruction, word_or_byte(instruction), bits(instruction, 0, 12),
                        next);
    case 3:
        if (bit(instruction, 4)) break;
        return transfer(gba, instruction, word_or_byte(instruction),
                        shifted_register(gba, instruction, &(Flags){.c = gba->state.flags.c}),
                        next);
    case 4: return transfer_several(gba, instruction, next);
    case 5:
        if (bit(instruction, LINKS)) r[LR] = next;
        return gba_branch(gba, address, r[PC] + 4 * sign_extend(instruction, 24));
    case 7:
        if (!bit(instruction, IS_SWI)) break;
        r[PC] = next;
        gba_call_bios(gba, bits(instruction, 16, 8));
        return gba->stopped ? 0 : next;
    }
    return gba_fail(gba, FAULT_BAD_INSTRUCTION);
}

u32 gba_run_arm(Gba *gba, u32 address) {
    for (u32 next;; address = next)
        if ((next = step(gba, address)) != address + 4 || --gba->work_left <= 0) return next;
}
