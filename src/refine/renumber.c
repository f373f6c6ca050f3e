/* renumber.c - closing the gaps that rewriting leaves among a module's values. */
#include "refine/refiner.h"

struct renumbering {
    inf_module *module;
    inf_value *numbers; /* by the old ones */
    struct value *values;
    uint32_t count;
    struct map locations; /* of arguments */
};

static void give_number(struct renumbering *renumbering, inf_value value)
{
    renumbering->numbers[value] = renumbering->count;
    renumbering->values[renumbering->count++] = renumbering->module->values.items[value];
}

static bool choose_numbers(void *user, inf_op *op)
{
    struct renumbering *renumbering = user;
    const inf_module *module = renumbering->module;
    for (uint32_t i = 0; i < op->result_count; i++)
        give_number(renumbering, op->first_result + i);
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            for (uint32_t j = 0; j < block->argument_count; j++) {
                if (!copy_argument_location(&module->context->heap, &module->argument_locations,
                                            block->arguments[j], &renumbering->locations,
                                            renumbering->count))
                    return false;
                give_number(renumbering, block->arguments[j]);
            }
        }
    }
    return true;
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
        struct map old = module->argument_locations;
        module->argument_locations = renumbering.locations;
        renumbering.locations = old;
    }
    map_release(heap, &renumbering.locations);
    heap_free(heap, renumbering.values);
    heap_free(heap, renumbering.numbers);
    return chosen;
}
