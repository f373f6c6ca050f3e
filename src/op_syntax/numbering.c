/* numbering.c - naming values: a region's own first, then its inner regions from last to first. */
#include "op_syntax/numbering.h"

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

static struct value_name name_argument(struct counters *counters, bool is_parameter)
{
    return is_parameter ? (struct value_name){counters->parameters++, NAMED_AS_PARAMETER, 0}
                        : (struct value_name){counters->values++, NAMED_BY_NUMBER, 0};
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
                name_argument(&numbering->counters, block == region->first);
        FOR_EACH_OP (op, block) {
            struct value_name name = {numbering->counters.values, NAMED_BY_NUMBER, 0};
            for (uint32_t i = 0; i < op->result_count; i++)
                numbering->names[op->first_result + i] = member_name(name, i, op->result_count);
            numbering->counters.values += op->result_count > 0;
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
