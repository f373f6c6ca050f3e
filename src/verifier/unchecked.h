/* unchecked.h - ops that no rule covers.
 *
 * They get the benefit of the doubt. But silence means "checked", so whoever solves a program for a
 * user reports them, once.
 */
#ifndef VERIFIER_UNCHECKED_H
#define VERIFIER_UNCHECKED_H

#include "definitions/registry.h"

#include <infimum/analysis.h>

/* Nothing defines it, or its definition leaves its meaning to a variant that it lacks. */
static inline bool op_is_unchecked(inf_context *ctx, const inf_op *op)
{
    if (!op_has(op, OP_REGISTERED))
        return !op->is_unreadable;
    return op_has(op, OP_UNCHECKED) && registry_variant(ctx, op) == op_definition(op);
}

/* After verify_module. False after an error, or if memory runs out. */
bool report_unchecked(inf_module *module, inf_unchecked policy);

#endif
