/* op.c - walking ops, regions, blocks and values. */
#include "api/api.h"
#include "ir/origin.h"
#include "ir/symbols.h"

static struct position position_of(struct place place)
{
    return place.source ? source_position(place.source, place.offset) : (struct position){0, 0};
}

static const char *stored_file(struct place place)
{
    const char *file = place.source ? source_file(place.source, place.offset) : NULL;
    return file && file != place.source->name ? file : NULL;
}

inf_op *inf_module_root(const inf_module *module)
{
    return module->root;
}

inf_op *inf_module_find_symbol(inf_module *module, const inf_op *table, const char *name)
{
    const struct name *known = name_find(module->context, span_of(name));
    inf_op *op = known && table->region_count ? symbol_find(module, table, known) : NULL;
    return API_RESULT(module->context, op);
}

size_t inf_module_value_limit(const inf_module *module)
{
    return module->values.count;
}

const char *inf_op_name(const inf_op *op)
{
    return op->kind->name->text;
}

const char *inf_op_symbol(const inf_op *op)
{
    const struct name *name = symbol_name(op);
    return name ? name->text : NULL;
}

bool inf_op_is_function(const inf_op *op)
{
    return op_has(op, OP_FUNCTION);
}

bool inf_op_is_implied(const inf_op *op)
{
    return op->implied;
}

const char *inf_op_file(const inf_module *module, const inf_op *op)
{
    return stored_file(op_place(module, op));
}

uint32_t inf_op_line(const inf_module *module, const inf_op *op)
{
    return position_of(op_place(module, op)).line;
}

uint32_t inf_op_column(const inf_module *module, const inf_op *op)
{
    return position_of(op_place(module, op)).column;
}

const inf_attr *inf_op_attribute(const inf_op *op, const char *name)
{
    return op_attribute(op, name);
}

const inf_attr *inf_op_attributes(const inf_module *module, const inf_op *op)
{
    inf_context *ctx = module->context;
    const inf_attr *all = op->attributes ? op->attributes : attr_dictionary(ctx, NULL, 0);
    const inf_attr *properties = op->properties;
    for (uint32_t i = 0; all && properties && i < op->kind->property_count; i++)
        all = api_add_entry(ctx, all, op->kind->property_names[i], properties->items[i]);
    for (size_t i = 0; all && properties && i < inf_attr_entry_count(properties); i++) {
        struct named_attr entry = dictionary_entry(properties, i);
        all = api_add_entry(ctx, all, entry.name, entry.value);
    }
    return API_RESULT(ctx, all);
}

const inf_attr *inf_op_location(const inf_module *module, const inf_op *op)
{
    const inf_attr *location = op_location(module, op);
    return API_RESULT(module->context, location);
}

size_t inf_op_operand_count(const inf_op *op)
{
    return op->operand_count;
}

inf_value inf_op_operand(const inf_op *op, size_t index)
{
    return index < op->operand_count ? op->operands[index] : 0;
}

size_t inf_op_result_count(const inf_op *op)
{
    return op->result_count;
}

inf_value inf_op_result(const inf_op *op, size_t index)
{
    return index < op->result_count ? op->first_result + (inf_value)index : 0;
}

size_t inf_op_region_count(const inf_op *op)
{
    return op->region_count;
}

inf_region *inf_op_region(const inf_op *op, size_t index)
{
    return index < op->region_count ? &op_regions(op)[index] : NULL;
}

size_t inf_op_successor_count(const inf_op *op)
{
    return op->successor_count;
}

inf_block *inf_op_successor(const inf_op *op, size_t index)
{
    return index < op->successor_count ? op_successors(op)[index] : NULL;
}

inf_op *inf_op_parent(const inf_op *op)
{
    return op_parent(op);
}

inf_op *inf_op_next(const inf_op *op)
{
    return op->next;
}

inf_block *inf_region_first_block(const inf_region *region)
{
    return region->first;
}

inf_block *inf_block_next(const inf_block *block)
{
    return block->next;
}

inf_op *inf_block_first_op(const inf_block *block)
{
    return block->first;
}

size_t inf_block_argument_count(const inf_block *block)
{
    return block->argument_count;
}

inf_value inf_block_argument(const inf_block *block, size_t index)
{
    return index < block->argument_count ? block->arguments[index] : 0;
}

const inf_type *inf_value_type(const inf_module *module, inf_value value)
{
    return api_has_value(module, value) ? value_type(module, value) : NULL;
}

const char *inf_value_name(const inf_module *module, inf_value value)
{
    if (!api_has_value(module, value))
        return NULL;
    struct writer out = {.heap = &module->context->heap};
    struct span stored = value_stored_name(module, value);
    if (stored.length)
        write_span(&out, stored);
    else
        value_write_name(module, value, &out);
    return api_keep_text(module->context, &out);
}

inf_op *inf_value_op(const inf_module *module, inf_value value)
{
    return api_has_value(module, value) ? value_op(module, value) : NULL;
}

size_t inf_value_index(const inf_module *module, inf_value value)
{
    return api_has_value(module, value) ? module->values.items[value].position : 0;
}

const char *inf_value_file(const inf_module *module, inf_value value)
{
    return api_has_value(module, value) ? stored_file(value_place(module, value)) : NULL;
}

uint32_t inf_value_line(const inf_module *module, inf_value value)
{
    return api_has_value(module, value) ? position_of(value_place(module, value)).line : 0;
}

uint32_t inf_value_column(const inf_module *module, inf_value value)
{
    return api_has_value(module, value) ? position_of(value_place(module, value)).column : 0;
}
