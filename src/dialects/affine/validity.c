/* validity.c - following a value back to the loops and constants that it comes from. */
#include "dialects/affine/validity.h"

enum { MOST_VISITS = 512 };

struct validity_search {
    const inf_module *module;
    const inf_op *user;
    uint32_t visits;
};

static bool is_named(const inf_op *op, const char *name)
{
    return op && strcmp(op->kind->name->text, name) == 0;
}

static bool may_be_scope(const inf_op *op)
{
    return !op || op_has(op, OP_FUNCTION | OP_SYMBOL_TABLE) || !op_has(op, OP_REGISTERED);
}

static const inf_op *holder_of(const inf_module *module, inf_value value)
{
    const inf_block *block = value_block(module, value);
    return block && block->parent ? block->parent->parent : NULL;
}

/* Whether no op between the user and its scope holds the value. */
static bool is_top_level(const struct validity_search *search, inf_value value)
{
    const inf_op *holder = holder_of(search->module, value);
    for (const inf_op *op = op_parent(search->user); !may_be_scope(op); op = op_parent(op))
        if (op == holder)
            return false;
    return true;
}

static bool is_index(const struct validity_search *search, inf_value value)
{
    const inf_type *type = value_type(search->module, value);
    return !type || type->kind == TYPE_INDEX || type->kind == TYPE_UNKNOWN;
}

typedef bool value_test(struct validity_search *search, inf_value value);

static bool all_operands(struct validity_search *search, const inf_op *op, value_test *test)
{
    for (uint32_t i = 0; i < op->operand_count && search->visits < MOST_VISITS; i++) {
        search->visits++;
        if (!test(search, op->operands[i]))
            return false;
    }
    return true;
}

static bool is_symbol(struct validity_search *search, inf_value value);

static bool is_symbol_if_index(struct validity_search *search, inf_value value)
{
    return !is_index(search, value) || is_symbol(search, value);
}

/* Whether the op reads a size that no loop changes. */
static bool reads_fixed_size(struct validity_search *search, const inf_op *op)
{
    if (!(is_named(op, "memref.dim") || is_named(op, "tensor.dim")) || !op->operand_count)
        return false;
    const inf_op *maker = value_op(search->module, op->operands[0]);
    return is_top_level(search, op->operands[0]) || is_named(maker, "memref.cast") ||
           is_named(maker, "memref.subview") || is_named(maker, "memref.view") ||
           (is_named(maker, "memref.alloc") && all_operands(search, maker, is_symbol_if_index));
}

static bool is_symbol(struct validity_search *search, inf_value value)
{
    if (!is_index(search, value))
        return false;
    if (is_top_level(search, value))
        return true;
    const inf_op *op = value_op(search->module, value);
    if (!op)
        return false;
    bool may_be_pure = op_has(op, OP_PURE) || !op_has(op, OP_REGISTERED);
    return reads_fixed_size(search, op) || (may_be_pure && all_operands(search, op, is_symbol));
}

static bool is_dimension(struct validity_search *search, inf_value value)
{
    const inf_op *op = value_op(search->module, value);
    if (is_named(op, "affine.apply") || is_named(op, "affine.linearize_index") ||
        is_named(op, "affine.delinearize_index"))
        return is_top_level(search, value) || all_operands(search, op, is_dimension);
    const inf_op *loop = op ? NULL : holder_of(search->module, value);
    return is_named(loop, "affine.parallel") ||
           (is_named(loop, "affine.for") && !search->module->values.items[value].position) ||
           is_symbol(search, value);
}

bool is_affine_symbol(const inf_module *module, const inf_op *user, inf_value value)
{
    return is_symbol(&(struct validity_search){.module = module, .user = user}, value);
}

bool is_affine_dimension(const inf_module *module, const inf_op *user, inf_value value)
{
    return is_dimension(&(struct validity_search){.module = module, .user = user}, value);
}
