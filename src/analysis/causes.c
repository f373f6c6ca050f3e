/* causes.c - telling a new mistake from the further effects of one that has been reported. */
#include "analysis/trace.h"
#include "analysis/walk.h"

/* A key of a map is never zero. */
static uint64_t cause_key(uint64_t cause)
{
    return cause | 1;
}

/* Among the first `earlier`. A discarded attempt shortens the list, and leaves its places behind.
 */
static bool has_cause(const struct walker *walker, uint32_t earlier, uint64_t cause)
{
    uint64_t place = map_get(&walker->cause_places, cause_key(cause)).number;
    return place && place <= earlier && walker->causes.items[place - 1] == cause;
}

/* Records a cause of the latest error. False if one of the first `earlier` is the same. */
static bool is_new_cause(struct walker *walker, uint32_t earlier, uint64_t cause)
{
    if (has_cause(walker, earlier, cause))
        return false;
    if (VECTOR_PUSH(walker->heap, &walker->causes, cause))
        (void)map_put_number(walker->heap, &walker->cause_places, cause_key(cause),
                             walker->causes.count);
    return true;
}

static uint64_t hash_sources(const struct trace *trace)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < trace->sources.count; i++) {
        const struct trace_step *source = trace->sources.items[i];
        hash += hash_word(hash_word(0, source->value),
                          (uint64_t)source->index << 1 | source->is_element);
    }
    return hash;
}

/* One op fails once, however often it is called; and one wrong size that meets the same other size
 * in many places is one mistake, as it is if a condition on just those two has already failed. Once
 * tracing such echoes has used up its budget, the two sizes alone must tell. */
bool is_new_conflict(struct walker *walker, const struct conflict *conflict,
                     const struct trace *traces)
{
    uint32_t earlier = walker->causes.count;
    bool is_new = is_new_cause(walker, earlier, hash_pointer(0, conflict->op));
    uint64_t sizes =
        hash_word(1, (uint64_t)conflict->sizes[0]) + hash_word(1, (uint64_t)conflict->sizes[1]);
    bool are_new_sizes = is_new_cause(walker, earlier, sizes);
    if (walker->traced > walker->budget)
        return is_new && are_new_sizes;

    uint64_t sources[2] = {hash_sources(&traces[0]), hash_sources(&traces[1])};
    if (!traces[0].sources.count || !traces[1].sources.count) {
        is_new_cause(walker, earlier, sources[0] + sources[1]);
    } else {
        is_new &= !has_cause(walker, earlier, sources[0] + sources[1]);
        for (int side = 0; side < 2; side++)
            is_new &= is_new_cause(walker, earlier, sizes + sources[side]);
    }
    if (!is_new)
        walker->traced += traces[0].queue.count + traces[1].queue.count;
    return is_new;
}
