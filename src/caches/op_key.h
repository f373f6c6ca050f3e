/* op_key.h - the key under which a run of an op's rule is remembered.
 *
 * Each pass makes one for nearly every op, so it is made in line, without the parts that the caller
 * does not ask for.
 */
#ifndef CACHES_OP_KEY_H
#define CACHES_OP_KEY_H

#include "base/limits.h"
#include "interpreter/contents.h"

/* A key begins with the kind, the properties, the attributes, the purpose and the counts. */
enum { PURPOSE_WORD = 3, HEAD_WORDS = 5 };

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

static inline size_t signature_length(const inf_region *region)
{
    const inf_op *last = region->last ? region->last->last : NULL;
    return 2 + (region->first ? region->first->argument_count : 0) +
           (size_t)(last ? last->operand_count : 0);
}

RARE bool make_key_room(inf_context *ctx, size_t length);
struct key_writer put_regions(struct key_writer writer, const struct value *records,
                              const inf_op *op);

/* `purpose` tells apart the questions that are asked about one op. With an environment, the key has
 * the operands' facts. It is valid until the next one is made. */
__attribute__((always_inline)) static inline bool
key_of_op(const inf_module *module, const struct environment *environment, const inf_op *op,
          uint64_t purpose, bool with_constants, struct cache_key *key)
{
    inf_context *ctx = module->context;
    uint32_t operand_count = op->operand_count, result_count = op->result_count;
    size_t length = HEAD_WORDS + 1 + 2 * (size_t)operand_count + result_count;
    for (uint32_t i = 0; i < op->region_count; i++)
        length += signature_length(&op_regions(op)[i]);
    bool is_versioned = op_has(op, OP_VERSIONED);
    length += is_versioned ? LIMIT_REGION_NESTING + 1 : 0;
    if ((!ctx->engine || length > ctx->engine->key.capacity) && !make_key_room(ctx, length))
        return false;

    const struct value *records = module->values.items;
    uint64_t *words = ctx->engine->key.items;
    struct key_writer writer = {words, 0};
    put(&writer, pointer_key(op->kind) | with_constants);
    put(&writer, pointer_key(op->properties));
    put(&writer, pointer_key(op->attributes));
    put(&writer, purpose);
    put(&writer, (uint64_t)operand_count << 32 | result_count);
    for (uint32_t i = 0; environment && i < operand_count; i++) {
        const struct binding *binding = environment_binding(environment, op->operands[i]);
        put(&writer, binding ? binding->fact : 0);
    }
    for (uint32_t i = 0; with_constants && i < operand_count; i++)
        put(&writer, pointer_key(constant_value(value_op(module, op->operands[i]))));
    put_types(&writer, records, op->operands, operand_count);
    for (uint32_t i = 0; i < result_count; i++)
        put(&writer, pointer_key(records[op->first_result + i].type));
    if (op->region_count || op->successor_count)
        writer = put_regions(writer, records, op);

    for (const inf_op *outer = op; is_versioned && (outer = op_parent(outer));)
        if (outer->attributes && writer.next < words + length)
            put(&writer, pointer_key(outer->attributes));
    *key = (struct cache_key){words, (uint32_t)(writer.next - words), hash_word(0, writer.hash)};
    return true;
}

#endif
