#include "memo.h"

#include <stdlib.h>
#include <string.h>

// Pages that are never touched take no memory.
enum { MOST_NODES = 1 << 20, SLOTS = 2 * MOST_NODES, ARENA_SIZE = 64 << 20 };
enum { LONGEST_STRIDED_READ = 256 };

typedef struct {
    u64 key;       // what the parent's read gave: up to 8 bytes, or else their hash
    u32 long_key;  // in that case, the bytes themselves, in the arena
    u32 parent;
    u32 first_child;  // any other child is found through `slots`
    Read read;
} Node;

struct Memo {
    u32 node_count, arena_used;
    u32 roots[MOST_QUERIES];
    Node nodes[MOST_NODES];  // 0 stands for none
    u32 slots[SLOTS];
    u8 arena[ARENA_SIZE];
};

typedef struct {
    u64 word;
    const u8 *bytes;  // NULL if the word is all
    u32 size;
} Key;

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define PUBLISH(place, node) __atomic_store_n(&(place), node, __ATOMIC_RELEASE)

Memo *memo_create(void) {
    Memo *memo = calloc(1, sizeof *memo);
    if (memo) memo->node_count = 1, memo->arena_used = sizeof(u64);
    return memo;
}

bool memo_is_full(const Memo *memo) {
    return memo->node_count > MOST_NODES / 2 || memo->arena_used > ARENA_SIZE / 2;
}

Value memo_add_value(Memo *memo, const u8 *bytes, u32 size) {
    u32 start = memo->arena_used, padded = size / sizeof(u64) * sizeof(u64) + sizeof(u64);
    if (padded > ARENA_SIZE - start) return MISSING;
    memcpy(memo->arena + start, bytes, size);
    memo->arena_used += padded;
    return start;
}

const u8 *memo_bytes(const Memo *memo, Value value) {
    return memo->arena + value;
}

void memo_forget(Reader *reader) {
    memset(reader->results, MISSING, sizeof reader->results);
}

static u32 search(const u8 *words, u32 count, const u8 *set) {
    for (; count; count--) {
        u16 word = U16_AT(words + 2 * (count - 1));
        if (bit(set[word / 8], word % 8)) break;
    }
    return count;
}

// Does a read. Returns false if it is of a query whose result is missing.
INLINE bool read_key(Reader *reader, const Read *read, u8 *scratch, Key *key) {
    *key = (Key){0};
    if (read->kind == READ_QUERY) return (key->word = memo_look_up(reader, read->start));
    const u8 *bytes = reader->machine->ram[read->block].data + read->start;
    if (read->kind == READ_SEARCH) {
        key->word = search(bytes, read->count, memo_bytes(reader->memo, read->set));
        return true;
    }
    if (read->count <= sizeof key->word) {
        for (u32 i = 0; i < read->count; i++) key->word = key->word << 8 | bytes[i * read->stride];
        return true;
    }
    if (read->stride > 1) {
        for (u32 i = 0; i < read->count; i++) scratch[i] = bytes[i * read->stride];
        bytes = scratch;
    }
    u64 hash = U64_AT(bytes + read->count - sizeof hash);
    for (u32 i = 0; i + sizeof hash < read->count; i += sizeof hash)
        hash += hash_step(U64_AT(bytes + i), i);
    *key = (Key){hash, bytes, read->count};
    return true;
}

INLINE bool is_child(const Memo *memo, u32 node, u32 parent, const Key *key) {
    const Node *child = &memo->nodes[node];
    if (child->key != key->word || child->parent != parent) return false;
    return !key->bytes || !memcmp(memo->arena + child->long_key, key->bytes, key->size);
}

// Returns the place that holds a node's child for a key, or the empty one where it belongs.
INLINE u32 *find_child(Memo *memo, u32 parent, const Key *key, u32 *child) {
    u32 *place = &memo->nodes[parent].first_child, slot = hash_step(parent, key->word);
    while ((*child = LOAD(*place)) && !is_child(memo, *child, parent, key))
        place = &memo->slots[slot++ % SLOTS];
    return place;
}

Value memo_look_up(Reader *reader, u32 query) {
    if (reader->results[query]) return reader->results[query];
    Memo *memo = reader->memo;
    u8 scratch[LONGEST_STRIDED_READ];
    for (u32 node = LOAD(memo->roots[query]); node;) {
        const Read *read = &memo->nodes[node].read;
        if (read->kind == READ_NOTHING) return reader->results[query] = read->start;
        Key key;
        if (!read_key(reader, read, scratch, &key)) return MISSING;
        find_child(memo, node, &key, &node);
    }
    reader->missing = query;
    return MISSING;
}

static u32 add_node(Memo *memo, u32 parent, const Key *key, const Read *read) {
    u32 long_key = key->bytes ? memo_add_value(memo, key->bytes, key->size) : 0;
    if (memo->node_count == MOST_NODES || (key->bytes && long_key == MISSING)) return 0;
    memo->nodes[memo->node_count] = (Node){key->word, long_key, parent, 0, *read};
    return memo->node_count++;
}

bool memo_add_path(Reader *reader, u32 query, const Read *reads, u32 count, Value value) {
    Memo *memo = reader->memo;
    u8 scratch[LONGEST_STRIDED_READ];
    u32 *place = &memo->roots[query], node = *place, parent = 0;
    Key key = {0};
    for (u32 i = 0;; i++) {
        Read read = i < count ? reads[i] : (Read){.kind = READ_NOTHING, .start = value};
        if (read.kind == READ_RAM && read.stride > 1 && read.count > LONGEST_STRIDED_READ)
            return false;
        if (!node) {
            if (!(node = add_node(memo, parent, &key, &read))) return false;
            PUBLISH(*place, node);
        } else if (memcmp(&memo->nodes[node].read, &read, sizeof read)) {
            return false;
        }
        if (i == count) return true;
        if (!read_key(reader, &read, scratch, &key)) return false;
        place = find_child(memo, parent = node, &key, &node);
    }
}
