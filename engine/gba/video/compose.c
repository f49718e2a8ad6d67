// Putting the layers together: windows, priorities, colour effects, and DMA between lines.
#include <string.h>

#include "../bus.h"
#include "../dma.h"
#include "video.h"

enum { EFFECT_NONE, EFFECT_BLEND, EFFECT_BRIGHTEN, EFFECT_DARKEN };
enum { FULL_WEIGHT = 16, FULL_CHANNEL = 31, WHITE = 0x7FFF, OBJECT_COLORS = 256 };

// A pixel's layer, as its bit, and its index in that layer's half of the palette.
typedef struct {
    u8 layers[LINE_ROOM], indices[LINE_ROOM];
} Pixels;

// Returns whether a coordinate lies within the edges in a register of a window.
INLINE bool is_within(u32 edges, u32 coordinate) {
    u32 first = edges >> 8, end = (u8)edges;
    return first <= end ? coordinate >= first && coordinate < end
                        : coordinate >= first || coordinate < end;
}

// Writes which layers the windows allow at each pixel.
static void draw_windows(const Line *line, const ObjectLine *objects, u32 width, u8 *allowed) {
    u32 display = REGISTER(line, DISPCNT);
    memset(allowed, display & DISPCNT_WINDOWS ? line->io[WINOUT] : WINDOW_ALLOWS_ALL, LINE_ROOM);
    if (display & DISPCNT_OBJECT_WINDOW)
        for (u32 i = 0; i < width; i++)
            if (objects->in_window[i]) allowed[i] = line->io[WINOUT + 1];
    for (u32 window = 2; window--;) {
        if (!(display & DISPCNT_WINDOW_0 << window)) continue;
        if (!is_within(REGISTER(line, WINV + 2 * window), line->y)) continue;
        u32 edges = REGISTER(line, WINH + 2 * window), stride = line->stride;
        u32 first = ((edges >> 8) + stride - 1) / stride, end = ((u8)edges + stride - 1) / stride;
        bool wraps = edges >> 8 > (u8)edges;
        if (wraps) memset(allowed, line->io[WININ + window], end);
        memset(allowed + first, line->io[WININ + window], (wraps ? LINE_ROOM : end) - first);
    }
}

// Sixteen pixels at once. A comparison gives 0xFF where it holds.
typedef u8 Bytes __attribute__((vector_size(16), may_alias, aligned(1)));
#define BYTES(array, i) (*(Bytes *)((array) + (i)))

INLINE Bytes choose(Bytes mask, Bytes chosen, Bytes other) {
    return (chosen & mask) | (other & ~mask);
}

// Puts a layer in front where it is shown. What was in front is kept, for blending.
INLINE void cover(Pixels *front, Pixels *behind, u32 i, Bytes shown, u8 layer, Bytes indices) {
    Bytes old_layers = BYTES(front->layers, i), old_indices = BYTES(front->indices, i);
    BYTES(behind->layers, i) = choose(shown, old_layers, BYTES(behind->layers, i));
    BYTES(behind->indices, i) = choose(shown, old_indices, BYTES(behind->indices, i));
    BYTES(front->layers, i) = (shown & layer) | (old_layers & ~shown);
    BYTES(front->indices, i) = choose(shown, indices, old_indices);
}

INLINE void stack_layers(const Line *line, const ObjectLine *objects, const u8 *allowed, u32 room,
                         Band *bands, Pixels *front, Pixels *behind) {
    u32 display = REGISTER(line, DISPCNT);
    u32 enabled = display >> 8 & backgrounds_of_mode(bits(display, 0, 3));
    memset(front->layers, LAYER_BACKDROP, room), memset(front->indices, 0, room);
    memset(behind->layers, 0, room), memset(behind->indices, 0, room);
    for (u8 priority = PRIORITIES; priority--;) {
        for (u32 number = BACKGROUNDS; number--;) {
            if (!bit(enabled, number) || bits(line->io[BGCNT + 2 * number], 0, 2) != priority)
                continue;
            const u8 *background = draw_background(line, number, &bands[number]);
            u8 layer = 1 << number, opaque = bands[number].opaque;
            for (u32 i = 0; background && i < room; i += sizeof(Bytes)) {
                Bytes indices = BYTES(background, i);
                Bytes shown =
                    (Bytes)(((indices & opaque) != 0) & ((BYTES(allowed, i) & layer) != 0));
                cover(front, behind, i, shown, layer, indices);
            }
        }
        if (!bit(objects->priorities_used, priority)) continue;
        for (u32 i = 0; i < room; i += sizeof(Bytes)) {
            Bytes is_allowed = (Bytes)((BYTES(allowed, i) & (u8)LAYER_OBJECTS) != 0);
            Bytes shown = (Bytes)(BYTES(objects->priorities, i) == priority) & is_allowed;
            cover(front, behind, i, shown, LAYER_OBJECTS, BYTES(objects->indices, i));
        }
    }
}

INLINE u16 palette_color(const Line *line, const Pixels *pixels, u32 i) {
    u32 index =
        pixels->indices[i] + (pixels->layers[i] & LAYER_OBJECTS) * (OBJECT_COLORS / LAYER_OBJECTS);
    return U16_AT(line->state->palette + 2 * index);
}

static u16 color_of(const Line *line, const Pixels *pixels, u32 i) {
    bool is_direct = pixels->layers[i] == LAYER_BG2 && has_direct_colors(line);
    return is_direct ? direct_color(line, i * line->stride) : palette_color(line, pixels, i);
}

