/* table.h - hashing, sets of interned items, and maps with integer or pointer keys.
 *
 * Both containers are empty when zeroed, and neither can be iterated: output must never depend on
 * hash order.
 */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/memory.h"

uint64_t hash_bytes(const void *bytes, size_t length);

static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

/* Cheaper than hash_word for a run of words. The last step must be a hash_word. */
static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    return (hash << 23 | hash >> 41) * UINT64_C(0x9E3779B97F4A7C15) + word;
}

static inline uint64_t hash_pointer(uint64_t hash, const void *pointer)
{
    return hash_word(hash, (uintptr_t)pointer);
}

struct table_slot {
    uint64_t hash;
    void *item;
};

/* A set of items that live elsewhere, usually in an arena. */
struct table {
    struct table_slot *slots;
    uint32_t count, mask;
};

typedef bool table_matches(const void *item, const void *key);

static inline void *table_find(const struct table *table, uint64_t hash, table_matches *matches,
                               const void *key)
{
    if (!table->slots)
        return NULL;
    for (uint64_t i = hash;; i++) {
        const struct table_slot *slot = &table->slots[i & table->mask];
        if (!slot->item || (slot->hash == hash && matches(slot->item, key)))
            return slot->item;
    }
}

/* The item must not be in the table yet. */
bool table_insert(struct heap *heap, struct table *table, uint64_t hash, void *item);
void table_release(struct heap *heap, struct table *table);

union map_value {
    void *pointer;
    const void *constant;
    uint64_t number;
};

struct map_slot {
    uint64_t key;
    union map_value value;
};

/* Keys are not zero. */
struct map {
    struct map_slot *slots;
    uint32_t count, mask;
};

static inline uint64_t pointer_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

/* The key's value, which is zero if the key is absent. */
static inline union map_value map_get(const struct map *map, uint64_t key)
{
    if (!map->slots)
        return (union map_value){.number = 0};
    for (uint64_t i = hash_word(0, key);; i++) {
        const struct map_slot *slot = &map->slots[i & map->mask];
        if (slot->key == key || !slot->key)
            return slot->value;
    }
}

/* Where the key's value is kept, added as zero if absent. Valid until the next addition. */
union map_value *map_entry(struct heap *heap, struct map *map, uint64_t key);
bool map_put(struct heap *heap, struct map *map, uint64_t key, const void *pointer);
bool map_put_number(struct heap *heap, struct map *map, uint64_t key, uint64_t number);
void map_release(struct heap *heap, struct map *map);

#endif
