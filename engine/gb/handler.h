// A handler runs one instruction, or a compiled block of them, and then jumps to the next handler
// with the registers as arguments. With a compiler that cannot promise such a jump, each saves the
// registers and returns instead.
#pragma once

#include "sm83.h"

#if __has_attribute(musttail) && __has_attribute(preserve_none)
#define HANDLER_ABI __attribute__((preserve_none))
#define ALWAYS_JUMP __attribute__((musttail)) return
#define JUMP_TO(handler, code, limit) ALWAYS_JUMP(handler)(ARGUMENTS(code, limit))
#else
#define HANDLER_ABI
#define ALWAYS_JUMP return
#define JUMP_TO(handler, code, limit) return (void)(handler), save(&cpu)
#endif

// Only the interpreter uses `code` and `limit`.
#define PARAMETERS Gb *gb, u32 pc, s32 clock, u32 hl, u32 a, u32 f, uintptr_t code, s32 limit
#define ARGUMENTS(code, limit) cpu.gb, cpu.pc, cpu.clock, cpu.hl, cpu.a, cpu.f, code, limit
#define HANDLER(name) static HANDLER_ABI void name(PARAMETERS)
#define BEGIN_HANDLER Cpu cpu = {.gb = gb, .pc = pc, .clock = clock, .hl = hl, .a = a, .f = f}

typedef HANDLER_ABI void (*Handler)(PARAMETERS);

enum { MOST_ROM_SIZE = 0x200000 };

// A cartridge and its compiled blocks, which any number of machines share.
struct GbProgram {
    Rom rom;
    Handler interpret;
    Handler
        blocks[MOST_ROM_SIZE + ROM_BANK_SIZE];  // by offset in the ROM; the last bank stays empty
};

// What a library of compiled blocks exports: an array of these, ending with NULL.
typedef struct {
    Handler block;
    u32 offset;
} CompiledBlock;

EXPORT GbProgram *gb_create_program(const Rom *);
EXPORT void gb_install_functions(GbProgram *, const CompiledBlock *);

INLINE void save(const Cpu *cpu) {
    GbState *state = &cpu->gb->state;
    state->clock = cpu->clock, state->pc = cpu->pc;
    state->registers[A] = cpu->a, state->registers[F] = cpu->f;
    state->registers[H] = cpu->hl >> 8, state->registers[L] = cpu->hl;
}

// Returns the compiled block at the program counter, or else the interpreter.
INLINE Handler handler_at(const Cpu *cpu) {
    const GbProgram *program = cpu->gb->program;
    u32 offset = cpu->gb->bank_offsets[cpu->pc / ROM_BANK_SIZE] + cpu->pc % ROM_BANK_SIZE;
    Handler block = __atomic_load_n(&program->blocks[offset], __ATOMIC_RELAXED);
    return block ? block : program->interpret;
}
