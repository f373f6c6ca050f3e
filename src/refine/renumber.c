/* renumber.c - closing the gaps that rewriting leaves among a module's values. */
#include "refine/refiner.h"

struct renumbering {
    inf_module *module;
    inf_value *numbers; /* by the old ones */
    struct value *values;
    uint32_t count;
    struct map locations;
};

static void give_number(struct renumbering *renumbering, inf_value value)
{
    renumbering->numbers[value] = renumbering->count;
    renumbering->values[renumbering->count++] = renumbering->module->values.items[value];
}

static bool keep_location(struct renumbering *renumbering, uint64_t key, const inf_attr *location)
{
    return !location ||
           map_put(&renumbering->module->context->heap, &renumbering->locations, key, location);
}

static bool choose_numbers(void *user, inf_op *op)
{
    struct renumbering *renumbering = user;
    for (uint32_t i = 0; i < op->result_count; i++)
        give_number(renumbering, op->first_result + i);
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            for (uint32_t j = 0; j < block->argument_count; j++) {
                if (!keep_location(renumbering, argument_key(renumbering->count),
                                   argument_location(renumbering->module, block->arguments[j])))
                    return false;
                give_number(renumbering, block->arguments[j]);
            }
        }
    }
    return keep_location(renumbering, pointer_key(op), op_location(renumbering->module, op));
}

static bool apply_numbers(void *user, inf_op *op)
{
    const inf_value *numbers = user;
    op->first_result = op->result_count ? numbers[op->first_result] : 0;
    for (uint32_t i = 0; i < op->operand_count; i++)
        op->operands[i] = numbers[op->operands[i]];
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            for (uint32_t j = 0; j < block->argument_count; j++)
                block->arguments[j] = numbers[block->arguments[j]];
        }
    }
    return true;
}

bool renumber_values(inf_module *module)
{
    struct heap *heap = &module->context->heap;
    struct renumbering renumbering = {
        .module = module,
        .numbers = heap_zeroed(heap, module->values.count, sizeof(inf_value)),
        .values = heap_zeroed(heap, module->values.count, sizeof(struct value)),
        .count = 1,
    };
    bool chosen = renumbering.numbers && renumbering.values &&
                  op_walk(module->root, choose_numbers, &renumbering);
    if (chosen) {
        op_walk(module->root, apply_numbers, renumbering.numbers);
        memcpy(module->values.items, renumbering.values, renumbering.count * sizeof(struct value));
        module->values.count = renumbering.count;
        struct map old = module->locations;
        module->locations = renumbering.locations;
        renumbering.locations = old;
    }
    map_release(heap, &renumbering.locations);
    heap_free(heap, renumbering.values);
    heap_free(heap, renumbering.numbers);
    return chosen;
}
