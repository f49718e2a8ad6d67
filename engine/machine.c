#include "machine.h"

#include <stdlib.h>
#include <string.h>

void engine_free(void *object) {
    free(object);
}

Fault machine_run(Machine *machine, u32 frames, u32 buttons, bool draw) {
    for (u32 left = frames; left && !machine->fault; left--)
        machine->console->run_frame(machine, buttons, draw && left == 1);
    return machine->fault;
}

void machine_load(Machine *machine, const u8 *file, u32 header_size) {
    memcpy(machine->state, file + header_size, machine->state_size);
    machine->fault = FAULT_NONE;
    machine->unseen = false;
    machine->console->state_changed(machine);
}

void machine_read(Machine *machine, u32 address, u32 size, u8 *out) {
    for (u32 i = 0; i < size; i++) out[i] = machine->console->read(machine, address + i);
}

void machine_write(Machine *machine, u32 address, u32 size, const u8 *data) {
    for (u32 i = 0; i < size; i++) machine->console->write(machine, address + i, data[i]);
}

void machine_picture_rgb(Machine *machine, u8 *out) {
    machine->console->picture_rgb(machine, out);
}

void machine_picture_grey(Machine *machine, u8 *out) {
    machine->console->picture_grey(machine, out);
}
