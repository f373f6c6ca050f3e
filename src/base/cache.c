/* cache.c - finding and adding entries. */
#include "base/cache.h"

static bool entry_matches(const void *item, const void *wanted)
{
    const struct cache_key *a = item, *b = wanted;
    return a->count == b->count && memcmp(a->words, b->words, a->count * sizeof *a->words) == 0;
}

struct cache_entry *cache_find(const struct table *table, const struct cache_key *key)
{
    return table_find(table, key->hash, entry_matches, key);
}

struct cache_entry *cache_add(struct arena *arena, struct table *table, const struct cache_key *key)
{
    struct cache_entry *entry = cache_find(table, key);
    if (entry)
        return entry;
    if (!(entry = ARENA_NEW(arena, struct cache_entry)))
        return NULL;
    entry->key = *key;
    entry->key.words = arena_copy(arena, key->words, key->count, sizeof *key->words);
    return entry->key.words && table_insert(arena->heap, table, key->hash, entry) ? entry : NULL;
}