static u16 blend(u16 first, u32 first_weight, u16 second, u32 second_weight) {
    u16 color = 0;
    for (u32 low = 0; low < 15; low += 5) {
        u32 sum = bits(first, low, 5) * first_weight + bits(second, low, 5) * second_weight;
        color |= MIN(sum / FULL_WEIGHT, FULL_CHANNEL) << low;
    }
    return color;
}

// Blue is rounded up and the others down, as in mGBA.
static u16 darken(u16 color, u32 weight) {
    enum { BLUE = 10 };
    u32 blue = bits(color, BLUE, 5);
    return bits(blend(color, FULL_WEIGHT - weight, 0, 0), 0, BLUE) |
           (blue - blue * weight / FULL_WEIGHT) << BLUE;
}

static void apply_effects(const Line *line, const ObjectLine *objects, const u8 *allowed, u32 width,
                          const Pixels *front, const Pixels *behind, u16 *colors) {
    u32 control = REGISTER(line, BLDCNT), effect = bits(control, 6, 2);
    u32 front_weight = MIN(bits(line->io[BLDALPHA], 0, 5), FULL_WEIGHT);
    u32 behind_weight = MIN(bits(line->io[BLDALPHA + 1], 0, 5), FULL_WEIGHT);
    u32 fade = MIN(bits(line->io[BLDY], 0, 5), FULL_WEIGHT);
    u32 first_targets = effect == EFFECT_BLEND || (effect && fade) ? bits(control, 0, 6) : 0;
    if (!first_targets && !objects->any_translucent) return;
    for (u32 i = 0; i < width; i++) {
        bool is_target = front->layers[i] & first_targets && allowed[i] & WINDOW_ALLOWS_EFFECTS;
        bool is_translucent = front->layers[i] == LAYER_OBJECTS && objects->translucent[i];
        if ((is_translucent || (is_target && effect == EFFECT_BLEND)) &&
            behind->layers[i] & control >> 8)
            colors[i] = blend(colors[i], front_weight, color_of(line, behind, i), behind_weight);
        else if (is_target && effect == EFFECT_BRIGHTEN)
            colors[i] = blend(colors[i], FULL_WEIGHT - fade, WHITE, fade);
        else if (is_target && effect == EFFECT_DARKEN)
            colors[i] = darken(colors[i], fade);
    }
}

INLINE void draw_line(const Line *line, const Object *objects, u32 count, u32 stride, Band *bands,
                      u16 *colors) {
    u32 width = GBA_WIDTH / stride;
    if (REGISTER(line, DISPCNT) & DISPCNT_FORCED_BLANK) {
        for (u32 i = 0; i < width; i++) colors[i] = WHITE;
        return;
    }
    ObjectLine object_line;
    Pixels front, behind;
    u8 allowed[LINE_ROOM];
    draw_objects(line, objects, count, &object_line);
    draw_windows(line, &object_line, width, allowed);
    stack_layers(line, &object_line, allowed, LINE_ROOM / stride, bands, &front, &behind);
    if (has_direct_colors(line))
        for (u32 i = 0; i < width; i++) colors[i] = color_of(line, &front, i);
    else
        for (u32 i = 0; i < width; i++) colors[i] = palette_color(line, &front, i);
    apply_effects(line, &object_line, allowed, width, &front, &behind, colors);
}

// Does what a channel would do to the display's registers in the blank after a line.
static void transfer_after_line(const Gba *gba, Dma *dma, Line *line) {
    if ((dma->control & (DMA_ON | DMA_TIMING)) != (DMA_ON | DMA_AT_HBLANK)) return;
    u32 offset = (dma->target - IO_START) & -dma->size;
    for (u32 i = 0; i < MIN(dma->count, DISPLAY_END) && offset < DISPLAY_END; i++) {
        memcpy(line->io + offset, locate(gba, dma->source & -dma->size), dma->size);
        dma->source += dma->source_step * dma->size;
        offset += dma->target_step * dma->size;
    }
}

INLINE void draw(const Gba *gba, u32 stride, bool in_color, u8 *out) {
    Object objects[OBJECTS];
    Dma channels[DMA_CHANNELS];
    Band bands[BACKGROUNDS] = {0};
    u32 count = list_objects(&gba->state, objects);
    Line line = {.state = &gba->state, .stride = stride};
    memcpy(line.io, gba->state.io, sizeof line.io);
    for (u32 i = 0; i < DMA_CHANNELS; i++) channels[i] = describe_dma(gba->state.io, i);
    for (; line.y < GBA_HEIGHT; line.y++) {
        if (line.y % stride == 0) {
            u16 colors[GBA_WIDTH];
            draw_line(&line, objects, count, stride, bands, colors);
            for (u32 i = 0; i < GBA_WIDTH / stride; i++) {
                if (in_color) *out++ = bits(colors[i], 0, 5) << 3;
                *out++ = bits(colors[i], 5, 5) << 3;
                if (in_color) *out++ = bits(colors[i], 10, 5) << 3;
            }
        }
        for (u32 i = 0; i < DMA_CHANNELS; i++) transfer_after_line(gba, &channels[i], &line);
    }
}

void gba_picture_rgb(Machine *machine, u8 *out) {
    draw((Gba *)machine, 1, true, out);
}

void gba_picture_grey(Machine *machine, u8 *out) {
    draw((Gba *)machine, GREY_STRIDE, false, out);
}
