// The memory map, stores outside work RAM, and block transfers.
#include "bus.h"

#include <string.h>

enum { ROM_REGIONS = 6, REGION_SPAN = 1 << 24, VRAM_MIRROR = VRAM_SPAN - VRAM_SIZE };

void gba_map_memory(Gba *gba) {
    GbaState *state = &gba->state;
    const Rom *rom = &gba->program->rom;
    Region *regions = gba->regions;
    for (u32 i = 0; i < REGIONS; i++) regions[i] = (Region){(u8 *)&state->bios_word, 3};
    regions[REGION_EWRAM] = (Region){state->ewram, EWRAM_SIZE - 1};
    regions[REGION_IWRAM] = (Region){state->iwram, IWRAM_SIZE - 1};
    regions[REGION_IO] = (Region){state->io, IO_SIZE - 1};
    regions[REGION_PALETTE] = (Region){state->palette, PALETTE_SIZE - 1};
    regions[REGION_VRAM] = (Region){state->vram, VRAM_SPAN - 1};
    regions[REGION_OAM] = (Region){state->oam, OAM_SIZE - 1};
    for (u32 i = 0; i < ROM_REGIONS; i++)
        regions[REGION_ROM + i] = (Region){(u8 *)rom->data, rom->size - 1};
    gba_map_flash(gba);
}

static void store_io(Gba *gba, u32 offset, u32 value, u32 size) {
    if (offset >= IO_SIZE) return;
    if (size == 1) {
        u32 other = (offset & ~1) == IF ? 0 : gba->state.io[offset ^ 1];
        value = offset & 1 ? (value & 0xFF) << 8 | other : other << 8 | (value & 0xFF);
    }
    gba_write_io(gba, offset & ~1, value);
    if (size == 4) gba_write_io(gba, offset + 2, value >> 16);
}

// Video memory takes no single bytes. One is written to both halves of a halfword, or ignored.
static void store_video(Gba *gba, u32 address, u32 value, u32 size) {
    bool is_vram = address >> 24 == REGION_VRAM;
    if (is_vram && address % VRAM_SPAN >= VRAM_SIZE) address -= VRAM_MIRROR;
    if (size == 4)
        U32_AT(locate(gba, address)) = value;
    else if (size == 2)
        U16_AT(locate(gba, address)) = value;
    else if (is_vram ? address % VRAM_SPAN < OBJECT_TILES : address >> 24 == REGION_PALETTE)
        U16_AT(locate(gba, address & ~1)) = (u8)value * 0x0101;
}

void gba_store_slowly(Gba *gba, u32 address, u32 value, u32 size) {
    switch (address >> 24) {
    case REGION_IO: store_io(gba, address % REGION_SPAN & -size, value, size); break;
    case REGION_PALETTE ... REGION_OAM: store_video(gba, address & -size, value, size); break;
    case REGION_FLASH: gba_write_flash(gba, address, value); break;
    }
}

// Returns where a range lies, if all of it is plain memory in one region up to `last_region`.
static u8 *plain_memory(const Gba *gba, u32 address, u32 size, u32 last_region) {
    u32 region = address >> 24, mask = gba->regions[region].mask;
    if (region < REGION_EWRAM || region == REGION_IO || region > last_region) return NULL;
    u32 end = region == REGION_VRAM ? VRAM_SIZE : mask + 1;
    return (u64)(address & mask) + size <= end ? locate(gba, address) : NULL;
}

// Copies `count` halfwords or words, as DMA and the BIOS do. The steps are 1, 0 or -1.
void gba_transfer(Gba *gba, u32 source, u32 target, u32 count, u32 size, s32 source_step,
                  s32 target_step) {
    source &= -size, target &= -size;
    if (gba->work_left <= 0) return;  // the fault is raised when compiled code next returns
    gba->work_left -= count;
    u32 bytes = count * size;
    u8 *to = target_step == 1 ? plain_memory(gba, target, bytes, REGION_OAM) : NULL;
    const u8 *from = plain_memory(gba, source, source_step ? bytes : size, REGION_ROM);
    if (to && from && source_step == 1 && (size_t)to - (size_t)from >= bytes) {
        memmove(to, from, bytes);
    } else if (to && from && source_step == 0) {
        u32 word = size == 4 ? U32_AT(from) : U16_AT(from) * 0x10001u;
        for (u32 i = 0; i < bytes / 4; i++) U32_AT(to + 4 * i) = word;
        if (bytes % 4) U16_AT(to + bytes - 2) = word;
    } else {
        for (; count && gba->work_left > 0; count--) {
            if (size == 4)
                store32(gba, target, load32(gba, source));
            else
                store16(gba, target, load16(gba, source));
            source += source_step * size, target += target_step * size;
        }
    }
}
