/* op_key.c - the parts of a key that are not made in line. */
#include "caches/op_key.h"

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
