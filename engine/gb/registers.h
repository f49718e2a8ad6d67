// The Game Boy's memory map and I/O registers, named as in the Pan Docs.
#pragma once

enum {
    ROM_BANK_SIZE = 0x4000,
    VRAM_START = 0x8000,
    VRAM_BANK_SIZE = 0x2000,
    SRAM_START = 0xA000,
    SRAM_BANK_SIZE = 0x2000,
    WRAM_START = 0xC000,
    WRAM_SIZE = 0x2000,
    ECHO_START = 0xE000,
    OAM_START = 0xFE00,
    OAM_SIZE = 0xA0,
    IO_START = 0xFF00,
    HRAM_START = 0xFF80,
    HRAM_SIZE = 0x7F,
};

// Offsets from IO_START.
enum {
    JOYP = 0x00,
    SB = 0x01,
    SC = 0x02,
    DIV = 0x04,
    IF = 0x0F,
    SOUND_FIRST = 0x10,
    SOUND_LAST = 0x3F,
    LCDC = 0x40,
    STAT = 0x41,
    SCY = 0x42,
    SCX = 0x43,
    LY = 0x44,
    LYC = 0x45,
    DMA = 0x46,
    BGP = 0x47,
    OBP0 = 0x48,
    OBP1 = 0x49,
    WY = 0x4A,
    WX = 0x4B,
    KEY1 = 0x4D,
    VBK = 0x4F,
    HDMA1 = 0x51,
    HDMA2 = 0x52,
    HDMA3 = 0x53,
    HDMA4 = 0x54,
    HDMA5 = 0x55,
    BCPS = 0x68,
    BCPD = 0x69,
    OCPS = 0x6A,
    OCPD = 0x6B,
    HRAM = 0x80,
    IE = 0xFF,
};

enum {
    INTERRUPT_VBLANK = 0x01,
    INTERRUPT_STAT = 0x02,
    INTERRUPT_SERIAL = 0x08,
    INTERRUPT_JOYPAD = 0x10,
    INTERRUPT_ALL = 0x1F,
};

enum {
    LCDC_BACKGROUND = 0x01,  // on the Color: whether the background can hide objects
    LCDC_OBJECTS = 0x02,
    LCDC_TALL_OBJECTS = 0x04,
    LCDC_BACKGROUND_MAP = 0x08,
    LCDC_UNSIGNED_TILES = 0x10,
    LCDC_WINDOW = 0x20,
    LCDC_WINDOW_MAP = 0x40,
    LCDC_ON = 0x80,
};

enum {
    STAT_LY_MATCHES = 0x04,
    STAT_INTERRUPT_ON_MATCH = 0x40,
    STAT_WRITABLE = 0x78,
    STAT_ALWAYS_SET = 0x80,
};

enum { JOYP_SKIP_DIRECTIONS = 0x10, JOYP_SKIP_BUTTONS = 0x20 };
enum { SC_INTERNAL_CLOCK = 0x01, SC_TRANSFERRING = 0x80 };
enum { KEY1_SWITCH = 0x01, KEY1_DOUBLE_SPEED = 0x80 };
enum { PALETTE_INDEX = 0x3F, PALETTE_ADVANCES = 0x80 };
