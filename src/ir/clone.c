/* clone.c - copying ops and regions.
 *
 * A use may come before its definition, so operands are mapped only once everything is copied.
 */
#include "ir/blobs.h"
#include "ir/ir.h"

struct cloner {
    const inf_module *from;
    inf_module *module;
    struct heap *heap;
    struct map *values; /* NULL in a whole module, whose values are there already */
    struct map blocks;  /* those that can be successors, which a region's first cannot */
};

static bool copy_value(struct cloner *cloner, inf_value from, inf_value to, void *owner)
{
    const struct value *original = &cloner->from->values.items[from];
    cloner->module->values.items[to].type = original->type;
    cloner->module->values.items[to].offset = original->offset;
    cloner->module->values.items[to].owner = owner;
    return !cloner->values || map_put_number(cloner->heap, cloner->values, from, to);
}

static bool copy_arguments(struct cloner *cloner, const inf_block *block, inf_block *copy)
{
    if (cloner->values)
        return block_create_arguments(cloner->module, copy, block->argument_count);
    copy->argument_count = block->argument_count;
    return (copy->arguments = arena_copy(&cloner->module->arena, block->arguments,
                                         block->argument_count, sizeof(inf_value)));
}

static inf_op *copy_op(struct cloner *cloner, const inf_op *op);

static inf_block *copy_block(struct cloner *cloner, const inf_block *block)
{
    inf_block *copy = block_create(cloner->module);
    if (!copy || !copy_arguments(cloner, block, copy) ||
        (block->index && !map_put(cloner->heap, &cloner->blocks, pointer_key(block), copy)))
        return NULL;
    copy->offset = block->offset;
    for (uint32_t i = 0; i < block->argument_count; i++) {
        inf_value from = block->arguments[i], to = copy->arguments[i];
        if (!copy_value(cloner, from, to, copy) ||
            !copy_argument_location(cloner->heap, &cloner->from->argument_locations, from,
                                    &cloner->module->argument_locations, to))
            return NULL;
    }
    FOR_EACH_OP (op, block) {
        inf_op *inner = copy_op(cloner, op);
        if (!inner)
            return NULL;
        block_append(copy, inner);
    }
    return copy;
}

static bool copy_region(struct cloner *cloner, const inf_region *from, inf_region *to)
{
    FOR_EACH_BLOCK (block, from) {
        inf_block *copy = copy_block(cloner, block);
        if (!copy)
            return false;
        region_append(to, copy);
    }
    return true;
}

static inf_op *copy_op(struct cloner *cloner, const inf_op *op)
{
    struct op_counts counts = {op->operand_count, cloner->values ? op->result_count : 0,
                               op->region_count, op->successor_count};
    inf_op *copy = op_create(cloner->module, op->kind, counts);
    if (!copy)
        return NULL;
    copy->properties = op->properties;
    copy->attributes = op->attributes;
    copy->offset = op->offset;
    copy->location = op->location;
    copy->implied = op->implied;
    copy->stands_for_undefined = op->stands_for_undefined;
    copy->is_unreadable = op->is_unreadable;
    if (!cloner->values) {
        copy->first_result = op->first_result;
        copy->result_count = op->result_count;
        if (op == cloner->from->untold_user)
            cloner->module->untold_user = copy;
    }
    for (uint32_t i = 0; i < op->operand_count; i++)
        copy->operands[i] = op->operands[i];
    for (uint32_t i = 0; i < op->successor_count; i++)
        op_successors(copy)[i] = op_successors(op)[i];
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!copy_value(cloner, op->first_result + i, copy->first_result + i, copy))
            return NULL;
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!copy_region(cloner, &op_regions(op)[i], &op_regions(copy)[i]))
            return NULL;
    return copy;
}

static bool map_references(void *user, inf_op *op)
{
    const struct cloner *cloner = user;
    for (uint32_t i = 0; cloner->values && i < op->operand_count; i++) {
        uint64_t value = map_get(cloner->values, op->operands[i]).number;
        if (value)
            op->operands[i] = (inf_value)value;
    }
    for (uint32_t i = 0; i < op->successor_count; i++) {
        inf_block *block = map_get(&cloner->blocks, pointer_key(op_successors(op)[i])).pointer;
        if (block)
            op_successors(op)[i] = block;
    }
    return true;
}

static inf_op *clone_into(inf_module *module, const inf_module *from, const inf_op *op,
                          struct map *values)
{
    struct cloner cloner = {from, module, &module->context->heap, .values = values};
    inf_op *copy = copy_op(&cloner, op);
    if (copy)
        op_walk(copy, map_references, &cloner);
    map_release(cloner.heap, &cloner.blocks);
    return copy;
}

inf_op *op_clone(inf_module *module, const inf_op *op, struct map *values)
{
    return clone_into(module, module, op, values);
}

/* Each has no owner until its op or block is copied. */
static bool copy_values(const inf_module *module, inf_module *copy)
{
    copy->values.count = 0;
    if (!VECTOR_COPY(&module->context->heap, &copy->values, &module->values))
        return false;
    for (inf_value value = 0; value < copy->values.count; value++)
        copy->values.items[value].owner = NULL;
    return true;
}

/* What printing needs beside the ops. */
static bool copy_tables(const inf_module *module, inf_module *copy)
{
    for (uint32_t i = 0; i < module->resources.count; i++)
        if (!module_add_blob(copy, module->resources.items[i]))
            return false;
    struct arena *arena = &copy->arena;
    copy->quoted_alias_count = module->quoted_alias_count;
    copy->quoted_distinct_count = module->quoted_distinct_count;
    copy->named_value_count = module->named_value_count;
    return VECTOR_COPY(&module->context->heap, &copy->locations, &module->locations) &&
           (copy->quoted_aliases =
                arena_copy(arena, module->quoted_aliases, copy->quoted_alias_count,
                           sizeof(struct quoted_alias))) &&
           (copy->quoted_distincts =
                arena_copy(arena, module->quoted_distincts, copy->quoted_distinct_count,
                           sizeof(struct quoted_distinct))) &&
           (copy->value_names = arena_copy(arena, module->value_names, copy->named_value_count,
                                           sizeof(struct value_name)));
}

inf_module *module_copy(const inf_module *module)
{
    inf_module *copy = module_create(module->context, module->source);
    if (!copy || !copy_values(module, copy) || !copy_tables(module, copy) ||
        !(copy->root = clone_into(copy, module, module->root, NULL))) {
        module_destroy(copy);
        return NULL;
    }
    copy->verified = module->verified;
    copy->is_edited = module->is_edited;
    copy->has_unchecked_ops = module->has_unchecked_ops;
    copy->has_generic_downstream = module->has_generic_downstream;
    copy->has_verbatim_ops = module->has_verbatim_ops;
    return copy;
}

bool region_clone(inf_module *module, const inf_region *from, inf_region *to, struct map *values)
{
    struct cloner cloner = {module, module, &module->context->heap, .values = values};
    const inf_block *last_old = to->last;
    bool copied = copy_region(&cloner, from, to);
    for (inf_block *block = last_old ? last_old->next : to->first; block; block = block->next)
        FOR_EACH_OP (op, block)
            op_walk(op, map_references, &cloner);
    map_release(cloner.heap, &cloner.blocks);
    return copied;
}
