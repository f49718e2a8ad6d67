// Reading the registers of a DMA channel.
#pragma once

#include "../common.h"
#include "registers.h"

typedef struct {
    u32 control, source, target, count;
    u32 size;                      // of one unit, in bytes
    s32 source_step, target_step;  // in units
} Dma;

INLINE Dma describe_dma(const u8 *io, u32 channel) {
    enum { ADDRESS_MASK = 0x0FFFFFFF };
    static const s8 steps[4] = {1, -1, 0, 1};
    const u8 *registers = io + DMA0 + channel * DMA_STRIDE;
    u32 control = U16_AT(registers + DMA_CONTROL);
    u32 most = channel == DMA_CHANNELS - 1 ? 0x10000 : 0x4000;
    return (Dma){
        .control = control,
        .source = U32_AT(registers + DMA_SAD) & ADDRESS_MASK,
        .target = U32_AT(registers + DMA_DAD) & ADDRESS_MASK,
        .count = (U16_AT(registers + DMA_COUNT) - 1u) % most + 1,  // 0 stands for the most
        .size = control & DMA_WORDS ? 4 : 2,
        .source_step = steps[bits(control, 7, 2)],
        .target_step = steps[bits(control, 5, 2)],
    };
}
