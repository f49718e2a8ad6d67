// The I/O registers. Those that count time are worked out from the clock when they are read.
#include "gb.h"

enum { OAM_SCAN_CYCLES = 80, HBLANK_CYCLE = 250 };  // within a line
enum { MODE_HBLANK, MODE_VBLANK, MODE_OAM_SCAN, MODE_DRAWING };
enum { SERIAL_CYCLES = 1024, NO_PARTNER = 0xFF };
enum { HDMA_BLOCK = 16, HDMA_BLOCKS_MASK = 0x7F, HDMA_DONE = 0xFF };

// Returns the LCD's own cycles since its frame began.
static u32 lcd_cycle(const Gb *gb, s32 now) {
    if (!(gb->state.io[LCDC] & LCDC_ON)) return 0;
    return (u32)(MAX(now - gb->state.frame_start, 0) >> gb_speed(gb)) % FRAME_CYCLES;
}

static u8 lcd_status(const Gb *gb, s32 now) {
    const u8 *io = gb->state.io;
    u32 cycle = lcd_cycle(gb, now), in_line = cycle % LINE_CYCLES, mode = MODE_HBLANK;
    if (cycle >= VBLANK_CYCLE)
        mode = MODE_VBLANK;
    else if (io[LCDC] & LCDC_ON && in_line < HBLANK_CYCLE)
        mode = in_line < OAM_SCAN_CYCLES ? MODE_OAM_SCAN : MODE_DRAWING;
    u32 matches = cycle / LINE_CYCLES == io[LYC] ? STAT_LY_MATCHES : 0;
    return STAT_ALWAYS_SET | (io[STAT] & STAT_WRITABLE) | matches | mode;
}

// Returns the byte of colour memory that BCPD or OCPD stands for.
static u8 *color_byte(Gb *gb, u8 data_port) {
    u32 first = data_port == OCPD ? sizeof gb->state.colors / 2 : 0;
    return &gb->state.colors[first + (gb->state.io[data_port - 1] & PALETTE_INDEX)];
}

u8 gb_read_io(Gb *gb, u8 port, s32 now) {
    switch (port) {
    case SB: return NO_PARTNER;
    case DIV: return (gb->state.divider + now) >> 8;
    case LY: return lcd_cycle(gb, now) / LINE_CYCLES;
    case STAT: return lcd_status(gb, now);
    case BCPD:
    case OCPD: return gb->is_color ? *color_byte(gb, port) : gb->state.io[port];
    default: return gb->state.io[port];
    }
}

void gb_set_buttons(Gb *gb, u8 buttons) {
    if (buttons & ~gb->state.buttons) gb->state.io[IF] |= INTERRUPT_JOYPAD;
    gb->state.buttons = buttons;
}

// The pad is sampled when its lines are selected. A held button reads as 0.
static u8 sample_joypad(u8 buttons, u8 select) {
    u8 held = 0;
    if (!(select & JOYP_SKIP_DIRECTIONS)) held |= buttons >> 4;
    if (!(select & JOYP_SKIP_BUTTONS)) held |= buttons & 0x0F;
    return 0xCF & ~held;
}

static void copy_to_oam(Gb *gb, u8 source_page, s32 now) {
    for (u32 i = 0; i < OAM_SIZE; i++) gb->state.oam[i] = gb_read(gb, source_page << 8 | i, now);
}

static void copy_to_vram(Gb *gb, u8 request, s32 now) {
    u8 *io = gb->state.io, *vram = gb->state.vram[io[VBK] & 1];
    u32 source = (io[HDMA1] << 8 | io[HDMA2]) & -HDMA_BLOCK;
    u32 target = (io[HDMA3] << 8 | io[HDMA4]) & -HDMA_BLOCK;
    u32 size = ((request & HDMA_BLOCKS_MASK) + 1) * HDMA_BLOCK;
    for (u32 i = 0; i < size; i++)
        vram[(target + i) % VRAM_BANK_SIZE] = gb_read(gb, source + i, now);
    io[HDMA5] = HDMA_DONE;
}

static void write_color_register(Gb *gb, u8 port, u8 value, s32 now) {
    u8 *io = gb->state.io;
    switch (port) {
    case KEY1: io[KEY1] = (io[KEY1] & KEY1_DOUBLE_SPEED) | (value & KEY1_SWITCH); break;
    case VBK:
        io[VBK] = value | 0xFE;
        gb_map_memory(gb);
        break;
    case HDMA5: copy_to_vram(gb, value, now); break;
    case BCPD:
    case OCPD:
        *color_byte(gb, port) = value;
        if (io[port - 1] & PALETTE_ADVANCES)
            io[port - 1] = PALETTE_ADVANCES | ((io[port - 1] + 1) & PALETTE_INDEX);
        break;
    default: io[port] = value;
    }
}

static void write_lcd_register(Gb *gb, u8 port, u8 value, s32 now) {
    GbState *state = &gb->state;
    if (gb->next_line < GB_HEIGHT)  // the lines so far show the old value
        gb_draw_until(gb, (lcd_cycle(gb, now) + LINE_CYCLES - HBLANK_CYCLE) / LINE_CYCLES);
    if (port == DMA) {
        copy_to_oam(gb, value, now);
        return;
    }
    if (port == LCDC && (value ^ state->io[LCDC]) & LCDC_ON) {
        gb->lcd_switched = true;
        state->frame_start = now;
    }
    state->io[port] = value;
    if (port == LCDC || port == STAT || port == LYC) gb_reschedule(gb);
}

void gb_write_io(Gb *gb, u8 port, u8 value, s32 now) {
    GbState *state = &gb->state;
    switch (port) {
    case JOYP: state->io[JOYP] = sample_joypad(state->buttons, value); break;
    case SC: state->serial_end = now + SERIAL_CYCLES; __attribute__((fallthrough));
    case IF:
    case IE:
        state->io[port] = value;
        gb_reschedule(gb);
        break;
    case DIV: state->divider = -now; break;
    case SOUND_FIRST ... SOUND_LAST: break;  // there is no sound, so these stay 0
    case LCDC ... WX: write_lcd_register(gb, port, value, now); break;
    default:
        if (gb->is_color && port < HRAM)
            write_color_register(gb, port, value, now);
        else
            state->io[port] = value;
    }
}
