// Loads and stores. Every address is masked into its region, so none can leave the guest's memory.
#pragma once

#include "gba.h"

INLINE u8 *locate(const Gba *gba, u32 address) {
    const Region *region = &gba->regions[address >> 24];
    return region->data + (address & region->mask);
}

INLINE u32 load8(const Gba *gba, u32 address) {
    return *locate(gba, address);
}

INLINE u32 load8_signed(const Gba *gba, u32 address) {
    return (s8)load8(gba, address);
}

// A load from an unaligned address rotates its value.
INLINE u32 load16(const Gba *gba, u32 address) {
    return rotate_right(U16_AT(locate(gba, address & ~1)), address << 3 & 8);
}

INLINE u32 load16_signed(const Gba *gba, u32 address) {
    return (s16)U16_AT(locate(gba, address & ~1)) >> (address << 3 & 8);
}

INLINE u32 load32_aligned(const Gba *gba, u32 address) {
    return U32_AT(locate(gba, address & ~3));
}

INLINE u32 load32(const Gba *gba, u32 address) {
    return rotate_right(load32_aligned(gba, address), address << 3);
}

INLINE bool is_work_ram(u32 address) {
    return address >> 25 == REGION_EWRAM >> 1;
}

INLINE void store8(Gba *gba, u32 address, u32 value) {
    if (LIKELY(is_work_ram(address)))
        *locate(gba, address) = value;
    else
        gba->program->store(gba, address, value, 1);
}

INLINE void store16(Gba *gba, u32 address, u32 value) {
    if (LIKELY(is_work_ram(address)))
        U16_AT(locate(gba, address & ~1)) = value;
    else
        gba->program->store(gba, address, value, 2);
}

INLINE void store32(Gba *gba, u32 address, u32 value) {
    if (LIKELY(is_work_ram(address)))
        U32_AT(locate(gba, address & ~3)) = value;
    else
        gba->program->store(gba, address, value, 4);
}

// Returns the words from a stack pointer up. Thumb code's stack is taken to lie in IWRAM.
INLINE AnyU32 *stack(Gba *gba, u32 sp) {
    return (AnyU32 *)(gba->state.iwram + (sp & (IWRAM_SIZE - 4)));
}
