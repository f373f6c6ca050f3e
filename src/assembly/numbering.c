/* numbering.c - naming values: a region's own first, then its inner regions from last to first. */
#include "assembly/numbering.h"

struct counters {
    uint32_t values, parameters;
};

struct pending_region {
    const inf_region *region;
    struct counters start;
};

static struct value_name take_name(struct counters *counters, bool is_parameter)
{
    uint32_t number = is_parameter ? counters->parameters++ : counters->values++;
    return (struct value_name){number & INT32_MAX, is_parameter};
}

static void number_region(struct value_name *names, const inf_region *region,
                          struct counters *counters)
{
    FOR_EACH_BLOCK (block, region) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            names[block->arguments[i]] = take_name(counters, block == region->first);
        FOR_EACH_OP (op, block)
            for (uint32_t i = 0; i < op->result_count; i++)
                names[op->first_result + i] =
                    i ? names[op->first_result] : take_name(counters, false);
    }
}

struct value_name *number_values(struct arena *arena, const inf_module *module, bool unique)
{
    struct value_name *names = ARENA_ARRAY(arena, struct value_name, module->values.count);
    VECTOR(struct pending_region) stack = {0};
    struct counters counters = {0};
    bool has_memory = names;
    for (uint32_t i = 0; has_memory && i < module->root->region_count; i++)
        has_memory = VECTOR_PUSH(arena->heap, &stack,
                                 (struct pending_region){&op_regions(module->root)[i], counters});
    while (has_memory && stack.count) {
        struct pending_region pending = stack.items[--stack.count];
        if (!unique)
            counters = pending.start;
        number_region(names, pending.region, &counters);
        FOR_EACH_BLOCK (block, pending.region)
            FOR_EACH_OP (op, block)
                for (uint32_t i = 0; has_memory && i < op->region_count; i++)
                    has_memory = VECTOR_PUSH(arena->heap, &stack,
                                             (struct pending_region){&op_regions(op)[i], counters});
    }
    VECTOR_RELEASE(arena->heap, &stack);
    return has_memory ? names : NULL;
}
