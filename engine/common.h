// Types and helpers that every file uses. The host must be little-endian, as both consoles are.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef double f64;

#define EXPORT __attribute__((visibility("default")))
#define INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

// For numbers at any address within an array of bytes.
typedef u16 __attribute__((may_alias, aligned(1))) AnyU16;
typedef u32 __attribute__((may_alias, aligned(1))) AnyU32;
typedef u64 __attribute__((may_alias, aligned(1))) AnyU64;
#define U16_AT(pointer) (*(AnyU16 *)(pointer))
#define U32_AT(pointer) (*(AnyU32 *)(pointer))
#define U64_AT(pointer) (*(AnyU64 *)(pointer))

// A byte times this is that byte in all eight places of a word.
#define EVERY_BYTE 0x0101010101010101u

// Returns `count` bits of a value, from bit `first` up.
INLINE u32 bits(u32 value, u32 first, u32 count) {
    return value >> first & ((1u << count) - 1);
}

INLINE bool bit(u32 value, u32 number) {
    return value >> number & 1;
}

// Returns the low `count` bits of a value as a signed number.
INLINE s32 sign_extend(u32 value, u32 count) {
    return (s32)(value << (32 - count)) >> (32 - count);
}

// Mixes two words into one, for a hash that no adversary aims at.
INLINE u64 hash_step(u64 x, u64 y) {
    __uint128_t product = (__uint128_t)(x ^ 0x9E3779B97F4A7C15u) * (y ^ 0xC2B2AE3D27D4EB4Fu);
    return (u64)product ^ (u64)(product >> 64);
}
