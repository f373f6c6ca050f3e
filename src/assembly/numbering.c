/* numbering.c - naming values: a region's own first, then its inner regions from last to first. */
#include "assembly/numbering.h"

struct counters {
    uint32_t values, parameters;
};

struct pending_region {
    const inf_region *region;
    struct counters start;
};

struct numbering {
    struct heap *heap;
    struct value_name *names;
    struct counters counters;
    VECTOR(struct pending_region) stack;
};

static struct value_name take_name(struct counters *counters, bool is_parameter, bool is_grouped)
{
    uint32_t number = is_parameter ? counters->parameters++ : counters->values++;
    return (struct value_name){number & INT32_MAX / 2, is_parameter, is_grouped};
}

static bool push_regions(struct numbering *numbering, const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!VECTOR_PUSH(numbering->heap, &numbering->stack,
                         (struct pending_region){.region = &op_regions(op)[i]}))
            return false;
    return true;
}

static bool number_region(struct numbering *numbering, const inf_region *region)
{
    uint32_t first_inner = numbering->stack.count;
    FOR_EACH_BLOCK (block, region) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            numbering->names[block->arguments[i]] =
                take_name(&numbering->counters, block == region->first, false);
        FOR_EACH_OP (op, block) {
            for (uint32_t i = 0; i < op->result_count; i++)
                numbering->names[op->first_result + i] =
                    i ? numbering->names[op->first_result]
                      : take_name(&numbering->counters, false, op->result_count > 1);
            if (!push_regions(numbering, op))
                return false;
        }
    }
    for (uint32_t i = first_inner; i < numbering->stack.count; i++)
        numbering->stack.items[i].start = numbering->counters;
    return true;
}

struct value_name *number_values(struct arena *arena, const inf_module *module, bool unique)
{
    struct numbering numbering = {
        .heap = arena->heap, .names = ARENA_ARRAY(arena, struct value_name, module->values.count)};
    bool numbered = numbering.names && push_regions(&numbering, module->root);
    while (numbered && numbering.stack.count) {
        struct pending_region pending = numbering.stack.items[--numbering.stack.count];
        if (!unique)
            numbering.counters = pending.start;
        numbered = number_region(&numbering, pending.region);
    }
    VECTOR_RELEASE(arena->heap, &numbering.stack);
    return numbered ? numbering.names : NULL;
}
