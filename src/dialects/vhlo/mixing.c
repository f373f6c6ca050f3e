/* mixing.c - the casts that an artifact has between VHLO ops and those of other dialects. */
#include "dialects/vhlo/vhlo.h"

#include "definitions/registry.h"

#define CAST "builtin.unrealized_conversion_cast"

struct boundary {
    inf_module *module;
    const struct op_kind *cast;
    inf_value *sources; /* of the results of casts that have been removed; otherwise zero */
};

/* Adding */

bool is_cast_to_vhlo(const inf_op *op)
{
    return op->marked && span_is(name_span(op->kind->name), CAST);
}

static bool has_vhlo_type(const inf_module *module, inf_value value)
{
    const inf_op *op = value_op(module, value);
    return has_vhlo_form(op ? op : value_block(module, value)->parent->parent);
}

/* Puts casts between `op` and `previous`, which is NULL at the start of the block. */
static bool cast_operands(const struct boundary *boundary, inf_op *previous, inf_op *op)
{
    inf_module *module = boundary->module;
    bool needs_vhlo = has_vhlo_form(op);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        inf_value operand = op->operands[i];
        if (has_vhlo_type(module, operand) == needs_vhlo)
            continue;
        inf_op *cast =
            op_create(module, boundary->cast, (struct op_counts){.operands = 1, .results = 1});
        if (!cast)
            return false;
        cast->offset = op->offset;
        cast->marked = needs_vhlo;
        cast->operands[0] = operand;
        module->values.items[cast->first_result].type = value_type(module, operand);
        op->operands[i] = cast->first_result;
        block_insert_after(op->parent, previous, cast);
        previous = cast;
    }
    return true;
}

static bool add_casts_within(const struct boundary *boundary, const inf_op *parent)
{
    for (uint32_t i = 0; i < parent->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(parent)[i]) {
            for (inf_op *op = block->first, *previous = NULL; op; previous = op, op = op->next)
                if (!cast_operands(boundary, previous, op) || !add_casts_within(boundary, op))
                    return false;
        }
    }
    return true;
}

bool add_boundary_casts(inf_module *module)
{
    struct boundary boundary = {module, .cast = registry_op(module->context, span_of(CAST))};
    return boundary.cast && add_casts_within(&boundary, module->root);
}

/* Removing */

/* Values are numbered as they are read, so a cast of a cast meets its source already found. */
static bool is_needless(const struct boundary *boundary, const inf_op *op)
{
    return op->kind == boundary->cast && op->operand_count == 1 && op->result_count == 1 &&
           !op->region_count && !op->successor_count && op->operands[0] < op->first_result &&
           value_type(boundary->module, op->operands[0]) ==
               value_type(boundary->module, op->first_result);
}

static void remove_casts_within(const struct boundary *boundary, const inf_op *parent)
{
    inf_module *module = boundary->module;
    for (uint32_t i = 0; i < parent->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(parent)[i]) {
            inf_op *previous = NULL;
            for (inf_op *op; (op = previous ? previous->next : block->first);) {
                if (!is_needless(boundary, op)) {
                    remove_casts_within(boundary, previous = op);
                    continue;
                }
                inf_value source = boundary->sources[op->operands[0]];
                boundary->sources[op->first_result] = source ? source : op->operands[0];
                block_remove_after(block, previous);
                module->unswept_count = module->values.count;
            }
        }
    }
}

static bool bypass_casts(void *user, inf_op *op)
{
    const inf_value *sources = user;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (sources[op->operands[i]])
            op->operands[i] = sources[op->operands[i]];
    return true;
}

bool remove_boundary_casts(inf_module *module)
{
    struct heap *heap = &module->context->heap;
    struct boundary boundary = {module, registry_op(module->context, span_of(CAST)),
                                heap_zeroed(heap, module->values.count, sizeof(inf_value))};
    bool is_ready = boundary.cast && boundary.sources;
    if (is_ready)
        remove_casts_within(&boundary, module->root);
    if (module->unswept_count) {
        op_walk(module->root, bypass_casts, boundary.sources);
        module_sweep_values(module);
    }
    heap_free(heap, boundary.sources);
    return is_ready;
}
