// The interpreter of Thumb code, by the formats in the ARM7TDMI's data sheet. The recompiler must
// give the same results.
#include "bus.h"

enum { AND, EOR, LSL_BY, LSR_BY, ASR_BY, ADC, SBC, ROR_BY, TST, NEG, CMP, CMN, ORR, MUL, BIC, MVN };
enum { STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH };
enum { HIGH_ADD, HIGH_CMP, HIGH_MOV, HIGH_BX };

INLINE u32 fetch(const Gba *gba, u32 address) {
    const Rom *rom = &gba->program->rom;
    u32 offset = (address & ~THUMB) - ROM_START;
    if (offset < rom->unseen_size && gba->machine.unseen) return U16_AT(rom->unseen_data + offset);
    return U16_AT(locate(gba, address & ~THUMB));
}

INLINE void calculate(Flags *flags, u32 operation, u32 *target, u32 y) {
    u32 x = *target;
    switch (operation) {
    case AND: *target = logical(flags, x & y); break;
    case EOR: *target = logical(flags, x ^ y); break;
    case LSL_BY: *target = shift(flags, LSL, x, (u8)y); break;
    case LSR_BY: *target = shift(flags, LSR, x, (u8)y); break;
    case ASR_BY: *target = shift(flags, ASR, x, (u8)y); break;
    case ADC: *target = add(flags, x, y, flags->c); break;
    case SBC: *target = add(flags, x, ~y, flags->c); break;
    case ROR_BY: *target = shift(flags, ROR, x, (u8)y); break;
    case TST: logical(flags, x & y); break;
    case NEG: *target = subtract(flags, 0, y); break;
    case CMP: subtract(flags, x, y); break;
    case CMN: add(flags, x, y, 0); break;
    case ORR: *target = logical(flags, x | y); break;
    case MUL: *target = logical(flags, x * y); break;
    case BIC: *target = logical(flags, x & ~y); break;
    case MVN: *target = logical(flags, ~y); break;
    }
}

INLINE void transfer(Gba *gba, u32 operation, u32 *data, u32 address) {
    switch (operation) {
    case STR: store32(gba, address, *data); break;
    case STRH: store16(gba, address, *data); break;
    case STRB: store8(gba, address, *data); break;
    case LDRSB: *data = load8_signed(gba, address); break;
    case LDR: *data = load32(gba, address); break;
    case LDRH: *data = load16(gba, address); break;
    case LDRB: *data = load8(gba, address); break;
    case LDRSH: *data = load16_signed(gba, address); break;
    }
}

INLINE u32 use_high_registers(Gba *gba, u32 instruction, u32 next) {
    u32 *r = gba->state.r, target = bits(instruction, 0, 3) | bit(instruction, 7) << 3;
    u32 value = r[bits(instruction, 3, 4)];
    switch (bits(instruction, 8, 2)) {
    case HIGH_ADD: r[target] += value; break;
    case HIGH_CMP: return subtract(&gba->state.flags, r[target], value), next;
    case HIGH_MOV: r[target] = value; break;
    case HIGH_BX: return value;
    }
    return target == PC ? r[PC] | THUMB : next;
}

INLINE void push(Gba *gba, u32 list) {
    u32 *r = gba->state.r;
    r[SP] -= 4 * __builtin_popcount(list);
    for (AnyU32 *word = stack(gba, r[SP]); list; list &= list - 1) *word++ = r[__builtin_ctz(list)];
}

INLINE void pop(Gba *gba, u32 list) {
    u32 *r = gba->state.r;
    for (AnyU32 *word = stack(gba, r[SP]); list; list &= list - 1, r[SP] += 4)
        r[__builtin_ctz(list)] = *word++;
}

INLINE u32 use_stack(Gba *gba, u32 instruction, u32 next) {
    enum { ADJUST = 0x0, PUSH = 0x4, PUSH_WITH_LR = 0x5, POP = 0xC, POP_WITH_PC = 0xD };
    u32 *r = gba->state.r, list = bits(instruction, 0, 8), offset = 4 * bits(instruction, 0, 7);
    switch (bits(instruction, 8, 4)) {
    case ADJUST: r[SP] += bit(instruction, 7) ? -offset : offset; return next;
    case PUSH: return push(gba, list), next;
    case PUSH_WITH_LR: return push(gba, list | 1 << LR), next;
    case POP: return pop(gba, list), next;
    case POP_WITH_PC: return pop(gba, list | 1 << PC), r[PC] | THUMB;
    default: return gba_fail(gba, FAULT_BAD_INSTRUCTION);
    }
}

