// A cache of functions of RAM, such as "does the game take input?".
//
// The functions are written once, in Python. Each time that Python works one out, it notes which
// bytes it read and which other functions it used, in order. That becomes one path of a decision
// tree, which later gives the result for any RAM that agrees in those bytes.
//
// One thread at a time may add paths while others look results up.
#pragma once

#include "../machine.h"

enum { MOST_QUERIES = 256 };

// A result, as the offset of its bytes. Equal results of one query have the same number.
typedef u32 Value;
enum { MISSING = 0 };

// A search gives the place of the last 16-bit word that is in a set.
typedef enum { READ_RAM, READ_QUERY, READ_SEARCH, READ_NOTHING } ReadKind;

// One thing that a function looked at.
typedef struct {
    u16 kind;
    u16 block;  // of RAM
    u32 start;  // an offset in that block, or a query, or the result if nothing is read
    u32 count;  // of bytes, or of a search's words
    union {
        u32 stride;
        Value set;  // a bit for each word
    };
} Read;

typedef struct Memo Memo;

// A machine's RAM as the cache sees it.
typedef struct {
    Memo *memo;
    Machine *machine;
    u32 missing;  // the query that the last failed lookup lacked
    Value results[MOST_QUERIES];
} Reader;

EXPORT Memo *memo_create(void);
// Returns whether so little room is left that a new cache should take over.
EXPORT bool memo_is_full(const Memo *);
// Returns MISSING if there is no room.
EXPORT Value memo_add_value(Memo *, const u8 *bytes, u32 size);
// Adds the path that the reader's RAM takes. Returns false if there is no room, or if the path
// contradicts an earlier one.
EXPORT bool memo_add_path(Reader *, u32 query, const Read *reads, u32 count, Value);
EXPORT Value memo_look_up(Reader *, u32 query);
// Must be called whenever RAM has changed.
EXPORT void memo_forget(Reader *);
const u8 *memo_bytes(const Memo *, Value);
