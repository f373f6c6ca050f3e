/* memo.c - recognising an op whose rule has been run before. */
#include "rule/key.h"

/* A rule sees a region's argument types and the types that it yields, and no more. */
static inline void put_signature(struct key_writer *writer, const struct value *records,
                                 const inf_region *region)
{
    const inf_block *first = region->first;
    const inf_op *last = first ? region->last->last : NULL;
    put(writer, first ? 1 + (uint64_t)first->argument_count : 0);
    if (first)
        put_types(writer, records, first->arguments, first->argument_count);
    put(writer, last ? 1 + (uint64_t)last->operand_count : 0);
    if (last)
        put_types(writer, records, last->operands, last->operand_count);
}

bool make_key_room(inf_context *ctx, size_t length)
{
    struct engine *engine = engine_get(ctx);
    return engine && VECTOR_RESERVE(&ctx->heap, &engine->key, length);
}

struct key_writer put_regions(struct key_writer writer, const struct value *records,
                              const inf_op *op)
{
    put(&writer, (uint64_t)op->successor_count << 32 | op->region_count);
    for (uint32_t i = 0; i < op->region_count; i++)
        put_signature(&writer, records, &op_regions(op)[i]);
    return writer;
}

static void add_parameter(struct solver *solver, struct parameters *parameters, inf_size size)
{
    parameters->are_plain &= parameters->count < MOST_PARAMETERS && solver_is_plain(solver, size);
    for (uint32_t i = 0; i < parameters->count; i++)
        parameters->are_plain &= parameters->variables[i] != size;
    if (parameters->are_plain)
        parameters->variables[parameters->count++] = size;
}

/* Stands for the fact of an open integer, and is no fact's number. Where a bound is wider than its
 * share of the word, it only likely tells two ranges apart. */
static uint64_t range_word(struct range range, bool from_size, bool *is_exact)
{
    enum { BITS = 31, UNBOUNDED = (1 << (BITS - 1)) - 1 };
    int64_t low = range.low == INT64_MIN ? -UNBOUNDED : range.low;
    int64_t high = range.high == INT64_MAX ? UNBOUNDED : range.high;
    bool fits = (range.low == INT64_MIN || low > -UNBOUNDED) &&
                (range.high == INT64_MAX || high < UNBOUNDED) && low <= UNBOUNDED &&
                high >= -UNBOUNDED;
    *is_exact &= fits;
    uint64_t bounds = fits ? (uint64_t)(low + UNBOUNDED) << BITS | (uint64_t)(high + UNBOUNDED)
                           : hash_word(hash_word(1, (uint64_t)low), (uint64_t)high) >> 2;
    return (2 + (uint64_t)from_size) << 2 * BITS | bounds;
}

bool key_of_ranges(struct solving *solving, const inf_op *op, struct key *key,
                   struct parameters *parameters)
{
    enum { PURPOSE_RANGES = 1, PURPOSE_PARAMETERS };
    for (uint32_t i = 0; i < op->result_count; i++)
        if (value_type(solving->module, op->first_result + i)->contents &
            (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN))
            return false;
    uint64_t *words = solving->module->context->engine->key.items;
    parameters->are_plain = !op->region_count;
    parameters->count = 0;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct fact *fact = fact_numbered(&solving->facts, (uint32_t)words[HEAD_WORDS + i]);
        if (fact && !fact->newest_variable)
            continue;
        if (!fact || fact->count != 1 || fact->may_wrap || type_is_shaped(fact->type) ||
            fact->type->contents & CONTAINS_SYMBOLIC)
            return false;
        add_parameter(solving->solver, parameters, fact->contents[0]);
        words[HEAD_WORDS + i] = range_word(solver_range(solving->solver, fact->contents[0]),
                                           fact->from_size, &parameters->are_plain);
    }
    words[PURPOSE_WORD] = parameters->are_plain ? PURPOSE_PARAMETERS : PURPOSE_RANGES;
    key->hash = hash_bytes(words, key->count * sizeof *words);
    return true;
}

static bool memo_matches(const void *item, const void *wanted)
{
    const struct key *a = item, *b = wanted;
    return a->count == b->count && memcmp(a->words, b->words, a->count * sizeof *a->words) == 0;
}

struct memo *memo_find(const struct table *table, const struct key *key)
{
    return table_find(table, key->hash, memo_matches, key);
}

struct memo *memo_entry(struct arena *arena, struct table *table, const struct key *key)
{
    struct memo *memo = memo_find(table, key);
    if (memo)
        return memo;
    if (!(memo = ARENA_NEW(arena, struct memo)))
        return NULL;
    memo->key = *key;
    memo->key.words = arena_copy(arena, key->words, key->count, sizeof *key->words);
    return memo->key.words && table_insert(arena->heap, table, key->hash, memo) ? memo : NULL;
}
