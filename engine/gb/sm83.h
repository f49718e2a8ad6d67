// The SM83's instructions, for the interpreter and for compiled code. An opcode is decoded by its
// bit fields. Both always pass a constant, so the C compiler keeps only that opcode's part.
#pragma once

#include "gb.h"

enum { FLAG_C = 0x10, FLAG_H = 0x20, FLAG_N = 0x40, FLAG_Z = 0x80 };
enum { AT_HL = F };                              // as an operand
enum { BC, DE, HL, SP, AF = SP };                // pairs; push and pop have AF for SP
enum { ADD, ADC, SUB, SBC, AND, XOR, OR, CP };   // arithmetic
enum { RLC, RRC, RL, RR, SLA, SRA, SWAP, SRL };  // shifts
enum { PREFIXED_SHIFT, PREFIXED_BIT, PREFIXED_RES, PREFIXED_SET };
enum { VECTOR_SIZE = 8 };

// The busiest registers while the CPU runs. Kept apart from the state, they stay in the host's own.
typedef struct {
    Gb *gb;
    s32 clock;  // when the instruction began
    u16 pc, hl;
    u8 a, f;
    u16 operand;  // the two bytes after the opcode
    bool has_jumped;
    bool is_disturbed;  // the instruction may have changed the memory map or the deadline
} Cpu;

// Memory. An access happens `delay` cycles into its instruction, which a read of DIV or LY shows.

INLINE bool is_known_work_ram(u16 address) {
    return __builtin_constant_p(address) && (u16)(address - WRAM_START) < WRAM_SIZE;
}

INLINE u8 load(Cpu *cpu, u16 address, s32 delay) {
    if (is_known_work_ram(address)) return cpu->gb->state.wram[address - WRAM_START];
    return gb_read(cpu->gb, address, cpu->clock + delay);
}

INLINE void store(Cpu *cpu, u16 address, u8 value, s32 delay) {
    if (is_known_work_ram(address))
        cpu->gb->state.wram[address - WRAM_START] = value;
    else
        cpu->is_disturbed |= !gb_write(cpu->gb, address, value, cpu->clock + delay);
}

INLINE u8 load_high(Cpu *cpu, u8 port, s32 delay) {
    if (LIKELY(port >= HRAM)) return cpu->gb->state.io[port];
    return cpu->gb->read_slowly(cpu->gb, IO_START + port, cpu->clock + delay);
}

INLINE void store_high(Cpu *cpu, u8 port, u8 value, s32 delay) {
    if (LIKELY(port >= HRAM && port != IE)) {
        cpu->gb->state.io[port] = value;
        return;
    }
    cpu->gb->write_slowly(cpu->gb, IO_START + port, value, cpu->clock + delay);
    cpu->is_disturbed = true;
}

INLINE u8 operand8(Cpu *cpu) {
    cpu->pc++;
    return cpu->operand;
}

INLINE u16 operand16(Cpu *cpu) {
    cpu->pc += 2;
    return cpu->operand;
}

INLINE void go_to(Cpu *cpu, u16 address) {
    cpu->pc = address;
    cpu->has_jumped = true;
}

INLINE void reschedule(Cpu *cpu) {
    gb_reschedule(cpu->gb);
    cpu->is_disturbed = true;
}

INLINE void push(Cpu *cpu, u16 value) {
    Gb *gb = cpu->gb;
    u16 sp = gb->state.sp -= 2;
    if (LIKELY((u16)(sp - WRAM_START) < WRAM_SIZE - 1)) {
        U16_AT(gb->state.wram + (sp - WRAM_START)) = value;
        return;
    }
    gb->write_slowly(gb, sp + 1, value >> 8, cpu->clock);
    gb->write_slowly(gb, sp, value, cpu->clock);
    cpu->is_disturbed = true;
}

// The games also copy from the ROM with this.
INLINE u16 pop(Cpu *cpu) {
    Gb *gb = cpu->gb;
    u16 sp = gb->state.sp;
    gb->state.sp = sp + 2;
    const u8 *page = gb->readable[sp / PAGE_SIZE];
    if (LIKELY(page && sp % PAGE_SIZE < PAGE_SIZE - 1)) return U16_AT(page + sp % PAGE_SIZE);
    return gb->read_slowly(gb, sp, cpu->clock) | gb->read_slowly(gb, sp + 1, cpu->clock) << 8;
}

// Registers

INLINE u8 get(Cpu *cpu, u32 operand) {
    switch (operand) {
    case H: return cpu->hl >> 8;
    case L: return cpu->hl;
    case AT_HL: return load(cpu, cpu->hl, 0);
    case A: return cpu->a;
    default: return cpu->gb->state.registers[operand];
    }
}

