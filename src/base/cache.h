/* cache.h - a table whose keys are runs of words. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include "base/table.h"

/* All that a cached answer depends on. */
struct cache_key {
    const uint64_t *words;
    uint32_t count;
    uint64_t hash;
};

struct cache_entry {
    struct cache_key key;
    uint32_t epoch;
    bool needs_constants; /* the entry is under the key that has the operands' constants too */
    const void *value;
};

/* Word by word, as the key has just been written: wider loads would wait for those stores. */
static inline bool cache_entry_matches(const void *entry, const void *key)
{
    const struct cache_key *a = entry, *b = key;
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->words[i] != b->words[i])
            return false;
    return true;
}

static inline struct cache_entry *cache_find(const struct table *table, const struct cache_key *key)
{
    return table_find(table, key->hash, cache_entry_matches, key);
}

/* The entry for the key, added if there is none. */
struct cache_entry *cache_add(struct arena *arena, struct table *table,
                              const struct cache_key *key);

#endif
