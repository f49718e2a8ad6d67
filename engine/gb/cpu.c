// The interpreter, and the CPU's interrupts.
#include <stdlib.h>

#include "handler.h"

enum { LONGEST_INSTRUCTION = 3, FIRST_VECTOR = 0x40, DISPATCH_CYCLES = 20 };

static const Handler OPCODES[256];

// `code` is where address 0 would lie, if all memory were like the program counter's page.
#define BYTE_AT(address) (*(const u8 *)(code + (address)))

#define DEFINE_OPCODE(opcode)                                                                      \
    HANDLER(run_##opcode) {                                                                        \
        BEGIN_HANDLER;                                                                             \
        step(&cpu, opcode, U16_AT(&BYTE_AT(pc + 1)));                                              \
        if (cpu.has_jumped || cpu.is_disturbed) JUMP_TO(handler_at(&cpu), code, limit);            \
        if (cpu.clock < limit) JUMP_TO(OPCODES[BYTE_AT(cpu.pc)], code, limit);                     \
        save(&cpu);                                                                                \
    }
#define NAME_OPCODE(opcode) run_##opcode,

// clang-format off
#define SIXTEEN(X, high) \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7) \
    X(high##8) X(high##9) X(high##A) X(high##B) X(high##C) X(high##D) X(high##E) X(high##F)
#define EVERY_OPCODE(X) \
    SIXTEEN(X, 0x0) SIXTEEN(X, 0x1) SIXTEEN(X, 0x2) SIXTEEN(X, 0x3) \
    SIXTEEN(X, 0x4) SIXTEEN(X, 0x5) SIXTEEN(X, 0x6) SIXTEEN(X, 0x7) \
    SIXTEEN(X, 0x8) SIXTEEN(X, 0x9) SIXTEEN(X, 0xA) SIXTEEN(X, 0xB) \
    SIXTEEN(X, 0xC) SIXTEEN(X, 0xD) SIXTEEN(X, 0xE) SIXTEEN(X, 0xF)

EVERY_OPCODE(DEFINE_OPCODE)
static const Handler OPCODES[256] = {EVERY_OPCODE(NAME_OPCODE)};
// clang-format on

// Interprets from the program counter. Every byte of an instruction takes four cycles at least, so
// a limit on the clock also keeps straight code from running off its page.
HANDLER(interpret) {
    BEGIN_HANDLER;
    if (clock >= gb->deadline) return save(&cpu);
    const u8 *page = gb->readable[pc / PAGE_SIZE];
    s32 room = PAGE_SIZE - LONGEST_INSTRUCTION - pc % PAGE_SIZE;
    if (LIKELY(page && room > 0)) {
        code = (uintptr_t)page - (pc & -PAGE_SIZE), limit = MIN(gb->deadline, clock + 4 * room);
    } else {  // at the end of a page, or in high RAM
        for (u32 i = 0; i < LONGEST_INSTRUCTION; i++)
            gb->instruction[i] = gb_read(gb, pc + i, clock);
        code = (uintptr_t)gb->instruction - pc, limit = 0;
    }
    ALWAYS_JUMP OPCODES[BYTE_AT(pc)](ARGUMENTS(code, limit));
}

static Cpu restore(Gb *gb) {
    const u8 *registers = gb->state.registers;
    Cpu cpu = {.gb = gb, .clock = gb->state.clock, .pc = gb->state.pc};
    cpu.a = registers[A], cpu.f = registers[F], cpu.hl = registers[H] << 8 | registers[L];
    return cpu;
}

// Wakes the CPU if an interrupt is due, and enters its handler if interrupts are enabled.
static void take_interrupt(Gb *gb) {
    GbState *state = &gb->state;
    u32 due = state->io[IF] & state->io[IE] & INTERRUPT_ALL;
    if (!due) return;
    if (state->halted) state->halted = false, state->pc++;
    if (!state->interrupts_enabled) return;
    u32 number = __builtin_ctz(due);
    state->io[IF] &= ~(1 << number);
    state->interrupts_enabled = false;
    Cpu cpu = restore(gb);
    push(&cpu, state->pc);
    state->pc = FIRST_VECTOR + number * VECTOR_SIZE;
    state->clock += DISPATCH_CYCLES;
}

// Runs until the deadline, or until an instruction calls `gb_reschedule`.
void gb_run_cpu(Gb *gb, s32 deadline) {
    gb->deadline = deadline;
    take_interrupt(gb);
    if (gb->state.halted) gb->state.clock = MAX(gb->state.clock, deadline);
    while (gb->state.clock < gb->deadline) {
        Cpu cpu = restore(gb);
        handler_at (&cpu)(ARGUMENTS(0, 0));
    }
}

GbProgram *gb_create_program(const Rom *rom) {
    GbProgram *program = rom->size <= MOST_ROM_SIZE ? calloc(1, sizeof *program) : NULL;
    if (program) program->rom = *rom, program->interpret = interpret;
    return program;
}

// Machines may be running meanwhile, since a block does what the interpreter would.
void gb_install_functions(GbProgram *program, const CompiledBlock *each) {
    for (; each->block; each++)
        __atomic_store_n(&program->blocks[each->offset], each->block, __ATOMIC_RELAXED);
}