INLINE void set(Cpu *cpu, u32 operand, u8 value, s32 delay) {
    switch (operand) {
    case H: cpu->hl = value << 8 | (u8)cpu->hl; break;
    case L: cpu->hl = (cpu->hl & 0xFF00) | value; break;
    case AT_HL: store(cpu, cpu->hl, value, delay); break;
    case A: cpu->a = value; break;
    default: cpu->gb->state.registers[operand] = value;
    }
}

INLINE u16 get_pair(Cpu *cpu, u32 pair) {
    if (pair >= HL) return pair == HL ? cpu->hl : cpu->gb->state.sp;
    return get(cpu, 2 * pair) << 8 | get(cpu, 2 * pair + 1);
}

INLINE void set_pair(Cpu *cpu, u32 pair, u16 value) {
    if (pair >= HL) {
        *(pair == HL ? &cpu->hl : &cpu->gb->state.sp) = value;
        return;
    }
    set(cpu, 2 * pair, value >> 8, 0);
    set(cpu, 2 * pair + 1, value, 0);
}

// Flags and arithmetic

INLINE u8 zero_flag(u8 result) {
    return result ? 0 : FLAG_Z;
}

// Returns H and C for a sum or difference of two bytes.
INLINE u8 carry_flags(u32 x, u32 y, u32 result) {
    return ((x ^ y ^ result) & 0x10) << 1 | (result >> 4 & FLAG_C);
}

// The conditions are NZ, Z, NC and C.
INLINE bool holds(const Cpu *cpu, u32 condition) {
    return !!(cpu->f & (condition & 2 ? FLAG_C : FLAG_Z)) == (condition & 1);
}

INLINE void calculate(Cpu *cpu, u32 operation, u8 value) {
    u32 a = cpu->a, carry = (operation == ADC || operation == SBC) && cpu->f & FLAG_C, result;
    switch (operation) {
    case ADD:
    case ADC:
        result = a + value + carry;
        cpu->f = carry_flags(a, value, result);
        break;
    case AND: result = a & value, cpu->f = FLAG_H; break;
    case XOR: result = a ^ value, cpu->f = 0; break;
    case OR: result = a | value, cpu->f = 0; break;
    default: result = a - value - carry, cpu->f = FLAG_N | carry_flags(a, value, result);
    }
    cpu->f |= zero_flag(result);
    if (operation != CP) cpu->a = result;
}

INLINE u8 shift(Cpu *cpu, u32 operation, u8 value) {
    bool carry = cpu->f & FLAG_C,
         leftward = operation == RLC || operation == RL || operation == SLA;
    u8 result;
    switch (operation) {
    case RLC: result = value << 1 | value >> 7; break;
    case RRC: result = value >> 1 | value << 7; break;
    case RL: result = value << 1 | carry; break;
    case RR: result = value >> 1 | carry << 7; break;
    case SLA: result = value << 1; break;
    case SRA: result = (s8)value >> 1; break;
    case SWAP: result = value << 4 | value >> 4; break;
    default: result = value >> 1;
    }
    bool shifted_out = operation != SWAP && bit(value, leftward ? 7 : 0);
    cpu->f = zero_flag(result) | (shifted_out ? FLAG_C : 0);
    return result;
}

INLINE void count(Cpu *cpu, u32 operand, bool down) {
    u8 value = get(cpu, operand), result = down ? value - 1 : value + 1;
    u8 half_carry = carry_flags(value, 1, result) & FLAG_H;
    cpu->f = (cpu->f & FLAG_C) | zero_flag(result) | half_carry | (down ? FLAG_N : 0);
    set(cpu, operand, result, 4);
}

INLINE void add_to_hl(Cpu *cpu, u32 value) {
    u32 sum = cpu->hl + value;
    cpu->f = (cpu->f & FLAG_Z) | carry_flags(cpu->hl >> 8, value >> 8, sum >> 8);
    cpu->hl = sum;
}

INLINE u16 sp_plus_operand(Cpu *cpu) {
    u8 offset = operand8(cpu), low = cpu->gb->state.sp;
    cpu->f = carry_flags(low, offset, low + offset);
    return cpu->gb->state.sp + (s8)offset;
}

INLINE void decimal_adjust(Cpu *cpu) {
    bool added = !(cpu->f & FLAG_N), carry = cpu->f & FLAG_C || (added && cpu->a > 0x99);
    bool half_carry = cpu->f & FLAG_H || (added && (cpu->a & 0x0F) > 9);
    u8 correction = (carry ? 0x60 : 0) | (half_carry ? 0x06 : 0);
    cpu->a += added ? correction : -correction;
    cpu->f = zero_flag(cpu->a) | (cpu->f & FLAG_N) | (carry ? FLAG_C : 0);
}

