/* changes.c - classes of values that may be one object, by union-find. */
#include "analysis/changes.h"

#include "definitions/registry.h"
#include "ir/symbols.h"

struct aliasing {
    inf_module *module;
    inf_value *parents; /* zero at the root of a class */
    bool *is_changed;   /* for a class, at its root */
};

static bool is_mutable(const struct aliasing *aliasing, inf_value value)
{
    return value_type(aliasing->module, value)->contents & CONTAINS_MUTABLE;
}

static inf_value class_of(struct aliasing *aliasing, inf_value value)
{
    inf_value *parents = aliasing->parents;
    for (; parents[value]; value = parents[value])
        if (parents[parents[value]])
            parents[value] = parents[parents[value]];
    return value;
}

/* Puts a mutable value in the class `*root`, which is zero while it has no member. */
static void unite(struct aliasing *aliasing, inf_value *root, inf_value value)
{
    if (!is_mutable(aliasing, value))
        return;
    value = class_of(aliasing, value);
    if (*root && *root != value) {
        aliasing->parents[value] = *root;
        aliasing->is_changed[*root] |= aliasing->is_changed[value];
    }
    *root = *root ? *root : value;
}

static void unite_all(struct aliasing *aliasing, inf_value *root, const inf_value *values,
                      uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        unite(aliasing, root, values[i]);
}

/* All that enters or leaves a block of the op. */
static void unite_blocks(struct aliasing *aliasing, inf_value *root, const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            unite_all(aliasing, root, block->arguments, block->argument_count);
            if (block->last)
                unite_all(aliasing, root, block->last->operands, block->last->operand_count);
        }
    }
}

static void mark_changed(struct aliasing *aliasing, const inf_op *op, const struct member *member)
{
    struct slice slice = op_member_slice(op, member);
    for (uint32_t i = slice.first; i < slice.first + slice.count; i++) {
        inf_value value = member->role == ROLE_OPERAND ? op->operands[i] : op->first_result + i;
        if (is_mutable(aliasing, value))
            aliasing->is_changed[class_of(aliasing, value)] = true;
    }
}

static bool note_op(void *user, inf_op *op)
{
    struct aliasing *aliasing = user;
    inf_module *module = aliasing->module;
    const struct definition *definition =
        op_has(op, OP_REGISTERED) ? registry_variant(module->context, op) : NULL;
    const inf_op *callee = definition && definition->callee
                               ? symbol_resolve(module, op, op_property(op, definition->callee))
                               : NULL;
    bool has_body = callee && callee->region_count && op_regions(callee)->first;
    bool changes_any =
        !definition || definition->op.traits & OP_UNCHECKED || (definition->callee && !has_body) ||
        (definition != op_definition(op) && definition->op.traits & OP_CHANGES_OPERANDS);

    inf_value root = 0;
    for (uint32_t i = 0; i < op->result_count; i++)
        unite(aliasing, &root, op->first_result + i);
    unite_blocks(aliasing, &root, op);
    if (has_body)
        unite_blocks(aliasing, &root, callee);
    /* An op that only reads its operands makes no two of them one. */
    if (root || changes_any || op_has(op, OP_CHANGES_OPERANDS))
        unite_all(aliasing, &root, op->operands, op->operand_count);

    if (changes_any && root)
        aliasing->is_changed[root] = true;
    for (uint32_t i = 0; op_has(op, OP_CHANGES_OPERANDS) && i < definition->member_count; i++)
        if (definition->members[i].is_changed)
            mark_changed(aliasing, op, &definition->members[i]);
    return true;
}

bool find_changed_values(inf_module *module, struct arena *arena, struct changed_values *changed)
{
    uint32_t count = module->values.count;
    struct aliasing aliasing = {module, ARENA_ARRAY(arena, inf_value, count),
                                ARENA_ARRAY(arena, bool, count)};
    if (!aliasing.parents || !aliasing.is_changed)
        return false;
    op_walk(module->root, note_op, &aliasing);
    for (inf_value value = 1; value < count; value++)
        aliasing.is_changed[value] = aliasing.is_changed[class_of(&aliasing, value)];
    *changed = (struct changed_values){aliasing.is_changed, count};
    return !module->context->heap.exhausted;
}
