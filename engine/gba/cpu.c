// The CPU's modes, and the loop that passes between the interpreter and compiled functions.
#include <stdlib.h>

#include "bus.h"

enum { MAX_DEPTH = 64 };  // of the host calls that a guest can nest, before they are unwound

u32 gba_cpsr(const Gba *gba) {
    return pack_flags(gba->state.flags) | gba->state.control;
}

static Bank *bank_of(GbaState *state) {
    u32 mode = state->control & MODE_MASK;
    if (mode == MODE_IRQ) return &state->banks[BANK_IRQ];
    return &state->banks[mode == MODE_SUPERVISOR ? BANK_SUPERVISOR : BANK_SYSTEM];
}

void gba_set_control(Gba *gba, u32 control) {
    GbaState *state = &gba->state;
    *bank_of(state) = (Bank){state->r[SP], state->r[LR], state->spsr};
    state->control = control & PSR_CONTROL;
    const Bank *bank = bank_of(state);
    state->r[SP] = bank->sp, state->r[LR] = bank->lr, state->spsr = bank->spsr;
}

u32 gba_fail(Gba *gba, Fault fault) {
    gba->machine.fault = fault;
    gba->stopped = true;
    return 0;
}

// Returns what runs the code at an address. Another thread may be installing compiled functions.
INLINE Function function_at(const Program *program, u32 address) {
    u32 offset = address - (ROM_START + THUMB);
    if (offset >= CODE_SIZE || offset & 1) return gba_interpret;
    u16 number = __atomic_load_n(&program->numbers[offset / 2], __ATOMIC_RELAXED);
    return __atomic_load_n(&program->functions[number], __ATOMIC_RELAXED);
}

// Interprets up to the next jump, and returns its target.
static u32 run_block(Gba *gba, u32 address) {
    if (address == INTERRUPT_RETURN) return gba_leave_interrupt(gba);
    if (address >> 24 != REGION_ROM && !is_work_ram(address))
        return gba_fail(gba, FAULT_BAD_INSTRUCTION);
    return address & THUMB ? gba_run_thumb(gba, address) : gba_run_arm(gba, address & ~3);
}

// Runs until the guest comes to `end` or the CPU stops, and returns where the guest goes on.
static u32 run_until(Gba *gba, u32 address, u32 end) {
    do {
        Function function = function_at(gba->program, address);
        address = function == gba_interpret ? run_block(gba, address) : function(gba, address);
        if (--gba->work_left <= 0) gba_fail(gba, FAULT_RUNAWAY);
    } while (address != end && !gba->stopped);
    return gba->stopped ? 0 : address;
}

// Too deep a call returns its own address, which unwinds the host's stack and then goes on there.
u32 gba_interpret(Gba *gba, u32 address) {
    if (gba->depth >= MAX_DEPTH) return address;
    gba->depth++;
    address = run_until(gba, address, gba->state.r[LR]);
    gba->depth--;
    return address;
}

u32 gba_call(Gba *gba, u32 address) {
    if (gba->depth >= MAX_DEPTH) return address;
    gba->depth++;
    address = function_at(gba->program, address)(gba, address);
    gba->depth--;
    return address;
}

// Runs until the game halts, or takes more than so many backward branches.
void gba_run_cpu(Gba *gba, s32 branches) {
    gba->branches_left = branches;
    gba->stopped = false;
    for (u32 address = gba->state.r[PC]; !gba->stopped;) address = run_until(gba, address, 0);
}

Program *gba_create_program(const Rom *rom) {
    Program *program = calloc(1, sizeof *program);
    if (!program) return NULL;
    program->rom = *rom;
    program->call = gba_call, program->store = gba_store_slowly, program->bios = gba_call_bios;
    for (u32 i = 0; i < MOST_FUNCTIONS; i++) program->functions[i] = gba_interpret;
    return program;
}

// Machines may be running meanwhile, since a function does what the interpreter would.
void gba_install_functions(Program *program, const CompiledFunction *each) {
    for (; each->number; each++) {
        __atomic_store_n(&program->functions[each->number], each->function, __ATOMIC_RELAXED);
        __atomic_store_n(&program->numbers[(each->address - ROM_START) / 2], each->number,
                         __ATOMIC_RELAXED);
    }
}
