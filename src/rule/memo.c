/* memo.c - recognising an op whose rule has been run before. */
#include "rule/rule.h"

static size_t signature_length(const inf_region *region)
{
    const inf_op *last = region->last ? region->last->last : NULL;
    return 2 + (region->first ? region->first->argument_count : 0) +
           (size_t)(last ? last->operand_count : 0);
}

/* A key that is being written, and hashed as it goes. */
struct key_writer {
    uint64_t *next;
    uint64_t hash;
};

static inline void put(struct key_writer *writer, uint64_t word)
{
    *writer->next++ = word;
    writer->hash = hash_step(writer->hash, word);
}

static inline void put_types(struct key_writer *writer, const struct value *records,
                             const inf_value *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        put(writer, pointer_key(records[values[i]].type));
}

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

enum { HEAD_WORDS = 5 };

bool key_of_op(const inf_module *module, const struct scene *scene, const inf_op *op,
               uint64_t purpose, bool with_constants, struct key *key)
{
    inf_context *ctx = module->context;
    struct engine *engine = ctx->engine ? ctx->engine : engine_get(ctx);
    uint32_t operand_count = op->operand_count, result_count = op->result_count;
    size_t length = HEAD_WORDS + 1 + 2 * (size_t)operand_count + result_count;
    for (uint32_t i = 0; i < op->region_count; i++)
        length += signature_length(&op_regions(op)[i]);
    if (!engine || !VECTOR_RESERVE(&ctx->heap, &engine->key, length))
        return false;

    const struct value *records = module->values.items;
    struct key_writer writer = {engine->key.items, 0};
    put(&writer, pointer_key(op->kind) | with_constants);
    put(&writer, pointer_key(op->properties));
    put(&writer, pointer_key(op->attributes));
    put(&writer, purpose);
    put(&writer, (uint64_t)operand_count << 32 | result_count);
    for (uint32_t i = 0; scene && i < operand_count; i++) {
        const struct knowledge *knowledge = scene_knowledge(scene, op->operands[i]);
        put(&writer, knowledge ? knowledge->fact : 0);
    }
    for (uint32_t i = 0; with_constants && i < operand_count; i++)
        put(&writer, pointer_key(constant_value(value_op(module, op->operands[i]))));
    put_types(&writer, records, op->operands, operand_count);
    for (uint32_t i = 0; i < result_count; i++)
        put(&writer, pointer_key(records[op->first_result + i].type));
    if (op->region_count || op->successor_count)
        put(&writer, (uint64_t)op->successor_count << 32 | op->region_count);
    for (uint32_t i = 0; i < op->region_count; i++)
        put_signature(&writer, records, &op_regions(op)[i]);

    *key = (struct key){engine->key.items, (uint32_t)(writer.next - engine->key.items),
                        hash_word(0, writer.hash)};
    return true;
}

bool key_of_ranges(struct solving *solving, const inf_op *op, struct key *key)
{
    enum { PURPOSE_RANGES = 1 };
    for (uint32_t i = 0; i < op->result_count; i++)
        if (value_type(solving->module, op->first_result + i)->contents &
            (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN))
            return false;
    if (!key_of_op(solving->module, solving->scene, op, PURPOSE_RANGES, false, key))
        return false;
    uint64_t *word = solving->module->context->engine->key.items + HEAD_WORDS;
    for (uint32_t i = 0; i < op->operand_count; i++, word++) {
        const struct fact *fact = fact_numbered(&solving->facts, (uint32_t)*word);
        if (fact && !fact->newest_variable)
            continue;
        if (!fact || fact->count != 1 || type_is_shaped(fact->type))
            return false;
        struct range range = solver_range(solving->solver, fact->contents[0]);
        *word = hash_word(hash_word(1, (uint64_t)range.low), (uint64_t)range.high);
    }
    key->hash = hash_bytes(key->words, key->count * sizeof *word);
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
