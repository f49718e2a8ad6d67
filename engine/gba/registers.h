// The GBA's memory map and I/O registers, named as in GBATEK.
#pragma once

// Regions, by the top byte of an address.
enum {
    REGION_BIOS = 0x00,
    REGION_EWRAM = 0x02,
    REGION_IWRAM = 0x03,
    REGION_IO = 0x04,
    REGION_PALETTE = 0x05,
    REGION_VRAM = 0x06,
    REGION_OAM = 0x07,
    REGION_ROM = 0x08,
    REGION_FLASH = 0x0E,
    REGIONS = 0x100,
};

enum {
    EWRAM_START = REGION_EWRAM << 24,
    EWRAM_SIZE = 0x40000,
    IWRAM_START = REGION_IWRAM << 24,
    IWRAM_SIZE = 0x8000,
    IO_START = REGION_IO << 24,
    IO_SIZE = 0x400,
    PALETTE_SIZE = 0x400,
    VRAM_SIZE = 0x18000,
    VRAM_SPAN = 0x20000,  // the addresses after which it repeats
    OBJECT_TILES = 0x10000,
    OAM_SIZE = 0x400,
    ROM_START = REGION_ROM << 24,
    FLASH_BANK_SIZE = 0x10000,
};

// Offsets from IO_START. Of a repeated register, this is the first.
enum {
    DISPCNT = 0x000,
    DISPSTAT = 0x004,
    VCOUNT = 0x006,
    BGCNT = 0x008,
    BGHOFS = 0x010,
    BGVOFS = 0x012,
    BG2PA = 0x020,
    BG2PD = 0x026,
    BG3PA = 0x030,
    BG3PD = 0x036,
    WINH = 0x040,
    WINV = 0x044,
    WININ = 0x048,
    WINOUT = 0x04A,
    MOSAIC = 0x04C,
    BLDCNT = 0x050,
    BLDALPHA = 0x052,
    BLDY = 0x054,
    DISPLAY_END = 0x060,
    SOUNDBIAS = 0x088,
    DMA0 = 0x0B0,
    TIMER0 = 0x100,
    SIOCNT = 0x128,
    KEYINPUT = 0x130,
    RCNT = 0x134,
    IE = 0x200,
    IF = 0x202,
    IME = 0x208,
};

// Offsets within a DMA channel's registers, and a timer's.
enum {
    DMA_SAD = 0,
    DMA_DAD = 4,
    DMA_COUNT = 8,
    DMA_CONTROL = 10,
    DMA_STRIDE = 12,
    DMA_CHANNELS = 4
};
enum { TIMER_COUNTER = 0, TIMER_CONTROL = 2, TIMER_STRIDE = 4, TIMERS = 4 };

enum {
    DISPCNT_SECOND_FRAME = 0x0010,
    DISPCNT_OBJECTS_1D = 0x0040,
    DISPCNT_FORCED_BLANK = 0x0080,
    DISPCNT_WINDOW_0 = 0x2000,
    DISPCNT_OBJECT_WINDOW = 0x8000,
    DISPCNT_WINDOWS = 0xE000,
};

enum { DISPSTAT_IN_VBLANK = 0x01, DISPSTAT_READ_ONLY = 0x07, DISPSTAT_VBLANK_INTERRUPT = 0x08 };
enum { INTERRUPT_VBLANK = 0x01 };
enum { DMA_WORDS = 0x0400, DMA_TIMING = 0x3000, DMA_AT_HBLANK = 0x2000, DMA_ON = 0x8000 };
enum { TIMER_PRESCALER = 0x03, TIMER_ON = 0x80 };
enum { ALL_KEYS = 0x3FF };
