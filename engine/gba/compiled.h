// What the recompiler's output is written in. Guest registers are locals named r0 to r14.
#pragma once

#include "bus.h"

#define FUNCTION(name) static __attribute__((noinline)) u32 name(Gba *gba, u32 address)

#define LOCALS                                                                                     \
    u32 r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14;                           \
    Flags flags = {0}

#define LOAD(n) r##n = gba->state.r[n];
#define SAVE(n) gba->state.r[n] = r##n;
#define SAVE_FLAGS gba->state.flags = flags;

// Work RAM at an offset that is known when compiling.
#define EWRAM(offset) (gba->state.ewram + (offset))
#define IWRAM(offset) (gba->state.iwram + (offset))

// A function in another library, or one that is not compiled.
#define NUMBERED(number) __atomic_load_n(&gba->program->functions[number], __ATOMIC_RELAXED)

// If the callee goes on anywhere but after the call, every compiled caller returns too.
#define CALL(function, target, next)                                                               \
    if (UNLIKELY((address = function(gba, target)) != (next))) return address;

#define CALL_BIOS(number, next)                                                                    \
    gba->state.r[PC] = (next);                                                                     \
    gba->program->bios(gba, number);                                                               \
    if (gba->stopped) return 0;

#define OUT_OF_BRANCHES UNLIKELY(--gba->branches_left < 0)
#define OUT_OF_WORK UNLIKELY(--gba->work_left <= 0)
