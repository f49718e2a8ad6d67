// The SM83. An opcode is decoded by its bit fields, and the compiler does that once for each of
// the 256, so that the loop is a single jump table.
#include "gb.h"

enum { FLAG_C = 0x10, FLAG_H = 0x20, FLAG_N = 0x40, FLAG_Z = 0x80 };
enum { AT_HL = F };                              // as an operand
enum { BC, DE, HL, SP, AF = SP };                // pairs; push and pop have AF for SP
enum { ADD, ADC, SUB, SBC, AND, XOR, OR, CP };   // arithmetic
enum { RLC, RRC, RL, RR, SLA, SRA, SWAP, SRL };  // shifts
enum { PREFIXED_SHIFT, PREFIXED_BIT, PREFIXED_RES, PREFIXED_SET };
enum { FIRST_VECTOR = 0x40, VECTOR_SIZE = 8, DISPATCH_CYCLES = 20 };

// The registers while the CPU runs. Kept apart from the state, they can live in the host's own.
typedef struct {
    Gb *gb;
    const u8 *operands;  // the bytes after the opcode
    s32 clock;           // when the instruction began
    u16 pc, sp, hl;
    u8 a, f;
} Cpu;

// Memory. An access happens `delay` cycles into its instruction, which a read of DIV or LY shows.

INLINE u8 load(Cpu *cpu, u16 address, s32 delay) {
    return gb_read(cpu->gb, address, cpu->clock + delay);
}

INLINE void store(Cpu *cpu, u16 address, u8 value, s32 delay) {
    gb_write(cpu->gb, address, value, cpu->clock + delay);
}

INLINE u8 load_high(Cpu *cpu, u8 port, s32 delay) {
    return LIKELY(port >= HRAM) ? cpu->gb->state.io[port]
                                : gb_read_io(cpu->gb, port, cpu->clock + delay);
}

INLINE void store_high(Cpu *cpu, u8 port, u8 value, s32 delay) {
    if (LIKELY(port >= HRAM && port != IE))
        cpu->gb->state.io[port] = value;
    else
        gb_write_io(cpu->gb, port, value, cpu->clock + delay);
}

INLINE u8 operand8(Cpu *cpu) {
    cpu->pc++;
    return *cpu->operands;
}

INLINE u16 operand16(Cpu *cpu) {
    cpu->pc += 2;
    return U16_AT(cpu->operands);
}

INLINE void push(Cpu *cpu, u16 value) {
    store(cpu, --cpu->sp, value >> 8, 0);
    store(cpu, --cpu->sp, value, 0);
}

INLINE u16 pop(Cpu *cpu) {
    u8 low = load(cpu, cpu->sp++, 0);
    return load(cpu, cpu->sp++, 0) << 8 | low;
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
    if (pair >= HL) return pair == HL ? cpu->hl : cpu->sp;
    return get(cpu, 2 * pair) << 8 | get(cpu, 2 * pair + 1);
}

