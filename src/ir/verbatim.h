/* verbatim.h - ops that were written in a custom syntax that no definition gives.
 *
 * A verbatim op is an unregistered one that keeps its text. Its `properties` are an opaque
 * attribute, whose mentions are those of the text and whose data only op_syntax/verbatim.h reads.
 */
#ifndef IR_VERBATIM_H
#define IR_VERBATIM_H

#include "ir/ir.h"

/* The `variant` of that attribute. */
enum { OPAQUE_OP_TEXT = 1 };

static inline bool op_is_verbatim(const inf_op *op)
{
    return !op_has(op, OP_REGISTERED) && op->properties && op->properties->kind == ATTR_OPAQUE &&
           op->properties->variant == OPAQUE_OP_TEXT;
}

/* Whether it is a verbatim op with a symbol or a brace in its text. What looks like an operand of
 * one may be a name that it gives to something of its own. */
static inline bool op_may_define_names(const inf_op *op)
{
    return op_is_verbatim(op) && op->properties->integer;
}

/* The symbol that a verbatim op may define: the first that it mentions. NULL for any other op. */
static inline const struct name *verbatim_symbol(const inf_op *op)
{
    const inf_attr *first = op_is_verbatim(op) && !op->result_count && op->properties->count
                                ? op->properties->items[0]
                                : NULL;
    return first && first->kind == ATTR_SYMBOL && !first->count ? first->name : NULL;
}

/* The nearest verbatim op that holds this one, or NULL. */
static inline const inf_op *verbatim_ancestor(const inf_op *op)
{
    do
        op = op_parent(op);
    while (op && !op_is_verbatim(op));
    return op;
}

/* Whether a verbatim op defines the value, and nothing has told its type. */
static inline bool value_is_untold(const inf_module *module, inf_value value)
{
    if (value_type(module, value)->kind != TYPE_UNKNOWN)
        return false;
    const inf_op *op = value_op(module, value);
    const inf_region *region = op ? NULL : value_block(module, value)->parent;
    op = region ? region->parent : op;
    return op && op_is_verbatim(op);
}

#endif
