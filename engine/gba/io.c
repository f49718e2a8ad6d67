// Writes to the I/O registers: interrupts, DMA and timers. A read is that of plain memory.
#include <string.h>

#include "bus.h"
#include "dma.h"

enum { FRAME_CYCLES = 280896, SLOWEST_PRESCALER = 3 };
enum { IDENTITY = 0x100, DEFAULT_SOUND_BIAS = 0x200, RCNT_GENERAL_PURPOSE = 0x8000 };

static const u8 PRESCALER_SHIFTS[4] = {0, 6, 8, 10};

// The display draws line effects from a channel's registers, so only immediate DMA happens here.
static void start_dma(Gba *gba, u32 channel) {
    Dma dma = describe_dma(gba->state.io, channel);
    if (dma.control & DMA_TIMING || gba->in_dma) return;
    gba->in_dma = true;
    gba_transfer(gba, dma.source, dma.target, dma.count, dma.size, dma.source_step,
                 dma.target_step);
    gba->in_dma = false;
    IO16(gba, DMA0 + channel * DMA_STRIDE + DMA_CONTROL) &= ~DMA_ON;
}

// No time passes within a frame. Games start the slowest clock only to wait for it, so a timer on
// that one has run out at once.
static void start_timer(Gba *gba, u32 timer, u16 control) {
    bool is_slowest = (control & TIMER_PRESCALER) == SLOWEST_PRESCALER;
    IO16(gba, TIMER0 + timer * TIMER_STRIDE) =
        is_slowest ? 0xFFFF : gba->state.timer_reloads[timer];
}

void gba_advance_timers(Gba *gba) {
    for (u32 timer = 0; timer < TIMERS; timer++) {
        u32 counter = TIMER0 + timer * TIMER_STRIDE, control = IO16(gba, counter + TIMER_CONTROL);
        if (!(control & TIMER_ON)) continue;
        u32 reload = gba->state.timer_reloads[timer];
        u32 ticks = FRAME_CYCLES >> PRESCALER_SHIFTS[control & TIMER_PRESCALER];
        IO16(gba, counter) =
            reload + ((u16)(IO16(gba, counter) - reload) + ticks) % (0x10000 - reload);
    }
}

void gba_write_io(Gba *gba, u32 offset, u16 value) {
    u16 old = IO16(gba, offset), switched_on = value & ~old;
    u32 in_dma = offset - DMA0, in_timers = offset - TIMER0;
    bool is_timer = in_timers < TIMERS * TIMER_STRIDE;
    if (offset == VCOUNT || offset == KEYINPUT) return;
    if (is_timer && in_timers % TIMER_STRIDE == TIMER_COUNTER) {
        gba->state.timer_reloads[in_timers / TIMER_STRIDE] = value;
        return;
    }
    if (offset == DISPSTAT) value = (value & ~DISPSTAT_READ_ONLY) | (old & DISPSTAT_READ_ONLY);
    if (offset == IF) value = old & ~value;
    IO16(gba, offset) = value;

    if (is_timer && switched_on & TIMER_ON) start_timer(gba, in_timers / TIMER_STRIDE, value);
    bool is_dma_control = in_dma < DMA_CHANNELS * DMA_STRIDE && in_dma % DMA_STRIDE == DMA_CONTROL;
    if (is_dma_control && switched_on & DMA_ON) start_dma(gba, in_dma / DMA_STRIDE);
}

void gba_reset_io(Gba *gba) {
    memset(gba->state.io, 0, KEYINPUT);
    memset(gba->state.io + RCNT, 0, IO_SIZE - RCNT);
    IO16(gba, DISPCNT) = DISPCNT_FORCED_BLANK;
    IO16(gba, BG2PA) = IO16(gba, BG2PD) = IO16(gba, BG3PA) = IO16(gba, BG3PD) = IDENTITY;
    IO16(gba, SOUNDBIAS) = DEFAULT_SOUND_BIAS;
    IO16(gba, RCNT) = RCNT_GENERAL_PURPOSE;
}
