/* cache.c - adding entries. */
#include "base/cache.h"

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
