// What the two consoles have in common. Each one's struct begins with a Machine.
#pragma once

#include "common.h"

typedef struct Machine Machine;

// The pad, in the bit order of the GBA's key register.
enum { BUTTON_A = 1, BUTTON_B = 2, BUTTON_SELECT = 4, BUTTON_START = 8, BUTTON_DIRECTIONS = 0xF0 };

// Why a machine has stopped. Only loading a state starts it again.
typedef enum { FAULT_NONE, FAULT_BAD_INSTRUCTION, FAULT_RUNAWAY } Fault;

typedef struct {
    // Emulates one frame. Without `draw`, the console may skip its picture.
    void (*run_frame)(Machine *, u8 buttons, bool draw);
    // Write the last drawn picture: as RGB, or as the green of every other row and column.
    void (*picture_rgb)(Machine *, u8 *out);
    void (*picture_grey)(Machine *, u8 *out);
    // Access the address space as the game does.
    u8 (*read)(Machine *, u32 address);
    void (*write)(Machine *, u32 address, u8 value);
    // Called after the state has been overwritten with any bytes at all.
    void (*state_changed)(Machine *);
} Console;

// A block of work RAM.
typedef struct {
    u32 address, size;
    u8 *data;
} RamBlock;

enum { RAM_BLOCKS = 2, GREY_STRIDE = 2 };

struct Machine {
    const Console *console;
    void *state;  // all that a save state holds; it has no pointers
    u32 state_size;
    u32 fault;
    RamBlock ram[RAM_BLOCKS];
    bool unseen;  // whether the ROM's patches for frames that nobody sees are in force
};

// A cartridge, which any number of machines share. The caller keeps it alive.
typedef struct {
    const u8 *data;
    const u8 *unseen_data;  // the same, with the patches for unseen frames
    u32 size;               // a power of two, and at least 32 KiB
    u32 unseen_size;        // `unseen_data` ends here, after its last patch
} Rom;

EXPORT void engine_free(void *);  // whatever a function with `create` in its name returned
EXPORT Fault machine_run(Machine *, u32 frames, u32 buttons, bool draw);
EXPORT void machine_load(Machine *, const u8 *file, u32 header_size);
EXPORT void machine_read(Machine *, u32 address, u32 size, u8 *out);
EXPORT void machine_write(Machine *, u32 address, u32 size, const u8 *data);
EXPORT void machine_picture_rgb(Machine *, u8 *out);
EXPORT void machine_picture_grey(Machine *, u8 *out);
