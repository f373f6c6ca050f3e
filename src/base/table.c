/* table.c - adding to sets and maps, which use linear probing. */
#include "base/table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_CAPACITY = 4, LARGE_CAPACITY = 1 << 14 };

uint64_t hash_bytes(const void *bytes, size_t length)
{
    return XXH3_64bits(bytes, length);
}

/* The capacity to move to before one more item is added, or zero to stay. A table is at most half
 * full, or three quarters once its memory costs more than its probes. */
static size_t next_capacity(uint32_t count, uint32_t mask)
{
    if (!mask)
        return FIRST_CAPACITY;
    return count > (mask < LARGE_CAPACITY ? mask / 2 : mask / 4 * 3) ? 2 * ((size_t)mask + 1) : 0;
}

static void table_place(struct table *table, struct table_slot slot)
{
    uint64_t i = slot.hash;
    while (table->slots[i & table->mask].item)
        i++;
    table->slots[i & table->mask] = slot;
}

bool table_insert(struct heap *heap, struct table *table, uint64_t hash, void *item)
{
    size_t capacity = next_capacity(table->count, table->mask);
    if (capacity) {
        struct table grown = {heap_zeroed(heap, capacity, sizeof *grown.slots), table->count,
                              (uint32_t)(capacity - 1)};
        if (!grown.slots)
            return false;
        for (size_t i = 0; table->slots && i <= table->mask; i++)
            if (table->slots[i].item)
                table_place(&grown, table->slots[i]);
        heap_free(heap, table->slots);
        *table = grown;
    }
    table_place(table, (struct table_slot){hash, item});
    table->count++;
    return true;
}

void table_release(struct heap *heap, struct table *table)
{
    heap_free(heap, table->slots);
    *table = (struct table){0};
}

static struct map_slot *map_slot(const struct map *map, uint64_t key)
{
    for (uint64_t i = hash_word(0, key);; i++) {
        struct map_slot *slot = &map->slots[i & map->mask];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

union map_value *map_entry(struct heap *heap, struct map *map, uint64_t key)
{
    size_t capacity = next_capacity(map->count, map->mask);
    if (capacity) {
        struct map grown = {heap_zeroed(heap, capacity, sizeof *grown.slots), map->count,
                            (uint32_t)(capacity - 1)};
        if (!grown.slots)
            return NULL;
        for (size_t i = 0; map->slots && i <= map->mask; i++)
            if (map->slots[i].key)
                *map_slot(&grown, map->slots[i].key) = map->slots[i];
        heap_free(heap, map->slots);
        *map = grown;
    }
    struct map_slot *slot = map_slot(map, key);
    map->count += !slot->key;
    slot->key = key;
    return &slot->value;
}

bool map_put(struct heap *heap, struct map *map, uint64_t key, const void *pointer)
{
    union map_value *value = map_entry(heap, map, key);
    if (value)
        value->constant = pointer;
    return value;
}

bool map_put_number(struct heap *heap, struct map *map, uint64_t key, uint64_t number)
{
    union map_value *value = map_entry(heap, map, key);
    if (value)
        value->number = number;
    return value;
}

void map_release(struct heap *heap, struct map *map)
{
    heap_free(heap, map->slots);
    *map = (struct map){0};
}
