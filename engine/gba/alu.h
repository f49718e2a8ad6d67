// The ARM7TDMI's flags, arithmetic and barrel shifter, for the interpreter and for compiled code.
#pragma once

#include "../common.h"

typedef struct {
    u8 n, z, c, v;  // each 0 or 1
} Flags;

enum { EQ, NE, CS, CC, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE, ALWAYS };
enum { LSL, LSR, ASR, ROR };

INLINE u32 pack_flags(Flags flags) {
    return (u32)(flags.n << 3 | flags.z << 2 | flags.c << 1 | flags.v) << 28;
}

INLINE Flags unpack_flags(u32 psr) {
    return (Flags){bit(psr, 31), bit(psr, 30), bit(psr, 29), bit(psr, 28)};
}

INLINE bool holds(const Flags *flags, u32 condition) {
    bool even;  // an odd condition is the opposite of the one before it
    switch (condition & ~1) {
    case EQ: even = flags->z; break;
    case CS: even = flags->c; break;
    case MI: even = flags->n; break;
    case VS: even = flags->v; break;
    case HI: even = flags->c && !flags->z; break;
    case GE: even = flags->n == flags->v; break;
    case GT: even = flags->n == flags->v && !flags->z; break;
    default: even = true;
    }
    return even != (condition & 1);
}

// Sets N and Z for a result, and returns it. The functions below do that too.
INLINE u32 logical(Flags *flags, u32 result) {
    flags->n = result >> 31;
    flags->z = !result;
    return result;
}

INLINE u32 add(Flags *flags, u32 x, u32 y, u32 carry) {
    u64 wide = (u64)x + y + carry;
    flags->c = wide >> 32;
    flags->v = (~(x ^ y) & (x ^ (u32)wide)) >> 31;
    return logical(flags, wide);
}

INLINE u32 subtract(Flags *flags, u32 x, u32 y) {
    return add(flags, x, ~y, 1);
}

INLINE u32 rotate_right(u32 value, u32 amount) {
    return value >> (amount & 31) | value << (-amount & 31);
}

// Returns a value shifted by up to 255 places.
INLINE u32 shifted(u32 kind, u32 value, u32 amount) {
    switch (kind) {
    case LSL: return amount < 32 ? value << amount : 0;
    case LSR: return amount < 32 ? value >> amount : 0;
    case ASR: return (s32)value >> MIN(amount, 31);
    default: return rotate_right(value, amount);
    }
}

// The carry is the last bit that leaves the value, and stays as it is if none does.
INLINE u32 shift(Flags *flags, u32 kind, u32 value, u32 amount) {
    if (amount) flags->c = bit(shifted(kind, value, amount - 1), kind == LSL ? 31 : 0);
    return logical(flags, shifted(kind, value, amount));
}
