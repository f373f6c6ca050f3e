/* memory.h - the heap, arenas and growable vectors.
 *
 * Every allocation of the library goes through a heap. One that fails returns NULL or false and
 * leaves `exhausted` set; callers pass the failure up without a message, and the public function
 * that they work for reports it once. Cancelling a run takes the same way out.
 */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <infimum/core.h>

#include <stdatomic.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For functions that good input seldom reaches, so that their callers are laid out without them. */
#define RARE __attribute__((cold))

struct heap {
    inf_allocator *allocator; /* NULL for the C library's */
    void *user;
    bool exhausted;
    atomic_bool cancelled; /* by any thread */
};

/* Exhausts the heap if so. Allocating asks this, and so does work that may go on for long without
 * allocating. */
static inline bool heap_is_cancelled(struct heap *heap)
{
    if (__builtin_expect(!atomic_load_explicit(&heap->cancelled, memory_order_relaxed), true))
        return false;
    return heap->exhausted = true;
}

/* As realloc, for `count` items. A request for no items still gives a block. */
void *heap_resize(struct heap *heap, void *block, size_t count, size_t item_size);
void *heap_zeroed(struct heap *heap, size_t count, size_t item_size);
void heap_free(struct heap *heap, void *block);

/* Memory that is given back all at once. Initialise as `{.heap = heap}`. */
struct arena {
    struct heap *heap;
    struct arena_chunk *chunk;
    char *next, *end;
};

void *arena_grow(struct arena *arena, size_t size);

/* Uninitialised and aligned to eight bytes. Not NULL for a size of zero. */
static inline void *arena_allocate(struct arena *arena, size_t size)
{
    size_t rounded = (size + 7) & ~(size_t)7;
    if (rounded < size || rounded >= (uintptr_t)arena->end - (uintptr_t)arena->next)
        return arena_grow(arena, size);
    void *block = arena->next;
    arena->next += rounded;
    return block;
}

static inline void *arena_zeroed(struct arena *arena, size_t count, size_t item_size)
{
    size_t size;
    void *block =
        arena_allocate(arena, __builtin_mul_overflow(count, item_size, &size) ? SIZE_MAX : size);
    return block ? memset(block, 0, size) : NULL;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t item_size);

/* A copy with a terminating NUL. */
char *arena_string(struct arena *arena, const char *bytes, size_t length);

/* Frees what was allocated since `mark`, which is an earlier copy of the arena. */
void arena_rewind(struct arena *arena, const struct arena *mark);
void arena_release(struct arena *arena);

/* Zeroed. */
#define ARENA_NEW(arena, type) ((type *)arena_zeroed(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_zeroed(arena, count, sizeof(type)))

/* A growable array, empty when zeroed. Growing moves the items. */
#define VECTOR(type)              \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* `items` is the address of the vector's pointer. */
bool vector_grow(struct heap *heap, void *items, uint32_t *capacity, size_t needed,
                 size_t item_size);

/* Makes room for `extra` more items. These macros evaluate `vector` more than once. */
#define VECTOR_RESERVE(heap, vector, extra)                                                      \
    ((size_t)(vector)->count + (extra) <= (vector)->capacity ||                                  \
     vector_grow(heap, &(vector)->items, &(vector)->capacity, (size_t)(vector)->count + (extra), \
                 sizeof(*(vector)->items)))

#define VECTOR_PUSH(heap, vector, ...)  \
    (VECTOR_RESERVE(heap, vector, 1) && \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true))

/* Into an empty vector. */
#define VECTOR_COPY(heap, vector, from)                                               \
    (!(from)->count || (VECTOR_RESERVE(heap, vector, (from)->count) &&                \
                        (memcpy((void *)(vector)->items, (const void *)(from)->items, \
                                (from)->count * sizeof(*(from)->items)),              \
                         (vector)->count = (from)->count)))

#define VECTOR_RELEASE(heap, vector)                                   \
    (heap_free(heap, (void *)(vector)->items), (vector)->items = NULL, \
     (vector)->count = (vector)->capacity = 0)

#endif