// Instructions. Each function returns the cycles that the instruction took.

INLINE s32 jump_relative(Cpu *cpu, bool taken) {
    s8 offset = operand8(cpu);
    if (!taken) return 8;
    go_to(cpu, cpu->pc + offset);
    return 12;
}

INLINE s32 jump(Cpu *cpu, bool taken) {
    u16 target = operand16(cpu);
    if (!taken) return 12;
    go_to(cpu, target);
    return 16;
}

INLINE s32 call(Cpu *cpu, bool taken) {
    u16 target = operand16(cpu);
    if (!taken) return 12;
    push(cpu, cpu->pc);
    go_to(cpu, target);
    return 24;
}

// Moves A to or from [BC], [DE], [HL+] or [HL-].
INLINE s32 move_indirect(Cpu *cpu, u32 pair, bool to_a) {
    u16 address = get_pair(cpu, MIN(pair, HL));
    if (pair >= HL) cpu->hl += pair == HL ? 1 : -1;
    if (to_a)
        cpu->a = load(cpu, address, 0);
    else
        store(cpu, address, cpu->a, 0);
    return 8;
}

INLINE s32 store_sp(Cpu *cpu) {
    u16 address = operand16(cpu);
    store(cpu, address, cpu->gb->state.sp, 0);
    store(cpu, address + 1, cpu->gb->state.sp >> 8, 0);
    return 20;
}

// Only its use on the Color, to switch speed, is emulated.
INLINE s32 stop(Cpu *cpu) {
    Gb *gb = cpu->gb;
    GbState *state = &gb->state;
    go_to(cpu, cpu->pc + 1);
    if (!gb->is_color) return 4;
    state->divider = -cpu->clock;
    if (state->io[KEY1] & KEY1_SWITCH) {
        s32 lcd_cycles = MAX(cpu->clock - state->frame_start, 0) >> gb_speed(gb);
        state->io[KEY1] ^= KEY1_SWITCH | KEY1_DOUBLE_SPEED;
        state->frame_start = cpu->clock - (lcd_cycles << gb_speed(gb));
        reschedule(cpu);
    }
    return 4;
}

// The program counter stays on the instruction until an interrupt is due.
INLINE s32 halt(Cpu *cpu) {
    cpu->pc--;
    cpu->gb->state.halted = true;
    reschedule(cpu);
    return 4;
}

// Unlike on the hardware, and as in PyBoy, this acts at once.
INLINE void enable_interrupts(Cpu *cpu) {
    cpu->gb->state.interrupts_enabled = true;
    reschedule(cpu);
}

INLINE s32 execute_prefixed(Cpu *cpu, u8 opcode) {
    u32 operand = bits(opcode, 0, 3), selector = bits(opcode, 3, 3), mask = 1 << selector;
    u8 value = operand == AT_HL ? load(cpu, cpu->hl, 4) : get(cpu, operand);
    switch (opcode >> 6) {
    case PREFIXED_SHIFT: value = shift(cpu, selector, value); break;
    case PREFIXED_BIT:
        cpu->f = (cpu->f & FLAG_C) | FLAG_H | zero_flag(value & mask);
        return operand == AT_HL ? 12 : 8;
    case PREFIXED_RES: value &= ~mask; break;
    case PREFIXED_SET: value |= mask; break;
    }
    set(cpu, operand, value, 8);
    return operand == AT_HL ? 16 : 8;
}

// clang-format off
#define EVERY_PAIR(first) first: case first + 0x10: case first + 0x20: case first + 0x30
#define EVERY_CONDITION(first) first: case first + 0x08: case first + 0x10: case first + 0x18
#define EVERY_OPERAND(first) EVERY_CONDITION(first): case EVERY_CONDITION(first + 0x20)
// clang-format on

