// The cartridge's 128 KiB of flash memory. Writing and erasing take no time.
#include <string.h>

#include "gba.h"

enum { COMMAND_ADDRESS = 0x5555, SECTOR_SIZE = 0x1000, ERASED = 0xFF };
enum {
    UNLOCK = 0xAA,
    ERASE_CHIP = 0x10,
    ERASE_SECTOR = 0x30,
    PREPARE_ERASE = 0x80,
    SHOW_ID = 0x90,
    WRITE_BYTE = 0xA0,
    SELECT_BANK = 0xB0,
    RESET = 0xF0,
};

static const u8 CHIP_ID[4] = {0x62, 0x13};  // Sanyo's

void gba_map_flash(Gba *gba) {
    GbaState *state = &gba->state;
    Region memory = {state->flash[state->flash_bank & 1], FLASH_BANK_SIZE - 1};
    Region id = {(u8 *)CHIP_ID, sizeof CHIP_ID - 1};
    gba->regions[REGION_FLASH] = state->flash_shows_id ? id : memory;
}

void gba_write_flash(Gba *gba, u16 offset, u8 value) {
    GbaState *state = &gba->state;
    u8 *bank = state->flash[state->flash_bank & 1];
    u32 pending = state->flash_command;
    state->flash_command = 0;
    if (pending == WRITE_BYTE) {
        bank[offset] = value;
    } else if (pending == SELECT_BANK) {
        state->flash_bank = value & 1;
    } else if (pending == PREPARE_ERASE && value == ERASE_SECTOR) {
        memset(bank + (offset & -SECTOR_SIZE), ERASED, SECTOR_SIZE);
    } else if (pending == PREPARE_ERASE && value == ERASE_CHIP && gba->work_left > 0) {
        memset(state->flash, ERASED, sizeof state->flash);
        gba->work_left -= sizeof state->flash / 4;
    } else if (offset != COMMAND_ADDRESS || value == UNLOCK) {  // the two writes before a command
        state->flash_command = pending;
    } else if (value == SHOW_ID || value == RESET) {
        state->flash_shows_id = value == SHOW_ID;
    } else {
        state->flash_command = value;
    }
    gba_map_flash(gba);
}
