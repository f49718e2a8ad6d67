// The BIOS's arithmetic. Nothing here calls the host's maths library, whose results vary.
#include "bus.h"

enum { QUARTER_TURN = 0x4000, HALF_TURN = 0x8000, ANGLES = 256, MOST_MATRICES = 0xFFFF };

void gba_divide(u32 *r, s32 dividend, s32 divisor) {
    s64 quotient = divisor ? (s64)dividend / divisor : dividend < 0 ? -1 : 1;
    r[0] = quotient;
    r[1] = divisor ? (s64)dividend % divisor : dividend;
    r[3] = quotient < 0 ? -quotient : quotient;
}

u32 gba_square_root(u32 value) {
    u32 root = 0;
    for (u32 digit = 0x8000; digit; digit >>= 1)
        if ((root | digit) * (root | digit) <= value) root |= digit;
    return root;
}

// Returns the angle whose tangent is y / x, by the BIOS's polynomial in 14-bit fixed point.
static s32 arctan(s32 y, s32 x) {
    static const s32 coefficients[] = {0x390, 0x91C, 0xFB6, 0x16AA, 0x2081, 0x3651, 0xA2F9};
    s32 tangent = (s64)(s32)((u32)y << 14) / x, square = -((s32)((u32)tangent * tangent) >> 14);
    s32 sum = 0xA9;
    for (u32 i = 0; i < COUNT(coefficients); i++)
        sum = ((s32)((u32)sum * square) >> 14) + coefficients[i];
    return (s32)((u32)tangent * sum) >> 16;
}

u16 gba_arctan2(s32 x, s32 y) {
    if (!y) return x >= 0 ? 0 : HALF_TURN;
    s64 width = x < 0 ? -(s64)x : x, height = y < 0 ? -(s64)y : y;
    bool is_flat = width > height || (width == height && (x > 0 || y > 0));
    if (is_flat) return arctan(y, x) + (x < 0 ? HALF_TURN : 0);
    return QUARTER_TURN + (y < 0 ? HALF_TURN : 0) - arctan(x, y);
}

// mGBA makes matrices in single precision, and these tables give the same numbers as it does.
static float sines[ANGLES], cosines[ANGLES];

__attribute__((constructor)) static void fill_tables(void) {
    enum { TERMS = 48 };
    const double pi = 3.14159265358979323846;
    for (u32 i = 0; i < ANGLES; i++) {
        double angle = (float)(i * (2 * pi / ANGLES)), term = 1, sums[4] = {0};
        for (u32 power = 0; power < TERMS; term *= angle / ++power) sums[power % 4] += term;
        cosines[i] = sums[0] - sums[2];
        sines[i] = sums[1] - sums[3];
    }
}

typedef struct {
    float a, b, c, d;
} Matrix;

// Reads two scales, in 8-bit fixed point, and an angle.
static Matrix read_matrix(const Gba *gba, u32 address) {
    float x = (s16)load16(gba, address), y = (s16)load16(gba, address + 2);
    u8 angle = load16(gba, address + 4) >> 8;
    return (Matrix){cosines[angle] * x, sines[angle] * -x, sines[angle] * y, cosines[angle] * y};
}

static void write_matrix(Gba *gba, u32 address, u32 stride, Matrix matrix) {
    float entries[] = {matrix.a, matrix.b, matrix.c, matrix.d};
    for (u32 i = 0; i < COUNT(entries); i++) store16(gba, address + i * stride, (s32)entries[i]);
    gba->work_left -= COUNT(entries);
}

void gba_set_object_matrices(Gba *gba, u32 source, u32 target, u32 count, u32 stride) {
    enum { SOURCE_SIZE = 8 };
    for (u32 i = 0; i < MIN(count, MOST_MATRICES); i++)
        write_matrix(gba, target + 4 * i * stride, stride,
                     read_matrix(gba, source + i * SOURCE_SIZE));
}

void gba_set_background_matrices(Gba *gba, u32 source, u32 target, u32 count) {
    enum { MAP_X = 0, MAP_Y = 4, SCREEN_X = 8, SCREEN_Y = 10, SCALES = 12, SOURCE_SIZE = 20 };
    enum { ORIGIN_X = 8, ORIGIN_Y = 12, TARGET_SIZE = 16 };
    for (u32 i = 0; i < MIN(count, MOST_MATRICES); i++) {
        Matrix m = read_matrix(gba, source + SCALES);
        float map_x = (s32)load32(gba, source + MAP_X), map_y = (s32)load32(gba, source + MAP_Y);
        float x = (s16)load16(gba, source + SCREEN_X), y = (s16)load16(gba, source + SCREEN_Y);
        write_matrix(gba, target, 2, m);
        store32(gba, target + ORIGIN_X, (s64)(map_x - (m.a * x + m.b * y)));
        store32(gba, target + ORIGIN_Y, (s64)(map_y - (m.c * x + m.d * y)));
        source += SOURCE_SIZE, target += TARGET_SIZE;
    }
}