INLINE void set_pair(Cpu *cpu, u32 pair, u16 value) {
    if (pair >= HL) {
        *(pair == HL ? &cpu->hl : &cpu->sp) = value;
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
    u8 offset = operand8(cpu), low = cpu->sp;
    cpu->f = carry_flags(low, offset, low + offset);
    return cpu->sp + (s8)offset;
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
    cpu->pc += offset;
    return 12;
}

INLINE s32 jump(Cpu *cpu, bool taken) {
    u16 target = operand16(cpu);
    if (!taken) return 12;
    cpu->pc = target;
    return 16;
}

INLINE s32 call(Cpu *cpu, bool taken) {
    u16 target = operand16(cpu);
    if (!taken) return 12;
    push(cpu, cpu->pc);
    cpu->pc = target;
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
    store(cpu, address, cpu->sp, 0);
    store(cpu, address + 1, cpu->sp >> 8, 0);
    return 20;
}

// Only its use on the Color, to switch speed, is emulated.
INLINE s32 stop(Cpu *cpu) {
    Gb *gb = cpu->gb;
    GbState *state = &gb->state;
    cpu->pc++;
    if (!gb->is_color) return 4;
    state->divider = -cpu->clock;
    if (state->io[KEY1] & KEY1_SWITCH) {
        s32 lcd_cycles = MAX(cpu->clock - state->frame_start, 0) >> gb_speed(gb);
        state->io[KEY1] ^= KEY1_SWITCH | KEY1_DOUBLE_SPEED;
        state->frame_start = cpu->clock - (lcd_cycles << gb_speed(gb));
        gb_reschedule(gb);
    }
    return 4;
}

// The program counter stays on the instruction until an interrupt is due.
INLINE s32 halt(Cpu *cpu) {
    cpu->pc--;
    cpu->gb->state.halted = true;
    gb_reschedule(cpu->gb);
    return 4;
}

// Unlike on the hardware, and as in PyBoy, this acts at once.
INLINE void enable_interrupts(Cpu *cpu) {
    cpu->gb->state.interrupts_enabled = true;
    gb_reschedule(cpu->gb);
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

INLINE s32 execute(Cpu *cpu, u8 opcode) {
    u32 source = bits(opcode, 0, 3), target = bits(opcode, 3, 3);
    u32 pair = bits(opcode, 4, 2), condition = bits(opcode, 3, 2);
    switch (opcode) {
    case 0x00: return 4;
    case 0x10: return stop(cpu);
    case 0x76: return halt(cpu);
    case 0xF3: return cpu->gb->state.interrupts_enabled = false, 4;
    case 0xFB: return enable_interrupts(cpu), 4;
    case 0xCB: return execute_prefixed(cpu, operand8(cpu));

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
    case 0xF9: return cpu->sp = cpu->hl, 8;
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
    case 0xE8: return cpu->sp = sp_plus_operand(cpu), 16;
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
    case 0xE9: return cpu->pc = cpu->hl, 4;
    case 0xCD: return call(cpu, true);
    case EVERY_CONDITION(0xC4): return call(cpu, holds(cpu, condition));
    case EVERY_OPERAND(0xC7): return push(cpu, cpu->pc), cpu->pc = target * VECTOR_SIZE, 16;
    case 0xC9: return cpu->pc = pop(cpu), 16;
    case 0xD9: return cpu->pc = pop(cpu), enable_interrupts(cpu), 16;
    case EVERY_CONDITION(0xC0): return holds(cpu, condition) ? cpu->pc = pop(cpu), 20 : 8;

    default:
        cpu->gb->machine.fault = FAULT_BAD_INSTRUCTION;
        gb_reschedule(cpu->gb);
        return 4;
    }
}

static __attribute__((noinline)) const u8 *fetch_slowly(Gb *gb, u16 pc, s32 now, u8 bytes[3]) {
    for (u32 i = 0; i < 3; i++) bytes[i] = gb_read(gb, pc + i, now);
    return bytes;
}

// clang-format off
#define CASE(opcode) case opcode: cycles = execute(cpu, opcode); break;
#define CASES_4(n) CASE(n) CASE(n + 1) CASE(n + 2) CASE(n + 3)
#define CASES_16(n) CASES_4(n) CASES_4(n + 4) CASES_4(n + 8) CASES_4(n + 12)
#define CASES_64(n) CASES_16(n) CASES_16(n + 16) CASES_16(n + 32) CASES_16(n + 48)
// clang-format on

INLINE void step(Cpu *cpu) {
    u8 bytes[3];
    const u8 *page = cpu->gb->readable[cpu->pc / PAGE_SIZE], *instruction;
    u32 offset = cpu->pc % PAGE_SIZE;
    if (LIKELY(page && offset <= PAGE_SIZE - sizeof bytes))
        instruction = page + offset;
    else
        instruction = fetch_slowly(cpu->gb, cpu->pc, cpu->clock, bytes);
    cpu->operands = instruction + 1;
    cpu->pc++;
    s32 cycles = 0;
    switch (*instruction) { CASES_64(0) CASES_64(64) CASES_64(128) CASES_64(192) }
    cpu->clock += cycles;
}

// Wakes the CPU if an interrupt is due, and enters its handler if interrupts are enabled.
INLINE void take_interrupt(Cpu *cpu) {
    GbState *state = &cpu->gb->state;
    u32 due = state->io[IF] & state->io[IE] & INTERRUPT_ALL;
    if (!due) return;
    if (state->halted) state->halted = false, cpu->pc++;
    if (!state->interrupts_enabled) return;
    u32 number = __builtin_ctz(due);
    state->io[IF] &= ~(1 << number);
    state->interrupts_enabled = false;
    push(cpu, cpu->pc);
    cpu->pc = FIRST_VECTOR + number * VECTOR_SIZE;
    cpu->clock += DISPATCH_CYCLES;
}

// Runs until the deadline, or until an instruction calls `gb_reschedule`.
void gb_run_cpu(Gb *gb, s32 deadline) {
    GbState *state = &gb->state;
    u8 *registers = state->registers;
    Cpu cpu = {.gb = gb, .clock = state->clock, .pc = state->pc, .sp = state->sp};
    cpu.a = registers[A], cpu.f = registers[F], cpu.hl = registers[H] << 8 | registers[L];

    gb->deadline = deadline;
    take_interrupt(&cpu);
    if (state->halted) cpu.clock = MAX(cpu.clock, deadline);
    while (cpu.clock < gb->deadline) step(&cpu);

    state->clock = cpu.clock, state->pc = cpu.pc, state->sp = cpu.sp;
    registers[A] = cpu.a, registers[F] = cpu.f, registers[H] = cpu.hl >> 8, registers[L] = cpu.hl;
}