INLINE s32 execute(Cpu *cpu, u8 opcode, u8 second_opcode) {
    u32 source = bits(opcode, 0, 3), target = bits(opcode, 3, 3);
    u32 pair = bits(opcode, 4, 2), condition = bits(opcode, 3, 2);
    switch (opcode) {
    case 0x00: return 4;
    case 0x10: return stop(cpu);
    case 0x76: return halt(cpu);
    case 0xF3: return cpu->gb->state.interrupts_enabled = false, 4;
    case 0xFB: return enable_interrupts(cpu), 4;
    case 0xCB: return cpu->pc++, execute_prefixed(cpu, second_opcode);

    // Loads of bytes
    case 0x40 ... 0x75:
    case 0x77 ... 0x7F:
        set(cpu, target, get(cpu, source), 0);
        return source == AT_HL || target == AT_HL ? 8 : 4;
    case EVERY_OPERAND(0x06): return set(cpu, target, operand8(cpu), 4), target == AT_HL ? 12 : 8;
    case EVERY_PAIR(0x02): return move_indirect(cpu, pair, false);
    case EVERY_PAIR(0x0A): return move_indirect(cpu, pair, true);
    case 0xE0: return store_high(cpu, operand8(cpu), cpu->a, 4), 12;
    case 0xF0: return cpu->a = load_high(cpu, operand8(cpu), 4), 12;
    case 0xE2: return store_high(cpu, get(cpu, C), cpu->a, 0), 8;
    case 0xF2: return cpu->a = load_high(cpu, get(cpu, C), 0), 8;
    case 0xEA: return store(cpu, operand16(cpu), cpu->a, 8), 16;
    case 0xFA: return cpu->a = load(cpu, operand16(cpu), 8), 16;

    // Loads of pairs
    case EVERY_PAIR(0x01): return set_pair(cpu, pair, operand16(cpu)), 12;
    case 0x08: return store_sp(cpu);
    case 0xF8: return cpu->hl = sp_plus_operand(cpu), 12;
    case 0xF9: return cpu->gb->state.sp = cpu->hl, 8;
    case EVERY_PAIR(0xC5):
        return push(cpu, pair == AF ? cpu->a << 8 | cpu->f : get_pair(cpu, pair)), 16;
    case EVERY_PAIR(0xC1): {
        u16 value = pop(cpu);
        if (pair == AF)
            cpu->a = value >> 8, cpu->f = value & 0xF0;
        else
            set_pair(cpu, pair, value);
        return 12;
    }

    // Arithmetic
    case 0x80 ... 0xBF: return calculate(cpu, target, get(cpu, source)), source == AT_HL ? 8 : 4;
    case EVERY_OPERAND(0xC6): return calculate(cpu, target, operand8(cpu)), 8;
    case EVERY_OPERAND(0x04): return count(cpu, target, false), target == AT_HL ? 12 : 4;
    case EVERY_OPERAND(0x05): return count(cpu, target, true), target == AT_HL ? 12 : 4;
    case EVERY_PAIR(0x03): return set_pair(cpu, pair, get_pair(cpu, pair) + 1), 8;
    case EVERY_PAIR(0x0B): return set_pair(cpu, pair, get_pair(cpu, pair) - 1), 8;
    case EVERY_PAIR(0x09): return add_to_hl(cpu, get_pair(cpu, pair)), 8;
    case 0xE8: return cpu->gb->state.sp = sp_plus_operand(cpu), 16;
    case EVERY_CONDITION(0x07): return cpu->a = shift(cpu, target, cpu->a), cpu->f &= FLAG_C, 4;
    case 0x27: return decimal_adjust(cpu), 4;
    case 0x2F: return cpu->a = ~cpu->a, cpu->f |= FLAG_N | FLAG_H, 4;
    case 0x37: return cpu->f = (cpu->f & FLAG_Z) | FLAG_C, 4;
    case 0x3F: return cpu->f = (cpu->f & (FLAG_Z | FLAG_C)) ^ FLAG_C, 4;

    // Jumps, calls and returns
    case 0x18: return jump_relative(cpu, true);
    case EVERY_CONDITION(0x20): return jump_relative(cpu, holds(cpu, condition));
    case 0xC3: return jump(cpu, true);
    case EVERY_CONDITION(0xC2): return jump(cpu, holds(cpu, condition));
    case 0xE9: return go_to(cpu, cpu->hl), 4;
    case 0xCD: return call(cpu, true);
    case EVERY_CONDITION(0xC4): return call(cpu, holds(cpu, condition));
    case EVERY_OPERAND(0xC7): return push(cpu, cpu->pc), go_to(cpu, target * VECTOR_SIZE), 16;
    case 0xC9: return go_to(cpu, pop(cpu)), 16;
    case 0xD9: return go_to(cpu, pop(cpu)), enable_interrupts(cpu), 16;
    case EVERY_CONDITION(0xC0): return holds(cpu, condition) ? go_to(cpu, pop(cpu)), 20 : 8;

    default:
        cpu->gb->machine.fault = FAULT_BAD_INSTRUCTION;
        reschedule(cpu);
        return 4;
    }
}

INLINE void step(Cpu *cpu, u8 opcode, u16 operand) {
    cpu->pc++, cpu->operand = operand;
    cpu->has_jumped = cpu->is_disturbed = false;
    s32 cycles = execute(cpu, opcode, operand);
    cpu->clock += cycles;
}
