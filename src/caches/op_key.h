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
enum { HEAD_WORDS = 5 };

/* The attributes of the ops around it give an op its version. */
enum { MOST_OUTER_OPS = LIMIT_REGION_NESTING + 1 };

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

/* Makes room for `extra` words between these two. `purpose` tells apart the questions that are
 * asked about one op. False if nothing is to be cached. */
__attribute__((always_inline)) static inline bool key_begin(inf_context *ctx, const inf_op *op,
                                                            uint64_t purpose, size_t extra,
                                                            struct key_writer *writer)
{
    size_t length = HEAD_WORDS + 1 + extra;
    for (uint32_t i = 0; i < op->region_count; i++)
        length += signature_length(&op_regions(op)[i]);
    length += op_has(op, OP_VERSIONED) ? MOST_OUTER_OPS : 0;
    if (ctx->caches_nothing ||
        ((!ctx->engine || length > ctx->engine->key.capacity) && !make_key_room(ctx, length)))
        return false;
    *writer = (struct key_writer){ctx->engine->key.items, 0};
    put(writer, pointer_key(op->kind));
    put(writer, pointer_key(op->properties));
    put(writer, pointer_key(op->attributes));
    put(writer, purpose);
    put(writer, (uint64_t)op->operand_count << 32 | op->result_count);
    return true;
}

/* The key is valid until the next one is begun. */
__attribute__((always_inline)) static inline struct cache_key
key_finish(const inf_module *module, const inf_op *op, struct key_writer writer)
{
    const uint64_t *words = module->context->engine->key.items;
    if (op->region_count || op->successor_count)
        writer = put_regions(writer, module->values.items, op);
    uint32_t room = op_has(op, OP_VERSIONED) ? MOST_OUTER_OPS : 0;
    for (const inf_op *outer = op; room && (outer = op_parent(outer)); room--)
        put(&writer, pointer_key(outer->attributes));
    return (struct cache_key){words, (uint32_t)(writer.next - words), hash_word(0, writer.hash)};
}

/* The key of the op as it stands. With an environment, it has the operands' facts. */
__attribute__((always_inline)) static inline bool
key_of_op(const inf_module *module, const struct environment *environment, const inf_op *op,
          uint64_t purpose, bool with_constants, struct cache_key *key)
{
    uint32_t operand_count = op->operand_count, result_count = op->result_count;
    const struct value *records = module->values.items;
    struct key_writer writer;
    if (!key_begin(module->context, op, purpose, 2 * (size_t)operand_count + result_count + 1,
                   &writer))
        return false;
    for (uint32_t i = 0; environment && i < operand_count; i++) {
        const struct binding *binding = environment_binding(environment, op->operands[i]);
        put(&writer, binding ? binding->fact : 0);
    }
    if (with_constants)
        put(&writer, with_constants);
    for (uint32_t i = 0; with_constants && i < operand_count; i++)
        put(&writer, pointer_key(constant_value(value_op(module, op->operands[i]))));
    put_types(&writer, records, op->operands, operand_count);
    for (uint32_t i = 0; i < result_count; i++)
        put(&writer, pointer_key(records[op->first_result + i].type));
    *key = key_finish(module, op, writer);
    return true;
}

#endif
