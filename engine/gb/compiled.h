// What the recompiler's output is written in.
#pragma once

#include "handler.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define GO_TO(block) JUMP_TO(block, code, limit)
#define GO_ON GO_TO(handler_at(&cpu))

// A block runs only if all of its instructions begin before the next event.
#define BEGIN_BLOCK(address, cycles)                                                               \
    BEGIN_HANDLER;                                                                                 \
    if (UNLIKELY(clock + (cycles) >= gb->deadline))                                                \
        ALWAYS_JUMP gb->program->interpret(ARGUMENTS(code, limit));                                \
    cpu.pc = (address)

#define RUN(opcode, operand)                                                                       \
    step(&cpu, opcode, operand);                                                                   \
    if (UNLIKELY(cpu.is_disturbed)) GO_ON
