/* memo.c - recognising an op whose rule has been run before. */
#include "rule/rule.h"

static size_t signature_length(const inf_region *region)
{
    const inf_op *last = region->last ? region->last->last : NULL;
    return 2 + (region->first ? region->first->argument_count : 0) +
           (size_t)(last ? last->operand_count : 0);
}

/* A rule sees a region's argument types and the types that it yields, and no more. */
static uint64_t *write_signature(const inf_module *module, const inf_region *region, uint64_t *word)
{
    const inf_block *first = region->first;
    const inf_op *last = first ? region->last->last : NULL;
    *word++ = first ? 1 + (uint64_t)first->argument_count : 0;
    for (uint32_t i = 0; first && i < first->argument_count; i++)
        *word++ = pointer_key(value_type(module, first->arguments[i]));
    *word++ = last ? 1 + (uint64_t)last->operand_count : 0;
    for (uint32_t i = 0; last && i < last->operand_count; i++)
        *word++ = pointer_key(value_type(module, last->operands[i]));
    return word;
}

bool key_of_op(const inf_module *module, const struct scene *scene, const inf_op *op,
               uint64_t purpose, bool with_constants, struct key *key)
{
    inf_context *ctx = module->context;
    struct engine *engine = ctx->engine ? ctx->engine : engine_get(ctx);
    size_t length = 6 + 2 * (size_t)op->operand_count + op->result_count;
    for (uint32_t i = 0; i < op->region_count; i++)
        length += signature_length(&op_regions(op)[i]);
    if (!engine || !VECTOR_RESERVE(&ctx->heap, &engine->key, length))
        return false;

    uint64_t *word = engine->key.items;
    *word++ = pointer_key(op->kind);
    *word++ = pointer_key(op->properties);
    *word++ = pointer_key(op->attributes);
    *word++ = purpose;
    *word++ = (uint64_t)op->operand_count << 32 | op->result_count;
    *word++ =
        (uint64_t)op->successor_count << 32 | (uint64_t)op->region_count << 1 | with_constants;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        inf_value operand = op->operands[i];
        *word++ = pointer_key(value_type(module, operand));
        if (scene) {
            const struct knowledge *knowledge = scene_knowledge(scene, operand);
            *word++ = knowledge ? knowledge->fact : 0;
        } else if (with_constants) {
            *word++ = pointer_key(constant_value(value_op(module, operand)));
        }
    }
    for (uint32_t i = 0; i < op->result_count; i++)
        *word++ = pointer_key(value_type(module, op->first_result + i));
    for (uint32_t i = 0; i < op->region_count; i++)
        word = write_signature(module, &op_regions(op)[i], word);

    key->words = engine->key.items;
    key->count = (uint32_t)(word - key->words);
    key->hash = hash_bytes(key->words, key->count * sizeof *word);
    return true;
}

bool key_of_ranges(struct solving *solving, const inf_op *op, struct key *key)
{
    enum { PURPOSE_RANGES = 1, FIRST_FACT = 7 };
    for (uint32_t i = 0; i < op->result_count; i++)
        if (value_type(solving->module, op->first_result + i)->contents &
            (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN))
            return false;
    if (!key_of_op(solving->module, solving->scene, op, PURPOSE_RANGES, false, key))
        return false;
    uint64_t *word = solving->module->context->engine->key.items + FIRST_FACT;
    for (uint32_t i = 0; i < op->operand_count; i++, word += 2) {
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
