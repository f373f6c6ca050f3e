/* memory.c - the heap, arenas and growable vectors. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALLEST_CHUNK = 4096, HUGE_PAGE = 1 << 21 };

/* With a chunk for each allocation, any of them can fail, and a sanitizer sees its bounds. */
#ifdef INFIMUM_SEPARATE_BLOCKS
enum { SHARES_CHUNKS = false };
#else
enum { SHARES_CHUNKS = true };
#endif

struct arena_chunk {
    struct arena_chunk *previous;
    size_t size;
    char bytes[];
};

static void *exhaust(struct heap *heap)
{
    heap->exhausted = true;
    return NULL;
}

void *heap_resize(struct heap *heap, void *block, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX ||
        heap_is_cancelled(heap))
        return exhaust(heap);
    size = size ? size : 1;
    void *resized =
        heap->allocator ? heap->allocator(heap->user, block, size) : realloc(block, size);
    return resized ? resized : exhaust(heap);
}

void *heap_zeroed(struct heap *heap, size_t count, size_t item_size)
{
    void *block = heap_resize(heap, NULL, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void heap_free(struct heap *heap, void *block)
{
    if (!heap->allocator)
        free(block);
    else if (block)
        heap->allocator(heap->user, block, 0);
}

/* A large module is written once, from end to end, and would spend a fifth of its time on the
 * faults of small pages. */
static void *allocate_chunk(struct heap *heap, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size == HUGE_PAGE && !heap->allocator && !heap_is_cancelled(heap)) {
        void *page = aligned_alloc(HUGE_PAGE, HUGE_PAGE);
        if (page)
            madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
        return page ? page : exhaust(heap);
    }
#endif
    return heap_resize(heap, NULL, 1, size);
}

void *arena_grow(struct arena *arena, size_t size)
{
    if (size > PTRDIFF_MAX / 2)
        return exhaust(arena->heap);
    size = (size + 7) & ~(size_t)7;
    size_t capacity = arena->chunk ? 2 * arena->chunk->size : SMALLEST_CHUNK;
    capacity = capacity < HUGE_PAGE / 2 ? capacity : HUGE_PAGE - sizeof(struct arena_chunk);
    capacity = SHARES_CHUNKS && capacity > size ? capacity : size;
    struct arena_chunk *chunk = allocate_chunk(arena->heap, sizeof *chunk + capacity);
    if (!chunk)
        return NULL;
    chunk->previous = arena->chunk;
    chunk->size = capacity;
    arena->chunk = chunk;
    arena->next = chunk->bytes + (SHARES_CHUNKS ? size : 0);
    arena->end = chunk->bytes + (SHARES_CHUNKS ? capacity : 0);
    return chunk->bytes;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t item_size)
{
    void *block = arena_allocate(arena, count * item_size);
    return block && count ? memcpy(block, items, count * item_size) : block;
}

char *arena_string(struct arena *arena, const char *bytes, size_t length)
{
    char *string = arena_allocate(arena, length + 1);
    if (!string)
        return NULL;
    if (length)
        memcpy(string, bytes, length);
    string[length] = '\0';
    return string;
}

void arena_rewind(struct arena *arena, const struct arena *mark)
{
    while (arena->chunk != mark->chunk) {
        struct arena_chunk *previous = arena->chunk->previous;
        heap_free(arena->heap, arena->chunk);
        arena->chunk = previous;
    }
    *arena = *mark;
}

void arena_release(struct arena *arena)
{
    arena_rewind(arena, &(struct arena){.heap = arena->heap});
}

bool vector_grow(struct heap *heap, void *items, uint32_t *capacity, size_t needed,
                 size_t item_size)
{
    if (needed > UINT32_MAX / 2)
        return exhaust(heap);
    size_t grown = *capacity ? 2 * (size_t)*capacity : 8;
    grown = grown > needed ? grown : needed;
    void *block;
    memcpy(&block, items, sizeof block);
    block = heap_resize(heap, block, grown, item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
