// The address space, and the cartridge's MBC3 without its clock.
#include "handler.h"

enum { HEADER_MAPPER = 0x147, NO_MAPPER = 0 };
enum { MBC_SRAM_ENABLE, MBC_ROM_BANK, MBC_SRAM_BANK };  // by the 8 KiB that is written to
enum { MBC_REGISTER_SIZE = 0x2000, SRAM_ENABLE_KEY = 0x0A, ROM_BANK_MASK = 0x7F };
enum { OPEN_BUS = 0xFF };

INLINE void map_rom(Gb *gb, u32 start, u32 bank) {
    const Rom *rom = gb->rom;
    u32 offset = bank * ROM_BANK_SIZE & (rom->size - 1);
    gb->bank_offsets[start / ROM_BANK_SIZE] = offset;
    bool patched = gb->machine.unseen && offset + ROM_BANK_SIZE <= rom->unseen_size;
    const u8 *data = (patched ? rom->unseen_data : rom->data) + offset;
    for (u32 i = 0; i < ROM_BANK_SIZE; i += PAGE_SIZE)
        gb->readable[(start + i) / PAGE_SIZE] = data + i;
}

INLINE void map_ram(Gb *gb, u32 start, u32 size, u8 *data) {
    for (u32 i = 0; i < size; i += PAGE_SIZE) {
        u32 page = (start + i) / PAGE_SIZE;
        gb->readable[page] = gb->writable[page] = data ? data + i : NULL;
    }
}

void gb_map_memory(Gb *gb) {
    GbState *state = &gb->state;
    gb->bank_offsets[2] = gb->bank_offsets[3] = MOST_ROM_SIZE;
    map_rom(gb, 0, 0);
    map_rom(gb, ROM_BANK_SIZE, state->rom_bank);
    map_ram(gb, VRAM_START, VRAM_BANK_SIZE, state->vram[gb->is_color & state->io[VBK]]);
    u8 *sram = state->sram_enabled ? state->sram[state->sram_bank % SRAM_BANKS] : NULL;
    map_ram(gb, SRAM_START, SRAM_BANK_SIZE, sram);
    map_ram(gb, WRAM_START, WRAM_SIZE, state->wram);
    map_ram(gb, ECHO_START, PAGE_SIZE, state->wram);
}

static void write_mapper(Gb *gb, u16 address, u8 value) {
    GbState *state = &gb->state;
    if (gb->rom->data[HEADER_MAPPER] == NO_MAPPER) return;
    switch (address / MBC_REGISTER_SIZE) {
    case MBC_ROM_BANK:
        state->rom_bank = MAX(value & ROM_BANK_MASK, 1);
        map_rom(gb, ROM_BANK_SIZE, state->rom_bank);
        return;
    case MBC_SRAM_ENABLE: state->sram_enabled = (value & 0x0F) == SRAM_ENABLE_KEY; break;
    case MBC_SRAM_BANK: state->sram_bank = value; break;
    }
    gb_map_memory(gb);
}

u8 gb_read_slowly(Gb *gb, u16 address, s32 now) {
    if (gb->readable[address / PAGE_SIZE]) return gb_read(gb, address, now);
    if (address >= HRAM_START) return gb->state.io[address - IO_START];
    if (address >= IO_START) return gb_read_io(gb, address - IO_START, now);
    if (address >= OAM_START) return gb->state.oam[address - OAM_START];
    if (address >= ECHO_START) return gb->state.wram[address - ECHO_START];
    return OPEN_BUS;
}

void gb_write_slowly(Gb *gb, u16 address, u8 value, s32 now) {
    if (gb->writable[address / PAGE_SIZE])
        gb_write(gb, address, value, now);
    else if (address < VRAM_START)
        write_mapper(gb, address, value);
    else if (address >= IO_START)
        gb_write_io(gb, address - IO_START, value, now);
    else if (address >= OAM_START)
        gb->state.oam[address - OAM_START] = value;
    else if (address >= ECHO_START)
        gb->state.wram[address - ECHO_START] = value;
}
