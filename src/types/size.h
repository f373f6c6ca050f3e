/* size.h - integer expressions in a normal form.
 *
 * A size is one int64_t. Almost every value stands for itself, so constants are compared and added
 * as plain integers. The lowest is INF_DYNAMIC, about which nothing is known, and the 2^32 above
 * it number uniqued polynomials. Two sizes with the same normal form are ==.
 *
 * A condition is a size that is 0 or 1, so logic is arithmetic too. Nothing here wraps: an
 * operation that overflows, outgrows the budget of an expression, divides by zero, runs out of
 * memory or is given INF_DYNAMIC yields INF_DYNAMIC.
 */
#ifndef TYPES_SIZE_H
#define TYPES_SIZE_H

#include "types/context.h"

static inline bool size_is_constant(inf_size size)
{
    return size > INT64_MIN + (int64_t)UINT32_MAX;
}

static inline bool size_is_symbolic(inf_size size)
{
    return !size_is_constant(size) && size != INF_DYNAMIC;
}

/* Any int64_t as a size: those that are reserved become INF_DYNAMIC. */
static inline inf_size size_of_integer(int64_t integer)
{
    return size_is_constant(integer) ? integer : INF_DYNAMIC;
}

/* A size as users write it: the `t` of `tensor<{t}xf32>`. */
inf_size size_named(inf_context *ctx, const struct name *name);

/* A solver's variable. Numbers start at 1. */
inf_size size_variable(inf_context *ctx, uint32_t number);

inf_size size_add(inf_context *ctx, inf_size a, inf_size b);
inf_size size_subtract(inf_context *ctx, inf_size a, inf_size b);
inf_size size_multiply(inf_context *ctx, inf_size a, inf_size b);
inf_size size_floordiv(inf_context *ctx, inf_size a, inf_size b);
inf_size size_ceildiv(inf_context *ctx, inf_size a, inf_size b);
inf_size size_mod(inf_context *ctx, inf_size a, inf_size b); /* has the sign of `b` */
inf_size size_min(inf_context *ctx, inf_size a, inf_size b);
inf_size size_max(inf_context *ctx, inf_size a, inf_size b);

/* Conditions. A false `and` or a true `or` absorbs INF_DYNAMIC. */
inf_size size_equal(inf_context *ctx, inf_size a, inf_size b);
inf_size size_at_least(inf_context *ctx, inf_size a, inf_size b);
inf_size size_truth(inf_context *ctx, inf_size size); /* that it is not zero */
inf_size size_not(inf_context *ctx, inf_size condition);
inf_size size_and(inf_context *ctx, inf_size a, inf_size b);
inf_size size_or(inf_context *ctx, inf_size a, inf_size b);

/* A leaf of an expression: a name, or else a variable. */
struct size_leaf {
    const struct name *name;
    uint32_t variable;
    inf_size size;
};

/* Rebuilds `size` with each leaf replaced by what `replace` gives for it. */
typedef inf_size size_replacer(void *user, struct size_leaf leaf);
inf_size size_substitute(inf_context *ctx, inf_size size, size_replacer *replace, void *user);

/* The highest variable number in `size`, or zero if it has none. Takes constant time. */
uint32_t size_newest_variable(const inf_context *ctx, inf_size size);

bool size_has_names(const inf_context *ctx, inf_size size);

void size_store_release(inf_context *ctx);

#endif