INLINE void transfer_several(Gba *gba, bool loads, u32 *base, u32 list) {
    u32 *r = gba->state.r, address = *base, end = address + 4 * __builtin_popcount(list);
    if (loads) *base = end;  // unless it is loaded itself
    for (; list; list &= list - 1, address += 4) {
        if (loads)
            r[__builtin_ctz(list)] = load32_aligned(gba, address);
        else
            store32(gba, address, r[__builtin_ctz(list)]);
    }
    if (!loads) *base = end;
}

INLINE u32 branch_if(Gba *gba, u32 instruction, u32 address) {
    enum { UNDEFINED = 14, SWI = 15 };
    u32 condition = bits(instruction, 8, 4), next = address + 2;
    if (condition == UNDEFINED) return gba_fail(gba, FAULT_BAD_INSTRUCTION);
    if (condition == SWI) {
        gba->state.r[PC] = next;
        gba_call_bios(gba, (u8)instruction);
        return gba->stopped ? 0 : next;
    }
    if (!holds(&gba->state.flags, condition)) return next;
    return gba_branch(gba, address, address + 4 + 2 * sign_extend(instruction, 8));
}

// Returns the address of the next instruction.
INLINE u32 step(Gba *gba, u32 address) {
    u32 instruction = fetch(gba, address), *r = gba->state.r, next = address + 2;
    Flags *flags = &gba->state.flags;
    r[PC] = (address & ~THUMB) + 4;
    // Most formats have a target and a source in the low bits, or one register above a byte.
    u32 *target = &r[bits(instruction, 0, 3)], source = r[bits(instruction, 3, 3)];
    u32 *upper = &r[bits(instruction, 8, 3)], byte = (u8)instruction;
    u32 third = bits(instruction, 6, 3), small = bits(instruction, 6, 5);
    bool loads = bit(instruction, 11);

    switch (instruction >> 11) {
    case 0x00: *target = shift(flags, LSL, source, small); break;
    case 0x01: *target = shift(flags, LSR, source, small ? small : 32); break;
    case 0x02: *target = shift(flags, ASR, source, small ? small : 32); break;
    case 0x03: {
        u32 y = bit(instruction, 10) ? third : r[third];
        *target = bit(instruction, 9) ? subtract(flags, source, y) : add(flags, source, y, 0);
        break;
    }
    case 0x04: *upper = logical(flags, byte); break;
    case 0x05: subtract(flags, *upper, byte); break;
    case 0x06: *upper = add(flags, *upper, byte, 0); break;
    case 0x07: *upper = subtract(flags, *upper, byte); break;
    case 0x08:
        if (bit(instruction, 10)) return use_high_registers(gba, instruction, next);
        calculate(flags, bits(instruction, 6, 4), target, source);
        break;
    case 0x09: *upper = load32_aligned(gba, r[PC] + 4 * byte); break;
    case 0x0A ... 0x0B: transfer(gba, bits(instruction, 9, 3), target, source + r[third]); break;
    case 0x0C ... 0x0D: transfer(gba, loads ? LDR : STR, target, source + 4 * small); break;
    case 0x0E ... 0x0F: transfer(gba, loads ? LDRB : STRB, target, source + small); break;
    case 0x10 ... 0x11: transfer(gba, loads ? LDRH : STRH, target, source + 2 * small); break;
    case 0x12: stack(gba, r[SP])[byte] = *upper; break;
    case 0x13: *upper = stack(gba, r[SP])[byte]; break;
    case 0x14: *upper = (r[PC] & ~3) + 4 * byte; break;
    case 0x15: *upper = r[SP] + 4 * byte; break;
    case 0x16 ... 0x17: return use_stack(gba, instruction, next);
    case 0x18 ... 0x19: transfer_several(gba, loads, upper, byte); break;
    case 0x1A ... 0x1B: return branch_if(gba, instruction, address);
    case 0x1C: return gba_branch(gba, address, address + 4 + 2 * sign_extend(instruction, 11));
    case 0x1E: r[LR] = r[PC] + sign_extend(instruction, 11) * 0x1000; break;  // BL's first half
    case 0x1F: {
        u32 function = r[LR] + 2 * bits(instruction, 0, 11);
        r[LR] = next;
        return function | THUMB;
    }
    default: return gba_fail(gba, FAULT_BAD_INSTRUCTION);
    }
    return next;
}

u32 gba_run_thumb(Gba *gba, u32 address) {
    for (u32 next;; address = next)
        if ((next = step(gba, address)) != address + 2 || --gba->work_left <= 0) return next;
}
